/* The inside of a ranking: stored patterns, their keys, and runs of ranks in their final form. */
#ifndef GR_RANK_BATCH_H
#define GR_RANK_BATCH_H

#include "graph/canonical.h"
#include "stream/pattern_list.h"

typedef struct {
    double log_p;
    uint32_t support, size;
    size_t serial; /* in the store */
} gr_rank_key_t;

/* Negative if `a` is the better; 0 if only their texts can tell. */
static inline int gr_rank_compare(const gr_rank_key_t *a, const gr_rank_key_t *b)
{
    if (a->log_p != b->log_p) {
        return a->log_p < b->log_p ? -1 : 1;
    }
    return a->support != b->support ? GR_COMPARE(b->support, a->support)
                                    : GR_COMPARE(a->size, b->size);
}

/* A list that restarts every few patterns, so that each can be reached quickly. */
typedef struct {
    const gr_database_t *database;
    gr_pattern_list_t patterns;
    gr_offsets_t restarts;
} gr_rank_store_t;

int gr_rank_store_add(gr_rank_store_t *self, const gr_pattern_t *pattern);
void gr_rank_store_free(gr_rank_store_t *self);

typedef struct {
    size_t offset; /* in the batch's patterns */
    size_t text;   /* where the text that breaks its tie starts */
} gr_rank_place_t;

/* The ranks from `first` up to `end`. All-zero is valid, and filling again reuses the memory. */
typedef struct {
    size_t first, end;
    gr_pattern_list_t patterns;
    GR_ARRAY(gr_rank_place_t) places; /* by rank */
    gr_buffer_t texts;
    gr_pattern_cursor_t cursor;
    gr_canon_t *canon;
} gr_rank_batch_t;

/* Fetches its patterns by the sorted keys, renumbers their graphs and breaks their ties. */
int gr_rank_batch_fill(gr_rank_batch_t *self, const gr_rank_store_t *store,
                       const gr_rank_key_t *keys);
void gr_rank_batch_free(gr_rank_batch_t *self);

#endif
