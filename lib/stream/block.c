#include "stream/block.h"

#include <inttypes.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "core/hash.h"
#include "core/limits.h"
#include "stream/wire.h"

enum {
    MAGIC_SIZE = sizeof GR_STREAM_MAGIC - 1,
    HEAD_SIZE = 5, /* the tag, and the size of the zstd frame */
    CHECKSUM_SIZE = 8,
    COMPRESSION_LEVEL = 1,
    MAX_WINDOW_LOG = 23,
};

int gr_block_writer_open(gr_block_writer_t *self, gr_sink_t *sink, gr_error_t *error)
{
    *self = (gr_block_writer_t){.sink = sink, .checksum = GR_STREAM_VERSION};
    self->zstd = ZSTD_createCCtx();
    if (self->zstd == NULL) {
        return GR_ERR_MEMORY;
    }
    gr_buffer_add_text(&self->frame, GR_STREAM_MAGIC);
    gr_buffer_add_char(&self->frame, GR_STREAM_VERSION);
    return gr_sink_drain(sink, &self->frame, error);
}

int gr_block_write(gr_block_writer_t *self, char tag, gr_buffer_t *payload, gr_error_t *error)
{
    GR_TRY(gr_buffer_status(payload));
    if (payload->count > GR_MAX_BLOCK) {
        return GR_FAIL(error, GR_ERR_DATA,
                       "a record, pattern or dictionary exceeds the stream's limit of %d MiB",
                       GR_MAX_BLOCK >> 20);
    }
    size_t bound = ZSTD_compressBound(payload->count);
    char *frame = gr_buffer_room(&self->frame, HEAD_SIZE + bound);
    if (frame == NULL) {
        return GR_ERR_MEMORY;
    }
    size_t size = ZSTD_compressCCtx(self->zstd, frame + HEAD_SIZE, bound, payload->items,
                                    payload->count, COMPRESSION_LEVEL);
    if (ZSTD_isError(size)) {
        return GR_ERR_MEMORY;
    }
    payload->count = 0;
    uint32_t stored_size = htole32((uint32_t)size);
    frame[0] = tag;
    memcpy(frame + 1, &stored_size, sizeof stored_size);
    self->frame.count = HEAD_SIZE + size;
    self->checksum = gr_hash_bytes(frame, self->frame.count, self->checksum);
    gr_wire_put_word(&self->frame, self->checksum);
    return gr_sink_drain(self->sink, &self->frame, error);
}

void gr_block_writer_free(gr_block_writer_t *self)
{
    ZSTD_freeCCtx(self->zstd);
    gr_buffer_free(&self->frame);
    *self = (gr_block_writer_t){0};
}

/* Memory grows only as bytes arrive, so a false size costs nothing. */
static int fill_frame(gr_block_reader_t *self, size_t total, gr_error_t *error)
{
    gr_buffer_t *frame = &self->frame;
    while (frame->count < total) {
        size_t wanted = GR_MIN(total - frame->count, (size_t)GR_BLOCK_TARGET);
        size_t got;
        GR_TRY(GR_RESERVE(frame, frame->count + wanted));
        GR_TRY(gr_source_read(self->source, frame->items + frame->count, wanted, &got, error));
        frame->count += got;
        if (got < wanted) {
            return GR_FAIL_AT(error, self->source->name, 0,
                              "the stream is cut short after %" PRIu64
                              " bytes: the stage that wrote it failed, or the file is incomplete",
                              self->offset + frame->count);
        }
    }
    return GR_OK;
}

int gr_block_reader_open(gr_block_reader_t *self, gr_source_t *source, gr_error_t *error)
{
    *self = (gr_block_reader_t){.source = source, .checksum = GR_STREAM_VERSION};
    self->zstd = ZSTD_createDCtx();
    if (self->zstd == NULL) {
        return GR_ERR_MEMORY;
    }
    ZSTD_DCtx_setParameter(self->zstd, ZSTD_d_windowLogMax, MAX_WINDOW_LOG);
    GR_TRY(fill_frame(self, MAGIC_SIZE + 1, error));
    if (memcmp(self->frame.items, GR_STREAM_MAGIC, MAGIC_SIZE) != 0) {
        return GR_FAIL_AT(error, source->name, 0,
                          "not a graphrank stream, or one damaged by a transfer as text");
    }
    int version = (unsigned char)self->frame.items[MAGIC_SIZE];
    if (version != GR_STREAM_VERSION) {
        return GR_FAIL_AT(error, source->name, 0,
                          "the stream has format version %d, and this release reads version %d: "
                          "upgrade graphrank",
                          version, GR_STREAM_VERSION);
    }
    return GR_OK;
}

static int decompress(gr_block_reader_t *self, size_t size, gr_error_t *error)
{
    gr_buffer_t *payload = &self->payload;
    ZSTD_inBuffer in = {self->frame.items + HEAD_SIZE, size, 0};
    payload->count = 0;
    for (;;) {
        GR_TRY(GR_RESERVE(payload, payload->count + (size_t)GR_BLOCK_TARGET * 2));
        ZSTD_outBuffer out = {payload->items, GR_MIN(payload->capacity, (size_t)GR_MAX_BLOCK + 1),
                              payload->count};
        size_t result = ZSTD_decompressStream(self->zstd, &out, &in);
        payload->count = out.pos;
        if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) {
            return GR_ERR_MEMORY;
        }
        if (result == 0 && in.pos == in.size && out.pos <= GR_MAX_BLOCK) {
            return GR_OK;
        }
        if (result == 0 || ZSTD_isError(result) || out.pos < out.size || out.pos > GR_MAX_BLOCK) {
            return gr_block_reject(self, error);
        }
    }
}

int gr_block_read(gr_block_reader_t *self, gr_error_t *error)
{
    self->offset += self->frame.count;
    self->frame.count = 0;
    GR_TRY(fill_frame(self, HEAD_SIZE, error));
    self->tag = self->frame.items[0];
    uint32_t stored_size;
    memcpy(&stored_size, self->frame.items + 1, sizeof stored_size);
    size_t size = le32toh(stored_size);
    if (size > ZSTD_compressBound(GR_MAX_BLOCK)) {
        return gr_block_reject(self, error);
    }
    GR_TRY(fill_frame(self, HEAD_SIZE + size + CHECKSUM_SIZE, error));
    self->checksum = gr_hash_bytes(self->frame.items, HEAD_SIZE + size, self->checksum);
    gr_wire_t tail = gr_wire_over(self->frame.items + HEAD_SIZE + size, CHECKSUM_SIZE);
    if (gr_wire_get_word(&tail) != self->checksum) {
        return gr_block_reject(self, error);
    }
    return decompress(self, size, error);
}

int gr_block_reject(const gr_block_reader_t *self, gr_error_t *error)
{
    return GR_FAIL_AT(error, self->source->name, 0,
                      "the stream is corrupt in the block at byte %" PRIu64 ": make it again",
                      self->offset);
}

void gr_block_reader_free(gr_block_reader_t *self)
{
    ZSTD_freeDCtx(self->zstd);
    gr_buffer_free(&self->frame);
    gr_buffer_free(&self->payload);
    *self = (gr_block_reader_t){0};
}
