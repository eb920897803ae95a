#include "mine/frequent_extend.h"

#include "mine/frequent_targets.h"

/* How many rows a group starts with. Among few hosts a candidate fails soon or hardly ever, and one
 * row usually answers it. Among many, most groups will have to show all their rows. */
enum {
    FEW_HOSTS = 64,
    FIRST_ROWS_AMONG_FEW = 4,
    FIRST_ROWS = 16,
};

/* What stays the same while one level's groups are filled, in hosts of one width. */
typedef struct {
    gr_extension_t extension;
    uint32_t first_rows;
    uint32_t old_vertices, last_vertex;
    size_t old_words, words;
} shape_t;

/* The parent's unread rows, and the group's room. */
typedef struct {
    const uint64_t *row;
    uint64_t *out;
    uint32_t unread, room;
    uint32_t next_vertex;
} filling_t;

GR_SPECIALISED shape_t shape_of(const gr_level_t *level, uint32_t width)
{
    shape_t shape = {level->extension,
                     width > 0 && level->support <= FEW_HOSTS ? FIRST_ROWS_AMONG_FEW : FIRST_ROWS,
                     level[-1].vertex_count,
                     level->vertex_count - 1,
                     gr_row_words(level[-1].vertex_count, width),
                     gr_row_words(level->vertex_count, width)};
    return shape;
}

GR_SPECIALISED void add_row(filling_t *self, const shape_t *shape, uint32_t target, uint32_t width)
{
    typedef uint64_t part_t __attribute__((vector_size(GR_SPARE_WORDS * 8), aligned(8)));
    uint32_t w = width > 1 ? target / 64 : 0;
    uint64_t used = self->row[w] | gr_vertex_bit(target);
    *(part_t *)self->out = *(const part_t *)self->row;
    for (size_t at = GR_SPARE_WORDS; at < shape->old_words; at += GR_SPARE_WORDS) {
        *(part_t *)(self->out + at) = *(const part_t *)(self->row + at);
    }
    self->out[w] = used;
    gr_row_store_image(self->out, shape->last_vertex, target, width);
    self->out += shape->words;
    self->room--;
}

/* Word `w` of the mask of the vertices from `least` on. */
static inline uint64_t mask_from(uint32_t least, uint32_t w)
{
    return least <= 64 * w ? UINT64_MAX : least >= 64 * w + 64 ? 0 : UINT64_MAX << least % 64;
}

/* Unused twins are targets together, so those that follow another target are left out. `bounded`
 * says whether there may be a least target. */
GR_SPECIALISED void fill_by_masks(filling_t *self, const shape_t *shape, const gr_lookup_t *lookup,
                                  const uint64_t *followers, uint32_t to, bool bounded,
                                  uint32_t width)
{
    uint32_t least = self->next_vertex;
    self->next_vertex = 0;
    for (; self->unread > 0; self->unread--, self->row += shape->old_words, least = 0) {
        if (bounded && shape->extension.above != GR_NONE) {
            least = GR_MAX(least, gr_row_image(self->row, shape->extension.above, width) + 1);
        }
        uint64_t previous = 0;
        for (uint32_t w = 0; w < width; w++) {
            uint64_t targets = gr_lookup_targets(lookup, self->row, to, w, width);
            uint64_t following = (targets << 1 | previous >> 63) & followers[w];
            previous = targets;
            targets &= to == GR_NONE ? ~following : UINT64_MAX;
            targets &= bounded ? mask_from(least, w) : UINT64_MAX;
            for (; targets != 0; targets &= targets - 1) {
                uint32_t target = gr_lookup_vertex(lookup, self->row, targets, w, width);
                if (self->room == 0) {
                    self->next_vertex = target;
                    return;
                }
                add_row(self, shape, target, width);
            }
        }
    }
}

/* These extend the present row, and return false if the group filled up first. */

