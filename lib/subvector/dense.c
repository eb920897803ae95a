/* Nodes whose rows are a bitset, to be intersected with the columns of a table. */
#include "subvector/cursor.h"

enum {
    MANY_BRANCHES = 4, /* promise a subtree large enough to repay some housekeeping */
    THIN_PERCENT = 75, /* a node whose rows fit in this much of its table gets its own */
};

static const uint64_t *column_bits(const gr_bit_table_t *table, uint32_t column)
{
    return table->bits.items + (size_t)column * table->words;
}

static inline uint32_t weigh(const gr_floor_cursor_t *self, const gr_floor_node_t *node,
                             uint32_t column)
{
    const gr_bit_table_t *table = node->table;
    const uint64_t *bits = column_bits(table, column);
    const uint64_t *layer = node->layers.items;
    uint32_t support = self->kernels.count_common(layer, bits, table->words);
    for (uint32_t k = 1; k < table->layer_count; k++) {
        layer += table->layer_words[k - 1];
        support += self->kernels.count_common(layer, bits, table->layer_words[k]) << (k - 1);
    }
    return support;
}

uint32_t gr_dense_support(const gr_floor_cursor_t *self, const gr_floor_node_t *node,
                          uint32_t column)
{
    return weigh(self, node, column);
}

/* Whether one of some columns holds all the node's rows that are in another. */
static bool is_covered(const gr_floor_cursor_t *self, const gr_floor_node_t *node, uint32_t column,
                       const uint32_t *columns, size_t count)
{
    const gr_bit_table_t *table = node->table;
    return self->kernels.any_covers(table->bits.items, columns, count, node->layers.items,
                                    column_bits(table, column), table->words);
}

/* An earlier branch is no commoner, so it can hold all of this one's rows only in a tie. */
static bool repeats_sibling(const gr_floor_cursor_t *self, const gr_floor_node_t *node,
                            size_t index)
{
    const gr_branch_t *branches = node->branches.items;
    for (size_t i = index; i-- > 0 && branches[i].support == branches[index].support;) {
        if (is_covered(self, node, branches[index].column, &branches[i].column, 1)) {
            return true;
        }
    }
    return false;
}

/* If all a branch's rows have a barred feature, any floor beneath this node that rises in the one
 * rises in the other too. So the branch is dropped for the whole subtree. */
static void drop_repeats(const gr_floor_cursor_t *self, gr_floor_node_t *node)
{
    size_t kept = 0;
    for (size_t i = 0; i < node->branches.count; i++) {
        gr_branch_t branch = node->branches.items[i];
        node->branches.items[kept] = branch;
        kept += !is_covered(self, node, branch.column, node->barred.items, node->barred.count);
    }
    node->branches.count = kept;
}

/* Raises one feature to the node's floor, and keeps it as a branch if it can go higher. `first`
 * is the first of its columns that is not known to hold all the rows. */
static inline void follow(gr_floor_cursor_t *self, gr_floor_node_t *node, gr_branch_t branch,
                          uint32_t first)
{
    uint32_t column = first;
    uint32_t support = 0;
    while (column < branch.end && (support = weigh(self, node, column)) == node->support) {
        column++;
    }
    if (column > branch.column) {
        self->rises.items[self->rises.count++].item = node->table->columns.items[column - 1].item;
    }
    node->branches.items[node->branches.count] =
        (gr_branch_t){support, branch.feature, column, branch.end};
    node->branches.count += (column < branch.end) & (support >= self->min_support);
}

static int inherit_bars(const gr_floor_node_t *parent, size_t index, gr_floor_node_t *child)
{
    size_t count = parent->barred.count;
    GR_TRY(GR_RESIZE(&child->barred, count + index));
    gr_copy(child->barred.items, parent->barred.items, count * sizeof *child->barred.items);
    for (size_t i = 0; i < index; i++) {
        child->barred.items[count + i] = parent->branches.items[i].column;
    }
    return GR_OK;
}

