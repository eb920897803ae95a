/* Carrying graphs from one database's labels to another's, by their text. */
#ifndef GR_GRAPH_TRANSLATE_H
#define GR_GRAPH_TRANSLATE_H

#include "data/graph.h"

/* All-zero is safe to free. */
typedef struct {
    gr_u32s_t vertex, edge; /* the new id of each label */
    gr_u32s_t labels;
    gr_edges_t edges;
} gr_translation_t;

/* Adds to `to` the labels that it lacks, in order. */
int gr_translation_init(gr_translation_t *self, const gr_labels_t *from, gr_labels_t *to);
void gr_translation_free(gr_translation_t *self);

/* Points the graph at a copy with the new ids, valid until the next call. */
int gr_translation_apply(gr_translation_t *self, gr_graph_t *graph);

#endif
