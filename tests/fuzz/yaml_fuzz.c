/* The files that tools save and people edit: legends, bases and priors. */
#include "features/basis_file.h"
#include "features/priors_file.h"
#include "formats/legend.h"
#include "fuzz/harness.h"

#define RECORDS "t\nv 0 A\nv 1 B\ne 0 1 x\nt\nv 0 A\nv 1 A\ne 0 1 x\n"

static void load_legend(const char *path, gr_error_t *error)
{
    gr_legend_t legend = {0};
    if (fuzz_accepted(gr_legend_load(&legend, path, error), error)) {
        REQUIRE(gr_dictionary_count(&legend.codes.vertex) == gr_texts_count(&legend.vertex));
        REQUIRE(gr_dictionary_count(&legend.codes.edge) == gr_texts_count(&legend.edge));
    }
    gr_legend_free(&legend);
}

/* A database over the features A and B, which the seed's priors name. */
static gr_database_t counted_database(void)
{
    gr_database_t database = {.record_count = 1, .basis.kind = GR_BASIS_COUNTS};
    for (const char *name = "AB"; *name != '\0'; name++) {
        gr_entry_t entry = {.count = 2};
        REQUIRE(gr_dictionary_intern(&database.basis.names, name, 1, &entry.feature) == GR_OK);
        REQUIRE(GR_PUSH(&database.vectors.entries, entry) == GR_OK);
    }
    REQUIRE(gr_vectors_close(&database.vectors) == GR_OK);
    return database;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gr_error_t error = {{0}};
    gr_database_t graphs = fuzz_database(RECORDS);
    gr_database_t counts = counted_database();
    gr_priors_t priors = {0};
    const char *path = fuzz_file(data, size);
    load_legend(path, &error);
    if (fuzz_accepted(gr_basis_load(&graphs, path, &error), &error)) {
        REQUIRE(gr_graphs_count(&graphs.basis.graphs) == gr_basis_count(&graphs.basis));
        fuzz_check_database(&graphs);
    }
    if (fuzz_accepted(gr_priors_load(&priors, &counts, path, &error), &error)) {
        REQUIRE(priors.records > 0 && priors.weights.count == 2);
        REQUIRE(gr_vectors_count(&priors.histograms) == 2);
    }
    gr_priors_free(&priors);
    gr_database_free(&graphs);
    gr_database_free(&counts);
    return 0;
}
