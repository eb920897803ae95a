/* gSpan databases. What is accepted must also be written and read back unchanged. */
#include "formats/gspan.h"
#include "formats/gspan_write.h"
#include "fuzz/harness.h"

static const char *write_all(gr_buffer_t *text, const gr_database_t *database)
{
    for (uint32_t record = 0; record < database->record_count; record++) {
        gr_gspan_add_record(text, database, record, false);
    }
    return gr_buffer_text(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gr_error_t error = {{0}};
    gr_database_t database = {0};
    gr_source_t source = fuzz_source(data, size);
    uint64_t simplified = 0;
    if (fuzz_accepted(gr_gspan_read(&database, &source, size % 2 ? &simplified : NULL, &error),
                      &error)) {
        fuzz_check_database(&database);
        gr_buffer_t first = {0};
        gr_buffer_t second = {0};
        gr_database_t again = fuzz_database(write_all(&first, &database));
        REQUIRE(strcmp(gr_buffer_text(&first), write_all(&second, &again)) == 0);
        gr_database_free(&again);
        gr_buffer_free(&first);
        gr_buffer_free(&second);
    }
    gr_database_free(&database);
    gr_source_free(&source);
    return 0;
}
