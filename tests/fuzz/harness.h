/* What the fuzz targets share. Each NAME_fuzz.c defines LLVMFuzzerTestOneInput. */
#ifndef TESTS_FUZZ_HARNESS_H
#define TESTS_FUZZ_HARNESS_H

#include "core/source.h"
#include "data/database.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

/* The path of a file in memory with these bytes, until the next call. */
const char *fuzz_file(const void *data, size_t size);

gr_source_t fuzz_source(const void *data, size_t size);

/* Reads gSpan text that is known to be good. */
gr_database_t fuzz_database(const char *text);

/* Whether the input was accepted. A refusal must come with a message, which this clears. */
bool fuzz_accepted(int status, gr_error_t *error);

/* These abort unless what was read keeps the promises of its type. */
void fuzz_check_graphs(const gr_graphs_t *graphs, const gr_labels_t *labels);
void fuzz_check_vectors(const gr_vectors_t *vectors, const gr_basis_t *basis);
void fuzz_check_database(const gr_database_t *database);

#endif
