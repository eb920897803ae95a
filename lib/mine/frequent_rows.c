#include "mine/frequent_rows.h"

enum {
    FIRST_ROWS = 8,
    MOST_ROWS = 1 << 11, /* beyond which a search that stores nothing takes over */
};

static void set_image(uint64_t *row, uint32_t vertex, uint32_t image, bool large)
{
    unsigned char *images = (unsigned char *)(row + 1);
    row[0] |= UINT64_C(1) << image % 64;
    if (large) {
        memcpy(images + vertex * sizeof image, &image, sizeof image);
    } else {
        images[vertex] = (unsigned char)image;
    }
}

static int group_root(gr_cursor_t *self, gr_level_t *level)
{
    const gr_index_t *index = self->index;
    const uint64_t *seeds = index->seeds + index->first_seed[self->code.ranks[0]];
    const uint64_t *end = index->seeds + index->first_seed[self->code.ranks[0] + 1];
    GR_TRY(GR_RESERVE(&level->arena, 2 * (size_t)(end - seeds) + 1));
    gr_group_t *group = level->groups.items;
    for (; seeds < end; group++) {
        uint32_t host = gr_key_high(*seeds);
        *group = (gr_group_t){.rows = level->arena.count, .host = host, .state = GR_GROUP_DONE};
        for (; seeds < end && gr_key_high(*seeds) == host; seeds++, group->count++) {
            uint64_t *row = level->arena.items + level->arena.count;
            row[0] = row[1] = 0;
            set_image(row, 0, (uint32_t)*seeds, host >= index->small_count);
            level->arena.count += 2;
        }
    }
    return GR_OK;
}

int gr_cursor_group(gr_cursor_t *self)
{
    gr_level_t *level = gr_cursor_level(self);
    if (level->grouped) {
        return GR_OK;
    }
    level->grouped = true;
    level->arena.count = 0;
    level->row_words[false] = gr_row_words(level->vertex_count, false);
    level->row_words[true] = gr_row_words(level->vertex_count, true);
    GR_TRY(GR_RESIZE(&level->groups, level->support));
    if (self->depth == 1) {
        return group_root(self, level);
    }
    const gr_level_t *above = level - 1;
    const uint64_t *set = above->sets.items + above->candidates.items[level->candidate].set;
    gr_group_t *group = level->groups.items;
    for (uint32_t first = 0; first < above->support; first += 64) {
        for (uint64_t rest = *set++; rest != 0; rest &= rest - 1) {
            uint32_t parent = first + (uint32_t)__builtin_ctzll(rest);
            *group++ = (gr_group_t){.host = above->groups.items[parent].host, .parent = parent};
        }
    }
    return GR_OK;
}

/* An extension as it applies to one small host. */
typedef struct {
    const uint64_t *adjacent; /* by edge_masks times a vertex */
    uint64_t labelled;
    size_t edge_masks;
} lookup_t;

static lookup_t look_up(const gr_index_t *index, const gr_indexed_host_t *host,
                        const gr_extension_t *extension)
{
    bool possible = extension->label < GR_SMALL_LABELS && extension->edge < GR_SMALL_EDGE_LABELS;
    lookup_t lookup = {host->masks + index->label_masks + (possible ? extension->edge : 0),
                       possible ? host->masks[extension->label] : 0, index->edge_masks};
    return lookup;
}

/* The vertices to which a row in a small host extends, symmetry aside. */
static inline uint64_t small_targets(const lookup_t *lookup, const uint64_t *row,
                                     const gr_extension_t *extension)
{
    uint64_t allowed =
        extension->to == GR_NONE ? ~row[0] : UINT64_C(1) << gr_row_image(row, extension->to, false);
    return lookup->adjacent[gr_row_image(row, extension->from, false) * lookup->edge_masks] &
           lookup->labelled & allowed;
}

static uint64_t break_symmetry(const gr_indexed_host_t *host, const uint64_t *row,
                               const gr_extension_t *extension, uint64_t targets)
{
    for (uint64_t rest = targets & host->followers; rest != 0; rest &= rest - 1) {
        targets &= row[0] >> host->twins[__builtin_ctzll(rest)] & 1 ? UINT64_MAX : ~(rest & -rest);
    }
    if (extension->above != GR_NONE) {
        targets &= ~UINT64_C(1) << gr_row_image(row, extension->above, false);
    }
    return targets;
}

