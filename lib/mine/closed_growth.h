/* Building a child's layer from its parent's. Nearly all the time of a search is spent here. */
#ifndef GR_MINE_CLOSED_GROWTH_H
#define GR_MINE_CLOSED_GROWTH_H

#include "mine/closed_tally.h"

/* One cursor's scratch space. All-zero is safe to free. */
typedef struct {
    gr_closed_tally_t tally;
    uint32_t *targets; /* room for the arcs of any two sites */
} gr_grower_t;

int gr_grower_init(gr_grower_t *self, gr_layers_t *layers);
void gr_grower_free(gr_grower_t *self);

/* Pushes the layer of the lone vertex whose label has this rank. */
int gr_grower_start(gr_grower_t *self, uint32_t rank, uint32_t min_support, gr_layer_t *layer);

/* Pushes the layer that the top one gives with an extension. A new vertex gets this number. */
int gr_grower_extend(gr_grower_t *self, const gr_layer_t *parent, uint32_t bit, uint32_t new_vertex,
                     uint32_t min_support, gr_layer_t *layer);

#endif