GR_SPECIALISED bool extend_plainly(filling_t *self, const shape_t *shape,
                                   const gr_indexed_host_t *host)
{
    for (;; self->next_vertex++) {
        self->next_vertex = gr_row_next_target(self->row, shape->old_vertices, &shape->extension,
                                               host, self->next_vertex);
        if (self->next_vertex == GR_NONE || self->room == 0) {
            return self->next_vertex == GR_NONE;
        }
        add_row(self, shape, self->next_vertex, 0);
    }
}

GR_SPECIALISED bool extend_by_outlines(filling_t *self, const shape_t *shape,
                                       const gr_lookup_t *lookup, const gr_indexed_host_t *host)
{
    uint32_t least = self->next_vertex;
    if (shape->extension.above != GR_NONE) {
        least = GR_MAX(least, gr_row_image(self->row, shape->extension.above, 0) + 1);
    }
    uint32_t following = GR_NONE;
    for (uint32_t w = 0, parts = gr_lookup_parts(lookup, self->row, 0); w < parts; w++) {
        for (uint64_t lanes = gr_lookup_targets(lookup, self->row, shape->extension.to, w, 0);
             lanes != 0; lanes &= lanes - 1) {
            uint32_t target = gr_lookup_vertex(lookup, self->row, lanes, w, 0);
            if (target >= least && (target != following || !gr_host_follows(host, target))) {
                if (self->room == 0) {
                    self->next_vertex = target;
                    return false;
                }
                __builtin_prefetch(&lookup->outlines[target]);
                add_row(self, shape, target, 0);
            }
            following = target + 1;
        }
    }
    return true;
}

GR_SPECIALISED void fill_by_outlines(filling_t *self, const shape_t *shape,
                                     const gr_lookup_t *lookup, const gr_indexed_host_t *host)
{
    for (; self->unread > 0; self->unread--, self->row += shape->old_words, self->next_vertex = 0) {
        if (!(gr_lookup_fails(lookup, self->row, 0)
                  ? extend_plainly(self, shape, host)
                  : extend_by_outlines(self, shape, lookup, host))) {
            return;
        }
    }
}

GR_SPECIALISED void fill(filling_t *self, const shape_t *shape, const gr_indexed_host_t *host,
                         const gr_index_t *index, uint32_t width)
{
    gr_lookup_t lookup = gr_look_up(&shape->extension, shape->old_vertices, host, index, width);
    uint64_t followers[GR_MASK_WORDS];
    memcpy(followers, host->followers, width * sizeof *followers);
    if (width == 0) {
        fill_by_outlines(self, shape, &lookup, host);
    } else if (shape->extension.to != GR_NONE) {
        fill_by_masks(self, shape, &lookup, followers, shape->last_vertex, false, width);
    } else if (shape->extension.above != GR_NONE || self->next_vertex > 0) {
        fill_by_masks(self, shape, &lookup, followers, GR_NONE, true, width);
    } else {
        fill_by_masks(self, shape, &lookup, followers, GR_NONE, false, width);
    }
}

/* Gives a full group room for as many rows again, at the end of the arena. */
static int make_room(gr_level_t *level, gr_group_t *group, size_t words)
{
    size_t end = group->rows + group->capacity * words + GR_SPARE_WORDS;
    size_t start = end == level->arena.count ? group->rows : level->arena.count;
    group->capacity *= 2;
    GR_TRY(GR_RESIZE(&level->arena, start + group->capacity * words + GR_SPARE_WORDS));
    memmove(level->arena.items + start, level->arena.items + group->rows,
            group->count * words * sizeof(uint64_t));
    group->rows = start;
    return GR_OK;
}

