#include "match/hosts.h"

#include "core/hash.h"

/* Each arc takes the first free bit from a place that its type picks. The result does not depend
 * on their order, and more arcs only add bits, so it compares multisets. */
static uint32_t sign_vertex(const gr_host_t *host, uint32_t vertex)
{
    uint32_t signature = 0;
    for (uint32_t a = host->vertices[vertex].first; a < host->vertices[vertex + 1].first; a++) {
        uint64_t place = (uint64_t)gr_host_arc_type(host, host->arcs[a]) * 29 >> 32;
        signature |= signature + (UINT32_C(1) << place);
    }
    return signature;
}

int gr_hosts_add(gr_hosts_t *self, const gr_graph_t *graph)
{
    GR_TRY(gr_adjacency_build(&self->adjacency, graph));
    GR_TRY(GR_RESERVE(&self->vertices, self->vertices.count + graph->vertex_count + 1));
    GR_TRY(GR_RESERVE(&self->arcs, self->arcs.count + self->adjacency.arcs.count));
    GR_TRY(GR_PUSH(&self->vertex_starts, self->vertices.count));
    GR_TRY(GR_PUSH(&self->arc_starts, self->arcs.count));
    gr_host_vertex_t *vertices = self->vertices.items + self->vertices.count;
    uint64_t *arcs = self->arcs.items + self->arcs.count;
    self->vertices.count += graph->vertex_count + 1;
    self->arcs.count += self->adjacency.arcs.count;

    for (size_t a = 0; a < self->adjacency.arcs.count; a++) {
        gr_arc_t arc = self->adjacency.arcs.items[a];
        arcs[a] = gr_key_pack(graph->edges[arc.edge].label, arc.vertex);
    }
    for (uint32_t v = 0; v <= graph->vertex_count; v++) {
        uint32_t label = v < graph->vertex_count ? graph->labels[v] : GR_NONE;
        vertices[v] = (gr_host_vertex_t){label, 0, self->adjacency.first.items[v]};
    }
    gr_host_t host = {graph->vertex_count, vertices, arcs};
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        gr_keys_sort(arcs + vertices[v].first, gr_host_degree(&host, v));
        vertices[v].signature = sign_vertex(&host, v);
    }
    return GR_OK;
}

int gr_hosts_load(gr_hosts_t *self, const gr_graph_t *graph, gr_host_t *host)
{
    self->vertices.count = self->arcs.count = 0;
    self->vertex_starts.count = self->arc_starts.count = 0;
    GR_TRY(gr_hosts_add(self, graph));
    *host = gr_hosts_get(self, 0);
    return GR_OK;
}

void gr_hosts_free(gr_hosts_t *self)
{
    GR_RELEASE(&self->vertices);
    GR_RELEASE(&self->arcs);
    GR_RELEASE(&self->vertex_starts);
    GR_RELEASE(&self->arc_starts);
    gr_adjacency_free(&self->adjacency);
}

static bool are_twins(const gr_host_t *self, uint32_t one, uint32_t other)
{
    bool twins = self->vertices[one].label == self->vertices[other].label &&
                 gr_host_degree(self, one) == gr_host_degree(self, other);
    for (uint32_t a = self->vertices[one].first; a < self->vertices[one + 1].first && twins; a++) {
        twins = (uint32_t)self->arcs[a] == other || gr_host_has_arc(self, other, self->arcs[a]);
    }
    return twins;
}

static uint32_t hash_arc(uint32_t label, uint32_t vertex)
{
    return (uint32_t)gr_hash_mix(label, (uint64_t)vertex << 32);
}

/* Joined twins have equal hashes once each is counted as its own neighbour. */
static uint32_t find_joined_twin(const gr_host_t *self, const uint64_t *keys, uint32_t vertex)
{
    for (uint32_t a = self->vertices[vertex + 1].first; a-- > self->vertices[vertex].first;) {
        uint32_t other = (uint32_t)self->arcs[a];
        uint32_t label = gr_key_high(self->arcs[a]);
        if (other < vertex &&
            gr_key_high(keys[other]) + hash_arc(label, other) ==
                gr_key_high(keys[vertex]) + hash_arc(label, vertex) &&
            are_twins(self, vertex, other)) {
            return other;
        }
    }
    return GR_NONE;
}

int gr_host_find_twins(const gr_host_t *self, gr_u32s_t *twins)
{
    uint64_t *keys;
    GR_TRY(GR_RESERVE(twins, self->vertex_count));
    GR_TRY(GR_ALLOC(keys, self->vertex_count));
    for (uint32_t v = 0; v < self->vertex_count; v++) {
        uint32_t hash = self->vertices[v].label;
        for (uint32_t a = self->vertices[v].first; a < self->vertices[v + 1].first; a++) {
            hash += hash_arc(gr_key_high(self->arcs[a]), (uint32_t)self->arcs[a]);
        }
        keys[v] = gr_key_pack(hash, v);
    }
    for (uint32_t v = 0; v < self->vertex_count; v++) {
        twins->items[v] = find_joined_twin(self, keys, v);
    }
    gr_keys_sort(keys, self->vertex_count);
    for (uint32_t i = 1; i < self->vertex_count; i++) {
        if (gr_key_high(keys[i]) == gr_key_high(keys[i - 1]) &&
            are_twins(self, (uint32_t)keys[i], (uint32_t)keys[i - 1])) {
            twins->items[(uint32_t)keys[i]] = (uint32_t)keys[i - 1];
        }
    }
    free(keys);
    return GR_OK;
}
