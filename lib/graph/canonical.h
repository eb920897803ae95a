/* Canonical forms: equal exactly for isomorphic graphs, whatever their databases, because labels
 * are compared as text. Graphs may be disconnected, and of any size. */
#ifndef GR_GRAPH_CANONICAL_H
#define GR_GRAPH_CANONICAL_H

#include "core/buffer.h"
#include "data/graph.h"

/* One thread's scratch space. The labels must outlive it, and must not grow meanwhile. */
typedef struct gr_canon gr_canon_t;

/* The caller frees it even after a failure. */
int gr_canon_new(gr_canon_t **self, const gr_labels_t *labels);
void gr_canon_free(gr_canon_t *self);

/* Valid until the next gr_canon_run. Vertices are numbered depth first; an edge runs from the lower
 * number to the higher, unless it closes a ring. */
typedef struct {
    gr_graph_t graph;      /* renumbered: within one database, equal arrays for isomorphic graphs */
    const uint32_t *order; /* order[v] is the original number of its vertex v */
} gr_canonical_t;

int gr_canon_run(gr_canon_t *self, const gr_graph_t *graph, gr_canonical_t *result);

/* Appends the one-line form of a graph that is already canonical, which shows its vertices in
 * order. It has no white space, and starts with no character that a spreadsheet would evaluate. */
int gr_canon_add_text(gr_canon_t *self, const gr_graph_t *canonical, gr_buffer_t *text);

/* Both steps at once: empties the buffer and puts any graph's line in it. */
int gr_canon_describe(gr_canon_t *self, const gr_graph_t *graph, gr_canonical_t *result,
                      gr_buffer_t *text);

/* Whether the latest graph had exactly one component. */
bool gr_canon_was_connected(const gr_canon_t *self);

#endif
