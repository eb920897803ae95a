#include "stream/sections.h"
#include "stream/shapes.h"

typedef struct {
    gr_block_writer_t *blocks;
    gr_buffer_t payload;
    gr_error_t *error;
} encoder_t;

static int flush(encoder_t *self, char tag)
{
    return gr_block_write(self->blocks, tag, &self->payload, self->error);
}

static int flush_if_full(encoder_t *self, char tag, bool last)
{
    return last || self->payload.count >= GR_BLOCK_TARGET ? flush(self, tag) : GR_OK;
}

static void put_item(gr_buffer_t *out, const gr_texts_t *texts, uint32_t index)
{
    if (gr_texts_count(texts) > 0) {
        gr_wire_put_text(out, gr_texts_get(texts, index), gr_texts_length(texts, index));
    }
}

static void put_texts(gr_buffer_t *out, const gr_texts_t *texts)
{
    gr_wire_put(out, gr_texts_count(texts));
    for (uint32_t i = 0; i < gr_texts_count(texts); i++) {
        put_item(out, texts, i);
    }
}

static void put_facts(gr_buffer_t *out, const gr_facts_t *facts)
{
    gr_wire_put(out, facts->values.count);
    for (uint32_t i = 0; i < facts->values.count; i++) {
        put_item(out, &facts->keys.texts, i);
        gr_wire_put_text(out, facts->values.items[i], strlen(facts->values.items[i]));
    }
}

static void put_graph(gr_buffer_t *out, const gr_graphs_t *graphs, uint32_t index)
{
    if (gr_graphs_count(graphs) > 0) {
        gr_graph_t graph = gr_graphs_get(graphs, index);
        gr_wire_put_labels(out, graph.labels, 0, graph.vertex_count);
        gr_wire_put_edges(out, graph.edges, 0, graph.edge_count);
    }
}

static void put_vector(gr_buffer_t *out, const gr_vectors_t *vectors, uint32_t index)
{
    gr_vector_t vector = gr_vectors_get(vectors, index);
    gr_wire_put_entries(out, vector.entries, 0, vector.length);
}

static int write_header(encoder_t *self, const gr_dataset_t *dataset)
{
    put_texts(&self->payload, &dataset->provenance);
    gr_wire_put(&self->payload, dataset->shard.count);
    gr_wire_put(&self->payload, dataset->shard.index);
    put_facts(&self->payload, &dataset->import_summary);
    return flush(self, GR_TAG_HEADER);
}

static int write_database(encoder_t *self, const gr_database_t *database)
{
    gr_buffer_t *out = &self->payload;
    unsigned fields = (database->classes.count > 0 ? GR_RECORD_CLASS : 0) |
                      (gr_texts_count(&database->names) > 0 ? GR_RECORD_NAME : 0) |
                      (gr_database_has_graphs(database) ? GR_RECORD_GRAPH : 0) |
                      (gr_texts_count(&database->sources) > 0 ? GR_RECORD_SOURCE : 0) |
                      (gr_texts_count(&database->vertex_ids) > 0 ? GR_RECORD_VERTEX_IDS : 0) |
                      (database->renumbered ? GR_RECORD_RENUMBERED : 0);
    gr_wire_put(out, database->record_count);
    gr_wire_put(out, fields);
    gr_wire_put(out, database->chemistry);
    put_texts(out, &database->labels.vertex.texts);
    put_texts(out, &database->labels.edge.texts);
    put_texts(out, &database->class_names.texts);
    GR_TRY(flush(self, GR_TAG_DATABASE));

    for (uint32_t record = 0; fields != 0 && record < database->record_count; record++) {
        if (fields & GR_RECORD_CLASS) {
            gr_wire_put(out, (uint32_t)(database->classes.items[record] + 1));
        }
        put_item(out, &database->names, record);
        put_graph(out, &database->graphs, record);
        put_item(out, &database->sources, record);
        put_item(out, &database->vertex_ids, record);
        GR_TRY(flush_if_full(self, GR_TAG_RECORDS, record + 1 == database->record_count));
    }
    return GR_OK;
}

