/* The paper's ClosedVect: closed sub-vectors, all of them, the significant ones or the best. */
#ifndef GR_SUBVECTOR_QUERY_H
#define GR_SUBVECTOR_QUERY_H

#include "rank/ranking.h"
#include "search/search.h"

typedef struct {
    uint32_t min_support;
    gr_score_t score; /* any but GR_SCORE_NONE needs priors */
    double log_max_p; /* 0 for all */
    uint32_t top;     /* 0 for all; without a score, the best are the most frequent */

    unsigned threads;
    gr_shard_t shard;
    gr_progress_t *progress; /* may be NULL */

    /* Receives the answers: best first with `top`, else in the order of a search on one thread.
     * NULL only counts them. */
    int (*output)(void *context, const gr_pattern_t *pattern, gr_error_t *error);
    void *context;
} gr_subvector_query_t;

/* All but `answers` may vary with the threads' timing. */
typedef struct {
    uint64_t answers;
    uint64_t visited;
    uint64_t pruned_by_ceiling, pruned_by_skew; /* subtrees, by Theorems 5 and 6 */
} gr_subvector_counts_t;

/* Describes the answers. */
gr_family_t gr_subvector_family(const gr_subvector_query_t *self);

int gr_subvector_find(const gr_subvector_query_t *self, const gr_dataset_t *dataset,
                      gr_subvector_counts_t *counts, gr_error_t *error);

#endif
