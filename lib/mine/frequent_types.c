#include "mine/frequent_types.h"

#include "graph/sort.h"

enum {
    RECENT_SLOTS = 1 << 12
};

/* A type as it is first met, with the database's labels. */
typedef struct {
    uint32_t labels[3]; /* the lower end, the higher end, the edge */
    uint32_t support, last_record;
} sighting_t;

typedef struct {
    gr_dictionary_t ids;
    GR_ARRAY(sighting_t) sightings;
    gr_u64s_t edge_counts;         /* by sighting */
    uint32_t recent[RECENT_SLOTS]; /* spares most edges the dictionary */
} census_t;

static int identify(census_t *self, sighting_t sighting, uint32_t *id)
{
    const uint32_t *labels = sighting.labels;
    uint32_t *recent =
        &self->recent[(labels[0] * 67 + labels[1] + labels[2] * 1021) % RECENT_SLOTS];
    if (*recent >= self->sightings.count ||
        memcmp(self->sightings.items[*recent].labels, labels, sizeof sighting.labels) != 0) {
        GR_TRY(gr_dictionary_intern(&self->ids, labels, sizeof sighting.labels, recent));
        if (*recent >= self->sightings.count) {
            GR_TRY(GR_PUSH(&self->sightings, sighting));
            GR_TRY(GR_PUSH(&self->edge_counts, 0));
        }
    }
    *id = *recent;
    return GR_OK;
}

static int count_graph(census_t *self, const gr_graph_t *graph, uint32_t record, uint32_t *ids)
{
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        uint32_t one = graph->labels[graph->edges[e].from];
        uint32_t other = graph->labels[graph->edges[e].to];
        sighting_t fresh = {
            {GR_MIN(one, other), GR_MAX(one, other), graph->edges[e].label}, 0, GR_NONE};
        GR_TRY(identify(self, fresh, &ids[e]));
        sighting_t *sighting = &self->sightings.items[ids[e]];
        sighting->support += sighting->last_record != record;
        sighting->last_record = record;
        self->edge_counts.items[ids[e]]++;
    }
    return GR_OK;
}

/* Lists the ids whose count is not 0, commonest first, and gives each id its rank or GR_NONE. */
static int rank_by_count(const uint64_t *counts, size_t length, gr_u32s_t *ids, uint32_t **ranks)
{
    int status;
    gr_u64s_t keys = {0};
    GR_CHECK(GR_ALLOC(*ranks, length));
    for (uint32_t id = 0; id < length; id++) {
        (*ranks)[id] = GR_NONE;
        if (counts[id] > 0) {
            GR_CHECK(GR_PUSH(&keys, gr_key_pack(~(uint32_t)GR_MIN(counts[id], UINT32_MAX), id)));
        }
    }
    gr_keys_sort(keys.items, keys.count);
    for (uint32_t rank = 0; rank < keys.count; rank++) {
        (*ranks)[(uint32_t)keys.items[rank]] = rank;
        GR_CHECK(GR_PUSH(ids, (uint32_t)keys.items[rank]));
    }
out:
    GR_RELEASE(&keys);
    return status;
}

/* Ranks the labels in some places of the sightings: those of the ends, or of the edges. */
static int rank_labels(const census_t *census, int first, int last, gr_u32s_t *ids,
                       uint32_t **ranks)
{
    size_t length = 0;
    for (size_t s = 0; s < census->sightings.count; s++) {
        length = GR_MAX(length, (size_t)census->sightings.items[s].labels[last] + 1);
    }
    uint64_t *counts;
    GR_TRY(GR_ALLOC(counts, length));
    for (size_t s = 0; s < census->sightings.count; s++) {
        for (int place = first; place <= last; place++) {
            counts[census->sightings.items[s].labels[place]] += census->edge_counts.items[s];
        }
    }
    int status = rank_by_count(counts, length, ids, ranks);
    free(counts);
    return status;
}

