/* One thread's place among the closed sub-vectors. Private to lib/subvector.
 *
 * A node is a set of rows and its floor. A branch keeps the rows that exceed the floor in one
 * feature. Branches are taken rarest first, and each bars its feature beneath the later ones.
 * Every closed vector above the floor exceeds it in some feature, and lies under the first such
 * branch and no other. So a child whose floor has risen in a barred feature is a repeat.
 *
 * Near the root of wide data a node is sparse: it reads its rows cell by cell. Once bitsets are
 * cheaper it turns dense, as is all beneath it. The tree is the same either way. */
#ifndef GR_SUBVECTOR_CURSOR_H
#define GR_SUBVECTOR_CURSOR_H

#include "subvector/bits.h"
#include "subvector/item_rows.h"

/* The rows that have an item's feature at least that many times. */
typedef struct {
    uint32_t item;
    uint32_t support; /* at the node that made the table */
} gr_bit_column_t;

/* A row counts once for being in layer 0, and 2^(k-1) more for being in layer k. Heavy rows come
 * first, so the higher layers are short. */
enum {
    GR_MAX_LAYERS = 33
};

/* The frequent columns of some node's rows. Those of one feature are adjacent, and ascend. */
typedef struct {
    GR_ARRAY(gr_bit_column_t) columns;

    /* The rest is for dense nodes. */
    gr_u32s_t rows; /* by bit */
    gr_u64s_t bits; /* `words` for each column */
    uint32_t words;
    uint32_t layer_count, layer_words[GR_MAX_LAYERS], all_layer_words;
} gr_bit_table_t;

/* A feature that may still rise above the floor: its columns, and the support of the first. */
typedef struct {
    uint32_t support, feature;
    uint32_t column, end;
} gr_branch_t;

typedef struct {
    size_t first;
    uint32_t count;
} gr_delivery_t;

/* Each depth keeps its memory for the next node there. */
typedef struct {
    uint32_t support;
    size_t first_rise;     /* the cursor's rises from here on are this node's */
    gr_bit_table_t *table; /* `own_table`, an ancestor's, or the cursor's `draft` */
    gr_bit_table_t *own_table;
    GR_ARRAY(gr_branch_t) branches;
    GR_ARRAY(gr_child_t) children; /* by branch */
    bool dense;

    gr_u32s_t barred; /* dense: the first column of each barred feature that may be frequent */
    gr_u64s_t layers; /* dense: the rows, layer after layer */

    uint32_t *rows; /* sparse: in an ancestor's memory, and free to be reordered */
    uint32_t row_count;
    size_t cell_count;
    size_t barring;      /* sparse: how many branches are marked in the cursor's `is_barred` */
    gr_u32s_t delivered; /* sparse: the rows of each rare branch */
    GR_ARRAY(gr_delivery_t) deliveries; /* sparse: by rare branch, their place there */
} gr_floor_node_t;

/* A step up of the floor in one feature. */
typedef struct {
    uint32_t item;
    uint32_t place, former_count; /* in `floor`, once it shows there */
} gr_rise_t;

typedef struct {
    const gr_item_rows_t *rows;
    gr_bit_kernels_t kernels;
    GR_ARRAY(gr_floor_node_t) nodes; /* by depth */
    size_t depth;
    uint32_t min_support; /* the last that was given */

    GR_ARRAY(gr_rise_t) rises;
    gr_entries_t floor; /* of the first `shown` rises: counting alone never needs it */
    size_t shown;

    /* For sparse nodes. The last four describe the one that was entered last. */
    size_t table_budget; /* in words */
    uint32_t *all_rows;
    bool *is_barred;          /* by feature */
    uint32_t *feature_weight; /* zero between uses */
    uint32_t *item_weight;    /* zero between uses */
    uint32_t *column_of;      /* by item seen: the highest column that it is in, or GR_NONE */
    gr_u32s_t seen;
    gr_bit_table_t draft; /* its columns */
    gr_u32s_t branch_of;  /* by column */

    /* For compacting a dense node. */
    gr_u32s_t sources;
    gr_u64s_t mask;
} gr_floor_cursor_t;

/* Brings `floor` up to date. */
int gr_floor_cursor_show(gr_floor_cursor_t *self);

/* The `enter` functions fill in the child, whose support is set, and push its rises and branches.
 * They return 1, or 0 for a repeat. The `expand` ones follow the sorting of the branches. */

int gr_sparse_enter_top(gr_floor_cursor_t *self, gr_floor_node_t *top);
int gr_sparse_enter(gr_floor_cursor_t *self, gr_floor_node_t *parent, size_t index,
                    gr_floor_node_t *child);
int gr_sparse_expand(gr_floor_cursor_t *self, gr_floor_node_t *node);

/* Bars the features of the node's first `count` branches, and none of its others. */
void gr_sparse_bar(gr_floor_cursor_t *self, gr_floor_node_t *node, size_t count);

int gr_dense_enter(gr_floor_cursor_t *self, const gr_floor_node_t *parent, size_t index,
                   gr_floor_node_t *child);
int gr_dense_expand(gr_floor_cursor_t *self, gr_floor_node_t *node);

/* Makes the sparse node that was entered last a dense one. */
int gr_dense_convert(gr_floor_cursor_t *self, gr_floor_node_t *node);

/* Writes the node's rows and returns how many they are. */
uint32_t gr_dense_list_rows(const gr_floor_node_t *node, uint32_t *rows);

/* The records of a dense node that are in a column. */
uint32_t gr_dense_support(const gr_floor_cursor_t *self, const gr_floor_node_t *node,
                          uint32_t column);

#endif
