/* Where one row can go along one edge, for each layout of host. */
#ifndef GR_MINE_FREQUENT_TARGETS_H
#define GR_MINE_FREQUENT_TARGETS_H

#include <endian.h>

#include "mine/frequent_rows.h"

#define GR_EACH_LANE UINT64_C(0x0101010101010101)

/* Word `w` of the mask of the vertices that an edge to `to` (GR_NONE for a new one) may end at. */
GR_SPECIALISED uint64_t gr_row_allows(const uint64_t *row, uint32_t to, uint32_t w, uint32_t width)
{
    if (to == GR_NONE) {
        return ~row[w];
    }
    uint32_t image = gr_row_image(row, to, width);
    return (uint64_t)(width == 1 || image / 64 == w) << image % 64;
}

/* In a host with outlines: whether such an edge may end at this vertex. */
static inline bool gr_row_allows_vertex(const uint64_t *row, uint32_t vertex_count, uint32_t to,
                                        uint32_t vertex)
{
    if (to != GR_NONE) {
        return gr_row_image(row, to, 0) == vertex;
    }
    uint32_t v = row[0] & gr_vertex_bit(vertex) ? vertex_count : 0;
    while (v > 0 && gr_row_image(row, v - 1, 0) != vertex) {
        v--;
    }
    return v == 0;
}

/* An outline's slots, a byte each, with GR_NO_SLOT for those at which such an edge may not end.
 * Only the slots of labels whose `bearers` are given come out right. */
GR_SPECIALISED uint64_t gr_row_open_slots(const uint64_t *row, uint32_t vertex_count, uint32_t to,
                                          uint64_t bearers, const gr_outline_t *outline)
{
    typedef int16_t wide_t __attribute__((vector_size(2 * GR_LANES)));
    typedef int8_t narrow_t __attribute__((vector_size(GR_LANES)));
    wide_t neighbours;
    wide_t barred = {0};
    memcpy(&neighbours, outline->neighbours, sizeof neighbours);
    if (to != GR_NONE) {
        barred = neighbours != (int16_t)gr_row_image(row, to, 0);
    } else {
        for (uint32_t first = 0; first < vertex_count; first += 64) {
            uint64_t present =
                vertex_count - first < 64 ? gr_vertex_bit(vertex_count) - 1 : UINT64_MAX;
            for (uint64_t rest = bearers & present; rest != 0; rest &= rest - 1) {
                barred |= neighbours ==
                          (int16_t)gr_row_image(row, first + (uint32_t)__builtin_ctzll(rest), 0);
            }
        }
    }
    uint64_t slots;
    memcpy(&slots, outline->slots, sizeof slots);
    return le64toh(
        slots | ((uint64_t) __builtin_convertvector(barred, narrow_t) & GR_NO_SLOT * GR_EACH_LANE));
}

/* The top bit of each byte that holds this slot. */
static inline uint64_t gr_lanes_with(uint64_t slots, uint32_t slot)
{
    return (0x80 * GR_EACH_LANE - (slots ^ slot * GR_EACH_LANE)) & 0x80 * GR_EACH_LANE;
}

/* In a host with outlines: the least vertex from `least` on to which the row extends, or GR_NONE.
 * This is the plain way, for what an outline cannot answer. */
