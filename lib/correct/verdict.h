/* What a method concludes from the whole family: how to adjust any one p-value. */
#ifndef GR_CORRECT_VERDICT_H
#define GR_CORRECT_VERDICT_H

#include "correct/histogram.h"
#include "correct/minima.h"
#include "data/pattern.h"

typedef struct {
    double log_p, log_adjusted;
} gr_adjustment_t;

/* All-zero is safe to free. */
typedef struct {
    double log_alpha;
    uint32_t root;
    uint64_t testable;
    double log_threshold;
    double log_adjusted_below_root;

    /* Ascending: a p-value is adjusted as the last one at or below it. Where there are none, it is
     * multiplied by `testable`. */
    GR_ARRAY(gr_adjustment_t) steps;
} gr_verdict_t;

/* Divides alpha among the tests that reach the histogram's floor. */
void gr_verdict_divide(gr_verdict_t *self, const gr_histogram_t *histogram, double alpha);

/* Benjamini and Yekutieli's step-up over those tests, which the histogram has by table. */
int gr_verdict_step_up(gr_verdict_t *self, const gr_histogram_t *histogram,
                       const gr_fisher_t *fisher, double alpha);

/* Westfall and Young's single step. It raises the histogram's floor to the root. */
int gr_verdict_permute(gr_verdict_t *self, gr_histogram_t *histogram, const gr_fisher_t *fisher,
                       const gr_minima_t *minima, uint32_t permutations, double alpha);

/* Sets log_adjusted and significant. */
void gr_verdict_apply(const gr_verdict_t *self, gr_pattern_t *pattern);

void gr_verdict_free(gr_verdict_t *self);

#endif
