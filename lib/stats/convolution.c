/* Each loop is written once, in lanes that the compiler vectorises for each instruction set.
 * The order of the additions is fixed by the source, so the results agree to the bit. */
#include "stats/convolution.h"

#include "core/array.h"

#define SHARED_BODY static inline __attribute__((always_inline))

SHARED_BODY void terms(gr_series_t a, gr_series_t b, double *result, size_t count)
{
    for (size_t at = 0; at < count; at += GR_CONVOLUTION_BLOCK) {
        double sums[GR_CONVOLUTION_BLOCK] = {0};
        size_t end = GR_MIN(b.count, at + GR_CONVOLUTION_BLOCK);
        for (size_t j = at >= a.count ? at - a.count + 1 : 0; j < end; j++) {
            const double *from = a.values + at - j;
            __asm__("" : "+r"(from)); /* else GCC passes the overlapping loads through the stack */
            for (size_t lane = 0; lane < GR_CONVOLUTION_BLOCK; lane++) {
                sums[lane] += b.values[j] * from[lane];
            }
        }
        memcpy(result + at, sums, sizeof sums);
    }
}

SHARED_BODY double term(gr_series_t a, gr_series_t b, size_t at)
{
    size_t j = at >= b.count ? at - b.count + 1 : 0;
    size_t end = GR_MIN(a.count, at + 1);
    double sums[8] = {0};
    for (; j + GR_LENGTH(sums) <= end; j += GR_LENGTH(sums)) {
        for (size_t lane = 0; lane < GR_LENGTH(sums); lane++) {
            sums[lane] += a.values[j + lane] * b.values[at - j - lane];
        }
    }
    double sum = 0;
    for (size_t lane = 0; lane < GR_LENGTH(sums); lane++) {
        sum += sums[lane];
    }
    for (; j < end; j++) {
        sum += a.values[j] * b.values[at - j];
    }
    return sum;
}

SHARED_BODY void square_and_multiply(gr_lanes_t *restrict z, const gr_lanes_t *w,
                                     gr_series_t chances)
{
    for (size_t lane = 0; lane < GR_CONVOLUTION_LANES; lane++) {
        double real = z->real[lane];
        z->real[lane] = real * real - z->imaginary[lane] * z->imaginary[lane];
        z->imaginary[lane] *= 2 * real;
    }
    for (size_t i = 0; i < chances.count; i++) {
        double p = chances.values[i];
#pragma GCC unroll 6 /* fewer than the lanes: if all are unrolled first, they are not vectorised   \
                      */
        for (size_t lane = 0; lane < GR_CONVOLUTION_LANES; lane++) {
            double a = 1 + p * w->real[lane];
            double b = p * w->imaginary[lane];
            double real = z->real[lane];
            z->real[lane] = real * a - z->imaginary[lane] * b;
            z->imaginary[lane] = real * b + z->imaginary[lane] * a;
        }
    }
}

gr_convolution_t gr_convolution_plain(void)
{
    return (gr_convolution_t){terms, term, square_and_multiply};
}

#ifdef __x86_64__

__attribute__((target("avx2"))) static void terms_avx2(gr_series_t a, gr_series_t b, double *result,
                                                       size_t count)
{
    terms(a, b, result, count);
}

__attribute__((target("avx2"))) static double term_avx2(gr_series_t a, gr_series_t b, size_t at)
{
    return term(a, b, at);
}

__attribute__((target("avx2"))) static void
square_and_multiply_avx2(gr_lanes_t *restrict z, const gr_lanes_t *w, gr_series_t chances)
{
    square_and_multiply(z, w, chances);
}

#endif

gr_convolution_t gr_convolution_best(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        return (gr_convolution_t){terms_avx2, term_avx2, square_and_multiply_avx2};
    }
#endif
    return gr_convolution_plain();
}
