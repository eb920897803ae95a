/* Whether a row extends is too irregular to predict, so these loops avoid branching on it. */
#include "mine/frequent_extend.h"

#include "mine/frequent_targets.h"

enum {
    BLOCK_ROWS = 32 /* parent rows sifted at a time */
};

/* A parent row with some of its targets. */
typedef struct {
    uint64_t targets;
    uint32_t row; /* its number */
    uint32_t word;
} lead_t;

/* A group that is being filled. */
typedef struct {
    const gr_indexed_host_t *host;
    const gr_extension_t *extension;
    gr_lookup_t lookup;
    const uint64_t *rows; /* the parent's */
    size_t old_words, words;
    size_t last_vertex;
    uint64_t *out;
    uint32_t room;
    uint32_t next_row, next_vertex;
} filling_t;

GR_SPECIALISED void add_row(filling_t *self, const uint64_t *row, uint32_t target, uint32_t width)
{
    uint32_t w = width > 1 ? target / 64 : 0;
    uint64_t used = row[w] | gr_vertex_bit(target);
    memcpy(self->out, row, GR_SPARE_WORDS * sizeof *row);
    for (size_t at = GR_SPARE_WORDS; at < self->old_words; at += GR_SPARE_WORDS) {
        memcpy(self->out + at, row + at, GR_SPARE_WORDS * sizeof *row);
    }
    self->out[w] = used;
    gr_row_store_image(self->out, self->last_vertex, target, width);
    if (width == 0) {
        __builtin_prefetch(&self->lookup.outlines[target]);
    }
    self->out += self->words;
    self->room--;
}

/* Lists the rows from next_row up to `end` that have targets, and moves next_row on. It stops
 * early at one that must go the plain way. `all` receives the union of their targets. */
GR_SPECIALISED lead_t *sift(filling_t *self, uint32_t end, uint32_t to, lead_t *leads, uint64_t *all,
                            uint32_t width)
{
    uint32_t number = self->next_row;
    for (const uint64_t *row = self->rows + number * self->old_words;
         number < end && !gr_lookup_fails(&self->lookup, row, width);
         number++, row += self->old_words) {
        for (uint32_t w = 0; w < GR_MAX(width, 1); w++) {
            uint64_t targets = gr_lookup_targets(&self->lookup, row, to, w, width);
            *leads = (lead_t){targets, number, w};
            *all |= targets;
            leads += targets != 0;
        }
    }
    self->next_row = number;
    return leads;
}

GR_SPECIALISED bool follows_unused_twin(const filling_t *self, const uint64_t *row, uint32_t vertex,
                                        uint32_t width)
{
    uint32_t twin = self->host->followers & gr_vertex_bit(vertex) ? self->host->twins[vertex] : GR_NONE;
    return twin != GR_NONE &&
           (width > 0 ? !(row[twin / 64] & gr_vertex_bit(twin))
                      : gr_row_allows_vertex(row, self->lookup.vertex_count, GR_NONE, twin));
}

/* Takes out the targets that symmetry excludes, and those of row `first` before next_vertex. */
GR_SPECIALISED lead_t *refine(const filling_t *self, uint32_t first, lead_t *leads,
                              const lead_t *end, uint32_t width)
{
    uint32_t above = self->extension->above;
    for (const lead_t *next = leads; next < end; next++) {
        lead_t lead = *next;
        const uint64_t *row = self->rows + lead.row * self->old_words;
        uint32_t least = lead.row == first ? self->next_vertex : 0;
        least = above != GR_NONE ? GR_MAX(least, gr_row_image(row, above, width) + 1) : least;
        uint64_t rest = lead.targets;
        if (width == 1) {
            lead.targets &= -(uint64_t)(least < 64) << least % 64;
            rest = lead.targets & self->host->followers;
        }
        for (; rest != 0; rest &= rest - 1) {
            uint32_t vertex = gr_lookup_vertex(&self->lookup, row, rest, lead.word, width);
            bool excluded = vertex < least || follows_unused_twin(self, row, vertex, width);
            lead.targets ^= excluded ? rest & -rest : 0;
        }
        *leads = lead;
        leads += lead.targets != 0;
    }
    return leads;
}

