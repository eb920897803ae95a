/* The canonical order of one connected component: the greatest of the orders that singling out
 * vertices and refining can reach (McKay's method). */
#ifndef GR_GRAPH_LABELLING_H
#define GR_GRAPH_LABELLING_H

#include "graph/partition.h"

/* A node of the search: a cell, any of whose vertices may be singled out next. */
typedef struct {
    uint32_t cell, split_count;
    uint32_t first_choice;
    size_t trace_at;
    size_t choices_start; /* its untried vertices lie from here up, once they are listed */
    bool listed;
} gr_branch_t;

/* All-zero is valid. */
typedef struct {
    gr_partition_t partition;

    /* The result, by position: the vertex, and where its arcs start. An arc is the neighbour's
     * position within the component, then the edge label; each vertex's arcs ascend. */
    gr_u32s_t order, first;
    gr_u64s_t arcs;

    gr_trace_t trace;
    GR_ARRAY(gr_branch_t) branches;
    size_t shared_branches; /* how many of them also lie on the path to the best order */
    gr_u32s_t choices;
    gr_u32s_t orbits; /* union-find, by automorphisms found since the best order was */
    gr_u64s_t rival_arcs;
    gr_u32s_t cursors, marks, stack;
} gr_labelling_t;

/* Makes room for a graph. The caller then lists its vertices in partition.vertices. */
int gr_labelling_reset(gr_labelling_t *self, const gr_ranked_graph_t *graph, uint32_t vertex_count);

/* Orders the component at these positions. Components are taken from first to last. */
int gr_labelling_run(gr_labelling_t *self, uint32_t begin, uint32_t end);

void gr_labelling_free(gr_labelling_t *self);

#endif
