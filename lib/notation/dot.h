/* Graphs in Graphviz's DOT language. */
#ifndef GR_NOTATION_DOT_H
#define GR_NOTATION_DOT_H

#include "core/buffer.h"
#include "data/graph.h"

/* Appends one `graph`, whose nodes are the vertex numbers. The caption may be NULL. Whatever the
 * name, the caption and the labels hold, Graphviz shows it as text. */
void gr_dot_add(gr_buffer_t *text, const gr_labels_t *labels, const gr_graph_t *graph,
                const char *name, const char *caption);

#endif
