#include "fuzz/harness.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "formats/gspan.h"

void fuzz_fail(const char *condition, const char *file, int line)
{
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    abort();
}

const char *fuzz_file(const void *data, size_t size)
{
    static char path[32];
    static int descriptor = -1;
    if (descriptor < 0) {
        descriptor = memfd_create("input", 0);
        snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    }
    REQUIRE(ftruncate(descriptor, 0) == 0 && pwrite(descriptor, data, size, 0) == (ssize_t)size);
    return path;
}

gr_source_t fuzz_source(const void *data, size_t size)
{
    gr_source_t source;
    gr_error_t error;
    if (gr_source_open(&source, fuzz_file(data, size), &error) < 0) { /* a broken gzip header */
        gr_source_free(&source);
        REQUIRE(gr_source_open(&source, fuzz_file("", 0), &error) == GR_OK);
    }
    return source;
}

gr_database_t fuzz_database(const char *text)
{
    gr_database_t database = {0};
    gr_error_t error;
    gr_source_t source = fuzz_source(text, strlen(text));
    REQUIRE(gr_gspan_read(&database, &source, NULL, &error) == GR_OK);
    gr_source_free(&source);
    return database;
}

bool fuzz_accepted(int status, gr_error_t *error)
{
    REQUIRE(status >= 0 || (status != GR_ERR_MEMORY && error->message[0] != '\0'));
    error->message[0] = '\0';
    return status >= 0;
}

void fuzz_check_graphs(const gr_graphs_t *graphs, const gr_labels_t *labels)
{
    for (uint32_t index = 0; index < gr_graphs_count(graphs); index++) {
        gr_graph_t graph = gr_graphs_get(graphs, index);
        for (uint32_t v = 0; v < graph.vertex_count; v++) {
            REQUIRE(graph.labels[v] < gr_dictionary_count(&labels->vertex));
        }
        gr_dictionary_t pairs = {0};
        for (uint32_t e = 0, id; e < graph.edge_count; e++) {
            gr_edge_t edge = graph.edges[e];
            uint32_t pair[] = {GR_MIN(edge.from, edge.to), GR_MAX(edge.from, edge.to)};
            REQUIRE(pair[0] < pair[1] && pair[1] < graph.vertex_count);
            REQUIRE(edge.label < gr_dictionary_count(&labels->edge));
            REQUIRE(gr_dictionary_intern(&pairs, pair, sizeof pair, &id) == GR_OK && id == e);
        }
        gr_dictionary_free(&pairs);
    }
}

void fuzz_check_vectors(const gr_vectors_t *vectors, const gr_basis_t *basis)
{
    for (uint32_t index = 0; index < gr_vectors_count(vectors); index++) {
        gr_vector_t vector = gr_vectors_get(vectors, index);
        for (uint32_t i = 0; i < vector.length; i++) {
            REQUIRE(vector.entries[i].count > 0 &&
                    vector.entries[i].feature < gr_basis_count(basis));
            REQUIRE(i == 0 || vector.entries[i - 1].feature < vector.entries[i].feature);
        }
    }
}

void fuzz_check_database(const gr_database_t *database)
{
    size_t counts[] = {database->classes.count,
                       gr_texts_count(&database->names),
                       gr_graphs_count(&database->graphs),
                       gr_texts_count(&database->sources),
                       gr_texts_count(&database->vertex_ids),
                       gr_vectors_count(&database->vectors)};
    REQUIRE(database->record_count > 0);
    for (size_t i = 0; i < GR_LENGTH(counts); i++) {
        REQUIRE(counts[i] == 0 || counts[i] == database->record_count);
    }
    for (size_t record = 0; record < database->classes.count; record++) {
        uint32_t id = database->classes.items[record];
        REQUIRE(id == GR_NONE || id < gr_dictionary_count(&database->class_names));
    }
    fuzz_check_graphs(&database->graphs, &database->labels);
    fuzz_check_graphs(&database->basis.graphs, &database->labels);
    fuzz_check_vectors(&database->vectors, &database->basis);
}
