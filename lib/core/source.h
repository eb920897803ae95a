/* The bytes of a file or of standard input, with gzip or zstd compression undone. */
#ifndef GR_CORE_SOURCE_H
#define GR_CORE_SOURCE_H

#include "core/buffer.h"

typedef struct {
    const char *name; /* for messages: the path, or "standard input" */
    void *file, *zstd;
    gr_buffer_t ahead, compressed; /* read but not yet handed out; awaiting zstd */
    size_t ahead_used, compressed_used;
    bool inside_frame;
} gr_source_t;

/* NULL or "-" is standard input. The path must outlive the source. */
int gr_source_open(gr_source_t *self, const char *path, gr_error_t *error);

/* Reads `size` bytes, or fewer at the end of the input. A cut or corrupt archive is an error. */
int gr_source_read(gr_source_t *self, void *bytes, size_t size, size_t *got, gr_error_t *error);

/* 1 if the bytes still to be read start with these, else 0. Consumes nothing. */
int gr_source_starts_with(gr_source_t *self, const void *bytes, size_t size, gr_error_t *error);

void gr_source_free(gr_source_t *self);

#endif
