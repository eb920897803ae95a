#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "formats/input.h"
#include "support/oracle.h"
#include "support/suite.h"

static char path[] = "stream-test.grs";

static void add_text(gr_texts_t *texts, const char *text)
{
    REQUIRE_OK(gr_texts_add(texts, text, strlen(text)));
}

/* A dataset with every section, whose patterns are the oracle's. */
static void make_dataset(gr_dataset_t *dataset, oracle_t *oracle, uint64_t seed)
{
    *dataset = (gr_dataset_t){.shard = {2, 3}};
    gr_database_t *database = &dataset->database;
    random_graph_database(database, seed);
    oracle_subgraphs(oracle, database, &(gr_bounds_t){.min_support = 2, .max_edges = 3});
    uint32_t id;
    database->basis.kind = GR_BASIS_COUNTS;
    REQUIRE_OK(gr_dictionary_intern(&database->basis.names, "f", 1, &id));
    for (uint32_t record = 0; record < database->record_count; record++) {
        add_text(&database->sources, record % 2 ? "CCO" : "");
        REQUIRE_OK(gr_vectors_add(&database->vectors,
                                  &(gr_vector_t){record % 2, &(gr_entry_t){0, 70000 + record}}));
    }
    dataset->priors.records = 9;
    REQUIRE_OK(GR_PUSH(&dataset->priors.weights, 2.5));
    REQUIRE_OK(gr_vectors_add(&dataset->priors.histograms, &(gr_vector_t){1, &(gr_entry_t){4, 9}}));
    dataset->family = (gr_family_t){.parts = GR_HAS_ANY, .min_support = 2, .partial = true};
    add_text(&dataset->provenance, "a tool");
    add_text(&dataset->unknown_before, "xearly");
    add_text(&dataset->unknown_after, "ylate");
    REQUIRE_OK(gr_facts_set(&dataset->summary, "threshold", "%g", 0.25));
    gr_buffer_add(&dataset->tally, "\0tally", 6);
}

typedef struct {
    uint32_t occurrences[64];
    uint32_t embedding[16];
    gr_entry_t entry;
} storage_t;

static gr_pattern_t make_pattern(const oracle_t *oracle, size_t index, storage_t *storage)
{
    *storage = (storage_t){.entry = {0, (uint32_t)index + 1}};
    uint32_t support = 0;
    for (uint32_t record = 0; record < 64; record++) {
        if (oracle->patterns.items[index].records >> record & 1) {
            storage->occurrences[support++] = storage->embedding[0] = record;
        }
    }
    return (gr_pattern_t){.graph = gr_graphs_get(&oracle->graphs, index),
                          .vector = {1, &storage->entry},
                          .name = "name",
                          .support = support,
                          .positives = support / 2,
                          .log_expected = 0.5,
                          .log_p = -1e6 * (double)index,
                          .log_adjusted = NAN,
                          .significant = index % 2,
                          .occurrences = storage->occurrences,
                          .embeddings = storage->embedding,
                          .embedding_count = 1};
}

static void write_stream(const gr_dataset_t *dataset, const oracle_t *oracle, size_t repeats)
{
    gr_error_t error;
    gr_sink_t sink;
    gr_writer_t writer;
    REQUIRE_OK(gr_sink_open(&sink, path, &error));
    REQUIRE_OK(gr_writer_open(&writer, &sink, dataset, &error));
    for (size_t i = 0; i < oracle->patterns.count * repeats; i++) {
        storage_t storage;
        gr_pattern_t pattern = make_pattern(oracle, i % oracle->patterns.count, &storage);
        REQUIRE_OK(gr_writer_add(&writer, &pattern, &error));
    }
    REQUIRE_OK(gr_writer_finish(&writer, &error));
    REQUIRE_OK(gr_sink_commit(&sink, &error));
    gr_writer_free(&writer);
    gr_sink_free(&sink);
}

#define REQUIRE_SAME(a, b, count) REQUIRE((count) == 0 || memcmp(a, b, (count) * sizeof *(a)) == 0)
#define REQUIRE_SAME_ARRAY(field)                                                                  \
    do {                                                                                           \
        REQUIRE(a->field.count == b->field.count);                                                 \
        REQUIRE_SAME(a->field.items, b->field.items, a->field.count);                              \
    } while (0)

static void require_same_pattern(const gr_pattern_t *a, const gr_pattern_t *b)
{
    REQUIRE(a->graph.vertex_count == b->graph.vertex_count);
    REQUIRE(a->graph.edge_count == b->graph.edge_count && a->support == b->support);
    REQUIRE_SAME(a->graph.labels, b->graph.labels, a->graph.vertex_count);
    REQUIRE_SAME(a->graph.edges, b->graph.edges, a->graph.edge_count);
    REQUIRE_SAME(a->vector.entries, b->vector.entries, 1);
    REQUIRE_SAME(a->occurrences, b->occurrences, a->support);
    REQUIRE_SAME(a->embeddings, b->embeddings, a->graph.vertex_count + 1);
    REQUIRE(strcmp(a->name, b->name) == 0 && a->positives == b->positives);
    REQUIRE(a->log_p == b->log_p && a->log_expected == b->log_expected);
    REQUIRE(isnan(b->log_adjusted) && a->significant == b->significant);
}

