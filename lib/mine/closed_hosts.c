#include "mine/closed_hosts.h"

#include "graph/canonical.h"
#include "graph/sort.h"

/* A host as a component of one record. */
typedef struct {
    uint32_t record, host;
} copy_t;

typedef struct {
    gr_closed_hosts_t *hosts;
    gr_canon_t *canon;
    gr_symmetry_t symmetry;
    gr_dictionary_t forms, types; /* their ids are those of the hosts, and of the arc types */
    gr_u32s_t form, lowest;
    gr_u64s_t keys;
    gr_u32s_t last_records; /* by host */
    GR_ARRAY(copy_t) copies;
} builder_t;

static uint32_t make_target(const gr_graph_t *host, uint32_t site, bool bridge)
{
    return site << GR_TARGET_SHIFT | (host->vertex_count > 64 ? GR_TARGET_LARGE : 0) |
           (host->vertex_count > 64 * GR_LARGE_WORDS ? GR_TARGET_HUGE : 0) |
           (bridge ? GR_TARGET_BRIDGE : 0);
}

/* For each vertex, the lowest that its depth-first subtree reaches by closing a ring. */
static int find_lowest(gr_u32s_t *lowest, const gr_graph_t *host)
{
    GR_TRY(GR_RESIZE(lowest, host->vertex_count));
    for (uint32_t vertex = 0; vertex < host->vertex_count; vertex++) {
        lowest->items[vertex] = vertex;
    }
    for (uint32_t i = host->edge_count; i-- > 0;) {
        gr_edge_t edge = host->edges[i];
        uint32_t reached = edge.from < edge.to ? lowest->items[edge.to] : edge.to;
        lowest->items[edge.from] = GR_MIN(lowest->items[edge.from], reached);
    }
    return GR_OK;
}

static int find_type(builder_t *self, gr_arc_type_t type, uint32_t *id)
{
    GR_TRY(gr_dictionary_intern(&self->types, &type, sizeof type, id));
    if (*id == self->hosts->types.count) {
        GR_TRY(GR_PUSH(&self->hosts->types, type));
        GR_TRY(GR_PUSH(&self->hosts->dead_ends, true));
    }
    return GR_OK;
}

static int add_arcs(builder_t *self, const gr_graph_t *host, uint32_t base, uint32_t vertex)
{
    gr_closed_hosts_t *hosts = self->hosts;
    const gr_adjacency_t *adjacency = &self->symmetry.adjacency;
    gr_ring_site_t ring = {0, base + vertex, gr_graphs_count(&hosts->graphs) - 1};
    size_t first = hosts->arcs.count;
    for (uint32_t i = adjacency->first.items[vertex]; i < adjacency->first.items[vertex + 1]; i++) {
        gr_arc_t arc = adjacency->arcs.items[i];
        gr_edge_t edge = host->edges[arc.edge];
        bool bridge = edge.from < edge.to && self->lowest.items[edge.to] == edge.to;
        gr_host_arc_t added = {.target = make_target(host, base + arc.vertex, bridge)};
        GR_TRY(find_type(self, (gr_arc_type_t){edge.label, host->labels[arc.vertex]}, &added.type));
        GR_TRY(GR_PUSH(&hosts->arcs, added));
        const uint32_t *far_arcs = adjacency->first.items + arc.vertex;
        hosts->dead_ends.items[added.type] &= far_arcs[1] - far_arcs[0] == 1;
        ring.neighbours |= bridge ? 0 : gr_site_bit(base + arc.vertex);
        if (!bridge && arc.vertex < vertex) {
            ring.system = hosts->rings.items[base + arc.vertex].system;
        }
    }
    hosts->most_arcs = GR_MAX(hosts->most_arcs, (uint32_t)(hosts->arcs.count - first));
    return GR_PUSH(&hosts->rings, ring);
}

static void pack_site(gr_site_t *site, const gr_host_arc_t *arcs, const gr_host_arc_t *end)
{
    if (arcs->target & GR_TARGET_LARGE) {
        site->window = GR_NONE;
        for (const gr_host_arc_t *arc = arcs; arc < end; arc++) {
            site->window = GR_MIN(site->window, gr_target_site(arc->target));
        }
    }
    for (const gr_host_arc_t *arc = arcs; arc < end; arc++) {
        uint32_t lane = 0, far = gr_target_site(arc->target);
        while (lane < GR_LANES && site->lanes[lane] != 0 && site->lane_types[lane] != arc->type) {
            lane++;
        }
        if (lane == GR_LANES || arc->type > UINT16_MAX || far - site->window >= 64) {
            site->neighbours = 0;
            return;
        }
        site->lane_types[lane] = (uint16_t)arc->type;
        site->lanes[lane] |= gr_site_bit(far);
        site->neighbours |= gr_site_bit(far);
    }
}

