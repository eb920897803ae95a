#include "mine/frequent_index.h"

#include "match/record_set.h"

enum {
    MOST_WIDE_LABELS = 10, /* wide masks answer for one label at a time, outlines for all */
    CACHE_BYTES = 1 << 20,
};

/* One record at a time, cut down to its frequent edges. */
typedef struct {
    const gr_graphs_t *records;
    const gr_edge_types_t *types;
    gr_u32s_t numbers; /* by the record's vertex: its number in the host, or GR_NONE */
    gr_u32s_t labels, twins;
    gr_edges_t edges;
    gr_graph_t graph;
    uint32_t width;
    gr_hosts_t unordered;
} draft_t;

static void renumber_edges(draft_t *self)
{
    for (gr_edge_t *edge = self->edges.items; edge < self->edges.items + self->graph.edge_count;
         edge++) {
        edge->from = self->numbers.items[edge->from];
        edge->to = self->numbers.items[edge->to];
    }
}

static int draft_record(draft_t *self, uint32_t record)
{
    gr_graph_t graph = gr_graphs_get(self->records, record);
    const uint32_t *types = self->types->of_edges + (graph.edges - self->records->edges.items);
    GR_TRY(GR_RESERVE(&self->numbers, graph.vertex_count));
    GR_TRY(GR_RESERVE(&self->labels, graph.vertex_count));
    GR_TRY(GR_RESERVE(&self->edges, graph.edge_count));
    uint32_t *numbers = self->numbers.items;
    memset(numbers, 0xff, graph.vertex_count * sizeof *numbers);
    self->graph = (gr_graph_t){0, 0, self->labels.items, self->edges.items};
    bool common = true;
    uint64_t labels = 0;
    for (uint32_t e = 0; e < graph.edge_count; e++) {
        if (types[e] != GR_NONE) {
            gr_edge_t edge = {graph.edges[e].from, graph.edges[e].to, types[e]};
            numbers[edge.from] = numbers[edge.to] = 0;
            common &= self->types->list.items[edge.label].edge < GR_MASK_EDGE_LABELS;
            self->edges.items[self->graph.edge_count++] = edge;
        }
    }
    for (uint32_t v = 0; v < graph.vertex_count; v++) {
        if (numbers[v] != GR_NONE) {
            numbers[v] = self->graph.vertex_count++;
            self->labels.items[numbers[v]] = self->types->vertex_ranks[graph.labels[v]];
            common &= self->labels.items[numbers[v]] < GR_MASK_LABELS;
            labels |= UINT64_C(1) << self->labels.items[numbers[v]] % 64;
        }
    }
    renumber_edges(self);
    uint32_t words = (self->graph.vertex_count + 63) / 64;
    common &= words == 1 || __builtin_popcountll(labels) <= MOST_WIDE_LABELS;
    self->width = common && words <= GR_MASK_WORDS ? words + (words == 3) : 0;
    return GR_OK;
}

/* Renumbers the vertices so that twins are consecutive, and marks all but the first of each kind.
 */
static int gather_twins(draft_t *self, uint64_t *followers)
{
    gr_host_t host;
    GR_TRY(gr_hosts_load(&self->unordered, &self->graph, &host));
    GR_TRY(gr_host_find_twins(&host, &self->twins));
    uint32_t *leaders = self->twins.items;
    uint32_t *numbers = self->numbers.items;
    for (uint32_t v = 0; v < host.vertex_count; v++) {
        leaders[v] = leaders[v] != GR_NONE ? leaders[leaders[v]] : v;
        numbers[v] = 0;
        numbers[leaders[v]]++;
    }
    for (uint32_t v = 0, total = 0; v < host.vertex_count; v++) {
        numbers[v] = total += numbers[v];
    }
    for (uint32_t v = host.vertex_count; v-- > 0;) {
        uint32_t number = --numbers[leaders[v]];
        numbers[v] = number;
        self->labels.items[number] = host.vertices[v].label;
        followers[number / 64] |= leaders[v] != v ? gr_vertex_bit(number) : 0;
    }
    renumber_edges(self);
    return GR_OK;
}

