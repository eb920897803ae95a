#include "mine/frequent_probe.h"

#include "mine/frequent_extend.h"
#include "mine/frequent_targets.h"

static uint64_t probe_plainly(const uint64_t *row, uint32_t vertex_count, gr_probe_t probe,
                              const gr_host_t *host, const gr_index_t *index)
{
    const gr_host_vertex_t *from = &host->vertices[gr_row_image(row, probe.from, 0)];
    uint64_t reach = 0;
    for (uint32_t a = from[1].first; a-- > from[0].first;) { /* the last twins are unused */
        const gr_edge_type_t *type = &index->types.list.items[gr_key_high(host->arcs[a])];
        uint64_t bit = gr_slot_bit(gr_edge_type_slot(type, from->label));
        if (!(reach & bit) &&
            gr_row_allows_vertex(row, vertex_count, probe.to, (uint32_t)host->arcs[a])) {
            reach |= bit;
        }
    }
    return reach;
}

GR_SPECIALISED uint64_t reach_by_outline(const uint64_t *row, uint32_t vertex_count,
                                         gr_probe_t probe, const gr_indexed_host_t *host,
                                         const gr_index_t *index)
{
    const gr_outline_t *outline = &host->outlines[gr_row_image(row, probe.from, 0)];
    if (outline->slots[0] == GR_IRREGULAR) {
        return probe_plainly(row, vertex_count, probe, &host->graph, index);
    }
    uint64_t reach = 0;
    for (int parts = 1 + gr_outline_is_full(outline); parts > 0; parts--) {
        uint64_t slots = gr_row_open_slots(row, vertex_count, probe.to, probe.bearers, outline);
        for (int lane = 0; lane < GR_LANES; lane++) {
            reach |= UINT64_C(1) << (slots >> 8 * lane) % 64;
        }
        outline += parts > 1 ? host->graph.vertex_count : 0;
    }
    return reach;
}

GR_SPECIALISED void probe_outlines(const gr_probes_t *self, const uint64_t *rows,
                                   const uint64_t *end, uint32_t vertex_count,
                                   const gr_indexed_host_t *host, const gr_index_t *index,
                                   uint64_t *restrict answers)
{
    for (uint32_t p = 0; p < self->count; p++) {
        uint64_t reach = 0;
        for (const uint64_t *row = rows; row < end; row += gr_row_words(vertex_count, 0)) {
            reach |= reach_by_outline(row, vertex_count, self->list[p], host, index);
        }
        answers[p] = reach;
    }
}

/* Takes the probes in pairs, since a loop over few rows costs more to end than to run. */
GR_SPECIALISED void probe_masks(const gr_probes_t *self, const uint64_t *rows, const uint64_t *end,
                                uint32_t vertex_count, const uint64_t *adjacent,
                                size_t host_vertices, uint64_t *restrict answers)
{
    for (uint32_t p = 0; p < self->count; p += 2) {
        const gr_probe_t *pair = &self->list[p];
        const uint64_t *bases[2] = {adjacent + pair[0].edge * host_vertices,
                                    adjacent + pair[1].edge * host_vertices};
        size_t from[2] = {pair[0].from, pair[1].from};
        uint64_t reach[2] = {0};
        if ((pair[0].to & pair[1].to) == GR_NONE) {
            for (const uint64_t *row = rows; row < end; row += gr_row_words(vertex_count, 1)) {
                reach[0] |= bases[0][gr_row_image(row, from[0], 1)] & ~row[0];
                reach[1] |= bases[1][gr_row_image(row, from[1], 1)] & ~row[0];
            }
        } else {
            for (const uint64_t *row = rows; row < end; row += gr_row_words(vertex_count, 1)) {
                uint64_t last = gr_row_allows(row, vertex_count - 1, 0, 1);
                reach[0] |= bases[0][gr_row_image(row, from[0], 1)] &
                            (pair[0].to == GR_NONE ? ~row[0] : last);
                reach[1] |= bases[1][gr_row_image(row, from[1], 1)] & last;
            }
        }
        answers[p] = reach[0];
        answers[p + 1] = reach[1];
    }
}

