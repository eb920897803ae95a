#include "core/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include "core/array.h"

typedef struct {
    gr_job_t job;
    void *context;
    size_t count, next;
    bool failed;
} queue_t;

typedef struct {
    queue_t *queue;
    pthread_t thread;
    unsigned index;
    int status;
    size_t last_job;
    gr_error_t error;
} worker_t;

static void *work(void *argument)
{
    worker_t *self = argument;
    queue_t *queue = self->queue;
    while (!GR_LOAD(&queue->failed)) {
        self->last_job = GR_FETCH_ADD(&queue->next, 1);
        if (self->last_job >= queue->count) {
            break;
        }
        self->status = queue->job(queue->context, self->index, self->last_job, &self->error);
        if (self->status < 0) {
            GR_STORE(&queue->failed, true);
        }
    }
    return NULL;
}

int gr_parallel_for(unsigned threads, size_t count, gr_job_t job, void *context, gr_error_t *error)
{
    queue_t queue = {.job = job, .context = context, .count = count};
    size_t wanted = GR_MAX(GR_MIN(count, threads), 1);
    worker_t *workers;
    GR_TRY(GR_ALLOC(workers, wanted));

    /* A thread that cannot start leaves its share to the others. */
    unsigned started = 1;
    for (; started < wanted; started++) {
        workers[started] = (worker_t){.queue = &queue, .index = started};
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0) {
            break;
        }
    }
    workers[0].queue = &queue;
    work(&workers[0]);

    const worker_t *first = &workers[0];
    for (unsigned i = 1; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
        if (workers[i].status < 0 &&
            (first->status >= 0 || workers[i].last_job < first->last_job)) {
            first = &workers[i];
        }
    }
    int status = GR_MIN(first->status, GR_OK);
    if (status < 0 && error != NULL && first->error.message[0] != '\0') {
        *error = first->error;
    }
    free(workers);
    return status;
}

unsigned gr_allowed_cores(void)
{
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}
