#include "graph/symmetry.h"

#include "core/hash.h"
#include "graph/sort.h"

enum {
    COLOURING_ROUNDS = 6,
    EFFORT_PER_EDGE = 64, /* arcs that the attempts may look at, all told */
    EFFORT_PER_ATTEMPT = 32,
};

typedef struct {
    gr_symmetry_t *symmetry;
    const gr_graph_t *graph;
    uint32_t *images;      /* by vertex, under the swap being tried; GR_NONE where still open */
    uint32_t *labels_from; /* by vertex: the label of its edge to one chosen vertex, or GR_NONE */
    int64_t effort;
} finder_t;

typedef struct {
    gr_arc_t *begin, *end;
} arcs_t;

static arcs_t arcs_of(const finder_t *self, uint32_t vertex)
{
    const gr_adjacency_t *adjacency = &self->symmetry->adjacency;
    const uint32_t *first = adjacency->first.items + vertex;
    return (arcs_t){adjacency->arcs.items + first[0], adjacency->arcs.items + first[1]};
}

static uint32_t label_of(const finder_t *self, const gr_arc_t *arc)
{
    return self->graph->edges[arc->edge].label;
}

static uint32_t colour_of(const finder_t *self, const gr_arc_t *arc)
{
    return self->symmetry->colours.items[arc->vertex] + label_of(self, arc) * 0x9e3779b1U;
}

/* A colour is a hash of a vertex's surroundings. It only guides the attempts, which check all. */
static void colour_vertices(finder_t *self)
{
    const gr_graph_t *graph = self->graph;
    uint32_t *colours = self->symmetry->colours.items;
    uint64_t *sums = self->symmetry->keys.items;
    for (uint32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
        sums[vertex] = graph->labels[vertex];
    }
    for (unsigned round = 0; round <= COLOURING_ROUNDS; round++) {
        for (uint32_t vertex = 0; vertex < graph->vertex_count; vertex++) {
            colours[vertex] = (uint32_t)gr_hash_mix(sums[vertex], round);
        }
        for (uint32_t i = 0; round < COLOURING_ROUNDS && i < graph->edge_count; i++) {
            gr_edge_t edge = graph->edges[i];
            sums[edge.from] += colours[edge.to] * (2 * (uint64_t)edge.label + 1);
            sums[edge.to] += colours[edge.from] * (2 * (uint64_t)edge.label + 1);
        }
    }
}

static void sort_arcs(finder_t *self, uint32_t vertex)
{
    arcs_t arcs = arcs_of(self, vertex);
    uint64_t *keys = self->symmetry->keys.items;
    uint32_t *edge_to = self->symmetry->images.items;
    size_t count = 0;
    for (const gr_arc_t *arc = arcs.begin; arc < arcs.end; arc++) {
        keys[count++] = gr_key_pack(colour_of(self, arc), arc->vertex);
        edge_to[arc->vertex] = arc->edge;
    }
    gr_keys_sort(keys, count);
    for (size_t i = 0; i < count; i++) {
        arcs.begin[i] = (gr_arc_t){(uint32_t)keys[i], edge_to[(uint32_t)keys[i]]};
    }
}

static void exchange(finder_t *self, uint32_t a, uint32_t b)
{
    gr_u32s_t *moved = &self->symmetry->moved;
    self->images[a] = b;
    self->images[b] = a;
    moved->items[moved->count++] = a;
    moved->items[moved->count++] = b;
}

/* Gives every neighbour of one vertex an image beside the other. A shared neighbour stays in place;
 * the rest are paired in order of colour. `labels_from` describes the other vertex. */
static bool map_neighbours(finder_t *self, arcs_t own, arcs_t other)
{
    uint32_t *images = self->images;
    for (const gr_arc_t *arc = own.begin; arc < own.end; arc++) {
        if (images[arc->vertex] == GR_NONE &&
            self->labels_from[arc->vertex] == label_of(self, arc)) {
            images[arc->vertex] = arc->vertex;
        }
    }
    for (const gr_arc_t *arc = own.begin; arc < own.end; arc++) {
        for (; images[arc->vertex] == GR_NONE && other.begin < other.end; other.begin++) {
            if (images[other.begin->vertex] == GR_NONE && other.begin->vertex != arc->vertex &&
                colour_of(self, other.begin) == colour_of(self, arc)) {
                exchange(self, arc->vertex, other.begin->vertex);
            }
        }
        uint32_t image = images[arc->vertex];
        if (image == GR_NONE || self->labels_from[image] != label_of(self, arc)) {
            return false;
        }
    }
    return true;
}

/* Whether the edges of `a` can go to those of `b`. With equal degrees they go to all of them, and
 * as the swap is its own inverse, those of `b` then go to those of `a`. */