/* Starts to fetch what extending the parent's first rows will read. */
GR_SPECIALISED void prefetch(const gr_group_t *parent, const gr_level_t *level,
                             const gr_index_t *index)
{
    const gr_indexed_host_t *host = &index->hosts[parent->host];
    const uint64_t *rows = level[-1].arena.items + parent->rows;
    if (host->width == 1) {
        const uint64_t *adjacent = host->masks + index->label_masks;
        size_t last = (size_t)host->graph.vertex_count * GR_MIN(index->edge_masks, 2) - 1;
        size_t row_words = parent->count * gr_row_words(level[-1].vertex_count, 1);
        __builtin_prefetch(rows);
        __builtin_prefetch(rows + row_words / 2);
        __builtin_prefetch(rows + row_words);
        __builtin_prefetch(host->followers);
        for (size_t part = 0; part <= 7; part++) { /* of the two commonest edge labels */
            __builtin_prefetch(adjacent + last * part / 7);
        }
    } else if (host->width == 0 && parent->count > 0) {
        size_t words = gr_row_words(level[-1].vertex_count, 0);
        for (uint32_t r = 0; r < 4; r++) {
            const uint64_t *row = rows + GR_MIN(r, parent->count - 1) * words;
            __builtin_prefetch(&host->outlines[gr_row_image(row, level->extension.from, 0)]);
        }
    }
}

GR_CLONED static void probe_batch(gr_probes_t *self, const gr_group_t *groups, uint64_t batch,
                                  const gr_level_t *level, const gr_index_t *index)
{
    const uint32_t vertex_count = level->vertex_count;
    uint64_t masked = 0;
    uint64_t outlined = 0;
    uint64_t done = 0;
    self->list[self->count] = self->list[self->count - 1];
    for (; batch != 0; batch &= batch - 1) {
        uint32_t bit = (uint32_t)__builtin_ctzll(batch);
        const gr_group_t *group = &groups[bit];
        const gr_indexed_host_t *host = &index->hosts[group->host];
        if (host->width > 1) {
            self->rows[bit] = 0;
            continue;
        }
        const uint64_t *rows = level->arena.items + group->rows;
        if (host->width == 1) {
            probe_masks(self, rows, rows + group->count * gr_row_words(vertex_count, 1),
                        vertex_count, host->masks + index->label_masks, host->graph.vertex_count,
                        self->reach[bit]);
            masked |= batch & -batch;
        } else {
            probe_outlines(self, rows, rows + group->count * gr_row_words(vertex_count, 0),
                           vertex_count, host, index, self->reach[bit]);
            outlined |= batch & -batch;
        }
        self->labelled[bit] = host->masks;
        self->rows[bit] = group->count;
        done |= (uint64_t)(group->state == GR_GROUP_DONE) << bit;
    }
    self->masked = masked;
    self->outlined = outlined;
    self->done = done;
}

/* Hosts lie all over memory, so each stage is done for all the groups in turn, and their cache
 * misses overlap. */
int gr_probes_run(gr_probes_t *self, gr_group_t *groups, uint64_t batch, gr_level_t *level,
                  const gr_index_t *index)
{
    const gr_group_t *end = level->groups.items + level->support;
    for (uint64_t rest = index->exceeds_cache ? batch : 0; rest != 0; rest &= rest - 1) {
        const gr_group_t *group = &groups[__builtin_ctzll(rest)];
        if (end - group > 64) { /* for the next batch */
            __builtin_prefetch(&index->hosts[group[64].host]);
            __builtin_prefetch(&index->hosts[group[64].host].graph);
            __builtin_prefetch(&level[-1].groups.items[group[64].parent]);
        }
        prefetch(&level[-1].groups.items[group->parent], level, index);
    }
    GR_TRY(gr_groups_start(groups, batch, level, index));
    probe_batch(self, groups, batch, level, index);
    return GR_OK;
}
