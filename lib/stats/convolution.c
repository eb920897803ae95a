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

gr_convolution_t gr_convolution_plain(void)
{
    return (gr_convolution_t){terms, term};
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

#endif

gr_convolution_t gr_convolution_best(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        return (gr_convolution_t){terms_avx2, term_avx2};
    }
#endif
    return gr_convolution_plain();
}
