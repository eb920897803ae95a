/* P(x; l), the chance that a multinomial vector of size l contains the vector x (Eq. 3). */
#ifndef GR_STATS_MULTINOMIAL_H
#define GR_STATS_MULTINOMIAL_H

#include "data/vector.h"

/* Part of a distribution over whole numbers: that of `first` is values[start], and so on. */
typedef struct {
    uint64_t first;
    size_t start, count;
} gr_stretch_t;

/* A feature that must be drawn `least` times, or with 0 all the other features together. */
typedef struct {
    double share;
    uint32_t least;
    gr_stretch_t excess; /* the distribution of its draws beyond `least` */
} gr_bin_t;

/* Scratch space. All-zero is valid. */
typedef struct {
    GR_ARRAY(gr_bin_t) wanted, bins;
    gr_doubles_t series, product, spare;
} gr_multinomial_t;

/* Sets log P(vector; l) for each of `count` ascending sizes. `shares` are the priors by feature:
 * positive, with a sum of 1. The cost grows with the vector's size, but not with the sizes. */
int gr_multinomial_contain(gr_multinomial_t *self, const double *shares, const gr_vector_t *vector,
                           const uint64_t *sizes, size_t count, double *log_chances);

void gr_multinomial_free(gr_multinomial_t *self);

#endif
