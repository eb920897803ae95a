/* The encoding of graphs and vectors, shared by records, features and patterns. Each function
 * codes the items from `first` on, since a pattern takes the earlier ones from its predecessor. */
#ifndef GR_STREAM_SHAPES_H
#define GR_STREAM_SHAPES_H

#include "data/graph.h"
#include "data/vector.h"
#include "stream/wire.h"

void gr_wire_put_labels(gr_buffer_t *buffer, const uint32_t *labels, size_t first, size_t count);
void gr_wire_put_edges(gr_buffer_t *buffer, const gr_edge_t *edges, size_t first, size_t count);
void gr_wire_put_entries(gr_buffer_t *buffer, const gr_entry_t *entries, size_t first,
                         size_t count);

/* These append to an array in which the present graph or vector starts at `start`. Labels,
 * features and counts must lie below their bounds; the ends of edges are checked separately. */
int gr_wire_get_labels(gr_wire_t *self, gr_u32s_t *labels, uint32_t label_bound);
int gr_wire_get_edges(gr_wire_t *self, gr_edges_t *edges, size_t start, uint32_t label_bound);
int gr_wire_get_entries(gr_wire_t *self, gr_entries_t *entries, size_t start,
                        uint32_t feature_bound);

/* Scratch space for checking graphs. All-zero is valid. */
typedef struct {
    gr_adjacency_t adjacency;
    gr_u32s_t marks, queue;
} gr_graph_checker_t;

/* Sets `bad` unless the graph is within the limits and simple, and, if asked, connected. */
int gr_wire_check_graph(gr_wire_t *self, gr_graph_checker_t *checker, const gr_graph_t *graph,
                        bool connected);

void gr_graph_checker_free(gr_graph_checker_t *self);

#endif
