/* Building a child's layer from its parent's. Nearly all the time of a search is spent here. */
#ifndef GR_MINE_CLOSED_GROWTH_H
#define GR_MINE_CLOSED_GROWTH_H

#include "mine/closed_tally.h"

/* Pushes the layer of the lone vertex whose label has this rank. */
int gr_grow_root(gr_closed_tally_t *tally, uint32_t rank, uint32_t min_support, gr_layer_t *layer);

/* Pushes the layer that the top one gives with an extension. A new vertex gets this number. */
int gr_grow_child(gr_closed_tally_t *tally, const gr_layer_t *parent, uint32_t bit,
                  uint32_t new_vertex, uint32_t min_support, gr_layer_t *layer);

#endif
