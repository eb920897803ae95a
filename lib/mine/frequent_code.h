/* A pattern that grows and shrinks by one edge at a time, as a DFS code.
 *
 * Vertices are numbered in order of discovery. An edge joins an earlier vertex on the rightmost
 * path either to a new vertex (forward) or to the last one (backward). Of all the codes of a
 * pattern, the canonical one is the greatest: by the label of its root, then by the keys of its
 * edges. */
#ifndef GR_MINE_FREQUENT_CODE_H
#define GR_MINE_FREQUENT_CODE_H

#include "graph/sort.h"
#include "mine/frequent_types.h"

#define GR_BACKWARD (UINT64_C(1) << 63)

/* An edge's key is gr_key_pack(earlier vertex, type), plus GR_BACKWARD where it is. */
static inline uint32_t gr_code_key_vertex(uint64_t key)
{
    return gr_key_high(key & ~GR_BACKWARD);
}

typedef struct {
    uint32_t parent;
    uint32_t last_arc; /* the start of its list of arcs */

    /* If its key repeats the one before, the vertex before it; else GR_NONE. The two are leaves
     * of one parent in every canonical code that follows: the earlier has left the rightmost
     * path, and an edge at the later would have made a greater code at the earlier. */
    uint32_t twin;
} gr_code_vertex_t;

typedef struct {
    uint32_t vertex, type, next;
} gr_code_arc_t;

/* All-zero but for `types` is valid. */
typedef struct {
    const gr_edge_types_t *types;
    uint32_t vertex_count, edge_count;
    size_t capacity; /* of edges, and of vertices */

    gr_code_vertex_t *vertices;
    gr_code_arc_t *arcs;
    uint64_t *keys;

    /* The pattern twice over: with ranks and types, and with the database's labels. */
    uint32_t *ranks, *labels;
    gr_edge_t *typed_edges, *edges;

    /* By rank: bit v % 64 for each vertex v of that label, and perhaps for some that are gone. */
    uint64_t *bearers;
} gr_code_t;

/* Makes it a lone vertex. */
int gr_code_start(gr_code_t *self, uint32_t label);

/* Makes room to push one more edge. */
int gr_code_reserve(gr_code_t *self);

void gr_code_free(gr_code_t *self);

static inline void gr_code_add_vertex(gr_code_t *self, uint32_t label, uint32_t parent,
                                      uint32_t twin)
{
    self->vertices[self->vertex_count] = (gr_code_vertex_t){parent, GR_NONE, twin};
    self->ranks[self->vertex_count] = label;
    self->bearers[label] |= UINT64_C(1) << self->vertex_count % 64;
    self->labels[self->vertex_count++] = self->types->vertex_labels.items[label];
}

/* Adds an edge from one vertex to another, or to a new one if `to` is vertex_count. The result is
 * a pattern, but a code only through gr_code_push. */
static inline void gr_code_join(gr_code_t *self, uint32_t from, uint32_t to, uint32_t type)
{
    const gr_edge_type_t *details = &self->types->list.items[type];
    uint32_t edge = self->edge_count++;
    self->keys[edge] = gr_key_pack(from, type) | (to < self->vertex_count ? GR_BACKWARD : 0);
    if (to == self->vertex_count) {
        bool repeats = edge > 0 && self->keys[edge - 1] == self->keys[edge];
        gr_code_add_vertex(self, gr_edge_type_across(details, self->ranks[from]), from,
                           repeats ? to - 1 : GR_NONE);
    }
    self->typed_edges[edge] = (gr_edge_t){from, to, type};
    self->edges[edge] = (gr_edge_t){from, to, self->types->edge_labels.items[details->edge]};
    self->arcs[2 * edge] = (gr_code_arc_t){to, type, self->vertices[from].last_arc};
    self->arcs[2 * edge + 1] = (gr_code_arc_t){from, type, self->vertices[to].last_arc};
    self->vertices[from].last_arc = 2 * edge;
    self->vertices[to].last_arc = 2 * edge + 1;
}

static inline void gr_code_push(gr_code_t *self, uint64_t key)
{
    gr_code_join(self, gr_code_key_vertex(key), self->vertex_count - (key >= GR_BACKWARD),
                 (uint32_t)key);
}

static inline void gr_code_pop(gr_code_t *self)
{
    uint32_t edge = --self->edge_count;
    self->vertices[self->edges[edge].from].last_arc = self->arcs[2 * edge].next;
    self->vertices[self->edges[edge].to].last_arc = self->arcs[2 * edge + 1].next;
    if (self->keys[edge] < GR_BACKWARD && --self->vertex_count < 64) {
        self->bearers[self->ranks[self->vertex_count]] &= ~(UINT64_C(1) << self->vertex_count);
    }
}

/* The pattern as hosts are labelled. */
static inline gr_graph_t gr_code_typed_graph(const gr_code_t *self)
{
    gr_graph_t graph = {self->vertex_count, self->edge_count, self->ranks, self->typed_edges};
    return graph;
}

#endif
