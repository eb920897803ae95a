/* Whether anything beneath a sub-vector can still reach a p-value: the paper's Theorems 5 and 6. */
#ifndef GR_SUBVECTOR_PRUNING_H
#define GR_SUBVECTOR_PRUNING_H

#include "search/search.h"
#include "stats/model.h"
#include "subvector/tree.h"

typedef enum {
    GR_BOUND_CEILING, /* Theorem 5 */
    GR_BOUND_SKEW,    /* Theorem 6 */
    GR_BOUND_COUNT,
} gr_bound_t;

typedef struct {
    double share;
    uint32_t place; /* in the outlook */
} gr_prior_place_t;

/* One thread's. The caller zeroes it and sets the first group of fields. */
typedef struct {
    gr_model_t *model;
    unsigned worker;
    gr_score_t score;
    const gr_vectors_t *records;
    const double *shares; /* by feature: the exact model's priors */

    uint64_t pruned[GR_BOUND_COUNT]; /* subtrees */
    int64_t debt[GR_BOUND_COUNT];    /* work spent on a bound, less what it has saved */

    gr_outlook_t outlook;
    gr_u32s_t counts; /* by feature of the outlook */
    gr_u32s_t sorted;
    GR_ARRAY(gr_prior_place_t) by_prior;
    gr_entries_t vector;
} gr_pruner_t;

/* 1 if every pattern beneath the visited one, whose vector is `floor`, has log p above the cutoff;
 * 0 if not, or if it would not pay to find out. */
int gr_pruner_excludes(gr_pruner_t *self, const gr_visit_t *visit, const gr_vector_t *floor,
                       double log_cutoff);

void gr_pruner_free(gr_pruner_t *self);

#endif