static bool large_row_uses(const uint64_t *row, uint32_t vertex_count, uint32_t vertex)
{
    if (!(row[0] >> vertex % 64 & 1)) {
        return false;
    }
    uint32_t uses = 0;
    for (uint32_t v = 0; v < vertex_count; v++) {
        uses |= gr_row_image(row, v, true) == vertex;
    }
    return uses;
}

/* The least vertex from `least` on to which a row in a large host extends, or GR_NONE. */
static inline uint32_t large_target(const gr_indexed_host_t *host, const uint64_t *row,
                                    uint32_t vertex_count, const gr_extension_t *extension,
                                    uint32_t least)
{
    uint32_t from = gr_row_image(row, extension->from, true);
    if (!(host->around[from] & gr_slot_bit(extension->slot))) {
        return GR_NONE;
    }
    if (extension->to != GR_NONE) {
        uint32_t to = gr_row_image(row, extension->to, true);
        bool joined = gr_host_has_arc(&host->graph, from, gr_key_pack(extension->type, to));
        return joined && to >= least ? to : GR_NONE;
    }
    if (extension->above != GR_NONE) {
        least = GR_MAX(least, gr_row_image(row, extension->above, true) + 1);
    }
    const uint64_t *arcs = host->graph.arcs;
    uint32_t end = host->graph.vertices[from + 1].first;
    for (uint32_t a = gr_host_seek(&host->graph, from, gr_key_pack(extension->type, least));
         a < end && gr_key_high(arcs[a]) == extension->type; a++) {
        uint32_t to = (uint32_t)arcs[a];
        if (!large_row_uses(row, vertex_count, to) &&
            (host->twins[to] == GR_NONE || large_row_uses(row, vertex_count, host->twins[to]))) {
            return to;
        }
    }
    return GR_NONE;
}

/* Rows are copied two words at a time, so an open group has a word to spare. */
static inline uint64_t *copy_row(uint64_t *target, const uint64_t *row, size_t words)
{
    for (size_t w = 0; w < words; w += 2) {
        memcpy(target + w, row + w, 2 * sizeof *row);
    }
    return target;
}

static void extend_small(const gr_index_t *index, gr_level_t *level, gr_group_t *group,
                         const gr_group_t *parent)
{
    const gr_indexed_host_t *host = &index->hosts[group->host];
    const gr_extension_t extension = level->extension;
    const lookup_t lookup = look_up(index, host, &extension);
    const size_t old_words = level[-1].row_words[false];
    const size_t words = level->row_words[false];
    const uint32_t vertex = level->vertex_count - 1;
    const uint64_t *row = level[-1].arena.items + parent->rows + group->next_row * old_words;
    uint64_t *out = level->arena.items + group->rows + group->count * words;
    uint32_t room = group->capacity - group->count;
    uint32_t left = parent->count - group->next_row;
    uint64_t unread = UINT64_MAX << group->next_vertex;
    group->next_vertex = 0;
    for (; left > 0; left--, row += old_words, unread = UINT64_MAX) {
        uint64_t targets = small_targets(&lookup, row, &extension) & unread;
        if (extension.to == GR_NONE) {
            targets = break_symmetry(host, row, &extension, targets);
        }
        for (; targets != 0 && room > 0; targets &= targets - 1, room--, out += words) {
            copy_row(out, row, old_words);
            set_image(out, vertex, (uint32_t)__builtin_ctzll(targets), false);
        }
        if (targets != 0) {
            group->next_vertex = (uint32_t)__builtin_ctzll(targets);
            break;
        }
    }
    group->count = group->capacity - room;
    group->next_row = parent->count - left;
}

static void extend_large(const gr_index_t *index, gr_level_t *level, gr_group_t *group,
                         const gr_group_t *parent)
{
    const gr_indexed_host_t *host = &index->hosts[group->host];
    const gr_extension_t extension = level->extension;
    const size_t old_words = level[-1].row_words[true];
    const size_t words = level->row_words[true];
    const uint32_t old_vertices = level[-1].vertex_count;
    const uint64_t *row = level[-1].arena.items + parent->rows + group->next_row * old_words;
    uint64_t *out = level->arena.items + group->rows + group->count * words;
    uint32_t room = group->capacity - group->count;
    uint32_t left = parent->count - group->next_row;
    uint32_t least = group->next_vertex;
    while (left > 0 && room > 0) {
        uint32_t target = large_target(host, row, old_vertices, &extension, least);
        if (target == GR_NONE) {
            left--;
            row += old_words;
        } else {
            set_image(copy_row(out, row, old_words), level->vertex_count - 1, target, true);
            room--;
            out += words;
        }
        least = target + 1;
    }
    group->count = group->capacity - room;
    group->next_row = parent->count - left;
    group->next_vertex = least;
}

