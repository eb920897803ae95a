/* An ordered partition of a graph's vertices into cells, refined until it is equitable: the
 * vertices of a cell then have equally many neighbours in each cell by each edge label.
 *
 * No step depends on how the vertices are numbered, and every choice made here shapes the
 * canonical forms that users have saved. A cell is known by the position where it starts. */
#ifndef GR_GRAPH_PARTITION_H
#define GR_GRAPH_PARTITION_H

#include "data/graph.h"

/* A graph whose labels are ranks in the order of their texts. */
typedef struct {
    const uint32_t *labels;       /* by vertex */
    const uint32_t *first;        /* by vertex, and one more: where its arcs start */
    const uint64_t *arcs;         /* edge label, neighbour */
    const uint64_t *label_hashes; /* by edge label: a hash of its text */
} gr_ranked_graph_t;

/* The greatest sequence of refinement steps seen so far, and the present path's place in it. */
typedef struct {
    gr_u64s_t best;
    size_t at;
    bool improved; /* set when `best` changes; the caller clears it */
} gr_trace_t;

/* All-zero is valid. */
typedef struct {
    gr_ranked_graph_t graph;
    uint32_t begin, end;        /* the positions of the component at hand */
    uint32_t *vertices;         /* by position */
    uint32_t *positions, *cell; /* by vertex */
    uint32_t *sizes;            /* by cell */
    uint32_t *splits;           /* the cells after the first, in order of creation */
    uint32_t split_count;

    /* Scratch space. The counts and flags are zero between calls. */
    uint32_t *counts, *touched_counts, *touched_cells, *waiting, *is_waiting;
    uint32_t waiting_count;
    gr_u32s_t memory;
    gr_u64s_t arc_keys, vertex_keys;
} gr_partition_t;

/* Makes room for a graph. The caller then lists its vertices, component by component. */
int gr_partition_reset(gr_partition_t *self, const gr_ranked_graph_t *graph, uint32_t vertex_count);
void gr_partition_free(gr_partition_t *self);

/* Gives one component its coarsest equitable partition, lowest degrees first. */
void gr_partition_start(gr_partition_t *self, uint32_t begin, uint32_t end);

/* Puts a vertex in a cell of its own and refines, in O(edges log vertices) at worst. With a trace,
 * it gives up and returns 0 as soon as its steps fall below the best; else it returns 1. */
int gr_partition_single_out(gr_partition_t *self, uint32_t vertex, gr_trace_t *trace);

/* Goes back to an earlier split_count. */
void gr_partition_undo(gr_partition_t *self, uint32_t split_count);

static inline bool gr_partition_is_discrete(const gr_partition_t *self)
{
    return self->split_count + 1 == self->end - self->begin;
}

#endif