static int add_sites(builder_t *self, uint32_t id)
{
    gr_closed_hosts_t *hosts = self->hosts;
    gr_graph_t host = gr_graphs_get(&hosts->graphs, id);
    uint32_t base = gr_closed_hosts_first_site(hosts, id),
             moved_base = (uint32_t)hosts->moved.count;
    GR_TRY(gr_symmetry_find(&self->symmetry, &host));
    GR_TRY(find_lowest(&self->lowest, &host));
    for (size_t i = 0; i < self->symmetry.moved.count; i++) {
        GR_TRY(GR_PUSH(&hosts->moved, base + self->symmetry.moved.items[i]));
    }
    for (uint32_t vertex = 0; vertex < host.vertex_count; vertex++) {
        gr_swap_t swap = self->symmetry.swaps.items[vertex];
        gr_site_t site = {.moved = swap.count > 0 ? 0 : UINT64_MAX,
                          .window = base,
                          .first_arc = (uint32_t)hosts->arcs.count};
        for (uint32_t i = 0; i < swap.count && site.moved != UINT64_MAX; i++) {
            site.moved |= gr_site_bit(base + self->symmetry.moved.items[swap.first + i]);
        }
        GR_TRY(GR_PUSH(&hosts->swaps, (gr_swap_t){moved_base + swap.first, swap.count}));
        GR_TRY(add_arcs(self, &host, base, vertex));
        pack_site(&site, hosts->arcs.items + site.first_arc, hosts->arcs.items + hosts->arcs.count);
        GR_TRY(GR_PUSH(&hosts->sites, site));
    }
    hosts->most_vertices = GR_MAX(hosts->most_vertices, host.vertex_count);
    /* These are indexed by 32 bits, which it takes some 40 GB to outgrow. */
    bool fits = hosts->sites.count < UINT32_MAX >> GR_TARGET_SHIFT &&
                hosts->arcs.count < UINT32_MAX && hosts->moved.count < UINT32_MAX;
    return fits ? GR_OK : GR_ERR_MEMORY;
}

/* The component is a run of a canonical graph's edges, and starts at the first one's vertex. */
static int add_component(builder_t *self, uint32_t record, const gr_graph_t *graph, uint32_t begin,
                         uint32_t end)
{
    uint32_t base = graph->edges[begin].from, vertex_count = 1, id;
    self->form.count = 0;
    for (uint32_t i = begin; i < end; i++) {
        gr_edge_t edge = graph->edges[i];
        uint32_t words[] = {edge.from - base, edge.to - base, edge.label, graph->labels[edge.to]};
        vertex_count += edge.from < edge.to;
        GR_TRY(GR_APPEND(&self->form, words, GR_LENGTH(words)));
    }
    GR_TRY(GR_PUSH(&self->form, graph->labels[base]));
    GR_TRY(gr_dictionary_intern(&self->forms, self->form.items, self->form.count * sizeof(uint32_t),
                                &id));
    if (id == self->last_records.count) {
        gr_graphs_t *graphs = &self->hosts->graphs;
        GR_TRY(GR_APPEND(&graphs->labels, graph->labels + base, vertex_count));
        for (uint32_t i = begin; i < end; i++) {
            gr_edge_t edge = graph->edges[i];
            GR_TRY(
                GR_PUSH(&graphs->edges, (gr_edge_t){edge.from - base, edge.to - base, edge.label}));
        }
        GR_TRY(gr_graphs_close(graphs));
        GR_TRY(GR_PUSH(&self->last_records, GR_NONE));
        GR_TRY(add_sites(self, id));
    }
    if (self->last_records.items[id] != record) {
        self->last_records.items[id] = record;
        GR_TRY(GR_PUSH(&self->copies, (copy_t){record, id}));
    }
    return GR_OK;
}

static int add_record(builder_t *self, uint32_t record, const gr_graph_t *original)
{
    gr_canonical_t canonical;
    GR_TRY(gr_canon_run(self->canon, original, &canonical));
    const gr_graph_t *graph = &canonical.graph;
    for (uint32_t begin = 0, end = 0; begin < graph->edge_count; begin = end) {
        uint32_t last_vertex = graph->edges[begin].from;
        for (; end < graph->edge_count && graph->edges[end].from <= last_vertex; end++) {
            last_vertex = GR_MAX(last_vertex, graph->edges[end].to);
        }
        GR_TRY(add_component(self, record, graph, begin, end));
    }
    return GR_OK;
}

/* Smallest first: a layer that is given up early then never meets the records that cost most. */
static int add_records(builder_t *self, const gr_graphs_t *graphs, const bool *left_out)
{
    gr_u64s_t *keys = &self->keys;
    for (uint32_t record = 0; record < gr_graphs_count(graphs); record++) {
        if (left_out == NULL || !left_out[record]) {
            GR_TRY(GR_PUSH(keys, gr_key_pack(gr_graphs_get(graphs, record).edge_count, record)));
        }
    }
    gr_keys_sort(keys->items, keys->count);
    for (size_t i = 0; i < keys->count; i++) {
        gr_graph_t graph = gr_graphs_get(graphs, (uint32_t)keys->items[i]);
        GR_TRY(add_record(self, (uint32_t)keys->items[i], &graph));
    }
    return GR_OK;
}

