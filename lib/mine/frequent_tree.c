/* The tree's top level has a passage for each vertex label. Beneath it lie the patterns whose
 * rarest label that is, and a child's key is that of the edge that it adds to the code. */
#include "mine/frequent.h"
#include "mine/frequent_cursor.h"

static int open_cursor(const void *plan, void **cursor)
{
    gr_cursor_t *self;
    GR_TRY(GR_ALLOC(self, 1));
    self->index = plan;
    self->code.types = &self->index->types;
    self->rivals.code = &self->code;
    *cursor = self;
    return GR_OK;
}

static void close_cursor(void *cursor)
{
    gr_cursor_t *self = cursor;
    for (size_t depth = 0; depth < self->levels.count; depth++) {
        gr_level_t *level = &self->levels.items[depth];
        GR_RELEASE(&level->groups);
        GR_RELEASE(&level->arena);
        GR_RELEASE(&level->candidates);
        GR_RELEASE(&level->sets);
        GR_RELEASE(&level->children);
        GR_RELEASE(&level->child_candidates);
    }
    GR_RELEASE(&self->levels);
    GR_RELEASE(&self->roots);
    GR_RELEASE(&self->slots);
    GR_RELEASE(&self->refused);
    GR_RELEASE(&self->images);
    GR_RELEASE(&self->places);
    gr_code_free(&self->code);
    gr_rivals_free(&self->rivals);
    gr_query_free(&self->query);
    free(self->counting);
    free(self);
}

static int list_roots(gr_cursor_t *self, const gr_child_t **children, size_t *count)
{
    for (uint32_t label = 0; label < self->index->types.vertex_labels.count; label++) {
        GR_TRY(GR_PUSH(&self->roots, (gr_child_t){label, self->index->label_supports[label]}));
    }
    *children = self->roots.items;
    *count = self->roots.count;
    return GR_OK;
}

static int expand(void *cursor, uint32_t min_support, const gr_child_t **children, size_t *count)
{
    gr_cursor_t *self = cursor;
    if (self->depth == 0) {
        return list_roots(self, children, count);
    }
    self->min_support = min_support;
    GR_TRY(gr_cursor_list_candidates(self));
    gr_level_t *level = gr_cursor_level(self);
    GR_TRY(GR_RESERVE(&level->children, level->candidates.count));
    GR_TRY(GR_RESERVE(&level->child_candidates, level->candidates.count));
    size_t listed = 0;
    for (uint32_t c = 0; c < level->candidates.count; c++) {
        const gr_candidate_t *candidate = &level->candidates.items[c];
        level->children.items[listed] = (gr_child_t){candidate->key, candidate->support};
        level->child_candidates.items[listed] = c;
        listed += candidate->canonical && candidate->support >= min_support;
    }
    *children = level->children.items;
    *count = listed;
    return GR_OK;
}

static int enter(void *cursor, size_t index, uint32_t min_support)
{
    gr_cursor_t *self = cursor;
    if (self->depth == self->levels.count) {
        GR_TRY(GR_PUSH(&self->levels, (gr_level_t){0}));
    }
    gr_level_t *level = &self->levels.items[self->depth++];
    level->grouped = level->expanded = false;
    self->min_support = min_support;
    if (self->depth == 1) {
        level->vertex_count = 1;
        level->support = self->roots.items[index].support;
        GR_TRY(gr_code_start(&self->code, (uint32_t)index));
        return GR_NODE_PASSAGE;
    }
    gr_child_t child = level[-1].children.items[index];
    GR_TRY(gr_code_reserve(&self->code));
    level->extension = gr_cursor_decode(self, child.key);
    gr_code_push(&self->code, child.key);
    level->candidate = level[-1].child_candidates.items[index];
    level->vertex_count = self->code.vertex_count;
    level->support = child.support;
    int wanted = self->index->closed ? gr_cursor_is_closed(self) : 1;
    GR_TRY(wanted);
    return wanted ? GR_NODE_PATTERN : GR_NODE_PASSAGE;
}

static void leave(void *cursor)
{
    gr_cursor_t *self = cursor;
    gr_rivals_forget(&self->rivals, self->code.edge_count);
    if (--self->depth > 0) {
        gr_code_pop(&self->code);
    }
}

static int describe(void *cursor, gr_pattern_t *pattern)
{
    const gr_code_t *code = &((const gr_cursor_t *)cursor)->code;
    pattern->graph = (gr_graph_t){code->vertex_count, code->edge_count, code->labels, code->edges};
    return GR_OK;
}

static void list_records(void *cursor, uint32_t *records)
{
    const gr_cursor_t *self = cursor;
    const gr_level_t *level = gr_cursor_level(self);
    const gr_level_t *above = level - 1;
    const uint64_t *set = above->sets.items + above->candidates.items[level->candidate].set;
    for (uint32_t first = 0; first < above->support; first += 64) {
        for (uint64_t rest = *set++; rest != 0; rest &= rest - 1) {
            const gr_group_t *group = &above->groups.items[first + (uint32_t)__builtin_ctzll(rest)];
            *records++ = self->index->hosts[group->host].record;
        }
    }
}

static int is_closed(void *cursor)
{
    gr_cursor_t *self = cursor;
    return self->index->closed ? 1 : gr_cursor_is_closed(self);
}

static void free_plan(void *plan)
{
    gr_index_free(plan);
    free(plan);
}

static const gr_tree_kind_t kind = {
    .parts = GR_HAS_GRAPH,
    .open = open_cursor,
    .close = close_cursor,
    .expand = expand,
    .enter = enter,
    .leave = leave,
    .describe = describe,
    .list_records = list_records,
    .is_closed = is_closed,
    .free_plan = free_plan,
};

int gr_frequent_tree(gr_tree_t *tree, const gr_database_t *database, const gr_bounds_t *bounds)
{
    gr_index_t *index;
    bool limited = bounds->max_vertices > 0 || bounds->max_edges > 0;
    *tree = (gr_tree_t){&kind, NULL, bounds->min_support, limited ? GR_SHAPE_BUSHY : GR_SHAPE_DEEP};
    GR_TRY(GR_ALLOC(index, 1));
    tree->plan = index;
    return gr_index_init(index, database, bounds);
}
