/* The stream reader. A checksum would stop nearly every mutation at the door, so an input is either
 * a stream as it stands or its bare blocks, each a tag, two bytes of size and a payload, which are
 * framed here. What is accepted is then shown as gr-view shows it. */
#include <fcntl.h>
#include <unistd.h>

#include "fuzz/harness.h"
#include "stream/stream.h"
#include "view/summary.h"
#include "view/table.h"

enum {
    HEAD_SIZE = 3
};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

static bool is_framed(const uint8_t *data, size_t size)
{
    return size >= strlen(GR_STREAM_MAGIC) &&
           memcmp(data, GR_STREAM_MAGIC, strlen(GR_STREAM_MAGIC)) == 0;
}

/* Turns the seeds, which are real streams, into bare blocks. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    if (!is_framed(data, size) || seed % 4 == 0) {
        return LLVMFuzzerMutate(data, size, room);
    }
    gr_error_t error;
    gr_source_t source = fuzz_source(data, size);
    gr_block_reader_t blocks = {0};
    size_t used = 0;
    int status = gr_block_reader_open(&blocks, &source, &error);
    while (status >= 0 && gr_block_read(&blocks, &error) >= 0 &&
           used + HEAD_SIZE + blocks.payload.count <= GR_MIN(room, UINT16_MAX)) {
        data[used++] = (uint8_t)blocks.tag;
        data[used++] = (uint8_t)blocks.payload.count;
        data[used++] = (uint8_t)(blocks.payload.count >> 8);
        gr_copy(data + used, blocks.payload.items, blocks.payload.count);
        used += blocks.payload.count;
    }
    gr_block_reader_free(&blocks);
    gr_source_free(&source);
    return used;
}

static const char *frame(const uint8_t *data, size_t size)
{
    const char *path = fuzz_file("", 0);
    gr_error_t error;
    gr_sink_t sink = {.name = path, .descriptor = open(path, O_WRONLY)};
    gr_block_writer_t blocks = {0};
    gr_buffer_t payload = {0};
    REQUIRE(gr_block_writer_open(&blocks, &sink, &error) == GR_OK);
    while (size >= HEAD_SIZE) {
        size_t length = GR_MIN((size_t)(data[1] | data[2] << 8), size - HEAD_SIZE);
        gr_buffer_add(&payload, data + HEAD_SIZE, length);
        REQUIRE(gr_block_write(&blocks, (char)data[0], &payload, &error) == GR_OK);
        data += HEAD_SIZE + length;
        size -= HEAD_SIZE + length;
    }
    gr_buffer_free(&payload);
    gr_block_writer_free(&blocks);
    close(sink.descriptor);
    return path;
}

static int show(gr_reader_t *reader, const gr_dataset_t *dataset, gr_error_t *error)
{
    int status;
    gr_table_t *table = NULL;
    gr_buffer_t text = {0};
    gr_table_options_t options = {.records = !gr_dataset_has_patterns(dataset), .threads = 1};
    fuzz_check_database(&dataset->database);
    GR_CHECK(gr_table_new(&table, dataset, &options, error));
    for (uint32_t record = 0; options.records && record < dataset->database.record_count;
         record++) {
        GR_CHECK(gr_table_add_record(table, 0, record, &text));
    }
    gr_pattern_t pattern;
    while ((status = gr_reader_next(reader, &pattern, error)) > 0) {
        GR_CHECK(gr_table_add_pattern(table, 0, 0, &pattern, &text));
    }
    GR_CHECK(status);
    status = gr_summary_add(dataset, reader->pattern_count, &text, error);
out:
    gr_table_free(table);
    gr_buffer_free(&text);
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gr_error_t error = {{0}};
    gr_source_t source;
    gr_reader_t reader = {0};
    gr_dataset_t dataset = {0};
    const char *path = is_framed(data, size) ? fuzz_file(data, size) : frame(data, size);
    REQUIRE(gr_source_open(&source, path, &error) == GR_OK);
    if (fuzz_accepted(gr_reader_open(&reader, &source, &dataset, &error), &error)) {
        fuzz_accepted(show(&reader, &dataset, &error), &error);
    }
    gr_reader_free(&reader);
    gr_dataset_free(&dataset);
    gr_source_free(&source);
    return 0;
}
