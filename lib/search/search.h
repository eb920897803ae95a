/* Walking a tree of patterns on several threads, with a visitor. */
#ifndef GR_SEARCH_SEARCH_H
#define GR_SEARCH_SEARCH_H

#include "core/parallel.h"
#include "search/tree.h"

/* One thread's side of a search. */
typedef struct gr_searcher gr_searcher_t;

/* What a visitor is told at once; the functions below fetch the rest on demand. */
typedef struct {
    gr_searcher_t *searcher;
    unsigned worker; /* below `threads`: an index for the visitor's own per-thread state */
    uint32_t support;
    bool foreign; /* it belongs to another shard, which reports it: see `visit_foreign` */
} gr_visit_t;

enum {
    GR_PRUNE = 1 /* from a visitor: skip everything beneath this pattern */
};

typedef struct {
    unsigned threads;
    gr_shard_t shard;
    gr_progress_t *progress; /* may be NULL */

    /* Called once for each pattern that reaches the current minimum support, from all threads at
     * once. Returns GR_OK, GR_PRUNE or GR_ERR_MEMORY. NULL only counts them. */
    int (*visit)(void *context, const gr_visit_t *visit);

    /* Also visit the other shards' patterns that this one passes on its way, each at most once.
     * They are real, so they may help to raise the support. */
    bool visit_foreign;

    /* Receives the `output_parts` of what visitors pass to gr_visit_emit, one call at a time, in
     * the order of a search on one thread. May be NULL. */
    int (*output)(void *context, const gr_pattern_t *pattern, gr_error_t *error);
    unsigned output_parts;
    size_t output_budget; /* bytes of output held back in memory; 0 for the default */

    void *context;
} gr_search_t;

/* `found` (may be NULL) receives the number of this shard's patterns that were visited. */
int gr_search_run(const gr_search_t *self, const gr_tree_t *tree, uint64_t *found,
                  gr_error_t *error);

/* Fills a zeroed pattern with its support and its graph or vector, valid during the visit. */
int gr_visit_describe(const gr_visit_t *self, gr_pattern_t *pattern);

/* The `support` records that hold the pattern, in any order, valid during the visit. */
int gr_visit_records(const gr_visit_t *self, const uint32_t **records);

/* 1 if the pattern is closed within the size limits, else 0. It can be costly. */
int gr_visit_is_closed(const gr_visit_t *self);

/* The tree's own cursor, for a visitor that knows the kind of tree. */
void *gr_visit_cursor(const gr_visit_t *self);

/* Raises the minimum support of the whole search. Another thread may still be visiting a pattern
 * below it. */
void gr_visit_raise(const gr_visit_t *self, uint32_t min_support);

/* Hands a pattern to the search's `output`. The visitor returns a failure as it is. */
int gr_visit_emit(const gr_visit_t *self, const gr_pattern_t *pattern);

#endif
