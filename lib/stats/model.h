/* GraphRank's models of a random database, and the p-value of a vector's support in one. */
#ifndef GR_STATS_MODEL_H
#define GR_STATS_MODEL_H

#include "data/dataset.h"

enum {
    GR_MAX_EXACT_SIZE = 1000000 /* of a pattern with several features; records may be any size */
};

/* Tables for one database and its priors, with scratch space for each of `threads` workers. */
typedef struct gr_model gr_model_t;

/* The sizes of the random vectors are those of `records`. The priors must outlive the model. */
int gr_model_new(gr_model_t **self, const gr_priors_t *priors, const gr_vectors_t *records,
                 unsigned threads, gr_error_t *error);
void gr_model_free(gr_model_t *self);

/* Sets the pattern's log_p and log_expected from its vector and support, by one of the four
 * GraphRank scores. The result does not depend on what the worker scored before, to the bit.
 * Fails for want of memory, or with GR_ERR_DATA where the exact model meets its limit. */
int gr_model_score(gr_model_t *self, unsigned worker, gr_score_t score, gr_pattern_t *pattern);

/* As gr_model_score, returning 1, unless log p exceeds `log_cutoff`: then it returns 0, often
 * from a bound alone (the paper's Algorithm 2), and the scores mean nothing. */
int gr_model_score_within(gr_model_t *self, unsigned worker, gr_score_t score, double log_cutoff,
                          gr_pattern_t *pattern);

/* Returns the status of a scoring call, after setting the message if it is a refusal. */
int gr_model_explain(int status, gr_error_t *error);

#endif
