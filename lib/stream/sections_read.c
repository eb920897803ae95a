/* Nothing read here is trusted: every id is checked against its dictionary and every graph for
 * simplicity, so that the rest of the library need not. */
#include <math.h>

#include "core/hash.h"
#include "core/limits.h"
#include "stream/sections.h"
#include "stream/shapes.h"

typedef struct {
    gr_block_reader_t *blocks;
    gr_dataset_t *dataset;
    gr_texts_t *unknown;
    gr_error_t *error;
    gr_wire_t wire; /* over the present block */
    gr_graph_checker_t checker;
    unsigned fields;
    uint32_t records_read;
    uint64_t fingerprint;
} decoder_t;

static int get_item(gr_wire_t *wire, gr_texts_t *texts)
{
    size_t length;
    const char *text = gr_wire_get_text(wire, &length);
    return gr_texts_add(texts, text, length);
}

static int get_dictionary(gr_wire_t *wire, gr_dictionary_t *dictionary)
{
    for (uint32_t i = 0, count = gr_wire_get_count(wire); i < count && !wire->bad; i++) {
        size_t length;
        const char *text = gr_wire_get_text(wire, &length);
        uint32_t id;
        GR_TRY(gr_dictionary_intern(dictionary, text, length, &id));
        wire->bad |= id != i;
    }
    return GR_OK;
}

static int get_facts(gr_wire_t *wire, gr_facts_t *facts)
{
    int status = GR_OK;
    gr_texts_t pair = {0};
    for (uint32_t i = 0, count = gr_wire_get_count(wire); i < count && !wire->bad; i++) {
        pair.bytes.count = pair.ends.count = 0;
        GR_CHECK(get_item(wire, &pair));
        GR_CHECK(get_item(wire, &pair));
        GR_CHECK(gr_facts_set(facts, gr_texts_get(&pair, 0), "%s", gr_texts_get(&pair, 1)));
    }
out:
    gr_texts_free(&pair);
    return status;
}

static int get_graph(decoder_t *self, gr_graphs_t *graphs, bool connected)
{
    const gr_labels_t *labels = &self->dataset->database.labels;
    GR_TRY(gr_wire_get_labels(&self->wire, &graphs->labels, gr_dictionary_count(&labels->vertex)));
    GR_TRY(gr_wire_get_edges(&self->wire, &graphs->edges, graphs->edges.count,
                             gr_dictionary_count(&labels->edge)));
    GR_TRY(gr_graphs_close(graphs));
    gr_graph_t graph = gr_graphs_get(graphs, gr_graphs_count(graphs) - 1);
    return gr_wire_check_graph(&self->wire, &self->checker, &graph, connected);
}

static int get_vector(gr_wire_t *wire, gr_vectors_t *vectors, uint32_t feature_bound)
{
    GR_TRY(gr_wire_get_entries(wire, &vectors->entries, vectors->entries.count, feature_bound));
    return gr_vectors_close(vectors);
}

static int read_header(decoder_t *self)
{
    gr_wire_t *wire = &self->wire;
    gr_dataset_t *dataset = self->dataset;
    for (uint32_t i = 0, count = gr_wire_get_count(wire); i < count && !wire->bad; i++) {
        GR_TRY(get_item(wire, &dataset->provenance));
    }
    dataset->shard.count = gr_wire_get_below(wire, GR_NONE);
    dataset->shard.index = gr_wire_get_below(wire, dataset->shard.count + 1);
    wire->bad |= dataset->shard.count > 0 && dataset->shard.index == 0;
    return get_facts(wire, &dataset->import_summary);
}

static int read_database(decoder_t *self)
{
    gr_wire_t *wire = &self->wire;
    gr_database_t *database = &self->dataset->database;
    database->record_count = gr_wire_get_below(wire, GR_MAX_RECORDS + 1);
    wire->bad |= database->record_count == 0;
    self->fields = gr_wire_get_below(wire, GR_RECORD_ANY + 1);
    database->renumbered = self->fields & GR_RECORD_RENUMBERED;
    wire->bad |= database->renumbered && !(self->fields & GR_RECORD_NAME);
    database->chemistry = gr_wire_get_below(wire, UINT64_MAX);
    GR_TRY(get_dictionary(wire, &database->labels.vertex));
    GR_TRY(get_dictionary(wire, &database->labels.edge));
    return get_dictionary(wire, &database->class_names);
}

