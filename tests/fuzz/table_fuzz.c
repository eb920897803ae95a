/* Count tables, with default and with chosen columns. */
#include "formats/counts.h"
#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const columns[] = {NULL, NULL, "a", "2"};
    gr_error_t error = {{0}};
    gr_database_t database = {0};
    gr_buffer_t ignored = {0};
    gr_counts_options_t options = {columns[size % 4], columns[size / 4 % 4], &ignored};
    gr_source_t source = fuzz_source(data, size);
    gr_rows_t rows;
    if (fuzz_accepted(gr_rows_open(&rows, &source, GR_DELIMITER_FIND, &error), &error) &&
        fuzz_accepted(gr_counts_read(&database, &rows, &options), &error)) {
        fuzz_check_database(&database);
    }
    gr_rows_free(&rows);
    gr_buffer_free(&ignored);
    gr_database_free(&database);
    gr_source_free(&source);
    return 0;
}
