/* Labelled, undirected, simple graphs. Labels are ids in a gr_labels_t. */
#ifndef GR_DATA_GRAPH_H
#define GR_DATA_GRAPH_H

#include "core/texts.h"

typedef struct {
    gr_dictionary_t vertex, edge; /* an edge without a label has the empty text */
} gr_labels_t;

typedef struct {
    uint32_t from, to, label;
} gr_edge_t;

/* A view: it owns nothing. Each edge is listed once, in either direction. */
typedef struct {
    uint32_t vertex_count, edge_count;
    const uint32_t *labels; /* by vertex */
    const gr_edge_t *edges;
} gr_graph_t;

typedef GR_ARRAY(gr_edge_t) gr_edges_t;

/* Graphs stored end to end. All-zero is a valid empty list. Adding may move earlier views. */
typedef struct {
    gr_u32s_t labels;
    gr_edges_t edges;
    gr_offsets_t label_ends, edge_ends;
} gr_graphs_t;

int gr_graphs_add(gr_graphs_t *self, const gr_graph_t *graph);

/* Makes a graph of the labels and edges that were pushed since the last one. */
int gr_graphs_close(gr_graphs_t *self);

void gr_graphs_free(gr_graphs_t *self);
void gr_labels_free(gr_labels_t *self);

static inline uint32_t gr_graphs_count(const gr_graphs_t *self)
{
    return (uint32_t)self->edge_ends.count;
}

static inline gr_graph_t gr_graphs_get(const gr_graphs_t *self, size_t index)
{
    size_t first_label = index > 0 ? self->label_ends.items[index - 1] : 0;
    size_t first_edge = index > 0 ? self->edge_ends.items[index - 1] : 0;
    gr_graph_t graph = {(uint32_t)(self->label_ends.items[index] - first_label),
                        (uint32_t)(self->edge_ends.items[index] - first_edge),
                        self->labels.items + first_label, self->edges.items + first_edge};
    return graph;
}

typedef struct {
    uint32_t vertex; /* the neighbour */
    uint32_t edge;   /* index into the graph's edges */
} gr_arc_t;

/* The neighbours of v are arcs[first[v]] up to arcs[first[v + 1]], in the order of the edges.
 * All-zero is valid, and building again reuses the memory. */
typedef struct {
    gr_u32s_t first;
    GR_ARRAY(gr_arc_t) arcs;
} gr_adjacency_t;

int gr_adjacency_build(gr_adjacency_t *self, const gr_graph_t *graph);
void gr_adjacency_free(gr_adjacency_t *self);

#endif