int gr_dense_enter(gr_floor_cursor_t *self, const gr_floor_node_t *parent, size_t index,
                   gr_floor_node_t *child)
{
    const gr_bit_table_t *table = child->table = parent->table;
    const gr_branch_t *branches = parent->branches.items;
    size_t count = parent->branches.count;
    if (repeats_sibling(self, parent, index)) {
        return 0;
    }
    GR_TRY(GR_RESERVE(&child->layers, table->all_layer_words));
    for (size_t k = 0, at = 0; k < table->layer_count; at += table->layer_words[k++]) {
        self->kernels.intersect(child->layers.items + at, parent->layers.items + at,
                                column_bits(table, branches[index].column), table->layer_words[k]);
    }
    GR_TRY(GR_RESERVE(&child->branches, count));
    GR_TRY(GR_RESERVE(&self->rises, self->rises.count + count));
    for (size_t i = index; i < count; i++) {
        follow(self, child, branches[i], branches[i].column + (i == index));
    }
    if (child->branches.count > 0) {
        GR_TRY(inherit_bars(parent, index, child));
        drop_repeats(self, child);
    }
    return 1;
}

uint32_t gr_dense_list_rows(const gr_floor_node_t *node, uint32_t *rows)
{
    uint32_t count = 0;
    for (size_t word = 0; word < node->table->words; word++) {
        for (uint64_t left = node->layers.items[word]; left != 0; left &= left - 1) {
            rows[count++] = node->table->rows.items[word * 64 + (size_t)__builtin_ctzll(left)];
        }
    }
    return count;
}

/* Gives the node all the rows of its own table, and that table zeroed bits for some columns. */
static int adopt_table(const gr_floor_cursor_t *self, gr_floor_node_t *node, size_t columns)
{
    gr_bit_table_t *table = node->table = node->own_table;
    const uint32_t *rows = table->rows.items;
    table->words = gr_bits_words(table->rows.count);
    table->layer_count = table->all_layer_words = 0;
    for (size_t length = table->rows.count; length > 0;) {
        uint32_t k = table->layer_count++;
        table->all_layer_words += table->layer_words[k] = gr_bits_words(length);
        while (length > 0 && (gr_item_rows_weight(self->rows, rows[length - 1]) - 1) >> k == 0) {
            length--;
        }
    }
    GR_TRY(GR_RESERVE(&node->layers, table->all_layer_words));
    memset(node->layers.items, 0, table->all_layer_words * sizeof(uint64_t));
    for (size_t bit = 0; bit < table->rows.count; bit++) {
        uint64_t *layer = node->layers.items;
        uint64_t in_layers = (uint64_t)(gr_item_rows_weight(self->rows, rows[bit]) - 1) << 1 | 1;
        for (uint32_t k = 0; in_layers != 0; layer += table->layer_words[k++], in_layers >>= 1) {
            layer[bit / 64] |= (in_layers & 1) << bit % 64;
        }
    }
    GR_TRY(GR_RESERVE(&table->bits, columns * table->words + 1));
    memset(table->bits.items, 0, (columns * table->words + 1) * sizeof(uint64_t));
    return GR_OK;
}

int gr_dense_convert(gr_floor_cursor_t *self, gr_floor_node_t *node)
{
    const gr_item_rows_t *rows = self->rows;
    gr_bit_table_t *table = node->own_table;
    table->rows.count = table->columns.count = 0;
    GR_TRY(GR_APPEND(&table->columns, self->draft.columns.items, self->draft.columns.count));
    GR_TRY(GR_APPEND(&table->rows, node->rows, node->row_count));
    gr_sort_u32(table->rows.items, table->rows.count);
    GR_TRY(adopt_table(self, node, table->columns.count));
    size_t words = table->words;
    for (size_t bit = 0; bit < table->rows.count; bit++) {
        uint32_t row = table->rows.items[bit];
        for (size_t cell = rows->first_cell[row]; cell < rows->first_cell[row + 1]; cell++) {
            uint32_t column = self->column_of[rows->cells.items[cell]];
            if (column != GR_NONE) {
                gr_bits_set(table->bits.items + column * words, bit);
            }
        }
    }
    for (size_t i = 0; i < node->branches.count; i++) {
        gr_branch_t branch = node->branches.items[i];
        for (size_t at = (branch.end - 1) * words; at-- > branch.column * words;) {
            table->bits.items[at] |= table->bits.items[at + words];
        }
    }
    node->dense = true;
    drop_repeats(self, node);
    return GR_OK;
}