/* Moves a full group's rows to the end of the arena, with room for as many again. */
static int make_room(gr_level_t *level, gr_group_t *group, size_t words)
{
    group->capacity = GR_MAX(2 * group->count, FIRST_ROWS);
    size_t size = group->capacity * words + 1;
    GR_TRY(GR_RESERVE(&level->arena, level->arena.count + size));
    gr_copy(level->arena.items + level->arena.count, level->arena.items + group->rows,
            group->count * words * sizeof(uint64_t));
    group->rows = level->arena.count;
    level->arena.count += size;
    return GR_OK;
}

/* Extends as many of the parent's unread rows as the group has room for. */
static int extend(const gr_index_t *index, gr_level_t *level, gr_group_t *group,
                  const gr_group_t *parent)
{
    bool large = group->host >= index->small_count;
    size_t words = level->row_words[large];
    if (group->count == group->capacity) {
        if (group->count >= MOST_ROWS) {
            group->state = GR_GROUP_CROWDED;
            return GR_OK;
        }
        GR_TRY(make_room(level, group, words));
    }
    (large ? extend_large : extend_small)(index, level, group, parent);
    if (group->next_row == parent->count && parent->state != GR_GROUP_OPEN) {
        group->state = parent->state;
        if (group->rows + group->capacity * words + 1 == level->arena.count) {
            level->arena.count = group->rows + group->count * words;
        }
    }
    return GR_OK;
}

/* Climbs to the nearest level with rows to extend, and brings what they yield back down. */
int gr_cursor_add_rows(gr_cursor_t *self, uint32_t number)
{
    gr_level_t *bottom = gr_cursor_level(self);
    bottom->asked = number;
    for (gr_level_t *level = bottom; level <= bottom;) {
        gr_group_t *group = &level->groups.items[level->asked];
        const gr_group_t *parent = &level[-1].groups.items[group->parent];
        if (group->next_row == parent->count && parent->state == GR_GROUP_OPEN) {
            (--level)->asked = group->parent;
            continue;
        }
        uint32_t before = group->count;
        GR_TRY(extend(self->index, level, group, parent));
        level += group->count > before || group->state != GR_GROUP_OPEN;
    }
    return GR_OK;
}

static bool any_row_extends(const gr_index_t *index, const gr_level_t *level,
                            const gr_group_t *group, const gr_extension_t *extension,
                            uint32_t first_row)
{
    const gr_indexed_host_t *host = &index->hosts[group->host];
    bool large = host->masks == NULL;
    size_t words = level->row_words[large];
    const uint64_t *row = level->arena.items + group->rows + first_row * words;
    const uint64_t *end = level->arena.items + group->rows + group->count * words;
    if (large) {
        while (row < end && large_target(host, row, level->vertex_count, extension, 0) == GR_NONE) {
            row += words;
        }
    } else {
        const lookup_t lookup = look_up(index, host, extension);
        while (row < end && small_targets(&lookup, row, extension) == 0) {
            row += words;
        }
    }
    return row < end;
}

static int search_host(gr_cursor_t *self, const gr_group_t *group, const gr_extension_t *extension)
{
    gr_code_t *code = &self->code;
    GR_TRY(gr_code_reserve(code));
    gr_code_join(code, extension->from, GR_MIN(extension->to, code->vertex_count), extension->type);
    gr_graph_t graph = gr_code_typed_graph(code);
    int status = gr_query_set(&self->query, &graph, NULL);
    gr_code_pop(code);
    return status < 0 ? status
                      : gr_query_find(&self->query, &self->index->hosts[group->host].graph);
}

int gr_cursor_holds(gr_cursor_t *self, uint32_t number, const gr_extension_t *extension,
                    uint32_t first_row)
{
    const gr_level_t *level = gr_cursor_level(self);
    const gr_group_t *group = &level->groups.items[number];
    while (first_row == group->count ||
           !any_row_extends(self->index, level, group, extension, first_row)) {
        if (group->state != GR_GROUP_OPEN) {
            return group->state == GR_GROUP_DONE ? 0 : search_host(self, group, extension);
        }
        first_row = group->count;
        GR_TRY(gr_cursor_add_rows(self, number));
    }
    return 1;
}
