#include "match/supplied.h"

#include "formats/pattern_file.h"
#include "graph/sort.h"
#include "graph/translate.h"
#include "stream/stream.h"

void gr_supplied_free(gr_supplied_t *self)
{
    gr_pattern_list_free(&self->list);
    GR_RELEASE(&self->starts);
    GR_RELEASE(&self->lines);
    GR_RELEASE(&self->supports);
    gr_dataset_free(&self->origin);
}

static int add_pattern(gr_supplied_t *self, const gr_pattern_t *pattern)
{
    if (self->list.count % GR_MATCHER_QUEUE == 0) {
        gr_pattern_list_restart(&self->list);
        GR_TRY(GR_PUSH(&self->starts, self->list.bytes.count));
    }
    return gr_pattern_list_add(&self->list, pattern);
}

static int take_text(gr_supplied_t *self, const gr_pattern_file_t *file)
{
    self->list.parts = file->parts | GR_HAS_NAME;
    self->passed_over = file->passed_over;
    self->scored = file->scored;
    GR_TRY(GR_APPEND(&self->lines, file->lines.items, file->lines.count));
    for (uint32_t i = 0; i < file->count; i++) {
        gr_pattern_t pattern = {.name = gr_texts_get(&file->names, i),
                                .support = file->supports.items[i]};
        if (file->parts & GR_HAS_GRAPH) {
            pattern.graph = gr_graphs_get(&file->graphs, i);
        } else {
            pattern.vector = gr_vectors_get(&file->vectors, i);
        }
        GR_TRY(add_pattern(self, &pattern));
    }
    return GR_OK;
}

static int load_text(gr_supplied_t *self, gr_database_t *database, gr_source_t *source,
                     const char *legend_path, gr_error_t *error)
{
    int status;
    gr_legend_t legend = {0};
    gr_pattern_file_t file = {0};
    GR_CHECK(legend_path != NULL ? gr_legend_load(&legend, legend_path, error) : GR_OK);
    GR_CHECK(
        gr_pattern_file_read(&file, database, source, legend_path != NULL ? &legend : NULL, error));
    status = take_text(self, &file);
out:
    gr_legend_free(&legend);
    gr_pattern_file_free(&file);
    return status;
}

/* Carries a stream's graphs over by label text, or its vectors by feature name. */
typedef struct {
    gr_supplied_t *supplied;
    gr_dataset_t *target;
    gr_error_t *error;
    gr_translation_t translation;
    gr_buffer_t name;
    gr_u64s_t keys;
    gr_entries_t entries;
} carrier_t;

/* Counts that lack a feature have none of it. Graphs may have it uncounted, and priors would have
 * nothing to say about it. */
static int find_feature(carrier_t *self, uint32_t foreign, uint32_t *feature)
{
    const char *name = gr_dictionary_text(&self->supplied->origin.database.basis.names, foreign);
    gr_basis_t *basis = &self->target->database.basis;
    if (basis->kind == GR_BASIS_COUNTS && !gr_dataset_has_priors(self->target)) {
        return gr_dictionary_intern(&basis->names, name, strlen(name), feature);
    }
    *feature = gr_dictionary_find(&basis->names, name, strlen(name));
    if (*feature == GR_NONE) {
        return GR_FAIL_AT(self->error, self->supplied->file, 0,
                          "a pattern counts '%.200s', which is no feature of the database: %s",
                          name,
                          basis->kind == GR_BASIS_COUNTS
                              ? "run gr-match before gr-priors"
                              : "give both one basis, with gr-featurize --save and --basis");
    }
    return GR_OK;
}

static int carry_vector(carrier_t *self, gr_vector_t *vector)
{
    GR_TRY(GR_RESERVE(&self->keys, vector->length));
    for (uint32_t i = 0; i < vector->length; i++) {
        uint32_t feature;
        GR_TRY(find_feature(self, vector->entries[i].feature, &feature));
        self->keys.items[i] = gr_key_pack(feature, vector->entries[i].count);
    }
    return gr_keys_to_vector(self->keys.items, vector->length, &self->entries, vector);
}

