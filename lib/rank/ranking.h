/* Patterns best first: by p-value, then higher support, then smaller size, then as text. */
#ifndef GR_RANK_RANKING_H
#define GR_RANK_RANKING_H

#include "stream/pattern_list.h"

/* Not safe for threads: give each its own and join them, or hold a lock. */
typedef struct gr_ranking gr_ranking_t;

/* Keeps the `parts` of the best `limit` patterns (0 for all), in memory proportional to that.
 * Without p-values the order starts at the support. The database must outlive the ranking. */
int gr_ranking_new(gr_ranking_t **self, const gr_database_t *database, unsigned parts,
                   size_t limit);

/* Copies the pattern, unless it is known to lie beyond the limit. */
int gr_ranking_add(gr_ranking_t *self, const gr_pattern_t *pattern);

/* A pattern whose log p exceeds this cannot be among the best; +infinity until there are enough. */
double gr_ranking_cutoff(const gr_ranking_t *self);

/* Ends the adding and sorts. Graphs are renumbered canonically (unless they have embeddings), so
 * the result does not depend on who found them, or in what order. */
int gr_ranking_sort(gr_ranking_t *self, unsigned threads);

/* After sorting: how many were kept, and the one of a 0-based rank, valid until the next call. */
size_t gr_ranking_count(const gr_ranking_t *self);
int gr_ranking_get(gr_ranking_t *self, size_t rank, gr_pattern_t *pattern);

void gr_ranking_free(gr_ranking_t *self);

#endif
