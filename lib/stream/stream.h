/* Reading and writing .grs streams. docs/stream.md specifies the bytes. */
#ifndef GR_STREAM_STREAM_H
#define GR_STREAM_STREAM_H

#include "core/sink.h"
#include "core/source.h"
#include "stream/block.h"
#include "stream/pattern_list.h"

/* 1 if the source holds a stream, 0 if something else. Consumes nothing. */
int gr_source_is_stream(gr_source_t *source, gr_error_t *error);

/* All-zero is a valid reader with no patterns to give. */
typedef struct {
    gr_block_reader_t blocks;
    gr_dataset_t *dataset;
    gr_pattern_cursor_t cursor;
    uint64_t pattern_count; /* read so far */
    bool among_patterns;
    uint64_t fingerprint; /* of all before the patterns but the shard: equal for one run's shards */
} gr_reader_t;

/* Reads into an empty `dataset` all that precedes the patterns, or the whole stream if it has no
 * pattern section. The source and the dataset must outlive the reader. The caller may then change
 * the dataset's family, basis and priors for its output: patterns are still read as written. */
int gr_reader_open(gr_reader_t *self, gr_source_t *source, gr_dataset_t *dataset,
                   gr_error_t *error);

/* 1 with a pattern that is valid until the next call; 0 once the summary is in the dataset and
 * the end marker has been checked. Until then, nothing shows that the stream is whole. */
int gr_reader_next(gr_reader_t *self, gr_pattern_t *pattern, gr_error_t *error);

/* Passes over the remaining patterns to the end marker. */
int gr_reader_finish(gr_reader_t *self, gr_error_t *error);

void gr_reader_free(gr_reader_t *self);

typedef struct {
    gr_block_writer_t blocks;
    const gr_dataset_t *dataset;
    gr_pattern_list_t pending;
    uint64_t pattern_count; /* written so far */
} gr_writer_t;

/* Writes all that precedes the patterns. The sink and the dataset must outlive the writer. */
int gr_writer_open(gr_writer_t *self, gr_sink_t *sink, const gr_dataset_t *dataset,
                   gr_error_t *error);

/* Writes the parts of the pattern that the dataset's family names. */
int gr_writer_add(gr_writer_t *self, const gr_pattern_t *pattern, gr_error_t *error);

/* Writes the dataset's summary and tally as they now stand, and the end marker. */
int gr_writer_finish(gr_writer_t *self, gr_error_t *error);

void gr_writer_free(gr_writer_t *self);

#endif
