/* Graphs written down for tests, and brute-force isomorphism. */
#ifndef TESTS_SUPPORT_GRAPHS_H
#define TESTS_SUPPORT_GRAPHS_H

#include "core/hash.h"
#include "data/graph.h"

/* These add to the graph that gr_graphs_close will end. */
void sketch_vertices(gr_graphs_t *graphs, uint32_t count, uint32_t label);
void sketch_edge(gr_graphs_t *graphs, uint32_t from, uint32_t to, uint32_t label);

/* Each adds a whole graph in which every label is 0. */
void sketch_clique(gr_graphs_t *graphs, uint32_t size);
void sketch_star(gr_graphs_t *graphs, uint32_t leaves);

/* Interns each character of the two texts as a label. */
void sketch_labels(gr_labels_t *labels, const char *of_vertices, const char *of_edges);

/* Adds a copy with its vertices and edges in random order. It must lie in another list. */
void sketch_shuffled(gr_graphs_t *graphs, const gr_graph_t *graph, gr_random_t *random);

/* The label of the edge between two vertices, or GR_NONE. */
uint32_t edge_label_between(const gr_graph_t *graph, uint32_t one, uint32_t other);

/* The number of one-to-one maps of a small pattern into a host that keep labels and edges. */
uint64_t count_maps(const gr_graph_t *pattern, const gr_graph_t *host);

#endif