static inline uint32_t gr_row_next_target(const uint64_t *row, uint32_t vertex_count,
                                          const gr_extension_t *extension,
                                          const gr_indexed_host_t *host, uint32_t least)
{
    uint32_t from = gr_row_image(row, extension->from, 0);
    if (extension->to != GR_NONE) {
        uint32_t to = gr_row_image(row, extension->to, 0);
        bool joined = gr_host_has_arc(&host->graph, from, gr_key_pack(extension->type, to));
        return joined && to >= least ? to : GR_NONE;
    }
    if (extension->above != GR_NONE) {
        least = GR_MAX(least, gr_row_image(row, extension->above, 0) + 1);
    }
    const uint64_t *arcs = host->graph.arcs;
    uint32_t passed = GR_NONE; /* the latest vertex known to be unused */
    for (uint32_t a = gr_host_seek(&host->graph, from, gr_key_pack(extension->type, least));
         a < host->graph.vertices[from + 1].first && gr_key_high(arcs[a]) == extension->type; a++) {
        uint32_t to = (uint32_t)arcs[a];
        if (gr_host_follows(host, to) &&
            (to - 1 == passed || gr_row_allows_vertex(row, vertex_count, GR_NONE, to - 1))) {
            passed = to;
        } else if (gr_row_allows_vertex(row, vertex_count, GR_NONE, to)) {
            return to;
        }
    }
    return GR_NONE;
}

/* An extension as it applies to one host. */
typedef struct {
    const uint64_t *adjacent;
    uint64_t labelled[GR_MASK_WORDS];
    const gr_outline_t *outlines;
    size_t second_outlines;
    uint64_t bearers;
    uint32_t from, slot, vertex_count;
} gr_lookup_t;

GR_SPECIALISED gr_lookup_t gr_look_up(const gr_extension_t *extension, uint32_t vertex_count,
                                      const gr_indexed_host_t *host, const gr_index_t *index,
                                      uint32_t width)
{
    gr_lookup_t lookup = {.outlines = host->outlines,
                          .second_outlines = host->graph.vertex_count,
                          .bearers = extension->bearers,
                          .from = extension->from,
                          .slot = extension->slot,
                          .vertex_count = vertex_count};
    if (width > 0) {
        lookup.adjacent = host->masks + index->label_masks * width;
        if (extension->label < GR_MASK_LABELS && extension->edge < GR_MASK_EDGE_LABELS) {
            lookup.adjacent += (size_t)extension->edge * host->graph.vertex_count * width;
            for (uint32_t w = 0; w < width; w++) {
                lookup.labelled[w] = host->masks[extension->label * width + w];
            }
        }
    }
    return lookup;
}

/* Whether the row must go the plain way. */
GR_SPECIALISED bool gr_lookup_fails(const gr_lookup_t *self, const uint64_t *row, uint32_t width)
{
    return width == 0 &&
           (self->slot >= GR_RARE_SLOT ||
            self->outlines[gr_row_image(row, self->from, 0)].slots[0] == GR_IRREGULAR);
}

/* The words of a mask, or the outlines, that a row's targets lie in. */
GR_SPECIALISED uint32_t gr_lookup_parts(const gr_lookup_t *self, const uint64_t *row,
                                        uint32_t width)
{
    return width > 0 ? width
                     : 1U + gr_outline_is_full(&self->outlines[gr_row_image(row, self->from, 0)]);
}

/* A row's targets, symmetry aside: word `w` of their mask, or their lanes in outline `w`. */
GR_SPECIALISED uint64_t gr_lookup_targets(const gr_lookup_t *self, const uint64_t *row, uint32_t to,
                                          uint32_t w, uint32_t width)
{
    size_t from = gr_row_image(row, self->from, width);
    if (width == 0) {
        const gr_outline_t *outline = &self->outlines[from + w * self->second_outlines];
        return gr_lanes_with(gr_row_open_slots(row, self->vertex_count, to, self->bearers, outline),
                             self->slot);
    }
    return self->adjacent[from * width + w] & self->labelled[w] & gr_row_allows(row, to, w, width);
}

/* The vertex that the lowest bit of such targets stands for. */
GR_SPECIALISED uint32_t gr_lookup_vertex(const gr_lookup_t *self, const uint64_t *row,
                                         uint64_t targets, uint32_t w, uint32_t width)
{
    uint32_t bit = (uint32_t)__builtin_ctzll(targets);
    if (width > 0) {
        return 64 * w + bit;
    }
    size_t from = gr_row_image(row, self->from, 0);
    return self->outlines[from + w * self->second_outlines].neighbours[bit / 8];
}

#endif
