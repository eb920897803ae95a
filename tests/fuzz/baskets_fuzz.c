/* Baskets and sequences, after the look that tells formats apart. */
#include "formats/baskets.h"
#include "formats/format.h"
#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gr_error_t error = {{0}};
    gr_database_t database = {0};
    gr_source_t source = fuzz_source(data, size);
    gr_lines_t lines;
    if (fuzz_accepted(gr_lines_open(&lines, &source, &error), &error) &&
        gr_format_of_lines(&lines) == GR_FORMAT_UNKNOWN &&
        fuzz_accepted(gr_baskets_read(&database, &lines), &error)) {
        fuzz_check_database(&database);
    }
    gr_lines_free(&lines);
    gr_database_free(&database);
    gr_source_free(&source);
    return 0;
}
