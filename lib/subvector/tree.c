/* The root has one child, the top: all the rows, and a pattern unless its floor is zero. */
#include "subvector/tree.h"

#include "subvector/cursor.h"

enum {
    FEW_BRANCHES = 24,      /* sorted by insertion */
    MOST_KEPT_WORDS = 1024, /* of a table, for the next node at its depth */
};

static void free_node(gr_floor_node_t *node)
{
    if (node->own_table != NULL) {
        GR_RELEASE(&node->own_table->columns);
        GR_RELEASE(&node->own_table->rows);
        GR_RELEASE(&node->own_table->bits);
        free(node->own_table);
    }
    GR_RELEASE(&node->branches);
    GR_RELEASE(&node->children);
    GR_RELEASE(&node->barred);
    GR_RELEASE(&node->layers);
    GR_RELEASE(&node->delivered);
    GR_RELEASE(&node->deliveries);
}

static void close_cursor(void *cursor)
{
    gr_floor_cursor_t *self = cursor;
    for (size_t i = 0; i < self->nodes.count; i++) {
        free_node(&self->nodes.items[i]);
    }
    GR_RELEASE(&self->nodes);
    GR_RELEASE(&self->rises);
    GR_RELEASE(&self->floor);
    free(self->all_rows);
    free(self->is_barred);
    free(self->feature_weight);
    free(self->item_weight);
    free(self->column_of);
    GR_RELEASE(&self->seen);
    GR_RELEASE(&self->draft.columns);
    GR_RELEASE(&self->branch_of);
    GR_RELEASE(&self->sources);
    GR_RELEASE(&self->mask);
    free(self);
}

static int add_depth(gr_floor_cursor_t *self)
{
    GR_TRY(GR_PUSH(&self->nodes, (gr_floor_node_t){0}));
    return GR_ALLOC(self->nodes.items[self->nodes.count - 1].own_table, 1);
}

static int open_cursor(const void *plan, void **cursor)
{
    const gr_item_rows_t *rows = plan;
    gr_floor_cursor_t *self;
    GR_TRY(GR_ALLOC(self, 1));
    *cursor = self;
    self->rows = rows;
    self->kernels = gr_bit_kernels(GR_KERNELS_BEST);
    GR_TRY(GR_ALLOC(self->all_rows, rows->count));
    GR_TRY(GR_ALLOC(self->is_barred, rows->feature_count));
    GR_TRY(GR_ALLOC(self->feature_weight, rows->feature_count));
    GR_TRY(GR_ALLOC(self->item_weight, rows->items.count));
    GR_TRY(GR_ALLOC(self->column_of, rows->items.count));
    GR_TRY(GR_RESERVE(&self->seen, rows->items.count + 1));
    for (uint32_t row = 0; row < rows->count; row++) {
        self->all_rows[row] = row;
    }
    GR_TRY(add_depth(self));
    gr_branch_t top = {.support = rows->first_record[rows->count]};
    return rows->items.count > 0 ? GR_PUSH(&self->nodes.items[0].branches, top) : GR_OK;
}

static uint64_t order_of(const gr_branch_t *branch)
{
    return (uint64_t)branch->support << 32 | branch->feature;
}

static int compare_branches(const void *a, const void *b)
{
    return GR_COMPARE(order_of(a), order_of(b));
}

static void sort_branches(gr_branch_t *branches, size_t count)
{
    if (count > FEW_BRANCHES) {
        qsort(branches, count, sizeof *branches, compare_branches);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        gr_branch_t branch = branches[i];
        size_t at = i;
        for (; at > 0 && order_of(&branches[at - 1]) > order_of(&branch); at--) {
            branches[at] = branches[at - 1];
        }
        branches[at] = branch;
    }
}

static int expand(void *cursor, uint32_t min_support, const gr_child_t **children, size_t *count)
{
    gr_floor_cursor_t *self = cursor;
    gr_floor_node_t *node = &self->nodes.items[self->depth];
    self->min_support = min_support;
    if (node->branches.count > 0 && self->depth > 0) {
        sort_branches(node->branches.items, node->branches.count);
        GR_TRY(node->dense ? gr_dense_expand(self, node) : gr_sparse_expand(self, node));
    }
    GR_TRY(GR_RESERVE(&node->children, node->branches.count));
    for (size_t i = 0; i < node->branches.count; i++) {
        const gr_branch_t *branch = &node->branches.items[i];
        node->children.items[i] = (gr_child_t){branch->feature, branch->support};
    }
    *children = node->children.items;
    *count = node->branches.count;
    return GR_OK;
}

static int enter(void *cursor, size_t index, uint32_t min_support)
{
    gr_floor_cursor_t *self = cursor;
    if (self->depth + 1 == self->nodes.count) {
        GR_TRY(add_depth(self));
    }
    gr_floor_node_t *parent = &self->nodes.items[self->depth];
    gr_floor_node_t *child = parent + 1;
    child->support = parent->branches.items[index].support;
    child->first_rise = self->rises.count;
    child->branches.count = 0;
    child->dense = parent->dense;
    self->min_support = GR_MIN(min_support, child->support);
    int entered = parent->dense     ? gr_dense_enter(self, parent, index, child)
                  : self->depth > 0 ? gr_sparse_enter(self, parent, index, child)
                                    : gr_sparse_enter_top(self, child);
    if (entered <= 0) {
        self->rises.count = child->first_rise;
        return entered < 0 ? entered : GR_NODE_REJECTED;
    }
    self->depth++;
    return self->rises.count > 0 ? GR_NODE_PATTERN : GR_NODE_PASSAGE;
}

