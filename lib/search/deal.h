/* Dealing a tree out to shards that never hear from each other.
 *
 * Each node is walked by a crew of shards, within its parent's crew, and reported by one of
 * them. A crew shrinks with the share of the search that its subtree is expected to hold, down to
 * a single shard, which has all the rest of that subtree. */
#ifndef GR_SEARCH_DEAL_H
#define GR_SEARCH_DEAL_H

#include "search/tree.h"

/* Shards are counted from 0 here, and round a circle. */
typedef struct {
    uint32_t first, size; /* the crew that walks the node */
    uint32_t owner;       /* the one of them that reports it */
    uint32_t support;     /* 0 at the root */
    uint64_t hash;        /* of the keys that lead to it */
    double demand;        /* how many shards its subtree could use */
} gr_crew_t;

/* One thread's crews for the children of the nodes on its path. */
typedef struct {
    uint32_t shards;
    gr_shape_t shape;
    GR_ARRAY(gr_crew_t) crews;
    gr_u32s_t supports;
} gr_deal_t;

gr_crew_t gr_deal_root(const gr_deal_t *self);

/* Appends a crew for each of a node's children to `crews`. */
int gr_deal_children(gr_deal_t *self, gr_crew_t parent, const gr_child_t *children, size_t count);

static inline bool gr_deal_includes(const gr_deal_t *self, const gr_crew_t *crew, uint32_t shard)
{
    return ((uint64_t)shard + self->shards - crew->first) % self->shards < crew->size;
}

void gr_deal_free(gr_deal_t *self);

#endif
