#include "formats/edge_list.h"

#include "core/hash.h"
#include "core/limits.h"

static uint64_t pair_of(gr_edge_t edge)
{
    return (uint64_t)GR_MIN(edge.from, edge.to) << 32 | GR_MAX(edge.from, edge.to);
}

/* Many programs write each edge once and in order, which proves the graph simple. */
static bool is_ascending(const gr_edges_t *edges)
{
    uint64_t previous = 0;
    for (size_t e = 0; e < edges->count; e++) {
        uint64_t pair = pair_of(edges->items[e]);
        if (pair <= previous || edges->items[e].from == edges->items[e].to) {
            return false;
        }
        previous = pair;
    }
    return true;
}

static int compare_edges(const void *left, const void *right)
{
    const gr_edge_t *a = left;
    const gr_edge_t *b = right;
    int order = GR_COMPARE(pair_of(*a), pair_of(*b));
    return order != 0 ? order : GR_COMPARE(a->label, b->label);
}

static uint64_t count_distinct(gr_edges_t *edges)
{
    qsort(edges->items, edges->count, sizeof *edges->items, compare_edges);
    uint64_t count = 1;
    for (size_t e = 1; e < edges->count; e++) {
        count += compare_edges(&edges->items[e - 1], &edges->items[e]) != 0;
    }
    return count;
}

/* The slot that holds a kept edge between the same vertices, or the free one for it. */
static uint32_t *find_slot(const gr_edge_list_t *self, gr_edge_t edge)
{
    size_t mask = self->slots.count - 1;
    uint64_t pair = pair_of(edge);
    for (size_t at = gr_hash_mix(0, pair) & mask;; at = (at + 1) & mask) {
        uint32_t *slot = &self->slots.items[at];
        if (*slot == GR_NONE || pair_of(self->edges.items[*slot]) == pair) {
            return slot;
        }
    }
}

static int refuse(const gr_edge_list_t *self, size_t edge, uint32_t earlier, const char *file,
                  gr_error_t *error)
{
    size_t line = self->lines.items[edge];
    if (earlier == GR_NONE) {
        return GR_FAIL_AT(error, file, line,
                          "a loop (an edge from a vertex to itself): remove it, or drop all loops "
                          "with gr-import --simplify");
    }
    return GR_FAIL_AT(error, file, line,
                      "a parallel edge: line %zu joins the same vertices with another label, and "
                      "graphs are undirected; keep only the first with gr-import --simplify",
                      self->lines.items[earlier]);
}

static int drop_repeats(gr_edge_list_t *self, const char *file, bool simplify, gr_error_t *error)
{
    size_t slot_count = 16;
    while (slot_count < self->edges.count * 3) {
        slot_count *= 2;
    }
    GR_TRY(GR_RESIZE(&self->slots, slot_count));
    memset(self->slots.items, 0xff, slot_count * sizeof *self->slots.items);
    uint32_t kept = 0;
    for (size_t e = 0; e < self->edges.count; e++) {
        gr_edge_t edge = self->edges.items[e];
        uint32_t *slot = find_slot(self, edge);
        if (*slot == GR_NONE && edge.from != edge.to) {
            self->edges.items[kept] = edge;
            self->lines.items[kept] = self->lines.items[e];
            *slot = kept++;
        } else if (*slot == GR_NONE || self->edges.items[*slot].label != edge.label) {
            GR_TRY(simplify ? GR_PUSH(&self->dropped, edge) : refuse(self, e, *slot, file, error));
        }
    }
    self->edges.count = self->lines.count = kept;
    return GR_OK;
}

int gr_edge_list_settle(gr_edge_list_t *self, const char *file, uint64_t *simplified,
                        gr_error_t *error)
{
    self->dropped.count = 0;
    if (!is_ascending(&self->edges)) {
        GR_TRY(drop_repeats(self, file, simplified != NULL, error));
    }
    if (simplified != NULL && self->dropped.count > 0) {
        *simplified += count_distinct(&self->dropped);
    }
    if (self->edges.count > GR_MAX_EDGES) {
        return GR_FAIL_AT(error, file, self->lines.items[GR_MAX_EDGES],
                          "the graph has more than the limit of %d edges", GR_MAX_EDGES);
    }
    return GR_OK;
}

void gr_edge_list_free(gr_edge_list_t *self)
{
    GR_RELEASE(&self->edges);
    GR_RELEASE(&self->lines);
    GR_RELEASE(&self->slots);
    GR_RELEASE(&self->dropped);
}
