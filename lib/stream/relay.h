/* Handling a reader's patterns on several threads, in constant memory and without losing order. */
#ifndef GR_STREAM_RELAY_H
#define GR_STREAM_RELAY_H

#include "core/parallel.h"
#include "stream/stream.h"

/* Each worker takes a run of patterns, calls `handle` on each, and then waits its turn to `deliver`
 * what it made of them. */
typedef struct {
    unsigned threads;
    gr_progress_t *progress; /* may be NULL */
    int (*handle)(void *context, unsigned worker, uint64_t serial, gr_pattern_t *pattern,
                  gr_error_t *error);
    int (*deliver)(void *context, unsigned worker, gr_error_t *error);
    void *context;
    int (*conclude)(void *context, unsigned worker); /* after a run's last `handle`; may be NULL */
} gr_relay_t;

/* Reads to the end marker. Serial numbers start at 0. */
int gr_relay_run(const gr_relay_t *self, gr_reader_t *reader, gr_error_t *error);

#endif
