/* Graphs laid out for being searched. */
#ifndef GR_MATCH_HOSTS_H
#define GR_MATCH_HOSTS_H

#include "data/graph.h"
#include "graph/sort.h"

typedef struct {
    uint32_t label;
    uint32_t signature; /* of its arcs: a vertex can only map to one that has all these bits */
    uint32_t first;     /* its arcs end where the next vertex's start */
} gr_host_vertex_t;

/* A view: it owns nothing. */
typedef struct {
    uint32_t vertex_count;
    const gr_host_vertex_t *vertices; /* with one more, to end the last one's arcs */
    const uint64_t *arcs;             /* edge label, neighbour; each vertex's ascend */
} gr_host_t;

/* All-zero is a valid empty list. Adding may move earlier views. */
typedef struct {
    GR_ARRAY(gr_host_vertex_t) vertices;
    gr_u64s_t arcs;
    gr_offsets_t vertex_starts, arc_starts;
    gr_adjacency_t adjacency;
} gr_hosts_t;

int gr_hosts_add(gr_hosts_t *self, const gr_graph_t *graph);

/* Makes this graph the only one in the list, and views it. */
int gr_hosts_load(gr_hosts_t *self, const gr_graph_t *graph, gr_host_t *host);

void gr_hosts_free(gr_hosts_t *self);

static inline gr_host_t gr_hosts_get(const gr_hosts_t *self, size_t index)
{
    const size_t *starts = self->vertex_starts.items + index;
    size_t end = index + 1 < self->vertex_starts.count ? starts[1] : self->vertices.count;
    gr_host_t host = {(uint32_t)(end - starts[0] - 1), self->vertices.items + starts[0],
                      self->arcs.items + self->arc_starts.items[index]};
    return host;
}

static inline uint32_t gr_host_degree(const gr_host_t *self, uint32_t vertex)
{
    return self->vertices[vertex + 1].first - self->vertices[vertex].first;
}

/* The index of the vertex's first arc that is not below `arc`, or of the end of its arcs. */
static inline uint32_t gr_host_seek(const gr_host_t *self, uint32_t vertex, uint64_t arc)
{
    uint32_t low = self->vertices[vertex].first;
    for (uint32_t length = gr_host_degree(self, vertex); length > 0; length /= 2) {
        low += self->arcs[low + length / 2] < arc ? length - length / 2 : 0;
    }
    return low;
}

static inline bool gr_host_has_arc(const gr_host_t *self, uint32_t vertex, uint64_t arc)
{
    uint32_t at = gr_host_seek(self, vertex, arc);
    return at < self->vertices[vertex + 1].first && self->arcs[at] == arc;
}

/* A hash of what lies along an arc: the label of the edge and that of its far end. */
static inline uint32_t gr_host_arc_type(const gr_host_t *self, uint64_t arc)
{
    uint64_t labels = gr_key_pack(gr_key_high(arc), self->vertices[(uint32_t)arc].label);
    return gr_key_high((labels + 1) * UINT64_C(0x9e3779b97f4a7c15));
}

/* For each vertex, a lower one that an automorphism exchanges with it alone, or GR_NONE. */
int gr_host_find_twins(const gr_host_t *self, gr_u32s_t *twins);

#endif
