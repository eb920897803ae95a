#include "chem/duplicates.h"

#include "core/hash.h"
#include "core/parallel.h"
#include "graph/canonical.h"

/* 128 bits of a canonical form: among 10^9 records, two would collide once in 10^20 runs. */
typedef struct {
    uint64_t halves[2];
} digest_t;

typedef struct {
    const gr_database_t *database;
    gr_canon_t **canons; /* by worker */
    digest_t *digests;   /* by record */
} digester_t;

static int digest_job(void *context, unsigned worker, size_t record, gr_error_t *error)
{
    (void)error;
    digester_t *self = context;
    if (self->canons[worker] == NULL) {
        GR_TRY(gr_canon_new(&self->canons[worker], &self->database->labels));
    }
    gr_graph_t graph = gr_graphs_get(&self->database->graphs, record);
    gr_canonical_t form;
    GR_TRY(gr_canon_run(self->canons[worker], &graph, &form));
    for (uint64_t half = 0; half < 2; half++) {
        uint64_t seed =
            gr_hash_bytes(form.graph.labels, graph.vertex_count * sizeof *graph.labels, half);
        self->digests[record].halves[half] =
            gr_hash_bytes(form.graph.edges, graph.edge_count * sizeof *graph.edges, seed);
    }
    return GR_OK;
}

static int tally(gr_duplicates_t *self, const gr_database_t *database, const digest_t *digests)
{
    const uint32_t conflicting = GR_NONE - 1;
    gr_dictionary_t distinct = {0};
    gr_u32s_t classes = {0}; /* by distinct graph */
    int status = GR_OK;
    for (uint32_t record = 0; record < database->record_count; record++) {
        uint32_t id, class_id = gr_database_class(database, record);
        GR_CHECK(gr_dictionary_intern(&distinct, &digests[record], sizeof *digests, &id));
        if (id >= classes.count) {
            GR_CHECK(GR_PUSH(&classes, class_id));
            continue;
        }
        self->duplicates++;
        uint32_t *known = &classes.items[id];
        if (*known == GR_NONE) {
            *known = class_id;
        } else if (class_id != GR_NONE && *known != class_id && *known != conflicting) {
            *known = conflicting;
            self->conflicts++;
        }
    }
out:
    gr_dictionary_free(&distinct);
    GR_RELEASE(&classes);
    return status;
}

int gr_duplicates_count(gr_duplicates_t *self, const gr_database_t *database, unsigned threads)
{
    *self = (gr_duplicates_t){0};
    digester_t digester = {.database = database};
    int status;
    GR_CHECK(GR_ALLOC(digester.canons, threads));
    GR_CHECK(GR_ALLOC(digester.digests, database->record_count));
    GR_CHECK(gr_parallel_for(threads, database->record_count, digest_job, &digester, NULL));
    status = tally(self, database, digester.digests);
out:
    for (unsigned worker = 0; digester.canons != NULL && worker < threads; worker++) {
        gr_canon_free(digester.canons[worker]);
    }
    free(digester.canons);
    free(digester.digests);
    return status;
}
