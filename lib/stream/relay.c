#include "stream/relay.h"

#include <pthread.h>

enum {
    RUN_LENGTH = 512
};

typedef struct {
    const gr_relay_t *relay;
    gr_reader_t *reader;
    pthread_mutex_t reading, delivering;
    pthread_cond_t turn_changed;
    uint64_t delivered; /* the serial number whose run is next to deliver */
    bool failed;
} shared_t;

/* Copies the next run, so that the reader is free for another thread. */
static int take_run(shared_t *shared, gr_pattern_list_t *run, uint64_t *first, gr_error_t *error)
{
    int status = GR_OK;
    gr_pattern_list_clear(run);
    pthread_mutex_lock(&shared->reading);
    *first = shared->reader->pattern_count;
    while (!GR_LOAD(&shared->failed) && run->count < RUN_LENGTH &&
           run->bytes.count < GR_BLOCK_TARGET) {
        gr_pattern_t pattern;
        GR_CHECK(gr_reader_next(shared->reader, &pattern, error));
        if (status == 0) {
            break;
        }
        GR_CHECK(gr_pattern_list_add(run, &pattern));
    }
out:
    if (status < 0) {
        GR_STORE(&shared->failed, true);
    }
    pthread_mutex_unlock(&shared->reading);
    return status;
}

static int conclude(const gr_relay_t *relay, unsigned worker)
{
    return relay->conclude != NULL ? relay->conclude(relay->context, worker) : GR_OK;
}

static int deliver(const gr_relay_t *relay, unsigned worker, uint64_t total, gr_error_t *error)
{
    if (relay->progress != NULL) {
        GR_STORE(&relay->progress->patterns, total);
    }
    return relay->deliver(relay->context, worker, error);
}

static int deliver_in_turn(shared_t *shared, unsigned worker, uint64_t first, uint64_t end,
                           gr_error_t *error)
{
    pthread_mutex_lock(&shared->delivering);
    while (shared->delivered != first && !GR_LOAD(&shared->failed)) {
        pthread_cond_wait(&shared->turn_changed, &shared->delivering);
    }
    int status = GR_LOAD(&shared->failed) ? GR_OK : deliver(shared->relay, worker, end, error);
    if (status == GR_OK) {
        shared->delivered = end;
    }
    pthread_cond_broadcast(&shared->turn_changed);
    pthread_mutex_unlock(&shared->delivering);
    return status;
}

static int run_worker(void *context, unsigned worker, size_t index, gr_error_t *error)
{
    (void)index;
    int status;
    shared_t *shared = context;
    const gr_relay_t *relay = shared->relay;
    gr_pattern_list_t run = {.parts = shared->reader->cursor.parts};
    gr_pattern_cursor_t cursor = {0};
    for (;;) {
        uint64_t first;
        GR_CHECK(take_run(shared, &run, &first, error));
        if (run.count == 0) {
            break;
        }
        gr_pattern_cursor_start(&cursor, &run, 0);
        for (size_t i = 0; i < run.count; i++) {
            gr_pattern_t pattern;
            GR_CHECK(gr_pattern_cursor_next(&cursor, &pattern));
            GR_CHECK(relay->handle(relay->context, worker, first + i, &pattern, error));
        }
        GR_CHECK(conclude(relay, worker));
        GR_CHECK(deliver_in_turn(shared, worker, first, first + run.count, error));
    }
out:
    if (status < 0) {
        pthread_mutex_lock(&shared->delivering);
        GR_STORE(&shared->failed, true);
        pthread_cond_broadcast(&shared->turn_changed);
        pthread_mutex_unlock(&shared->delivering);
    }
    gr_pattern_list_free(&run);
    gr_pattern_cursor_free(&cursor);
    return status;
}

/* A lone thread needs no copies. */
static int run_alone(const gr_relay_t *self, gr_reader_t *reader, gr_error_t *error)
{
    int status;
    gr_pattern_t pattern;
    while ((status = gr_reader_next(reader, &pattern, error)) > 0) {
        GR_TRY(self->handle(self->context, 0, reader->pattern_count - 1, &pattern, error));
        if (reader->pattern_count % RUN_LENGTH == 0) {
            GR_TRY(conclude(self, 0));
            GR_TRY(deliver(self, 0, reader->pattern_count, error));
        }
    }
    GR_TRY(status < 0 ? status : conclude(self, 0));
    return deliver(self, 0, reader->pattern_count, error);
}

int gr_relay_run(const gr_relay_t *self, gr_reader_t *reader, gr_error_t *error)
{
    if (self->threads <= 1) {
        return run_alone(self, reader, error);
    }
    shared_t shared = {.relay = self,
                       .reader = reader,
                       .reading = PTHREAD_MUTEX_INITIALIZER,
                       .delivering = PTHREAD_MUTEX_INITIALIZER,
                       .turn_changed = PTHREAD_COND_INITIALIZER,
                       .delivered = reader->pattern_count};
    return gr_parallel_for(self->threads, self->threads, run_worker, &shared, error);
}