static void leave(void *cursor)
{
    gr_floor_cursor_t *self = cursor;
    gr_floor_node_t *node = &self->nodes.items[self->depth--];
    if (node->barring > 0) {
        gr_sparse_bar(self, node, 0);
    }
    if (node->table == node->own_table && node->table->bits.capacity > MOST_KEPT_WORDS) {
        GR_RELEASE(&node->table->bits);
    }
    self->rises.count = node->first_rise;
    while (self->shown > self->rises.count) {
        gr_rise_t rise = self->rises.items[--self->shown];
        gr_entry_t *entry = self->floor.items + rise.place;
        entry->count = rise.former_count;
        if (rise.former_count == 0) {
            memmove(entry, entry + 1, (--self->floor.count - rise.place) * sizeof *entry);
        }
    }
}

/* Where a feature is in the floor, or would go. */
static size_t place_in_floor(const gr_floor_cursor_t *self, uint32_t feature)
{
    size_t low = 0;
    for (size_t span = self->floor.count + 1; span > 1; span -= span / 2) {
        low += self->floor.items[low + span / 2 - 1].feature < feature ? span / 2 : 0;
    }
    return low;
}

static bool is_in_floor(const gr_floor_cursor_t *self, size_t place, uint32_t feature)
{
    return place < self->floor.count && self->floor.items[place].feature == feature;
}

int gr_floor_cursor_show(gr_floor_cursor_t *self)
{
    GR_TRY(GR_RESERVE(&self->floor, self->floor.count + self->rises.count - self->shown));
    gr_entry_t *floor = self->floor.items;
    for (; self->shown < self->rises.count; self->shown++) {
        gr_rise_t *rise = &self->rises.items[self->shown];
        gr_entry_t item = self->rows->items.items[rise->item];
        size_t place = place_in_floor(self, item.feature);
        bool present = is_in_floor(self, place, item.feature);
        if (!present) {
            memmove(floor + place + 1, floor + place, (self->floor.count++ - place) * sizeof item);
        }
        rise->place = (uint32_t)place;
        rise->former_count = present ? floor[place].count : 0;
        floor[place] = item;
    }
    return GR_OK;
}

static int describe(void *cursor, gr_pattern_t *pattern)
{
    gr_floor_cursor_t *self = cursor;
    GR_TRY(gr_floor_cursor_show(self));
    pattern->vector = (gr_vector_t){(uint32_t)self->floor.count, self->floor.items};
    return GR_OK;
}

/* Lists the rows first, and then spreads them into their records from the back. */
static void list_records(void *cursor, uint32_t *records)
{
    const gr_floor_cursor_t *self = cursor;
    const gr_item_rows_t *rows = self->rows;
    const gr_floor_node_t *node = &self->nodes.items[self->depth];
    const uint32_t *listed = node->dense ? records : node->rows;
    uint32_t count = node->dense ? gr_dense_list_rows(node, records) : node->row_count;
    for (uint32_t *next = records + node->support; count-- > 0;) {
        uint32_t row = listed[count];
        for (uint32_t i = rows->first_record[row + 1]; i-- > rows->first_record[row];) {
            *--next = rows->records[i];
        }
    }
}

size_t gr_subvector_breadth(const void *cursor)
{
    const gr_floor_cursor_t *self = cursor;
    return self->nodes.items[self->depth].branches.count;
}

/* The count of a branch's last frequent column. In a sparse node they all are. */
static uint32_t ceiling_of(const gr_floor_cursor_t *self, const gr_floor_node_t *node,
                           gr_branch_t branch)
{
    uint32_t low = branch.column;
    for (uint32_t span = branch.end - low; span > 1; span -= span / 2) {
        if (!node->dense || gr_dense_support(self, node, low + span / 2) >= self->min_support) {
            low += span / 2;
        }
    }
    return self->rows->items.items[node->table->columns.items[low].item].count;
}

static int compare_headroom(const void *a, const void *b)
{
    return GR_COMPARE(((const gr_headroom_t *)a)->feature, ((const gr_headroom_t *)b)->feature);
}

int gr_subvector_outlook(const void *cursor, gr_outlook_t *outlook)
{
    const gr_floor_cursor_t *self = cursor;
    const gr_floor_node_t *node = &self->nodes.items[self->depth];
    outlook->support = 0;
    outlook->min_support = self->min_support;
    GR_TRY(GR_RESIZE(&outlook->features, node->branches.count));
    for (size_t i = 0; i < node->branches.count; i++) {
        gr_branch_t branch = node->branches.items[i];
        size_t place = place_in_floor(self, branch.feature);
        uint32_t floor =
            is_in_floor(self, place, branch.feature) ? self->floor.items[place].count : 0;
        outlook->features.items[i] =
            (gr_headroom_t){branch.feature, floor, ceiling_of(self, node, branch)};
        outlook->support = GR_MAX(outlook->support, branch.support);
    }
    qsort(outlook->features.items, node->branches.count, sizeof(gr_headroom_t), compare_headroom);
    return GR_OK;
}

static void free_plan(void *plan)
{
    gr_item_rows_free(plan);
    free(plan);
}

static const gr_tree_kind_t SUBVECTORS = {
    .parts = GR_HAS_VECTOR,
    .open = open_cursor,
    .close = close_cursor,
    .expand = expand,
    .enter = enter,
    .leave = leave,
    .describe = describe,
    .list_records = list_records,
    .free_plan = free_plan,
};

int gr_subvector_tree(gr_tree_t *tree, const gr_database_t *database, const gr_bounds_t *bounds)
{
    gr_item_rows_t *rows;
    *tree = (gr_tree_t){.kind = &SUBVECTORS, .min_support = bounds->min_support};
    GR_TRY(GR_ALLOC(rows, 1));
    tree->plan = rows;
    return gr_item_rows_init(rows, database, bounds);
}
