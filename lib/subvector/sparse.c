/* Nodes that read their rows cell by cell, so that absent features cost nothing. */
#include "subvector/cursor.h"

enum {
    RARE_DIVISOR = 8,         /* a branch with under this share of the support is rare */
    TABLE_WORDS_PER_CELL = 2, /* earned towards dense tables by each cell tallied */
    MOST_SAVED_WORDS = 1 << 21,
    BLOCKS_PER_CELL = 4, /* blocks of bits counted in the time that one cell is tallied */
};

static uint32_t feature_of(const gr_floor_cursor_t *self, uint32_t item)
{
    return self->rows->items.items[item].feature;
}

/* Weighs each item in the node's rows, and leaves those of frequent features in `seen`, sorted. */
static void tally(gr_floor_cursor_t *self, gr_floor_node_t *node)
{
    const gr_item_rows_t *rows = self->rows;
    uint32_t *seen = self->seen.items;
    size_t count = 0;
    node->cell_count = 0;
    for (uint32_t i = 0; i < node->row_count; i++) {
        uint32_t row = node->rows[i];
        uint32_t weight = gr_item_rows_weight(rows, row);
        node->cell_count += rows->first_cell[row + 1] - rows->first_cell[row];
        for (size_t cell = rows->first_cell[row]; cell < rows->first_cell[row + 1]; cell++) {
            uint32_t item = rows->cells.items[cell];
            seen[count] = item;
            count += self->item_weight[item] == 0;
            self->item_weight[item] += weight;
        }
    }
    for (size_t i = 0; i < count; i++) {
        self->feature_weight[feature_of(self, seen[i])] += self->item_weight[seen[i]];
    }
    self->seen.count = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t item = seen[i];
        uint32_t *weight = &self->feature_weight[feature_of(self, item)];
        if (*weight >= self->min_support) {
            seen[self->seen.count++] = item;
        } else {
            *weight = self->item_weight[item] = 0;
            self->column_of[item] = GR_NONE;
        }
    }
    gr_sort_u32(seen, self->seen.count);
}

/* Turns the items of one feature, from seen[*next] on, into columns, and clears their weights.
 * Returns the item that all the rows reach, or GR_NONE. */
static uint32_t add_columns(gr_floor_cursor_t *self, gr_floor_node_t *node, size_t *next)
{
    gr_bit_table_t *table = node->table;
    uint32_t feature = feature_of(self, self->seen.items[*next]);
    uint32_t support = self->feature_weight[feature];
    uint32_t shared = GR_NONE;
    uint32_t column = GR_NONE;
    for (self->feature_weight[feature] = 0; support > 0; ++*next) {
        uint32_t item = self->seen.items[*next];
        if (support == node->support) {
            shared = item;
        } else if (support >= self->min_support &&
                   (column == GR_NONE || !self->is_barred[feature])) {
            column = (uint32_t)table->columns.count++;
            table->columns.items[column] = (gr_bit_column_t){item, support};
        }
        self->column_of[item] = column;
        support -= self->item_weight[item];
        self->item_weight[item] = 0;
    }
    return shared;
}

static int make_room(gr_floor_cursor_t *self, gr_floor_node_t *node)
{
    size_t features = GR_MIN(self->seen.count, self->rows->feature_count);
    node->table = &self->draft;
    node->table->columns.count = node->barred.count = 0;
    GR_TRY(GR_RESERVE(&node->table->columns, self->seen.count));
    GR_TRY(GR_RESERVE(&node->branches, features));
    GR_TRY(GR_RESERVE(&node->barred, features));
    GR_TRY(GR_RESERVE(&self->rises, self->rises.count + features));
    return gr_floor_cursor_show(self);
}

static int enter_rows(gr_floor_cursor_t *self, gr_floor_node_t *node)
{
    tally(self, node);
    GR_TRY(make_room(self, node));
    const gr_entry_t *floor = self->floor.items; /* the parent's, all of which these rows reach */
    size_t passed = 0;
    bool repeat = false;
    for (size_t next = 0; next < self->seen.count;) {
        uint32_t feature = feature_of(self, self->seen.items[next]);
        bool in_floor = passed < self->floor.count && floor[passed].feature == feature;
        uint32_t former = in_floor ? floor[passed++].count : 0;
        uint32_t first = (uint32_t)node->table->columns.count;
        uint32_t shared = add_columns(self, node, &next);
        uint32_t end = (uint32_t)node->table->columns.count;
        if (shared != GR_NONE && self->rows->items.items[shared].count > former) {
            repeat |= self->is_barred[feature];
            self->rises.items[self->rises.count++].item = shared;
        }
        if (first < end && self->is_barred[feature]) {
            node->barred.items[node->barred.count++] = first;
        } else if (first < end) {
            node->branches.items[node->branches.count++] =
                (gr_branch_t){node->table->columns.items[first].support, feature, first, end};
        }
    }
    return !repeat;
}

int gr_sparse_enter_top(gr_floor_cursor_t *self, gr_floor_node_t *top)
{
    top->rows = self->all_rows;
    top->row_count = self->rows->count;
    return enter_rows(self, top);
}

void gr_sparse_bar(gr_floor_cursor_t *self, gr_floor_node_t *node, size_t count)
{
    while (node->barring < count) {
        self->is_barred[node->branches.items[node->barring++].feature] = true;
    }
    while (node->barring > count) {
        self->is_barred[node->branches.items[--node->barring].feature] = false;
    }
}