static void require_same_dataset(const gr_dataset_t *a, const gr_dataset_t *b)
{
    REQUIRE_SAME_ARRAY(database.graphs.labels);
    REQUIRE_SAME_ARRAY(database.graphs.edges);
    REQUIRE_SAME_ARRAY(database.graphs.edge_ends);
    REQUIRE_SAME_ARRAY(database.labels.edge.texts.bytes);
    REQUIRE_SAME_ARRAY(database.classes);
    REQUIRE_SAME_ARRAY(database.sources.bytes);
    REQUIRE_SAME_ARRAY(database.vectors.entries);
    REQUIRE_SAME_ARRAY(priors.histograms.entries);
    REQUIRE_SAME_ARRAY(provenance.bytes);
    REQUIRE_SAME_ARRAY(unknown_before.bytes);
    REQUIRE_SAME_ARRAY(unknown_after.bytes);
    REQUIRE_SAME_ARRAY(tally);
    REQUIRE(b->shard.index == 2 && b->shard.count == 3 && b->priors.weights.items[0] == 2.5);
    REQUIRE(b->family.partial && !b->family.closed && b->family.min_support == 2);
    ck_assert_str_eq(gr_facts_get(&b->summary, "threshold"), "0.25");
}

START_TEST(a_stream_reads_back_as_written)
{
    gr_dataset_t dataset;
    oracle_t oracle = {0};
    make_dataset(&dataset, &oracle, (uint64_t)_i);
    size_t repeats = _i % 10 == 0 ? 1000 : 1; /* so that some span several blocks */
    write_stream(&dataset, &oracle, repeats);

    gr_error_t error;
    gr_input_t input;
    REQUIRE_OK(gr_input_open(&input, path, &error));
    gr_pattern_t actual;
    for (size_t i = 0; i < oracle.patterns.count * repeats; i++) {
        storage_t storage;
        gr_pattern_t expected = make_pattern(&oracle, i % oracle.patterns.count, &storage);
        REQUIRE(gr_reader_next(&input.reader, &actual, &error) == 1);
        require_same_pattern(&expected, &actual);
    }
    ck_assert_int_eq(gr_reader_next(&input.reader, &actual, &error), 0);
    require_same_dataset(&dataset, &input.dataset);
    gr_input_free(&input);
    gr_dataset_free(&dataset);
    oracle_free(&oracle);
    unlink(path);
}
END_TEST

static int read_to_the_end(void)
{
    gr_error_t error;
    gr_input_t input;
    int status = gr_input_open(&input, path, &error);
    status = status < 0 ? status : gr_reader_finish(&input.reader, &error);
    gr_input_free(&input);
    return status;
}

static int read_bytes(const char *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    return read_to_the_end();
}

START_TEST(every_cut_and_every_flipped_byte_is_an_error)
{
    gr_dataset_t dataset;
    oracle_t oracle = {0};
    make_dataset(&dataset, &oracle, 4);
    write_stream(&dataset, &oracle, 1);
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    REQUIRE(file != NULL);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    ck_assert_int_eq(read_bytes(bytes, size), GR_OK);
    ck_assert_int_eq(read_bytes(bytes, size + 1), GR_ERR_DATA);
    for (size_t at = 0; at < size; at++) {
        REQUIRE(read_bytes(bytes, at) == GR_ERR_DATA);
        const char flips[] = {(char)0xff, (char)(1 << at % 8)};
        for (size_t i = 0; i < sizeof flips; i++) {
            bytes[at] = (char)(bytes[at] ^ flips[i]);
            REQUIRE(read_bytes(bytes, size) == GR_ERR_DATA);
            bytes[at] = (char)(bytes[at] ^ flips[i]);
        }
    }
    gr_dataset_free(&dataset);
    oracle_free(&oracle);
    unlink(path);
}
END_TEST

/* A path, with its last edge replaced. Short and long graphs are checked by different code. */
START_TEST(well_framed_but_unsound_patterns_are_refused)
{
    uint32_t length = _i % 2 ? 100 : 5;
    const gr_edge_t last_edges[] = {
        {length - 2, length - 1, 0}, /* sound */
        {0, 2, 0},                   /* leaves a vertex apart */
        {1, 0, 0},
        {3, 3, 0},
        {0, length, 0},
        {length - 2, length - 1, 99},
    };
    uint32_t labels[100] = {0};
    gr_edge_t edges[99];
    for (uint32_t v = 0; v + 1 < length; v++) {
        edges[v] = v + 2 < length ? (gr_edge_t){v, v + 1, 0} : last_edges[_i / 2];
    }
    gr_dataset_t dataset = {.family.parts = GR_HAS_GRAPH};
    random_graph_database(&dataset.database, 1);
    oracle_t oracle = {0};
    REQUIRE_OK(GR_PUSH(&oracle.patterns, (oracle_pattern_t){0}));
    REQUIRE_OK(gr_graphs_add(&oracle.graphs, &(gr_graph_t){length, length - 1, labels, edges}));
    write_stream(&dataset, &oracle, 1);
    ck_assert_int_eq(read_to_the_end(), _i < 2 ? GR_OK : GR_ERR_DATA);
    gr_dataset_free(&dataset);
    oracle_free(&oracle);
    unlink(path);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_stream_reads_back_as_written, 0, 30);
    tcase_add_test(tests, every_cut_and_every_flipped_byte_is_an_error);
    tcase_add_loop_test(tests, well_framed_but_unsound_patterns_are_refused, 0, 12);
}
