/* A layer is one pattern's embeddings and extensions; a cursor keeps a stack of them.
 *
 * An extension is an edge that could be added to the pattern, and is known by a bit. An embedding
 * is a row: the bits of the extensions that it has, and the images of the vertices that still have
 * any, each in a slot. A child keeps its parent's bits and slots, and reuses those that have fallen
 * vacant, so that most of a row is simply copied. */
#ifndef GR_MINE_CLOSED_LAYER_H
#define GR_MINE_CLOSED_LAYER_H

#include "mine/closed_hosts.h"

enum {
    GR_BIT_SELF,   /* no extension: every row has it */
    GR_BIT_UNSEEN, /* stands in for an extension that has no bit yet */
    GR_BIT_FIRST,
};

typedef struct {
    uint32_t from, to; /* `to` is GR_NONE for a forward edge, which brings a new vertex */
    uint32_t type;
    uint32_t slot;    /* that holds the image of `from`; only of a forward edge */
    uint32_t support; /* exact only where it is frequent; 0 for a vacant bit */
    bool dead;        /* the pattern with it belongs to an earlier part of the tree */
    uint64_t digest;  /* a bit for each of its records, modulo 64 */
} gr_extension_t;

typedef struct {
    /* How it knows its sites depends on the size of its host. */
    union {
        uint64_t used; /* small: their bits */
        size_t bitset; /* large: where they are in `bitsets` */
        size_t parent; /* huge: where its ancestor with one vertex fewer is */
    };
    uint32_t record;
    uint32_t target; /* the last site that it gained */
    uint64_t has[];  /* a layer's `words` of extension bits; the slots follow, as targets */
} gr_layer_row_t;

enum {
    GR_ROW_HEAD = sizeof(gr_layer_row_t) / sizeof(uint64_t)
};

/* Places and sizes of rows count 64-bit words. The rows of one record are together. */
typedef struct {
    size_t first_row, end_row;
    uint32_t words, stride;
    size_t first_extension, first_bitset;
    uint32_t bit_count; /* one more than the highest in use */
    uint32_t support;
    bool closed;
    bool barren; /* it has no children; its rows may have been left incomplete */
} gr_layer_t;

/* All-zero is safe to free. */
typedef struct {
    const gr_closed_hosts_t *hosts;
    gr_u64s_t rows; /* row 0 is that of the empty pattern, from which all others descend */
    GR_ARRAY(gr_extension_t) extensions;
    gr_u64s_t bitsets; /* GR_LARGE_WORDS words each; the first is empty */

    /* A row in a huge host keeps no bitset, lest its size depend on the host's. One is made from
     * its ancestors on demand: that of row `marked`. */
    uint64_t *marks;
    uint32_t mark_mask;
    size_t marked;
} gr_layers_t;

int gr_layers_init(gr_layers_t *self, const gr_closed_hosts_t *hosts);
void gr_layers_free(gr_layers_t *self);
void gr_layers_pop(gr_layers_t *self, const gr_layer_t *layer);

/* Writes the records whose rows have this bit. */
void gr_layers_list_records(const gr_layers_t *self, const gr_layer_t *layer, uint32_t bit,
                            uint32_t *records);

/* Makes `marks` the bitset of this row. */
void gr_layers_mark(gr_layers_t *self, size_t row);

static inline gr_layer_row_t *gr_layers_row(const gr_layers_t *self, size_t row)
{
    return (gr_layer_row_t *)(self->rows.items + row);
}

static inline gr_extension_t *gr_layers_extensions(const gr_layers_t *self, const gr_layer_t *layer)
{
    return self->extensions.items + layer->first_extension;
}

static inline bool gr_layer_row_has(const gr_layer_row_t *self, uint32_t bit)
{
    return self->has[bit / 64] >> bit % 64 & 1;
}

static inline uint32_t *gr_layer_row_images(gr_layer_row_t *self, size_t words)
{
    return (uint32_t *)(self->has + words);
}

/* The sites that one row uses, valid until the next footprint is taken or a row is added. */
typedef struct {
    bool large;
    uint64_t used;          /* in a small host */
    const uint64_t *bitset; /* in a large one */
    uint32_t word_mask;
} gr_footprint_t;

static inline gr_footprint_t gr_layers_footprint(gr_layers_t *self, const gr_layer_row_t *row,
                                                 bool large)
{
    if (!large) {
        return (gr_footprint_t){.used = row->used};
    }
    if ((row->target & GR_TARGET_HUGE) == 0) {
        return (gr_footprint_t){true, 0, self->bitsets.items + row->bitset, GR_LARGE_WORDS - 1};
    }
    gr_layers_mark(self, (size_t)((const uint64_t *)row - self->rows.items));
    return (gr_footprint_t){true, 0, self->marks, self->mark_mask};
}

static inline bool gr_footprint_has(gr_footprint_t self, uint32_t target)
{
    uint32_t site = gr_target_site(target);
    return (self.large ? self.bitset[site / 64 & self.word_mask] : self.used) >> site % 64 & 1;
}

/* The bits of the used sites among the 64 from `window` on. */
static inline uint64_t gr_footprint_window(gr_footprint_t self, uint32_t window)
{
    if (!self.large) {
        return self.used;
    }
    uint64_t upper = UINT64_MAX << window % 64;
    return (self.bitset[window / 64 & self.word_mask] & upper) |
           (self.bitset[(window / 64 + 1) & self.word_mask] & ~upper);
}

#endif
