#include "features/counter.h"

#include "features/census.h"
#include "features/tally.h"
#include "match/query.h"

enum {
    MOST_CENSUS_EDGES = 16
};

typedef struct {
    gr_census_t *census;
    gr_u32s_t features; /* by the census's shape; GR_NONE for one outside the basis */
} sized_census_t;

typedef struct {
    sized_census_t censuses[MOST_CENSUS_EDGES + 1]; /* by size */
    gr_query_t *queries;                            /* one for each of `sought` */
    gr_hosts_t hosts;
    gr_tally_t tally;
    char apart[64]; /* from the next worker's cache line */
} worker_t;

struct gr_counter {
    gr_dictionary_t lines; /* by feature */
    gr_u32s_t sought;      /* the features that no census counts */
    worker_t *workers;
    unsigned worker_count;
};

static int name_features(gr_counter_t *self, const gr_graphs_t *features, const gr_labels_t *labels)
{
    int status;
    gr_canon_t *canon;
    gr_buffer_t line = {0};
    GR_CHECK(gr_canon_new(&canon, labels));
    for (uint32_t f = 0, id; f < gr_graphs_count(features); f++) {
        gr_graph_t feature = gr_graphs_get(features, f);
        gr_canonical_t form;
        GR_CHECK(gr_canon_describe(canon, &feature, &form, &line));
        GR_CHECK(gr_dictionary_intern(&self->lines, line.items, line.count, &id));
    }
out:
    gr_canon_free(canon);
    gr_buffer_free(&line);
    return status;
}

/* A census finds all the features of one size at once, at a cost that about doubles with each edge.
 * Returns a bit for each size with enough features to repay that. */
static uint32_t choose_censuses(const gr_graphs_t *features)
{
    uint32_t counts[MOST_CENSUS_EDGES + 1] = {0};
    uint32_t chosen = 0;
    for (uint32_t f = 0; f < gr_graphs_count(features); f++) {
        uint32_t size = gr_graphs_get(features, f).edge_count;
        if (size <= MOST_CENSUS_EDGES && (++counts[size] >= 1U << size || size <= 1)) {
            chosen |= 1U << size;
        }
    }
    return chosen;
}

static int equip_worker(const gr_counter_t *self, worker_t *worker, const gr_graphs_t *features,
                        const gr_labels_t *labels, uint32_t sizes)
{
    for (uint32_t size = 0; size <= MOST_CENSUS_EDGES; size++) {
        if (sizes >> size & 1) {
            GR_TRY(gr_census_new(&worker->censuses[size].census, labels, size));
        }
    }
    GR_TRY(GR_ALLOC(worker->queries, self->sought.count));
    for (size_t i = 0; i < self->sought.count; i++) {
        gr_graph_t feature = gr_graphs_get(features, self->sought.items[i]);
        GR_TRY(gr_query_set(&worker->queries[i], &feature, NULL));
    }
    return GR_OK;
}

int gr_counter_new(gr_counter_t **self, const gr_graphs_t *features, const gr_labels_t *labels,
                   unsigned threads)
{
    GR_TRY(GR_ALLOC(*self, 1));
    gr_counter_t *counter = *self;
    GR_TRY(name_features(counter, features, labels));
    uint32_t sizes = choose_censuses(features);
    for (uint32_t f = 0; f < gr_graphs_count(features); f++) {
        uint32_t size = gr_graphs_get(features, f).edge_count;
        if (size > MOST_CENSUS_EDGES || !(sizes >> size & 1)) {
            GR_TRY(GR_PUSH(&counter->sought, f));
        }
    }
    GR_TRY(GR_ALLOC(counter->workers, threads));
    counter->worker_count = threads;
    for (unsigned w = 0; w < threads; w++) {
        GR_TRY(equip_worker(counter, &counter->workers[w], features, labels, sizes));
    }
    return GR_OK;
}

void gr_counter_free(gr_counter_t *self)
{
    if (self == NULL) {
        return;
    }
    for (unsigned w = 0; w < self->worker_count; w++) {
        worker_t *worker = &self->workers[w];
        for (size_t size = 0; size < GR_LENGTH(worker->censuses); size++) {
            gr_census_free(worker->censuses[size].census);
            GR_RELEASE(&worker->censuses[size].features);
        }
        for (size_t i = 0; worker->queries != NULL && i < self->sought.count; i++) {
            gr_query_free(&worker->queries[i]);
        }
        free(worker->queries);
        gr_hosts_free(&worker->hosts);
        gr_tally_free(&worker->tally);
    }
    gr_dictionary_free(&self->lines);
    GR_RELEASE(&self->sought);
    free(self->workers);
    free(self);
}

static int take_census(const gr_counter_t *self, sized_census_t *sized, const gr_graph_t *graph,
                       gr_tally_t *tally)
{
    gr_vector_t counts;
    GR_TRY(gr_census_take(sized->census, graph, &counts));
    const gr_dictionary_t *shapes = &gr_census_shapes(sized->census)->names;
    while (sized->features.count < gr_dictionary_count(shapes)) {
        const char *line = gr_dictionary_text(shapes, (uint32_t)sized->features.count);
        GR_TRY(GR_PUSH(&sized->features, gr_dictionary_find(&self->lines, line, strlen(line))));
    }
    return gr_tally_add(tally, &counts, sized->features.items);
}

static int seek_features(const gr_counter_t *self, worker_t *worker, const gr_graph_t *graph)
{
    gr_host_t host;
    GR_TRY(gr_hosts_load(&worker->hosts, graph, &host));
    for (size_t i = 0; i < self->sought.count; i++) {
        gr_entry_t entry = {self->sought.items[i], 0};
        GR_TRY(gr_query_count(&worker->queries[i], &host, &entry.count));
        GR_TRY(gr_tally_add(&worker->tally, &(gr_vector_t){entry.count > 0, &entry}, NULL));
    }
    return GR_OK;
}

int gr_counter_count(gr_counter_t *self, unsigned worker, const gr_graph_t *graph,
                     gr_vector_t *vector)
{
    worker_t *own = &self->workers[worker];
    own->tally.keys.count = 0;
    for (size_t size = 0; size < GR_LENGTH(own->censuses); size++) {
        if (own->censuses[size].census != NULL) {
            GR_TRY(take_census(self, &own->censuses[size], graph, &own->tally));
        }
    }
    GR_TRY(self->sought.count > 0 ? seek_features(self, own, graph) : GR_OK);
    return gr_tally_take(&own->tally, vector);
}

int gr_counter_explain(int status, const char *record, gr_error_t *error)
{
    if (status != GR_ERR_DATA) {
        return status;
    }
    return GR_FAIL(error, status,
                   "%s%.200s has too many subgraphs of the features' size to count them: use "
                   "features with fewer edges",
                   record != NULL ? "record " : "a pattern", record != NULL ? record : "");
}
