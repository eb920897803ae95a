/* TUDataset folders. The input is the five files, parted by '|'; an empty one is left out. */
#include <stdio.h>
#include <unistd.h>

#include "formats/tu.h"
#include "fuzz/harness.h"

static const char *const PARTS[] = {"graph_indicator", "A", "node_labels", "edge_labels",
                                    "graph_labels"};
static char folder[] = "/tmp/gr-fuzz-XXXXXX";

static void write_part(size_t part, const uint8_t *data, size_t size)
{
    char path[64];
    snprintf(path, sizeof path, "%s/X_%s.txt", folder, PARTS[part]);
    unlink(path);
    if (size > 0) {
        FILE *file = fopen(path, "wb");
        REQUIRE(file != NULL && fwrite(data, 1, size, file) == size && fclose(file) == 0);
    }
}

static void remove_folder(void)
{
    for (size_t part = 0; part < GR_LENGTH(PARTS); part++) {
        write_part(part, NULL, 0);
    }
    rmdir(folder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static bool made;
    if (!made) {
        made = mkdtemp(folder) != NULL;
        REQUIRE(made && atexit(remove_folder) == 0);
    }
    for (size_t part = 0, start = 0; part < GR_LENGTH(PARTS); part++) {
        size_t end = start;
        while (end < size && data[end] != '|') {
            end++;
        }
        write_part(part, data + start, end - start);
        start = GR_MIN(end + 1, size);
    }
    gr_error_t error = {{0}};
    gr_database_t database = {0};
    uint64_t simplified = 0;
    if (fuzz_accepted(gr_tu_read(&database, folder, true, size % 2 ? &simplified : NULL, &error),
                      &error)) {
        fuzz_check_database(&database);
    }
    gr_database_free(&database);
    return 0;
}
