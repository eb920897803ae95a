#include "features/featurize.h"

#include "core/parallel.h"
#include "features/census.h"
#include "features/counter.h"
#include "features/tally.h"
#include "graph/translate.h"

enum {
    RECORDS_A_JOB = 32,
    MOST_SHAPES = 5000000,
};

typedef struct {
    gr_vectors_t vectors;
    unsigned worker;
} batch_t;

typedef struct {
    gr_census_t *census;
    uint32_t *features; /* by the census's shape */
} surveyor_t;

/* A pass over the records, with a counter for a known basis or else a census on each thread. */
typedef struct {
    const gr_database_t *records;
    unsigned threads;
    gr_counter_t *counter;
    surveyor_t *surveyors; /* by worker */
    batch_t *batches;      /* by job */
    size_t batch_count;
} survey_t;

static void free_survey(survey_t *self)
{
    for (size_t job = 0; job < self->batch_count; job++) {
        gr_vectors_free(&self->batches[job].vectors);
    }
    for (unsigned w = 0; self->surveyors != NULL && w < self->threads; w++) {
        gr_census_free(self->surveyors[w].census);
        free(self->surveyors[w].features);
    }
    gr_counter_free(self->counter);
    free(self->surveyors);
    free(self->batches);
}

static int check_shape_count(const gr_basis_t *shapes, gr_error_t *error)
{
    if (gr_basis_count(shapes) > MOST_SHAPES) {
        return GR_FAIL(error, GR_ERR_DATA,
                       "the basis would have more than %d features: use subgraphs with fewer edges",
                       MOST_SHAPES);
    }
    return GR_OK;
}

static int count_batch(void *context, unsigned worker, size_t job, gr_error_t *error)
{
    survey_t *self = context;
    gr_census_t *census = self->counter == NULL ? self->surveyors[worker].census : NULL;
    size_t end = GR_MIN((job + 1) * RECORDS_A_JOB, self->records->record_count);
    self->batches[job].worker = worker;
    for (size_t record = job * RECORDS_A_JOB; record < end; record++) {
        gr_graph_t graph = gr_graphs_get(&self->records->graphs, record);
        gr_vector_t vector;
        int status = census != NULL ? gr_census_take(census, &graph, &vector)
                                    : gr_counter_count(self->counter, worker, &graph, &vector);
        if (status < 0) {
            gr_buffer_t name = {0};
            gr_database_add_name(self->records, (uint32_t)record, &name);
            gr_counter_explain(status, gr_buffer_text(&name), error);
            gr_buffer_free(&name);
            return status;
        }
        GR_TRY(census != NULL ? check_shape_count(gr_census_shapes(census), error) : GR_OK);
        GR_TRY(gr_vectors_add(&self->batches[job].vectors, &vector));
    }
    return GR_OK;
}

static int count_records(survey_t *self, gr_error_t *error)
{
    size_t jobs = ((size_t)self->records->record_count + RECORDS_A_JOB - 1) / RECORDS_A_JOB;
    GR_TRY(GR_ALLOC(self->batches, jobs));
    self->batch_count = jobs;
    return gr_parallel_for(self->threads, jobs, count_batch, self, error);
}

static int join_batches(survey_t *self, gr_vectors_t *vectors)
{
    for (size_t job = 0; job < self->batch_count; job++) {
        batch_t *batch = &self->batches[job];
        const uint32_t *map =
            self->counter == NULL ? self->surveyors[batch->worker].features : NULL;
        GR_TRY(gr_vectors_add_mapped(vectors, &batch->vectors, map));
        gr_vectors_free(&batch->vectors);
    }
    return GR_OK;
}

int gr_basis_copy_feature(gr_basis_t *self, const gr_basis_t *source, uint32_t feature)
{
    uint32_t id;
    const char *name = gr_dictionary_text(&source->names, feature);
    gr_graph_t graph = gr_graphs_get(&source->graphs, feature);
    GR_TRY(gr_dictionary_intern(&self->names, name, strlen(name), &id));
    return id == gr_graphs_count(&self->graphs) ? gr_graphs_add(&self->graphs, &graph) : GR_OK;
}

typedef struct {
    const char *name;
    uint32_t worker, shape;
} sighting_t;

static int compare_sightings(const void *a, const void *b)
{
    return strcmp(((const sighting_t *)a)->name, ((const sighting_t *)b)->name);
}

