/* The one-line notation for graphs, which docs/features.md describes. */
#ifndef GR_GRAPH_LINE_H
#define GR_GRAPH_LINE_H

#include "core/buffer.h"
#include "data/graph.h"

/* All-zero is safe to free. */
typedef struct {
    gr_texts_t vertices, edges; /* by label: how it is written */
    gr_u32s_t last_edges, open;
} gr_line_writer_t;

int gr_line_writer_init(gr_line_writer_t *self, const gr_labels_t *labels);
void gr_line_writer_free(gr_line_writer_t *self);

/* The vertices must be numbered depth first. The edges follow them: for each vertex the one that
 * reached it, if any, then those that lead back to earlier vertices. */
int gr_line_write(gr_line_writer_t *self, const gr_graph_t *graph, gr_buffer_t *text);

#endif
