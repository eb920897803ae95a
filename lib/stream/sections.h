/* The blocks that hold a dataset, on either side of the patterns. */
#ifndef GR_STREAM_SECTIONS_H
#define GR_STREAM_SECTIONS_H

#include "data/dataset.h"
#include "stream/block.h"

/* In the order of a stream. A tag in lower case marks an optional block of a later release. */
enum {
    GR_TAG_HEADER = 'H',
    GR_TAG_DATABASE = 'D',
    GR_TAG_RECORDS = 'R',
    GR_TAG_BASIS = 'B',
    GR_TAG_VECTORS = 'V',
    GR_TAG_PRIORS = 'Q',
    GR_TAG_FAMILY = 'F',
    GR_TAG_PATTERNS = 'P',
    GR_TAG_SUMMARY = 'S',
    GR_TAG_TALLY = 'T',
    GR_TAG_END = 'E',
};

/* What each record has. */
enum {
    GR_RECORD_CLASS = 1 << 0,
    GR_RECORD_NAME = 1 << 1,
    GR_RECORD_GRAPH = 1 << 2,
    GR_RECORD_SOURCE = 1 << 3,
    GR_RECORD_VERTEX_IDS = 1 << 4,
    GR_RECORD_RENUMBERED = 1 << 5,
    GR_RECORD_ANY = (1 << 6) - 1,
};

enum {
    GR_FAMILY_CLOSED = 1 << 0,
    GR_FAMILY_SUPPLIED = 1 << 1,
    GR_FAMILY_PARTIAL = 1 << 2,
    GR_FAMILY_RANKED = 1 << 3,
    GR_FAMILY_ANY = (1 << 4) - 1,
};

/* From the header to the family; from the summary to the end marker. */
int gr_sections_write_head(gr_block_writer_t *blocks, const gr_dataset_t *dataset,
                           gr_error_t *error);
int gr_sections_write_tail(gr_block_writer_t *blocks, const gr_dataset_t *dataset,
                           uint64_t pattern_count, gr_error_t *error);

/* Reading the head leaves the block after it as the present one, where reading the tail starts. */
int gr_sections_read_head(gr_block_reader_t *blocks, gr_dataset_t *dataset, uint64_t *fingerprint,
                          gr_error_t *error);
int gr_sections_read_tail(gr_block_reader_t *blocks, gr_dataset_t *dataset, uint64_t pattern_count,
                          gr_error_t *error);

/* Moves to the next block that this release knows, keeping optional ones in `unknown`. */
int gr_sections_advance(gr_block_reader_t *blocks, gr_texts_t *unknown, gr_error_t *error);

#endif
