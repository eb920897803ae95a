/* Searching hosts for one pattern, by backtracking. */
#ifndef GR_MATCH_QUERY_H
#define GR_MATCH_QUERY_H

#include "graph/symmetry.h"
#include "match/plan.h"

/* The steps after which listing a graph's subgraphs is given up: a few seconds' work, more in a
 * huge graph, and always below GR_MAX_COUNT. */
static inline int64_t gr_listing_limit(uint32_t edge_count)
{
    return 200000000 + 32 * (int64_t)edge_count;
}

/* Where a step stands among the arcs of its parent's image or, for a root, among the vertices. */
typedef struct {
    uint32_t image;
    uint32_t base, suited; /* a bit for each candidate from `base` on that is yet to be tried */
    uint32_t next, end;    /* those that are yet to be sifted */
} gr_choice_t;

/* All-zero is valid, and setting another pattern reuses the memory. */
typedef struct {
    gr_hosts_t pattern;
    gr_plan_t plan;
    bool symmetry_broken;

    gr_host_t host;
    GR_ARRAY(gr_choice_t) choices; /* by step */
    uint32_t placed;               /* steps whose images are marked in `used` */
    GR_ARRAY(bool) used;           /* by host vertex */
    gr_u32s_t twins, orbit;
    gr_symmetry_t symmetry; /* of the host, like `twins` */
    gr_u32s_t labels;       /* the host as a plain graph, with `edges` */
    gr_edges_t edges;
    bool by_mirrors;
    int64_t patience; /* candidates that may still be tried; below zero, the search gave up */
} gr_query_t;

/* The pattern has at least one vertex. `rarity` may be NULL. */
int gr_query_set(gr_query_t *self, const gr_graph_t *pattern, const gr_rarity_t *rarity);
void gr_query_free(gr_query_t *self);

/* 1 with an embedding, or 0 if the host has none. Whatever the query did before, it is the same. */
int gr_query_find(gr_query_t *self, const gr_host_t *host);

/* The same, with every rule against symmetry from the start. gr_query_find turns to this itself. */
int gr_query_find_symmetric(gr_query_t *self, const gr_host_t *host);

/* Starts on a host's distinct places for the pattern: one embedding for each set of edges (for a
 * lone vertex, each vertex). gr_query_next is false after the last, or when patience runs out. */
int gr_query_start(gr_query_t *self, const gr_host_t *host);
bool gr_query_next(gr_query_t *self);

/* The number of those places; GR_ERR_DATA, with no message, if they take too long to count. */
int gr_query_count(gr_query_t *self, const gr_host_t *host, uint32_t *count);

/* The latest embedding: an image for each of the pattern's vertices. */
void gr_query_get_images(const gr_query_t *self, uint32_t *images);

#endif
