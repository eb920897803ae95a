/* The extensions of a layer while it is built: which bits they get, and their supports. */
#ifndef GR_MINE_CLOSED_TALLY_H
#define GR_MINE_CLOSED_TALLY_H

#include "mine/closed_layer.h"

/* A forward extension that may lead to the very site that the new vertex takes. */
typedef struct {
    uint32_t bit, slot, type;
    uint32_t backward_bit; /* of the edge that it then turns into, or GR_BIT_UNSEEN */
} gr_closer_t;

/* What the layer is to be: its parent's pattern with one extension, or a lone vertex. */
typedef struct {
    const gr_layer_t *parent; /* all-zero for a lone vertex */
    uint32_t bit;
    uint32_t new_vertex; /* GR_NONE after a backward edge */
    uint32_t support, min_support;
} gr_layer_step_t;

/* All-zero is safe to free. */
typedef struct {
    gr_layers_t *layers;
    uint32_t first_live_rank; /* an extension to a label that is ranked lower is dead */

    gr_layer_step_t step;
    gr_layer_t *layer;
    uint32_t new_slot;
    uint32_t *newest; /* by type: the bit of that extension of the new vertex, or GR_BIT_UNSEEN */
    uint64_t *newest_masks; /* the same within the first word; a later bit counts as unseen */
    gr_u32s_t seen_types;
    GR_ARRAY(gr_closer_t) closers;
    uint32_t next_bit; /* none below it is vacant */
    bool overflowed;   /* the bits ran out, so the layer must be built again with more */

    /* Sets of bits: those kept from the parent; those in use; those that may yet be frequent; and
     * those that the present record has shown. */
    uint64_t *inherited, *taken, *viable, *shown;
    gr_u64s_t sets, slots;
    uint32_t records, next_review;
} gr_closed_tally_t;

int gr_closed_tally_init(gr_closed_tally_t *self, gr_layers_t *layers);
void gr_closed_tally_free(gr_closed_tally_t *self);

/* Pushes a layer with no rows yet, and with at least `words` words of bits. */
int gr_closed_tally_begin(gr_closed_tally_t *self, const gr_layer_step_t *step, uint32_t words,
                          gr_layer_t *layer);

/* These give a bit to an extension that has just been met, and return it. */
uint32_t gr_closed_tally_add_forward(gr_closed_tally_t *self, uint32_t type);
uint32_t gr_closed_tally_add_backward(gr_closed_tally_t *self, gr_closer_t *closer);

/* Counts the record whose bits are in `shown`. Returns whether further ones can still matter. */
bool gr_closed_tally_count_record(gr_closed_tally_t *self, uint32_t record);

void gr_closed_tally_end(gr_closed_tally_t *self);

#endif
