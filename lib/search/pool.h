/* Where busy threads leave work for idle ones. */
#ifndef GR_SEARCH_POOL_H
#define GR_SEARCH_POOL_H

#include "search/sequence.h"

/* Some consecutive children of one node. */
typedef struct gr_task {
    struct gr_task *next;
    bool whole_tree; /* all the root's children, which nobody has listed yet */
    gr_u64s_t path;  /* keys from the root down to the node */
    GR_ARRAY(gr_child_t) children;
    uint64_t child_share; /* of the whole search, for progress */
    gr_segment_t *segment;
} gr_task_t;

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    gr_task_t *tasks;
    unsigned busy;
    int demand; /* idle threads less waiting tasks; read without the lock */
    bool stopped;
} gr_pool_t;

#define GR_POOL_EMPTY                                                                              \
    ((gr_pool_t){.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER})

/* The pool owns the task until it is taken. */
void gr_pool_give(gr_pool_t *self, gr_task_t *task);

/* Frees the task that this thread has finished, if any, and waits for another. NULL means that no
 * work is left anywhere, or that the pool was stopped. */
gr_task_t *gr_pool_exchange(gr_pool_t *self, gr_task_t *finished);

void gr_pool_stop(gr_pool_t *self);
void gr_pool_free(gr_pool_t *self);
void gr_task_free(gr_task_t *self);

#endif