/* Moves the rows of a branch to the front of the node's, and returns how many they are. */
static uint32_t bring_forward(const gr_floor_cursor_t *self, gr_floor_node_t *node,
                              const gr_branch_t *branch)
{
    const gr_item_rows_t *rows = self->rows;
    uint32_t item = node->table->columns.items[branch->column].item;
    uint32_t count = 0;
    for (uint32_t i = 0; i < node->row_count; i++) {
        uint32_t row = node->rows[i];
        const uint32_t *cells = rows->cells.items + rows->first_cell[row];
        size_t length = rows->first_cell[row + 1] - rows->first_cell[row];
        size_t at = gr_first_at_least(cells, length, item);
        if (at < length && feature_of(self, cells[at]) == branch->feature) {
            node->rows[i] = node->rows[count];
            node->rows[count++] = row;
        }
    }
    return count;
}

int gr_sparse_enter(gr_floor_cursor_t *self, gr_floor_node_t *parent, size_t index,
                    gr_floor_node_t *child)
{
    gr_sparse_bar(self, parent, index);
    if (index < parent->deliveries.count) {
        gr_delivery_t delivery = parent->deliveries.items[index];
        child->rows = parent->delivered.items + delivery.first;
        child->row_count = delivery.count;
    } else {
        child->rows = parent->rows;
        child->row_count = bring_forward(self, parent, &parent->branches.items[index]);
    }
    return enter_rows(self, child);
}

/* Sets aside room for the rows of each rare branch. A common one finds its rows when it is entered,
 * in time proportional to its own work, so a long chain of them takes no memory. */
static int plan_deliveries(gr_floor_cursor_t *self, gr_floor_node_t *node)
{
    size_t columns = node->table->columns.count;
    GR_TRY(GR_RESIZE(&self->branch_of, columns));
    memset(self->branch_of.items, 0xff, columns * sizeof *self->branch_of.items);
    node->deliveries.count = 0;
    size_t total = 0;
    for (uint32_t i = 0; i < node->branches.count; i++) {
        gr_branch_t branch = node->branches.items[i];
        if (branch.support > node->support / RARE_DIVISOR) {
            break;
        }
        for (uint32_t column = branch.column; column < branch.end; column++) {
            self->branch_of.items[column] = i;
        }
        GR_TRY(GR_PUSH(&node->deliveries, (gr_delivery_t){total, 0}));
        total += GR_MIN(branch.support, node->row_count);
    }
    return GR_RESIZE(&node->delivered, total);
}

static int deliver(gr_floor_cursor_t *self, gr_floor_node_t *node)
{
    const gr_item_rows_t *rows = self->rows;
    GR_TRY(plan_deliveries(self, node));
    for (uint32_t i = 0; i < node->row_count && node->deliveries.count > 0; i++) {
        uint32_t row = node->rows[i];
        for (size_t cell = rows->first_cell[row]; cell < rows->first_cell[row + 1]; cell++) {
            uint32_t column = self->column_of[rows->cells.items[cell]];
            if (column != GR_NONE && self->branch_of.items[column] != GR_NONE) {
                gr_delivery_t *delivery = &node->deliveries.items[self->branch_of.items[column]];
                node->delivered.items[delivery->first + delivery->count++] = row;
            }
        }
    }
    return GR_OK;
}

/* Keeps only the first column of each branch, since the children make their own. */
static int keep_first_columns(gr_floor_cursor_t *self, gr_floor_node_t *node)
{
    node->table = node->own_table;
    GR_TRY(GR_RESIZE(&node->table->columns, node->branches.count));
    for (uint32_t i = 0; i < node->branches.count; i++) {
        gr_branch_t *branch = &node->branches.items[i];
        node->table->columns.items[i] = self->draft.columns.items[branch->column];
        branch->column = i;
        branch->end = i + 1;
    }
    return GR_OK;
}

static size_t table_words(const gr_floor_node_t *node)
{
    return node->table->columns.count * gr_bits_words(node->row_count);
}

/* Each column may lead to a node. If sparse, that reads its share of these cells; if dense, all the
 * bits of about half the branches. */
static bool bitsets_are_faster(const gr_floor_node_t *node)
{
    double supports = 0;
    uint32_t columns = 0;
    for (size_t i = 0; i < node->branches.count; i++) {
        gr_branch_t branch = node->branches.items[i];
        for (uint32_t column = branch.column; column < branch.end; column++, columns++) {
            supports += node->table->columns.items[column].support;
        }
    }
    double cells = (double)node->cell_count * supports / node->support;
    double counts = (double)columns * (double)node->branches.count / 2;
    return counts * gr_bits_words(node->row_count) / GR_BLOCK_WORDS <= cells * BLOCKS_PER_CELL;
}

/* A table may turn out to serve few nodes, so a large one waits until tallying has cost as much. */
int gr_sparse_expand(gr_floor_cursor_t *self, gr_floor_node_t *node)
{
    size_t allowance = TABLE_WORDS_PER_CELL * node->cell_count;
    self->table_budget = GR_MIN(self->table_budget, MOST_SAVED_WORDS) + allowance;
    if (table_words(node) <= self->table_budget && bitsets_are_faster(node)) {
        self->table_budget -= table_words(node);
        return gr_dense_convert(self, node);
    }
    GR_TRY(deliver(self, node));
    return keep_first_columns(self, node);
}
