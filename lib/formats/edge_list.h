/* The edges of one graph as a file lists them, on their way to a simple undirected graph. */
#ifndef GR_FORMATS_EDGE_LIST_H
#define GR_FORMATS_EDGE_LIST_H

#include "data/graph.h"

/* All-zero is a valid empty list. */
typedef struct {
    gr_edges_t edges;
    gr_offsets_t lines; /* by edge */
    gr_u32s_t slots;    /* scratch */
    gr_edges_t dropped; /* scratch */
} gr_edge_list_t;

static inline int gr_edge_list_add(gr_edge_list_t *self, gr_edge_t edge, size_t line)
{
    GR_TRY(GR_PUSH(&self->lines, line));
    return GR_PUSH(&self->edges, edge);
}

static inline void gr_edge_list_clear(gr_edge_list_t *self)
{
    self->edges.count = self->lines.count = 0;
}

/* Keeps the first listing of each edge, in linear time. A loop, or a second edge between two
 * vertices with another label, is an error at its line of `file`, unless `simplified` is given:
 * it is then dropped, and counted there once however often it was listed. */
int gr_edge_list_settle(gr_edge_list_t *self, const char *file, uint64_t *simplified,
                        gr_error_t *error);

void gr_edge_list_free(gr_edge_list_t *self);

#endif