/* Sorting by name makes the basis the same whichever thread met a shape. */
static int pool_shapes(survey_t *self, gr_basis_t *basis)
{
    int status;
    GR_ARRAY(sighting_t) sightings = {0};
    GR_CHECK(GR_RESERVE(&sightings, 0));
    for (unsigned w = 0; w < self->threads; w++) {
        const gr_basis_t *shapes = gr_census_shapes(self->surveyors[w].census);
        GR_CHECK(GR_ALLOC(self->surveyors[w].features, gr_basis_count(shapes)));
        for (uint32_t shape = 0; shape < gr_basis_count(shapes); shape++) {
            sighting_t sighting = {gr_dictionary_text(&shapes->names, shape), w, shape};
            GR_CHECK(GR_PUSH(&sightings, sighting));
        }
    }
    qsort(sightings.items, sightings.count, sizeof *sightings.items, compare_sightings);
    for (size_t i = 0; i < sightings.count; i++) {
        surveyor_t *surveyor = &self->surveyors[sightings.items[i].worker];
        uint32_t shape = sightings.items[i].shape;
        GR_CHECK(gr_basis_copy_feature(basis, gr_census_shapes(surveyor->census), shape));
        surveyor->features[shape] = gr_basis_count(basis) - 1;
    }
out:
    GR_RELEASE(&sightings);
    return status;
}

int gr_featurize_by_size(gr_database_t *database, uint32_t edge_count, unsigned threads,
                         gr_error_t *error)
{
    int status;
    survey_t survey = {.records = database, .threads = threads};
    GR_CHECK(GR_ALLOC(survey.surveyors, threads));
    for (unsigned w = 0; w < threads; w++) {
        GR_CHECK(gr_census_new(&survey.surveyors[w].census, &database->labels, edge_count));
    }
    GR_CHECK(count_records(&survey, error));
    GR_CHECK(pool_shapes(&survey, &database->basis));
    GR_CHECK(check_shape_count(&database->basis, error));
    GR_CHECK(join_batches(&survey, &database->vectors));
    database->basis.kind = edge_count == 0   ? GR_BASIS_VERTICES
                           : edge_count == 1 ? GR_BASIS_EDGES
                                             : GR_BASIS_SUBGRAPHS;
out:
    free_survey(&survey);
    return status;
}

static int count_features(gr_vectors_t *vectors, const gr_database_t *records,
                          const gr_graphs_t *features, const gr_labels_t *labels, unsigned threads,
                          gr_error_t *error)
{
    int status;
    survey_t survey = {.records = records, .threads = threads};
    GR_CHECK(gr_counter_new(&survey.counter, features, labels, threads));
    GR_CHECK(count_records(&survey, error));
    status = join_batches(&survey, vectors);
out:
    free_survey(&survey);
    return status;
}

int gr_featurize_by_basis(gr_database_t *database, unsigned threads, gr_error_t *error)
{
    return count_features(&database->vectors, database, &database->basis.graphs, &database->labels,
                          threads, error);
}

/* The features move to a copy of the foreign labels, so that the many records need not move. */
static int count_in_foreign_graphs(gr_vectors_t *vectors, const gr_database_t *database,
                                   const gr_database_t *foreign, unsigned threads,
                                   gr_error_t *error)
{
    int status;
    gr_labels_t labels = {0};
    gr_translation_t translation = {0};
    gr_graphs_t features = {0};
    GR_CHECK(gr_translation_init(&translation, &foreign->labels, &labels));
    GR_CHECK(gr_translation_init(&translation, &database->labels, &labels));
    for (uint32_t f = 0; f < gr_basis_count(&database->basis); f++) {
        gr_graph_t feature = gr_graphs_get(&database->basis.graphs, f);
        GR_CHECK(gr_translation_apply(&translation, &feature));
        GR_CHECK(gr_graphs_add(&features, &feature));
    }
    status = count_features(vectors, foreign, &features, &labels, threads, error);
out:
    gr_labels_free(&labels);
    gr_translation_free(&translation);
    gr_graphs_free(&features);
    return status;
}

int gr_featurize_foreign(gr_vectors_t *vectors, const gr_database_t *database,
                         const gr_database_t *foreign, unsigned threads, gr_error_t *error)
{
    if (database->basis.kind != GR_BASIS_COUNTS && gr_database_has_graphs(foreign)) {
        return count_in_foreign_graphs(vectors, database, foreign, threads, error);
    }
    if (!gr_database_has_vectors(foreign)) {
        return GR_FAIL(error, GR_ERR_DATA,
                       "the background holds graphs, but the database counts: give a background "
                       "that counts the same features");
    }
    uint32_t *map;
    GR_TRY(GR_ALLOC(map, gr_basis_count(&foreign->basis)));
    for (uint32_t f = 0; f < gr_basis_count(&foreign->basis); f++) {
        const char *name = gr_dictionary_text(&foreign->basis.names, f);
        map[f] = gr_dictionary_find(&database->basis.names, name, strlen(name));
    }
    int status = gr_vectors_add_mapped(vectors, &foreign->vectors, map);
    free(map);
    return status;
}