/* Its name is in the carrier. */
static int carry(carrier_t *self, gr_pattern_t *pattern)
{
    gr_supplied_t *supplied = self->supplied;
    bool of_graphs = supplied->list.parts & GR_HAS_GRAPH;
    pattern->name = gr_buffer_text(&self->name);
    self->name.count = 0;
    GR_TRY(gr_buffer_status(&self->name));
    if (of_graphs ? pattern->graph.vertex_count <= 1 : pattern->vector.length == 0) {
        supplied->passed_over++;
        return GR_OK;
    }
    GR_TRY(of_graphs ? gr_translation_apply(&self->translation, &pattern->graph)
                     : carry_vector(self, &pattern->vector));
    return add_pattern(supplied, pattern);
}

static int carry_records(carrier_t *self)
{
    const gr_database_t *foreign = &self->supplied->origin.database;
    for (uint32_t record = 0; record < foreign->record_count; record++) {
        gr_pattern_t pattern = {.support = GR_NONE};
        if (self->supplied->list.parts & GR_HAS_GRAPH) {
            pattern.graph = gr_graphs_get(&foreign->graphs, record);
        } else {
            pattern.vector = gr_vectors_get(&foreign->vectors, record);
        }
        gr_database_add_name(foreign, record, &self->name);
        GR_TRY(carry(self, &pattern));
    }
    return GR_OK;
}

static int carry_patterns(carrier_t *self, gr_reader_t *reader)
{
    int status;
    gr_pattern_t pattern;
    while ((status = gr_reader_next(reader, &pattern, self->error)) > 0) {
        gr_pattern_add_name(&pattern, reader->pattern_count - 1, &self->name);
        GR_TRY(carry(self, &pattern));
    }
    return status;
}

static unsigned record_parts(const gr_database_t *database)
{
    return (gr_database_has_graphs(database) ? GR_HAS_GRAPH : 0U) |
           (gr_database_has_vectors(database) ? GR_HAS_VECTOR : 0U);
}

static int load_stream(gr_supplied_t *self, gr_dataset_t *target, gr_source_t *source,
                       gr_error_t *error)
{
    int status;
    gr_reader_t reader = {0};
    carrier_t carrier = {.supplied = self, .target = target, .error = error};
    const gr_dataset_t *origin = &self->origin;
    GR_CHECK(gr_reader_open(&reader, source, &self->origin, error));
    GR_CHECK(gr_dataset_require(origin, GR_NEED_WHOLE, error));
    bool mined = gr_dataset_has_patterns(origin);
    unsigned offered = mined ? origin->family.parts : record_parts(&origin->database);
    unsigned common = offered & record_parts(&target->database);
    self->list.parts =
        GR_HAS_NAME |
        ((common != 0 ? common : offered) & GR_HAS_GRAPH ? GR_HAS_GRAPH : GR_HAS_VECTOR);
    if (common != 0) {
        GR_CHECK(gr_translation_init(&carrier.translation, &origin->database.labels,
                                     &target->database.labels));
        status = mined ? carry_patterns(&carrier, &reader) : carry_records(&carrier);
    }
out:
    gr_reader_free(&reader);
    gr_translation_free(&carrier.translation);
    gr_buffer_free(&carrier.name);
    GR_RELEASE(&carrier.keys);
    GR_RELEASE(&carrier.entries);
    return status;
}

int gr_supplied_load(gr_supplied_t *self, gr_dataset_t *target, const char *path,
                     const char *legend, gr_error_t *error)
{
    int status;
    gr_source_t source;
    GR_CHECK(gr_source_open(&source, path, error));
    self->file = source.name;
    GR_CHECK(gr_source_is_stream(&source, error));
    if (status > 0 && legend != NULL) {
        GR_CHECK(GR_FAIL_AT(error, self->file, 0,
                            "a stream has its labels with it: leave out --labels"));
    }
    GR_CHECK(status > 0 ? load_stream(self, target, &source, error)
                        : load_text(self, &target->database, &source, legend, error));
    if (!(self->list.parts & record_parts(&target->database))) {
        status = GR_FAIL_AT(error, self->file, 0, "%s",
                            self->list.parts & GR_HAS_GRAPH
                                ? "these are graphs, but the records are counts: give vectors"
                                : "these are vectors, but the records have none: pipe the "
                                  "database through gr-featurize");
    }
out:
    gr_source_free(&source);
    return status;
}