static int write_vectors(encoder_t *self, const gr_database_t *database)
{
    const gr_basis_t *basis = &database->basis;
    gr_wire_put(&self->payload, basis->kind);
    put_texts(&self->payload, &basis->names.texts);
    for (uint32_t feature = 0; feature < gr_basis_count(basis); feature++) {
        put_graph(&self->payload, &basis->graphs, feature);
    }
    GR_TRY(flush(self, GR_TAG_BASIS));

    for (uint32_t record = 0; record < database->record_count; record++) {
        put_vector(&self->payload, &database->vectors, record);
        GR_TRY(flush_if_full(self, GR_TAG_VECTORS, record + 1 == database->record_count));
    }
    return GR_OK;
}

static int write_priors(encoder_t *self, const gr_priors_t *priors)
{
    gr_wire_put(&self->payload, priors->records);
    gr_wire_put(&self->payload, priors->separate);
    for (uint32_t feature = 0; feature < priors->weights.count; feature++) {
        gr_wire_put_real(&self->payload, priors->weights.items[feature]);
        put_vector(&self->payload, &priors->histograms, feature);
    }
    return flush(self, GR_TAG_PRIORS);
}

static int write_family(encoder_t *self, const gr_family_t *family)
{
    unsigned flags =
        (family->closed ? GR_FAMILY_CLOSED : 0) | (family->supplied ? GR_FAMILY_SUPPLIED : 0) |
        (family->partial ? GR_FAMILY_PARTIAL : 0) | (family->ranked ? GR_FAMILY_RANKED : 0);
    const uint32_t numbers[] = {family->parts,
                                family->score,
                                family->selection,
                                family->min_support,
                                family->max_vertices,
                                family->max_edges,
                                flags};
    for (size_t i = 0; i < GR_LENGTH(numbers); i++) {
        gr_wire_put(&self->payload, numbers[i]);
    }
    gr_wire_put_labels(&self->payload, family->positive_classes.items, 0,
                       family->positive_classes.count);
    return flush(self, GR_TAG_FAMILY);
}

static int write_unknown(encoder_t *self, const gr_texts_t *unknown)
{
    for (uint32_t i = 0; i < gr_texts_count(unknown); i++) {
        const char *block = gr_texts_get(unknown, i);
        gr_buffer_add(&self->payload, block + 1, gr_texts_length(unknown, i) - 1);
        GR_TRY(flush(self, block[0]));
    }
    return GR_OK;
}

int gr_sections_write_head(gr_block_writer_t *blocks, const gr_dataset_t *dataset,
                           gr_error_t *error)
{
    int status;
    encoder_t self = {.blocks = blocks, .error = error};
    GR_CHECK(write_header(&self, dataset));
    GR_CHECK(write_database(&self, &dataset->database));
    if (gr_database_has_vectors(&dataset->database)) {
        GR_CHECK(write_vectors(&self, &dataset->database));
    }
    if (gr_dataset_has_priors(dataset)) {
        GR_CHECK(write_priors(&self, &dataset->priors));
    }
    GR_CHECK(write_unknown(&self, &dataset->unknown_before));
    if (gr_dataset_has_patterns(dataset)) {
        GR_CHECK(write_family(&self, &dataset->family));
    }
out:
    gr_buffer_free(&self.payload);
    return status;
}

int gr_sections_write_tail(gr_block_writer_t *blocks, const gr_dataset_t *dataset,
                           uint64_t pattern_count, gr_error_t *error)
{
    int status;
    encoder_t self = {.blocks = blocks, .error = error};
    const gr_buffer_t *tally = &dataset->tally;
    GR_CHECK(gr_buffer_status(tally));
    put_facts(&self.payload, &dataset->summary);
    GR_CHECK(flush(&self, GR_TAG_SUMMARY));
    for (size_t done = 0; done < tally->count; done += GR_BLOCK_TARGET) {
        gr_buffer_add(&self.payload, tally->items + done,
                      GR_MIN(tally->count - done, (size_t)GR_BLOCK_TARGET));
        GR_CHECK(flush(&self, GR_TAG_TALLY));
    }
    GR_CHECK(write_unknown(&self, &dataset->unknown_after));
    gr_wire_put(&self.payload, pattern_count);
    GR_CHECK(flush(&self, GR_TAG_END));
out:
    gr_buffer_free(&self.payload);
    return status;
}