static int read_records(decoder_t *self)
{
    gr_wire_t *wire = &self->wire;
    gr_database_t *database = &self->dataset->database;
    for (; gr_wire_left(wire) > 0 && !wire->bad && self->records_read < database->record_count;
         self->records_read++) {
        if (self->fields & GR_RECORD_CLASS) {
            uint32_t id = gr_wire_get_below(wire, gr_dictionary_count(&database->class_names) + 1);
            GR_TRY(GR_PUSH(&database->classes, id - 1));
        }
        GR_TRY(self->fields & GR_RECORD_NAME ? get_item(wire, &database->names) : GR_OK);
        GR_TRY(self->fields & GR_RECORD_GRAPH ? get_graph(self, &database->graphs, false) : GR_OK);
        GR_TRY(self->fields & GR_RECORD_SOURCE ? get_item(wire, &database->sources) : GR_OK);
        GR_TRY(self->fields & GR_RECORD_VERTEX_IDS ? get_item(wire, &database->vertex_ids) : GR_OK);
    }
    return GR_OK;
}

static int read_basis(decoder_t *self)
{
    gr_wire_t *wire = &self->wire;
    gr_basis_t *basis = &self->dataset->database.basis;
    basis->kind = gr_wire_get_below(wire, GR_BASIS_SUPPLIED + 1);
    wire->bad |= basis->kind == GR_BASIS_NONE;
    GR_TRY(get_dictionary(wire, &basis->names));
    for (uint32_t i = 0; basis->kind != GR_BASIS_COUNTS && i < gr_basis_count(basis); i++) {
        GR_TRY(get_graph(self, &basis->graphs, true));
    }
    return GR_OK;
}

static int read_vectors(decoder_t *self)
{
    gr_database_t *database = &self->dataset->database;
    while (gr_wire_left(&self->wire) > 0 && !self->wire.bad &&
           gr_vectors_count(&database->vectors) < database->record_count) {
        GR_TRY(get_vector(&self->wire, &database->vectors, gr_basis_count(&database->basis)));
    }
    return GR_OK;
}

static int read_priors(decoder_t *self)
{
    gr_wire_t *wire = &self->wire;
    gr_priors_t *priors = &self->dataset->priors;
    priors->records = gr_wire_get_below(wire, GR_MAX_RECORDS + 1);
    priors->separate = gr_wire_get_below(wire, 2);
    wire->bad |= priors->records == 0;
    for (uint32_t i = 0; i < gr_basis_count(&self->dataset->database.basis); i++) {
        double weight = gr_wire_get_real(wire);
        GR_TRY(GR_PUSH(&priors->weights, weight));
        GR_TRY(get_vector(wire, &priors->histograms, GR_MAX_COUNT + 1));
        gr_vector_t histogram = gr_vectors_get(&priors->histograms, i);
        wire->bad |= !isfinite(weight) || weight < 0 ||
                     gr_vector_size(&histogram) > priors->records ||
                     (histogram.length > 0 && histogram.entries[0].feature == 0);
    }
    return GR_OK;
}

static bool family_fits(const gr_family_t *family, const gr_database_t *database)
{
    unsigned parts = family->parts;
    return (parts & (GR_HAS_GRAPH | GR_HAS_VECTOR)) &&
           (!(parts & GR_HAS_GRAPH) || gr_database_has_graphs(database)) &&
           (!(parts & GR_HAS_VECTOR) || gr_database_has_vectors(database)) &&
           (!(parts & GR_HAS_EMBEDDINGS) || (parts & GR_HAS_GRAPH)) &&
           (!(parts & GR_HAS_POSITIVES) || database->classes.count > 0);
}

static int read_family(decoder_t *self)
{
    gr_wire_t *wire = &self->wire;
    gr_family_t *family = &self->dataset->family;
    const gr_database_t *database = &self->dataset->database;
    family->parts = gr_wire_get_below(wire, GR_HAS_ANY + 1);
    family->score = gr_wire_get_below(wire, GR_SCORE_FISHER + 1);
    family->selection = gr_wire_get_below(wire, GR_SELECTION_UNVERIFIED + 1);
    family->min_support = gr_wire_get_below(wire, UINT64_MAX);
    family->max_vertices = gr_wire_get_below(wire, UINT64_MAX);
    family->max_edges = gr_wire_get_below(wire, UINT64_MAX);
    unsigned flags = gr_wire_get_below(wire, GR_FAMILY_ANY + 1);
    family->closed = flags & GR_FAMILY_CLOSED;
    family->supplied = flags & GR_FAMILY_SUPPLIED;
    family->partial = flags & GR_FAMILY_PARTIAL;
    family->ranked = flags & GR_FAMILY_RANKED;
    wire->bad |= !family_fits(family, database);
    return gr_wire_get_labels(wire, &family->positive_classes,
                              gr_dictionary_count(&database->class_names));
}