/* Lists in the node's own table the columns that still matter, with their numbers in the present
 * one in `sources`, and renumbers the node's references to them. */
static int choose_columns(const gr_floor_cursor_t *self, gr_floor_node_t *node, gr_u32s_t *sources)
{
    const gr_bit_column_t *old = node->table->columns.items;
    gr_bit_table_t *table = node->own_table;
    table->columns.count = sources->count = 0;
    for (size_t i = 0; i < node->barred.count; i++) {
        GR_TRY(GR_PUSH(sources, node->barred.items[i]));
        GR_TRY(GR_PUSH(&table->columns, old[node->barred.items[i]]));
        node->barred.items[i] = (uint32_t)i;
    }
    for (size_t i = 0; i < node->branches.count; i++) {
        gr_branch_t *branch = &node->branches.items[i];
        uint32_t first = (uint32_t)sources->count;
        for (uint32_t column = branch->column, last = 0; column < branch->end; column++) {
            uint32_t support = weigh(self, node, column);
            if (support < self->min_support && last > 0) {
                break;
            }
            /* Of two columns with the same rows, only the higher can be a floor. */
            table->columns.count = sources->count -= support == last;
            GR_TRY(GR_PUSH(sources, column));
            GR_TRY(GR_PUSH(&table->columns, (gr_bit_column_t){old[column].item, support}));
            last = support;
        }
        branch->column = first;
        branch->end = (uint32_t)sources->count;
    }
    return GR_OK;
}

/* Moves the node to a table of its rows alone. */
static int compact(gr_floor_cursor_t *self, gr_floor_node_t *node, uint32_t row_count)
{
    const gr_bit_table_t *old = node->table;
    gr_bit_table_t *table = node->own_table;
    GR_TRY(choose_columns(self, node, &self->sources));
    GR_TRY(GR_RESIZE(&table->rows, row_count));
    gr_dense_list_rows(node, table->rows.items);
    self->mask.count = 0;
    GR_TRY(GR_APPEND(&self->mask, node->layers.items, old->words));
    GR_TRY(adopt_table(self, node, self->sources.count));
    for (size_t i = 0; i < self->sources.count; i++) {
        self->kernels.squeeze(table->bits.items + i * table->words,
                              column_bits(old, self->sources.items[i]), self->mask.items,
                              old->words);
    }
    return GR_OK;
}

/* A barred feature that is no longer frequent cannot be in a frequent floor. */
static void drop_rare_bars(const gr_floor_cursor_t *self, gr_floor_node_t *node)
{
    size_t kept = 0;
    for (size_t i = 0; i < node->barred.count; i++) {
        uint32_t column = node->barred.items[i];
        node->barred.items[kept] = column;
        kept += weigh(self, node, column) >= self->min_support;
    }
    node->barred.count = kept;
}

int gr_dense_expand(gr_floor_cursor_t *self, gr_floor_node_t *node)
{
    if (node->branches.count < MANY_BRANCHES) {
        return GR_OK;
    }
    drop_rare_bars(self, node);
    const uint64_t *rows = node->layers.items;
    uint32_t row_count = self->kernels.count_common(rows, rows, node->table->words);
    bool thin = gr_bits_words(row_count) <= (uint64_t)node->table->words * THIN_PERCENT / 100;
    return thin ? compact(self, node, row_count) : GR_OK;
}
