#include "search/pool.h"

void gr_task_free(gr_task_t *self)
{
    if (self != NULL) {
        GR_RELEASE(&self->path);
        GR_RELEASE(&self->children);
        free(self);
    }
}

void gr_pool_give(gr_pool_t *self, gr_task_t *task)
{
    pthread_mutex_lock(&self->lock);
    task->next = self->tasks;
    self->tasks = task;
    GR_FETCH_ADD(&self->demand, -1);
    pthread_cond_signal(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

gr_task_t *gr_pool_exchange(gr_pool_t *self, gr_task_t *finished)
{
    pthread_mutex_lock(&self->lock);
    self->busy -= finished != NULL;
    GR_FETCH_ADD(&self->demand, 1);
    while (self->tasks == NULL && self->busy > 0 && !self->stopped) {
        pthread_cond_wait(&self->changed, &self->lock);
    }
    gr_task_t *task = self->stopped ? NULL : self->tasks;
    if (task != NULL) {
        self->tasks = task->next;
        self->busy++;
    } else {
        pthread_cond_broadcast(&self->changed);
    }
    pthread_mutex_unlock(&self->lock);
    gr_task_free(finished);
    return task;
}

void gr_pool_stop(gr_pool_t *self)
{
    pthread_mutex_lock(&self->lock);
    GR_STORE(&self->stopped, true);
    pthread_cond_broadcast(&self->changed);
    pthread_mutex_unlock(&self->lock);
}

void gr_pool_free(gr_pool_t *self)
{
    while (self->tasks != NULL) {
        gr_task_t *task = self->tasks;
        self->tasks = task->next;
        gr_task_free(task);
    }
}
