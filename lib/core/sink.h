/* Where output goes: standard output, or a file that appears only when it is complete. */
#ifndef GR_CORE_SINK_H
#define GR_CORE_SINK_H

#include "core/buffer.h"

typedef struct {
    const char *name; /* for messages */
    int descriptor;   /* 0 when closed */
    char *temporary;  /* the file being written, until it is renamed to `target` */
    char *target;
} gr_sink_t;

/* NULL or "-" is standard output. Devices and named pipes are written directly. The path must
 * outlive the sink. */
int gr_sink_open(gr_sink_t *self, const char *path, gr_error_t *error);

/* Whether a sink with this path has no temporary file. Opening such a one may wait for a reader. */
bool gr_sink_is_direct(const char *path);

/* Whether committing would put it in the place of this file, which need not exist. */
bool gr_sink_replaces(const gr_sink_t *self, const char *path);

int gr_sink_write(gr_sink_t *self, const void *bytes, size_t size, gr_error_t *error);

/* Writes the buffer out and empties it; fails if the buffer had. */
int gr_sink_drain(gr_sink_t *self, gr_buffer_t *buffer, gr_error_t *error);

/* Closes the file and gives it its name. */
int gr_sink_commit(gr_sink_t *self, gr_error_t *error);

/* Removes what was written, unless it was committed. */
void gr_sink_free(gr_sink_t *self);

#endif