static size_t count_follower_words(const draft_t *draft)
{
    return GR_MAX(draft->width, gr_record_set_words(draft->graph.vertex_count));
}

static size_t count_mask_words(const gr_index_t *self, const draft_t *draft)
{
    size_t vertices = draft->graph.vertex_count;
    return count_follower_words(draft) +
           (self->label_masks + vertices * self->edge_masks) * draft->width;
}

/* Lists the hosts' records in their order, and makes room for all that they hold. */
static int order_hosts(gr_index_t *self, draft_t *draft, gr_u64s_t *order)
{
    size_t words = 0;
    size_t outlines = 0;
    size_t vertices = 0;
    size_t arcs = 0;
    for (uint32_t record = 0; record < gr_graphs_count(draft->records); record++) {
        GR_TRY(draft_record(draft, record));
        if (draft->graph.edge_count > 0) {
            uint32_t cost = (draft->width - 1) << 29 | draft->graph.edge_count;
            GR_TRY(GR_PUSH(order, gr_key_pack(cost, record)));
            words += count_mask_words(self, draft);
            outlines += draft->width == 0 ? 2 * draft->graph.vertex_count : 0;
            vertices += draft->graph.vertex_count;
            arcs += 2 * (size_t)draft->graph.edge_count;
        }
    }
    gr_keys_sort(order->items, order->count);
    self->host_count = (uint32_t)order->count;
    GR_TRY(GR_ALLOC(self->hosts, order->count));
    self->exceeds_cache = words * sizeof(uint64_t) + outlines * sizeof(gr_outline_t) > CACHE_BYTES;
    GR_TRY(GR_ALLOC(self->masks, words));
    GR_TRY(GR_ALLOC(self->outlines, outlines));
    GR_TRY(GR_RESERVE(&self->graphs.vertices, vertices + order->count));
    return GR_RESERVE(&self->graphs.arcs, arcs);
}

static void fill_masks(const gr_index_t *self, const draft_t *draft, uint64_t *masks)
{
    size_t width = draft->width;
    for (uint32_t v = 0; v < draft->graph.vertex_count; v++) {
        gr_record_set_add(masks + draft->graph.labels[v] * width, v);
    }
    for (uint32_t e = 0; e < draft->graph.edge_count; e++) {
        gr_edge_t edge = draft->graph.edges[e];
        size_t first = self->label_masks +
                       (size_t)self->types.list.items[edge.label].edge * draft->graph.vertex_count;
        gr_record_set_add(masks + (first + edge.from) * width, edge.to);
        gr_record_set_add(masks + (first + edge.to) * width, edge.from);
    }
}

static void fill_outlines(const gr_index_t *self, const gr_host_t *host, gr_outline_t *outlines)
{
    for (uint32_t v = 0; v < host->vertex_count; v++) {
        uint32_t degree = gr_host_degree(host, v);
        if (degree > 2 * GR_LANES || host->vertex_count > UINT16_MAX) {
            outlines[v].slots[0] = GR_IRREGULAR;
            continue;
        }
        gr_outline_t *parts[] = {&outlines[v], &outlines[host->vertex_count + v]};
        for (uint32_t part = 0; part <= (degree >= GR_LANES); part++) {
            memset(parts[part]->slots, GR_NO_SLOT, GR_LANES);
        }
        for (uint32_t a = 0; a < degree; a++) {
            uint64_t arc = host->arcs[host->vertices[v].first + a];
            const gr_edge_type_t *type = &self->types.list.items[gr_key_high(arc)];
            uint32_t slot = gr_edge_type_slot(type, host->vertices[v].label);
            parts[a / GR_LANES]->slots[a % GR_LANES] = (uint8_t)GR_MIN(slot, GR_RARE_SLOT);
            parts[a / GR_LANES]->neighbours[a % GR_LANES] = (uint16_t)arc;
        }
    }
}

