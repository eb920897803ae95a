/* The inner loops of convolutions, direct and by Fourier transform. Each kernel gives the same bits
 * as its plain twin. */
#ifndef GR_STATS_CONVOLUTION_H
#define GR_STATS_CONVOLUTION_H

#include <stddef.h>

enum {
    GR_CONVOLUTION_BLOCK = 16,
    GR_CONVOLUTION_LANES = 12,
};

typedef struct {
    const double *values;
    size_t count;
} gr_series_t;

/* Complex numbers, one for each of several frequencies. */
typedef struct {
    double real[GR_CONVOLUTION_LANES], imaginary[GR_CONVOLUTION_LANES];
} gr_lanes_t;

typedef struct {
    /* The first `count` terms of a * b, rounded up to whole blocks. A block of zeros must lie on
     * each side of `a`. */
    void (*terms)(gr_series_t a, gr_series_t b, double *result, size_t count);

    /* One term of a * b. */
    double (*term)(gr_series_t a, gr_series_t b, size_t at);

    /* Squares z, then multiplies it by 1 + p w for each of the chances p. */
    void (*square_and_multiply)(gr_lanes_t *restrict z, const gr_lanes_t *w, gr_series_t chances);
} gr_convolution_t;

gr_convolution_t gr_convolution_plain(void);

/* The fastest that this processor can run. */
gr_convolution_t gr_convolution_best(void);

#endif