/* Adds a row for each target, as far as there is room. */
GR_SPECIALISED void take_leads(filling_t *self, lead_t *lead, const lead_t *end, uint32_t width)
{
    self->next_vertex = 0;
    while (lead < end) {
        const uint64_t *row = self->rows + lead->row * self->old_words;
        uint64_t targets = lead->targets;
        uint32_t target = gr_lookup_vertex(&self->lookup, row, targets, lead->word, width);
        if (self->room == 0) {
            self->next_row = lead->row;
            self->next_vertex = target;
            return;
        }
        add_row(self, row, target, width);
        lead->targets = targets &= targets - 1;
        lead += targets == 0;
    }
}

GR_SPECIALISED void take_plainly(filling_t *self)
{
    const uint64_t *row = self->rows + self->next_row * self->old_words;
    uint32_t target = gr_row_next_target(row, self->lookup.vertex_count, self->extension, self->host,
                                         self->next_vertex);
    if (target != GR_NONE) {
        add_row(self, row, target, 0);
    }
    self->next_row += target == GR_NONE;
    self->next_vertex = target + 1;
}

GR_SPECIALISED void extend(gr_group_t *self, const gr_group_t *parent, const gr_level_t *level,
                           const gr_index_t *index, uint32_t width)
{
    const gr_indexed_host_t *host = &index->hosts[self->host];
    const gr_extension_t *extension = &level->extension;
    filling_t filling = {
        .host = host,
        .extension = extension,
        .lookup = gr_look_up(extension, level[-1].vertex_count, host, index, width),
        .rows = gr_level_row(level - 1, parent, 0, width),
        .old_words = gr_row_words(level[-1].vertex_count, width),
        .words = gr_row_words(level->vertex_count, width),
        .last_vertex = level->vertex_count - 1,
        .out = gr_level_row(level, self, self->count, width),
        .room = self->capacity - self->count,
        .next_row = self->next_row,
        .next_vertex = self->next_vertex,
    };
    while (filling.next_row < parent->count && filling.room > 0) {
        lead_t leads[BLOCK_ROWS * GR_MASK_WORDS];
        uint32_t first = filling.next_row;
        uint32_t stop = GR_MIN(first + BLOCK_ROWS, parent->count);
        uint64_t all = 0;
        lead_t *end = extension->to == GR_NONE
                          ? sift(&filling, stop, GR_NONE, leads, &all, width)
                          : sift(&filling, stop, (uint32_t)filling.last_vertex, leads, &all, width);
        if (width == 0 && filling.next_row == first) {
            take_plainly(&filling);
            continue;
        }
        if (((width > 0 ? all : UINT64_MAX) & host->followers) != 0 ||
            extension->above != GR_NONE || filling.next_vertex > 0) {
            end = refine(&filling, first, leads, end, width);
        }
        take_leads(&filling, leads, end, width);
    }
    self->count = self->capacity - filling.room;
    self->next_row = filling.next_row;
    self->next_vertex = filling.next_vertex;
}

void gr_group_extend(gr_group_t *self, const gr_group_t *parent, const gr_level_t *level,
                     const gr_index_t *index)
{
    uint32_t width = index->hosts[self->host].width;
    if (width == 1) {
        extend(self, parent, level, index, 1);
    } else if (width == 0) {
        extend(self, parent, level, index, 0);
    } else if (width == 2) {
        extend(self, parent, level, index, 2);
    } else {
        extend(self, parent, level, index, GR_MASK_WORDS);
    }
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
        for (uint32_t w = 0; w < GR_MAX(width, 1); w++) {
            targets |= gr_lookup_targets(&lookup, row, extension->to, w, width);
        }
    }
    return targets != 0;
}

bool gr_group_takes(const gr_group_t *self, uint32_t first_row, const gr_extension_t *extension,
                    const gr_level_t *level, const gr_index_t *index)
{
    uint32_t width = index->hosts[self->host].width;
    return width == 1   ? takes(self, first_row, extension, level, index, 1)
           : width == 0 ? takes(self, first_row, extension, level, index, 0)
           : width == 2 ? takes(self, first_row, extension, level, index, 2)
                        : takes(self, first_row, extension, level, index, GR_MASK_WORDS);
}

