/* Molecular graphs as SMARTS. */
#ifndef GR_NOTATION_SMARTS_H
#define GR_NOTATION_SMARTS_H

#include "core/buffer.h"
#include "data/graph.h"

/* Appends a query that matches just what the graph matches: atoms by element alone, whatever
 * their charge or aromaticity, and every bond spelt out, as in "[#8]=[#7]-[#6]:[#6]". The graph may
 * be disconnected. Equal arrays give equal text. O(vertices + edges). */
int gr_smarts_add(gr_buffer_t *text, const gr_labels_t *labels, const gr_graph_t *graph);

#endif
