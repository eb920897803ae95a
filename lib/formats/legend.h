/* The key to labels that were written as integer codes, kept as YAML. */
#ifndef GR_FORMATS_LEGEND_H
#define GR_FORMATS_LEGEND_H

#include "core/buffer.h"
#include "data/graph.h"

/* All-zero is a valid empty legend. */
typedef struct {
    gr_labels_t codes;
    gr_texts_t vertex, edge; /* the labels, by id in `codes` */
} gr_legend_t;

/* Appends the legend in which each label's code is its id. */
int gr_legend_write(gr_buffer_t *text, const gr_labels_t *labels, gr_error_t *error);

int gr_legend_load(gr_legend_t *self, const char *path, gr_error_t *error);
void gr_legend_free(gr_legend_t *self);

#endif