/* Counts each label's seeds into first_seeds[label + 1], or places them and moves that on. */
static void distribute_seeds(builder_t *self)
{
    gr_closed_hosts_t *hosts = self->hosts;
    for (size_t i = 0; i < self->copies.count; i++) {
        copy_t copy = self->copies.items[i];
        gr_graph_t host = gr_graphs_get(&hosts->graphs, copy.host);
        uint32_t base = gr_closed_hosts_first_site(hosts, copy.host);
        for (uint32_t vertex = 0; vertex < host.vertex_count; vertex++) {
            if (hosts->swaps.items[base + vertex].count > 0) {
                continue;
            }
            size_t place = hosts->first_seeds[host.labels[vertex] + 1]++;
            if (hosts->seeds != NULL) {
                hosts->seeds[place] =
                    (gr_seed_t){copy.record, make_target(&host, base + vertex, false)};
            }
        }
    }
}

static int list_seeds(builder_t *self, uint32_t label_count)
{
    gr_closed_hosts_t *hosts = self->hosts;
    GR_TRY(GR_ALLOC(hosts->first_seeds, (size_t)label_count + 1));
    distribute_seeds(self);
    size_t total = 0;
    for (uint32_t label = 0; label < label_count; label++) {
        size_t count = hosts->first_seeds[label + 1];
        hosts->first_seeds[label + 1] = total;
        total += count;
    }
    GR_TRY(GR_ALLOC(hosts->seeds, total));
    distribute_seeds(self);
    return GR_OK;
}

static uint32_t support_of(const gr_closed_hosts_t *self, uint32_t label)
{
    uint32_t support = 0, last_record = GR_NONE;
    for (size_t i = self->first_seeds[label]; i < self->first_seeds[label + 1]; i++) {
        support += self->seeds[i].record != last_record;
        last_record = self->seeds[i].record;
    }
    return support;
}

static int rank_labels(gr_closed_hosts_t *self, uint32_t label_count, gr_u64s_t *keys)
{
    GR_TRY(GR_RESIZE(keys, label_count));
    GR_TRY(GR_ALLOC(self->ranks, label_count));
    GR_TRY(GR_RESIZE(&self->roots, label_count));
    for (uint32_t label = 0; label < label_count; label++) {
        size_t seeds = self->first_seeds[label + 1] - self->first_seeds[label];
        keys->items[label] = gr_key_pack((uint32_t)GR_MIN(seeds, UINT32_MAX), label);
    }
    gr_keys_sort(keys->items, label_count);
    for (uint32_t rank = 0; rank < label_count; rank++) {
        uint32_t label = (uint32_t)keys->items[rank];
        self->ranks[label] = rank;
        self->roots.items[rank] = (gr_child_t){label, support_of(self, label)};
    }
    return GR_OK;
}

int gr_closed_hosts_init(gr_closed_hosts_t *self, const gr_database_t *database,
                         const bool *left_out)
{
    int status = GR_OK;
    builder_t builder = {.hosts = self};
    uint32_t label_count = gr_dictionary_count(&database->labels.vertex);
    GR_CHECK(gr_canon_new(&builder.canon, &database->labels));
    GR_CHECK(add_records(&builder, &database->graphs, left_out));
    GR_CHECK(GR_PUSH(&self->sites, (gr_site_t){.first_arc = (uint32_t)self->arcs.count}));
    self->copies = builder.copies.count;
    GR_CHECK(list_seeds(&builder, label_count));
    GR_CHECK(rank_labels(self, label_count, &builder.keys));
out:
    gr_canon_free(builder.canon);
    gr_symmetry_free(&builder.symmetry);
    gr_dictionary_free(&builder.forms);
    gr_dictionary_free(&builder.types);
    GR_RELEASE(&builder.form);
    GR_RELEASE(&builder.keys);
    GR_RELEASE(&builder.lowest);
    GR_RELEASE(&builder.last_records);
    GR_RELEASE(&builder.copies);
    return status;
}

void gr_closed_hosts_free(gr_closed_hosts_t *self)
{
    gr_graphs_free(&self->graphs);
    GR_RELEASE(&self->sites);
    GR_RELEASE(&self->rings);
    GR_RELEASE(&self->arcs);
    GR_RELEASE(&self->types);
    GR_RELEASE(&self->dead_ends);
    GR_RELEASE(&self->swaps);
    GR_RELEASE(&self->moved);
    GR_RELEASE(&self->roots);
    free(self->ranks);
    free(self->first_seeds);
    free(self->seeds);
    *self = (gr_closed_hosts_t){0};
}
