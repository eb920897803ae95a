/* Small automorphisms of a graph, which let a search skip embeddings that mirror others.
 *
 * A vertex's swap is an automorphism that exchanges it with a lower vertex. An embedding that uses
 * none of the vertices which the swap moves need not grow onto that vertex: the swap turns the
 * result into the same embedding grown onto the lower one. That one is tried, or is skipped in turn
 * for one lower still, so every embedding keeps a mirror image. */
#ifndef GR_GRAPH_SYMMETRY_H
#define GR_GRAPH_SYMMETRY_H

#include "data/graph.h"

/* The vertices that a swap moves, as a range of some list. The count is 0 for no swap. */
typedef struct {
    uint32_t first, count;
} gr_swap_t;

/* All-zero is valid, and finding again reuses the memory. */
typedef struct {
    GR_ARRAY(gr_swap_t) swaps; /* by vertex: the smallest that was found */
    gr_u32s_t moved;

    gr_adjacency_t adjacency; /* each list by colour, then by vertex */
    gr_u32s_t colours, images, labels_from;
    gr_u64s_t keys;
} gr_symmetry_t;

/* Takes time in proportion to the graph's size, and so may miss some swaps. */
int gr_symmetry_find(gr_symmetry_t *self, const gr_graph_t *graph);

void gr_symmetry_free(gr_symmetry_t *self);

#endif
