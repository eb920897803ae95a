/* Class files, for three records that have no names, distinct ones or repeated ones. */
#include "formats/classes.h"
#include "fuzz/harness.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const records[] = {"t\nt\nt\n", "t p\nt q\nt 7\n", "t p\nt p\nt q\n"};
    static const char *const columns[] = {NULL, NULL, "a", "2"};
    gr_error_t error = {{0}};
    gr_database_t database = fuzz_database(records[size % 3]);
    gr_class_options_t options = {columns[size % 4], size % 5 == 0};
    if (fuzz_accepted(gr_classes_read(&database, fuzz_file(data, size), &options, &error),
                      &error)) {
        REQUIRE(database.classes.count == database.record_count);
        fuzz_check_database(&database);
    }
    gr_database_free(&database);
    return 0;
}