/* `fresh` says that the group has never been extended. */
GR_SPECIALISED int extend(gr_group_t *self, gr_level_t *level, const shape_t *shape,
                          const gr_index_t *index, bool fresh, uint32_t width)
{
    const gr_group_t *parent = &level[-1].groups.items[self->parent];
    if (fresh) {
        *self = (gr_group_t){.rows = level->arena.count,
                             .host = self->host,
                             .parent = self->parent,
                             .capacity = shape->first_rows};
        size_t end = self->rows + self->capacity * shape->words + GR_SPARE_WORDS;
        GR_TRY(GR_RESIZE(&level->arena, end));
    } else if (self->count == self->capacity) {
        GR_TRY(make_room(level, self, shape->words));
    }
    filling_t filling = {
        .row = level[-1].arena.items + parent->rows + self->next_row * shape->old_words,
        .out = level->arena.items + self->rows + self->count * shape->words,
        .unread = parent->count - self->next_row,
        .room = self->capacity - self->count,
        .next_vertex = self->next_vertex,
    };
    fill(&filling, shape, &index->hosts[self->host], index, width);
    self->count = self->capacity - filling.room;
    self->next_row = parent->count - filling.unread;
    self->next_vertex = filling.next_vertex;
    self->state = filling.unread == 0 ? parent->state : GR_GROUP_OPEN;
    if (fresh) {
        level->arena.count -= self->state != GR_GROUP_OPEN ? filling.room * shape->words : 0;
    }
    return GR_OK;
}

GR_SPECIALISED int extend_one(gr_group_t *self, gr_level_t *level, const gr_index_t *index,
                              uint32_t width)
{
    const shape_t shape = shape_of(level, width);
    return extend(self, level, &shape, index, self->capacity == 0, width);
}

GR_CLONED int gr_group_extend(gr_group_t *self, gr_level_t *level, const gr_index_t *index)
{
    uint32_t width = index->hosts[self->host].width;
    return width == 1   ? extend_one(self, level, index, 1)
           : width == 0 ? extend_one(self, level, index, 0)
           : width == 2 ? extend_one(self, level, index, 2)
                        : extend_one(self, level, index, GR_MASK_WORDS);
}

GR_CLONED int gr_groups_start(gr_group_t *groups, uint64_t batch, gr_level_t *level,
                              const gr_index_t *index)
{
    const shape_t masked = shape_of(level, 1);
    const shape_t outlined = shape_of(level, 0);
    for (; batch != 0; batch &= batch - 1) {
        gr_group_t *group = &groups[__builtin_ctzll(batch)];
        uint32_t width = index->hosts[group->host].width;
        if (group->capacity == 0 && width <= 1) {
            GR_TRY(width == 1 ? extend(group, level, &masked, index, true, 1)
                              : extend(group, level, &outlined, index, true, 0));
        }
    }
    return GR_OK;
}

GR_SPECIALISED bool takes(const gr_group_t *self, uint32_t first_row,
                          const gr_extension_t *extension, const gr_level_t *level,
                          const gr_index_t *index, uint32_t width)
{
    const gr_indexed_host_t *host = &index->hosts[self->host];
    const gr_lookup_t lookup = gr_look_up(extension, level->vertex_count, host, index, width);
    const uint64_t *end = gr_level_row(level, self, self->count, width);
    uint64_t targets = 0;
    for (const uint64_t *row = gr_level_row(level, self, first_row, width);
         row < end && targets == 0; row += gr_row_words(level->vertex_count, width)) {
        if (gr_lookup_fails(&lookup, row, width)) {
            targets = gr_row_next_target(row, level->vertex_count, extension, host, 0) != GR_NONE;
            continue;
        }
        for (uint32_t w = 0; w < gr_lookup_parts(&lookup, row, width); w++) {
            targets |= gr_lookup_targets(&lookup, row, extension->to, w, width);
        }
    }
    return targets != 0;
}

GR_CLONED bool gr_group_takes(const gr_group_t *self, uint32_t first_row,
                              const gr_extension_t *extension, const gr_level_t *level,
                              const gr_index_t *index)
{
    uint32_t width = index->hosts[self->host].width;
    return width == 1   ? takes(self, first_row, extension, level, index, 1)
           : width == 0 ? takes(self, first_row, extension, level, index, 0)
           : width == 2 ? takes(self, first_row, extension, level, index, 2)
                        : takes(self, first_row, extension, level, index, GR_MASK_WORDS);
}