static int list_types(gr_edge_types_t *self, const census_t *census, size_t edge_count)
{
    int status;
    gr_u32s_t order = {0};
    uint32_t *type_ranks = NULL;
    uint32_t *edge_ranks = NULL;
    GR_CHECK(rank_labels(census, 0, 1, &self->vertex_labels, &self->vertex_ranks));
    GR_CHECK(rank_labels(census, 2, 2, &self->edge_labels, &edge_ranks));
    GR_CHECK(
        rank_by_count(census->edge_counts.items, census->edge_counts.count, &order, &type_ranks));
    for (size_t rank = 0; rank < order.count; rank++) {
        const sighting_t *sighting = &census->sightings.items[order.items[rank]];
        const uint32_t *labels = sighting->labels;
        gr_edge_type_t type = {
            .ends = {self->vertex_ranks[labels[0]], self->vertex_ranks[labels[1]]},
            .edge = edge_ranks[labels[2]],
            .support = sighting->support,
        };
        GR_CHECK(GR_PUSH(&self->list, type));
    }
    for (size_t e = 0; e < edge_count; e++) {
        self->of_edges[e] = self->of_edges[e] != GR_NONE ? type_ranks[self->of_edges[e]] : GR_NONE;
    }
out:
    GR_RELEASE(&order);
    free(type_ranks);
    free(edge_ranks);
    return status;
}

static int index_by_label(gr_edge_types_t *self)
{
    GR_TRY(GR_ALLOC(self->first, self->vertex_labels.count + 1));
    GR_TRY(GR_ALLOC(self->by_label, 2 * self->list.count));
    for (size_t t = 0; t < self->list.count; t++) {
        gr_edge_type_t *type = &self->list.items[t];
        type->slots[0] = type->slots[1] = (uint32_t)self->first[type->ends[0] + 1]++;
        if (type->ends[1] != type->ends[0]) {
            type->slots[1] = (uint32_t)self->first[type->ends[1] + 1]++;
        }
    }
    for (size_t label = 0; label < self->vertex_labels.count; label++) {
        self->first[label + 1] += self->first[label];
    }
    for (uint32_t t = 0; t < self->list.count; t++) {
        const gr_edge_type_t *type = &self->list.items[t];
        self->by_label[self->first[type->ends[0]] + type->slots[0]] = t;
        self->by_label[self->first[type->ends[1]] + type->slots[1]] = t;
    }
    return GR_OK;
}

int gr_edge_types_init(gr_edge_types_t *self, const gr_database_t *database,
                       const gr_bounds_t *bounds)
{
    int status;
    const gr_graphs_t *graphs = &database->graphs;
    census_t census = {0};
    GR_CHECK(GR_RESERVE(&census.sightings, 1));
    GR_CHECK(GR_RESERVE(&census.edge_counts, 1));
    GR_CHECK(GR_ALLOC(self->of_edges, graphs->edges.count));
    memset(self->of_edges, 0xff, graphs->edges.count * sizeof *self->of_edges);
    uint32_t *ids = self->of_edges;
    for (uint32_t record = 0; record < gr_graphs_count(graphs); record++) {
        gr_graph_t graph = gr_graphs_get(graphs, record);
        if (bounds->left_out == NULL || !bounds->left_out[record]) {
            GR_CHECK(count_graph(&census, &graph, record, ids));
        }
        ids += graph.edge_count;
    }
    for (size_t s = 0; s < census.sightings.count; s++) {
        census.edge_counts.items[s] *= census.sightings.items[s].support >= bounds->min_support;
    }
    GR_CHECK(list_types(self, &census, graphs->edges.count));
    GR_CHECK(index_by_label(self));
out:
    gr_dictionary_free(&census.ids);
    GR_RELEASE(&census.sightings);
    GR_RELEASE(&census.edge_counts);
    return status;
}

void gr_edge_types_free(gr_edge_types_t *self)
{
    GR_RELEASE(&self->list);
    GR_RELEASE(&self->vertex_labels);
    GR_RELEASE(&self->edge_labels);
    free(self->vertex_ranks);
    free(self->first);
    free(self->by_label);
    free(self->of_edges);
}
