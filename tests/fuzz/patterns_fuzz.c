/* Miners' output, and count tables as patterns. */
#include "formats/pattern_file.h"
#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gr_error_t error = {{0}};
    gr_database_t database = {.basis.kind = GR_BASIS_COUNTS};
    gr_legend_t legend = {0};
    for (const char *name = "ab01"; *name != '\0'; name++) {
        uint32_t id;
        REQUIRE(gr_dictionary_intern(&database.basis.names, name, 1, &id) == GR_OK);
        REQUIRE(gr_dictionary_intern(&legend.codes.vertex, name, 1, &id) == GR_OK);
        REQUIRE(gr_dictionary_intern(&legend.codes.edge, name, 1, &id) == GR_OK);
        REQUIRE(gr_texts_add(&legend.vertex, name, strlen(name)) == GR_OK);
        REQUIRE(gr_texts_add(&legend.edge, name, strlen(name)) == GR_OK);
    }
    gr_pattern_file_t file = {0};
    gr_source_t source = fuzz_source(data, size);
    int status = gr_pattern_file_read(&file, &database, &source, size % 2 ? &legend : NULL, &error);
    if (fuzz_accepted(status, &error)) {
        REQUIRE(gr_graphs_count(&file.graphs) + gr_vectors_count(&file.vectors) == file.count);
        REQUIRE(gr_texts_count(&file.names) == file.count && file.supports.count == file.count);
        fuzz_check_graphs(&file.graphs, &database.labels);
        fuzz_check_vectors(&file.vectors, &database.basis);
    }
    gr_pattern_file_free(&file);
    gr_legend_free(&legend);
    gr_database_free(&database);
    gr_source_free(&source);
    return 0;
}