static uint64_t probe_plainly(const uint64_t *row, uint32_t vertex_count, gr_probe_t probe,
                              const gr_host_t *host, const gr_index_t *index)
{
    const gr_host_vertex_t *from = &host->vertices[gr_row_image(row, probe.from, 0)];
    uint64_t reach = 0;
    for (uint32_t a = from[0].first; a < from[1].first; a++) {
        const gr_edge_type_t *type = &index->types.list.items[gr_key_high(host->arcs[a])];
        uint64_t bit = gr_slot_bit(gr_edge_type_slot(type, from->label));
        if (!(reach & bit) &&
            gr_row_allows_vertex(row, vertex_count, probe.to, (uint32_t)host->arcs[a])) {
            reach |= bit;
        }
    }
    return reach;
}

GR_SPECIALISED uint64_t probe_rows(const gr_group_t *self, gr_probe_t probe, uint32_t to,
                                   const gr_level_t *level, const gr_index_t *index, uint32_t width)
{
    const gr_indexed_host_t *host = &index->hosts[self->host];
    const uint64_t *end = gr_level_row(level, self, self->count, width);
    uint64_t reach = 0;
    for (const uint64_t *row = gr_level_row(level, self, 0, width); row < end;
         row += gr_row_words(level->vertex_count, width)) {
        size_t from = gr_row_image(row, probe.from, width);
        if (width == 1) {
            const uint64_t *adjacent = host->masks + index->label_masks + probe.edge;
            reach |= adjacent[from * index->edge_masks] & gr_row_allows(row, to, 0, width);
        } else if (host->outlines[from].slots[0] == GR_IRREGULAR) {
            reach |= probe_plainly(row, level->vertex_count, probe, &host->graph, index);
        } else {
            uint64_t slots = gr_row_open_slots(row, level->vertex_count, to, &host->outlines[from]);
            for (int lane = 0; lane < GR_LANES; lane++) {
                reach |= UINT64_C(1) << (slots >> 8 * lane) % 64;
            }
        }
    }
    return reach;
}

GR_SPECIALISED void probe_all(const gr_group_t *self, const gr_probe_t *probes, size_t count,
                              const gr_level_t *level, const gr_index_t *index,
                              uint64_t *restrict answers, uint32_t width)
{
    size_t p = 0;
    for (; p < count && probes[p].to == GR_NONE; p++) {
        answers[p] = probe_rows(self, probes[p], GR_NONE, level, index, width);
    }
    for (; p < count; p++) {
        answers[p] = probe_rows(self, probes[p], probes[p].to, level, index, width);
    }
}

void gr_group_probe(const gr_group_t *self, const gr_probe_t *probes, size_t count,
                    const gr_level_t *level, const gr_index_t *index, uint64_t *answers)
{
    if (index->hosts[self->host].width == 1) {
        probe_all(self, probes, count, level, index, answers, 1);
    } else {
        probe_all(self, probes, count, level, index, answers, 0);
    }
}

void gr_group_prefetch(const gr_group_t *parent, const gr_level_t *level, const gr_index_t *index)
{
    const gr_indexed_host_t *host = &index->hosts[parent->host];
    if (parent->count == 0) {
        return;
    }
    const uint64_t *row = level[-1].arena.items + parent->rows;
    if (host->width == 1) {
        __builtin_prefetch(row + 8);
        for (size_t w = 0; w < 48; w += 8) {
            __builtin_prefetch(host->masks + w);
        }
        __builtin_prefetch(row);
    } else if (host->width == 0) {
        size_t words = gr_row_words(level[-1].vertex_count, 0);
        for (uint32_t r = 0; r < 4; r++) {
            __builtin_prefetch(&host->outlines[gr_row_image(row + GR_MIN(r, parent->count - 1) * words, level->extension.from, 0)]);
        }
    }
}
