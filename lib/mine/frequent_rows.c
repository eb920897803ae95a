#include "mine/frequent_rows.h"

#include "mine/frequent_extend.h"

enum {
    MOST_ROWS = 1 << 11, /* beyond which a search that stores nothing takes over */
};

static int group_root(gr_cursor_t *self, gr_level_t *level)
{
    const gr_index_t *index = self->index;
    const uint64_t *seeds = index->seeds + index->first_seed[self->code.ranks[0]];
    const uint64_t *end = index->seeds + index->first_seed[self->code.ranks[0] + 1];
    for (gr_group_t *group = level->groups.items; seeds < end; group++) {
        uint32_t host = gr_key_high(*seeds);
        uint32_t width = index->hosts[host].width;
        size_t words = gr_row_words(1, width);
        *group = (gr_group_t){.rows = level->arena.count, .host = host, .state = GR_GROUP_DONE};
        for (; seeds < end && gr_key_high(*seeds) == host; seeds++, group->count++) {
            GR_TRY(GR_RESERVE(&level->arena, level->arena.count + words + GR_SPARE_WORDS));
            uint64_t *row = memset(level->arena.items + level->arena.count, 0, words * sizeof *row);
            uint32_t vertex = (uint32_t)*seeds;
            row[width > 1 ? vertex / 64 : 0] = gr_vertex_bit(vertex);
            gr_row_store_image(row, 0, vertex, width);
            level->arena.count += words;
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
        if (before >= MOST_ROWS) {
            group->state = GR_GROUP_CROWDED;
        } else {
            GR_TRY(gr_group_extend(group, level, self->index));
        }
        level += group->count > before || group->state != GR_GROUP_OPEN;
    }
    return GR_OK;
}

/* False if no vertex of the host has edges like those of this vertex of the pattern. */
static bool has_likeness(const gr_host_t *host, const gr_host_vertex_t *wanted)
{
    for (uint32_t v = 0; v < host->vertex_count; v++) {
        if (host->vertices[v].label == wanted->label &&
            (wanted->signature & ~host->vertices[v].signature) == 0) {
            return true;
        }
    }
    return false;
}

/* The pattern is known to fit in very many ways, so it is the new edge that is checked first. */
static int search_host(gr_cursor_t *self, const gr_group_t *group, const gr_extension_t *extension)
{
    gr_code_t *code = &self->code;
    uint32_t to = GR_MIN(extension->to, code->vertex_count);
    GR_TRY(gr_code_reserve(code));
    gr_code_join(code, extension->from, to, extension->type);
    gr_graph_t graph = gr_code_typed_graph(code);
    int status = gr_query_set(&self->query, &graph, NULL);
    gr_code_pop(code);
    GR_TRY(status);
    const gr_host_t *host = &self->index->hosts[group->host].graph;
    gr_host_t pattern = gr_hosts_get(&self->query.pattern, 0);
    return has_likeness(host, &pattern.vertices[extension->from]) &&
                   has_likeness(host, &pattern.vertices[to])
               ? gr_query_find(&self->query, host)
               : 0;
}

int gr_cursor_holds(gr_cursor_t *self, uint32_t number, const gr_extension_t *extension,
                    uint32_t first_row)
{
    const gr_level_t *level = gr_cursor_level(self);
    const gr_group_t *group = &level->groups.items[number];
    while (first_row == group->count ||
           !gr_group_takes(group, first_row, extension, level, self->index)) {
        if (group->state != GR_GROUP_OPEN) {
            return group->state == GR_GROUP_DONE ? 0 : search_host(self, group, extension);
        }
        first_row = group->count;
        GR_TRY(gr_cursor_add_rows(self, number));
    }
    return 1;
}