static int read_summary(decoder_t *self)
{
    return get_facts(&self->wire, &self->dataset->summary);
}

static int read_tally(decoder_t *self)
{
    gr_buffer_add(&self->dataset->tally, self->wire.at, gr_wire_left(&self->wire));
    self->wire.at = self->wire.end;
    return gr_buffer_status(&self->dataset->tally);
}

int gr_sections_advance(gr_block_reader_t *blocks, gr_texts_t *unknown, gr_error_t *error)
{
    for (;;) {
        GR_TRY(gr_block_read(blocks, error));
        if (blocks->tag < 'a' || blocks->tag > 'z') {
            return GR_OK;
        }
        GR_TRY(GR_PUSH(&unknown->bytes, blocks->tag));
        GR_TRY(gr_texts_add(unknown, blocks->payload.items, blocks->payload.count));
    }
}

/* Decodes the present block, which must have the tag and be used up, and moves to the next. */
static int take(decoder_t *self, char tag, int (*read)(decoder_t *self))
{
    gr_block_reader_t *blocks = self->blocks;
    if (blocks->tag != tag) {
        return gr_block_reject(blocks, self->error);
    }
    self->wire = gr_wire_over(blocks->payload.items, blocks->payload.count);
    if (tag != GR_TAG_HEADER) {
        self->fingerprint =
            gr_hash_bytes(self->wire.at, gr_wire_left(&self->wire), self->fingerprint);
    }
    GR_TRY(read(self));
    if (self->wire.bad || gr_wire_left(&self->wire) > 0) {
        return gr_block_reject(blocks, self->error);
    }
    return gr_sections_advance(blocks, self->unknown, self->error);
}

static int read_head(decoder_t *self)
{
    const gr_database_t *database = &self->dataset->database;
    GR_TRY(gr_sections_advance(self->blocks, self->unknown, self->error));
    GR_TRY(take(self, GR_TAG_HEADER, read_header));
    GR_TRY(take(self, GR_TAG_DATABASE, read_database));
    while (self->fields != 0 && self->records_read < database->record_count) {
        GR_TRY(take(self, GR_TAG_RECORDS, read_records));
    }
    if (self->blocks->tag == GR_TAG_BASIS || !gr_database_has_graphs(database)) {
        GR_TRY(take(self, GR_TAG_BASIS, read_basis));
        while (gr_vectors_count(&database->vectors) < database->record_count) {
            GR_TRY(take(self, GR_TAG_VECTORS, read_vectors));
        }
        if (self->blocks->tag == GR_TAG_PRIORS) {
            GR_TRY(take(self, GR_TAG_PRIORS, read_priors));
        }
    }
    self->unknown = &self->dataset->unknown_after;
    return self->blocks->tag == GR_TAG_FAMILY ? take(self, GR_TAG_FAMILY, read_family) : GR_OK;
}

int gr_sections_read_head(gr_block_reader_t *blocks, gr_dataset_t *dataset, uint64_t *fingerprint,
                          gr_error_t *error)
{
    decoder_t self = {
        .blocks = blocks, .dataset = dataset, .unknown = &dataset->unknown_before, .error = error};
    int status = read_head(&self);
    *fingerprint = gr_hash_bytes(dataset->provenance.bytes.items, dataset->provenance.bytes.count,
                                 self.fingerprint);
    gr_graph_checker_free(&self.checker);
    return status;
}

int gr_sections_read_tail(gr_block_reader_t *blocks, gr_dataset_t *dataset, uint64_t pattern_count,
                          gr_error_t *error)
{
    decoder_t self = {
        .blocks = blocks, .dataset = dataset, .unknown = &dataset->unknown_after, .error = error};
    GR_TRY(take(&self, GR_TAG_SUMMARY, read_summary));
    while (blocks->tag == GR_TAG_TALLY) {
        GR_TRY(take(&self, GR_TAG_TALLY, read_tally));
    }
    gr_wire_t end = gr_wire_over(blocks->payload.items, blocks->payload.count);
    if (blocks->tag != GR_TAG_END || gr_wire_get(&end) != pattern_count || end.bad) {
        return gr_block_reject(blocks, error);
    }
    char extra;
    size_t got;
    GR_TRY(gr_source_read(blocks->source, &extra, 1, &got, error));
    if (got > 0) {
        return GR_FAIL_AT(error, blocks->source->name, 0,
                          "data follows the end of the stream: streams cannot be concatenated "
                          "(shards are joined by gr-merge)");
    }
    return GR_OK;
}
