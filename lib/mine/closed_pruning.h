/* Which extensions a node must branch on, so that no closed supergraph is lost. */
#ifndef GR_MINE_CLOSED_PRUNING_H
#define GR_MINE_CLOSED_PRUNING_H

#include "mine/closed_layer.h"

/* The host in which all the layer's embeddings lie, or GR_NONE if there are several.
 *
 * That host is then the only closed supergraph: any other occurs only in copies of the host, so it
 * has the host's support while being a part of it. */
uint32_t gr_sole_host(const gr_layers_t *layers, const gr_layer_t *layer);

/* Lists the bits of live, frequent extensions, best first, such that every closed supergraph still
 * to be found has one of them. A higher `min_support` only drops some from the list. */
int gr_choose_branches(gr_layers_t *layers, const gr_layer_t *layer, uint32_t min_support,
                       gr_u32s_t *branches);

#endif