/* Views of the graphs stay valid, because order_hosts made room for them all. */
static int add_hosts(gr_index_t *self, draft_t *draft, const gr_u64s_t *order)
{
    uint64_t *masks = self->masks;
    gr_outline_t *outlines = self->outlines;
    for (uint32_t h = 0; h < order->count; h++) {
        uint32_t record = (uint32_t)order->items[h];
        GR_TRY(draft_record(draft, record));
        GR_TRY(gather_twins(draft, masks));
        GR_TRY(gr_hosts_add(&self->graphs, &draft->graph));
        gr_indexed_host_t *host = &self->hosts[h];
        *host = (gr_indexed_host_t){.width = draft->width,
                                    .record = record,
                                    .followers = masks,
                                    .graph = gr_hosts_get(&self->graphs, h)};
        if (draft->width > 0) {
            host->masks = masks + draft->width;
            fill_masks(self, draft, masks + draft->width);
        } else {
            host->outlines = outlines;
            fill_outlines(self, &host->graph, outlines);
            outlines += 2 * draft->graph.vertex_count;
        }
        masks += count_mask_words(self, draft);
    }
    return GR_OK;
}

static int list_seeds(gr_index_t *self)
{
    size_t labels = self->types.vertex_labels.count;
    GR_TRY(GR_ALLOC(self->first_seed, labels + 1));
    GR_TRY(GR_ALLOC(self->label_supports, labels));
    for (const gr_indexed_host_t *host = self->hosts; host < self->hosts + self->host_count;
         host++) {
        for (uint32_t v = 0; v < host->graph.vertex_count; v++) {
            self->first_seed[host->graph.vertices[v].label] += !gr_host_follows(host, v);
        }
    }
    for (size_t label = 0; label < labels; label++) {
        self->first_seed[label + 1] += self->first_seed[label];
    }
    GR_TRY(GR_ALLOC(self->seeds, self->first_seed[labels]));
    for (uint32_t h = self->host_count; h-- > 0;) {
        const gr_indexed_host_t *host = &self->hosts[h];
        for (uint32_t v = host->graph.vertex_count; v-- > 0;) {
            if (!gr_host_follows(host, v)) {
                self->seeds[--self->first_seed[host->graph.vertices[v].label]] = gr_key_pack(h, v);
            }
        }
    }
    for (size_t label = 0; label < labels; label++) {
        for (size_t s = self->first_seed[label]; s < self->first_seed[label + 1]; s++) {
            self->label_supports[label] +=
                s == self->first_seed[label] ||
                gr_key_high(self->seeds[s]) != gr_key_high(self->seeds[s - 1]);
        }
    }
    return GR_OK;
}

int gr_index_init(gr_index_t *self, const gr_database_t *database, const gr_bounds_t *bounds)
{
    int status;
    draft_t draft = {.records = &database->graphs, .types = &self->types};
    gr_u64s_t order = {0};
    self->max_vertices = bounds->max_vertices > 0 ? bounds->max_vertices : UINT32_MAX;
    self->max_edges = bounds->max_edges > 0 ? bounds->max_edges : UINT32_MAX;
    self->closed = bounds->closed;
    GR_CHECK(gr_edge_types_init(&self->types, database, bounds));
    self->label_masks = (uint32_t)GR_MIN(self->types.vertex_labels.count, GR_MASK_LABELS);
    self->edge_masks = (uint32_t)GR_MIN(self->types.edge_labels.count, GR_MASK_EDGE_LABELS);
    if (self->types.list.count > 0) {
        GR_CHECK(order_hosts(self, &draft, &order));
        GR_CHECK(add_hosts(self, &draft, &order));
    }
    free(self->types.of_edges);
    self->types.of_edges = NULL;
    GR_CHECK(list_seeds(self));
    GR_CHECK(gr_index_list_paths(self));
out:
    GR_RELEASE(&order);
    GR_RELEASE(&draft.numbers);
    GR_RELEASE(&draft.labels);
    GR_RELEASE(&draft.twins);
    GR_RELEASE(&draft.edges);
    gr_hosts_free(&draft.unordered);
    return status;
}

void gr_index_free(gr_index_t *self)
{
    gr_edge_types_free(&self->types);
    gr_hosts_free(&self->graphs);
    free(self->hosts);
    free(self->first_seed);
    free(self->seeds);
    free(self->label_supports);
    free(self->first_path);
    free(self->path_sets);
    free(self->path_supports);
    free(self->masks);
    free(self->outlines);
}
