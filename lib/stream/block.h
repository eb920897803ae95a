/* The stream's framing: a magic number, then tagged blocks, compressed and checksummed. */
#ifndef GR_STREAM_BLOCK_H
#define GR_STREAM_BLOCK_H

#include "core/sink.h"
#include "core/source.h"

#define GR_STREAM_MAGIC "\x89GRS\r\n\x1a"

enum {
    GR_STREAM_VERSION = 1,
    GR_BLOCK_TARGET = 1 << 17, /* a writer closes a block once its payload has this many bytes */
};

typedef struct {
    gr_sink_t *sink;
    void *zstd;
    gr_buffer_t frame;
    uint64_t checksum; /* each block's is seeded with the last, so none can be lost or moved */
} gr_block_writer_t;

int gr_block_writer_open(gr_block_writer_t *self, gr_sink_t *sink, gr_error_t *error);

/* Writes the payload as one block and empties it. */
int gr_block_write(gr_block_writer_t *self, char tag, gr_buffer_t *payload, gr_error_t *error);

void gr_block_writer_free(gr_block_writer_t *self);

typedef struct {
    gr_source_t *source;
    void *zstd;
    gr_buffer_t frame;
    uint64_t checksum;
    uint64_t offset; /* of the latest block, for messages */
    char tag;
    gr_buffer_t payload;
} gr_block_reader_t;

int gr_block_reader_open(gr_block_reader_t *self, gr_source_t *source, gr_error_t *error);

/* Reads the next block into `tag` and `payload`. The end of the input is an error. */
int gr_block_read(gr_block_reader_t *self, gr_error_t *error);

/* Fails, saying that the latest block is damaged. */
int gr_block_reject(const gr_block_reader_t *self, gr_error_t *error);

void gr_block_reader_free(gr_block_reader_t *self);

#endif