static bool map_edges(finder_t *self, uint32_t a, uint32_t b)
{
    arcs_t own = arcs_of(self, a), other = arcs_of(self, b);
    self->effort -= own.end - own.begin;
    if (self->effort < 0 || own.end - own.begin != other.end - other.begin ||
        self->graph->labels[a] != self->graph->labels[b]) {
        return false;
    }
    for (const gr_arc_t *arc = other.begin; arc < other.end; arc++) {
        self->labels_from[arc->vertex] = label_of(self, arc);
    }
    bool mapped = map_neighbours(self, own, other);
    for (const gr_arc_t *arc = other.begin; arc < other.end; arc++) {
        self->labels_from[arc->vertex] = GR_NONE;
    }
    return mapped;
}

/* Offers the swap to the higher vertex of each of its pairs, and says whether any took it. */
static bool offer_swap(gr_symmetry_t *self, gr_swap_t swap)
{
    bool taken = false;
    const uint32_t *pairs = self->moved.items + swap.first;
    for (uint32_t i = 0; i < swap.count; i += 2) {
        gr_swap_t *held = &self->swaps.items[GR_MAX(pairs[i], pairs[i + 1])];
        if (held->count == 0 || held->count > swap.count) {
            *held = swap;
            taken = true;
        }
    }
    return taken;
}

/* Exchanges two vertices and follows the consequences greedily. */
static int try_swap(finder_t *self, uint32_t low, uint32_t high)
{
    gr_u32s_t *moved = &self->symmetry->moved;
    GR_TRY(GR_RESERVE(moved, moved->count + self->graph->vertex_count));
    arcs_t arcs = arcs_of(self, low);
    self->effort = GR_MAX(self->effort, 0) + EFFORT_PER_ATTEMPT + (arcs.end - arcs.begin);

    size_t first = moved->count, next = first;
    bool found = true;
    for (exchange(self, low, high); found && next < moved->count; next += 2) {
        found = map_edges(self, moved->items[next], moved->items[next + 1]);
    }
    /* Every vertex that got an image is beside one whose edges were looked at, or is moved. */
    for (size_t i = first; i < moved->count; i++) {
        self->images[moved->items[i]] = GR_NONE;
        if (i < next && (i - first) % 2 == 0) {
            arcs = arcs_of(self, moved->items[i]);
            for (const gr_arc_t *arc = arcs.begin; arc < arcs.end; arc++) {
                self->images[arc->vertex] = GR_NONE;
            }
        }
    }
    gr_swap_t swap = {(uint32_t)first, (uint32_t)(moved->count - first)};
    if (!found || moved->count > UINT32_MAX || !offer_swap(self->symmetry, swap)) {
        moved->count = first;
    }
    return GR_OK;
}

static int try_neighbours(finder_t *self, uint32_t vertex)
{
    arcs_t arcs = arcs_of(self, vertex);
    for (const gr_arc_t *arc = arcs.begin; arc + 1 < arcs.end; arc++) {
        bool has_twin = self->symmetry->swaps.items[arc[1].vertex].count == 2;
        if (!has_twin && colour_of(self, arc) == colour_of(self, arc + 1)) {
            GR_TRY(try_swap(self, arc[0].vertex, arc[1].vertex));
        }
    }
    return GR_OK;
}

int gr_symmetry_find(gr_symmetry_t *self, const gr_graph_t *graph)
{
    uint32_t count = graph->vertex_count;
    GR_TRY(gr_adjacency_build(&self->adjacency, graph));
    GR_TRY(GR_RESIZE(&self->swaps, count));
    GR_TRY(GR_RESIZE(&self->colours, count));
    GR_TRY(GR_RESIZE(&self->images, count));
    GR_TRY(GR_RESIZE(&self->labels_from, count));
    GR_TRY(GR_RESIZE(&self->keys, count));
    GR_TRY(GR_RESIZE(&self->moved, 0));
    finder_t finder = {self, graph, self->images.items, self->labels_from.items,
                       (int64_t)graph->edge_count * EFFORT_PER_EDGE};
    colour_vertices(&finder);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        sort_arcs(&finder, vertex);
    }
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        self->swaps.items[vertex] = (gr_swap_t){0};
        finder.images[vertex] = finder.labels_from[vertex] = GR_NONE;
    }
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        GR_TRY(try_neighbours(&finder, vertex));
    }
    return GR_OK;
}

void gr_symmetry_free(gr_symmetry_t *self)
{
    GR_RELEASE(&self->swaps);
    GR_RELEASE(&self->moved);
    gr_adjacency_free(&self->adjacency);
    GR_RELEASE(&self->colours);
    GR_RELEASE(&self->images);
    GR_RELEASE(&self->labels_from);
    GR_RELEASE(&self->keys);
}
