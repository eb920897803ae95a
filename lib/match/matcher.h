/* Finding the records that hold a given pattern. */
#ifndef GR_MATCH_MATCHER_H
#define GR_MATCH_MATCHER_H

#include "data/dataset.h"

/* An index of one database, with scratch space for each of `threads` workers. */
typedef struct gr_matcher gr_matcher_t;

/* Matches graphs where the family has them, else vectors. Where it has GR_HAS_POSITIVES, records
 * without a class are left out, as they are from its supports. The database must outlive it.
 * The caller frees it even after a failure. */
int gr_matcher_new(gr_matcher_t **self, const gr_database_t *database, const gr_family_t *family,
                   unsigned threads);
void gr_matcher_free(gr_matcher_t *self);

/* Sets the pattern's `support` and `occurrences`, valid until that worker's next call. It is
 * fastest when a worker's patterns come in a miner's order. */
int gr_matcher_find(gr_matcher_t *self, unsigned worker, gr_pattern_t *pattern);

/* The same for many patterns, and quicker in a large database, because they go through it together,
 * a cacheful of records at a time. Queue up to about GR_MATCHER_QUEUE, each with the parts of the
 * matcher's family, and then take them all: gr_matcher_next gives 1 with each in turn, then 0. */
enum {
    GR_MATCHER_QUEUE = 1024
};
int gr_matcher_queue(gr_matcher_t *self, unsigned worker, const gr_pattern_t *pattern);
int gr_matcher_next(gr_matcher_t *self, unsigned worker, gr_pattern_t *pattern);

/* One embedding of a connected graph in a record: 1 with an image for each vertex, or 0. */
int gr_matcher_embed(gr_matcher_t *self, unsigned worker, const gr_graph_t *graph, uint32_t record,
                     uint32_t *images);

/* Sets the `embeddings` of a graph pattern that has its occurrences, valid until that worker's next
 * such call: one for each distinct set of edges, and at most `most` in a record. Returns 1 if that,
 * or a search that grew too long, left some out; else 0. */
int gr_matcher_locate(gr_matcher_t *self, unsigned worker, gr_pattern_t *pattern, uint32_t most);

#endif
