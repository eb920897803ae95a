/* Lowering the permutations' minima, pattern by pattern, from several threads. */
#ifndef GR_CORRECT_WESTFALL_YOUNG_H
#define GR_CORRECT_WESTFALL_YOUNG_H

#include "correct/classes.h"
#include "correct/fisher.h"
#include "correct/minima.h"
#include "correct/test_set.h"

typedef struct gr_permuter gr_permuter_t;

/* The test and the minima must outlive it. The caller frees it even after a failure. */
int gr_permuter_new(gr_permuter_t **self, const gr_split_t *split, const gr_fisher_t *fisher,
                    gr_minima_t *minima, uint32_t permutations, uint64_t seed, unsigned threads);
void gr_permuter_free(gr_permuter_t *self);

/* Tests a pattern's records under every permutation. `cache` is that worker's. */
int gr_permuter_observe(gr_permuter_t *self, unsigned worker_index, gr_fisher_cache_t *cache,
                        gr_test_t test, const uint32_t *records);

/* The minima's bound, and the least support at which a p-value can lie below it: rarer patterns
 * can neither lower the bound nor be significant. Any thread may ask at any time. */
double gr_permuter_bound(const gr_permuter_t *self);
uint32_t gr_permuter_floor(const gr_permuter_t *self);

#endif
