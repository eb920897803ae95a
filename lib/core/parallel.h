/* Running work on several threads, and what long work shows of itself. */
#ifndef GR_CORE_PARALLEL_H
#define GR_CORE_PARALLEL_H

#include "core/error.h"

#include <stdint.h>

/* `worker` is below the number of threads, and no two jobs with the same one run at once. */
typedef int (*gr_job_t)(void *context, unsigned worker, size_t index, gr_error_t *error);

/* Runs job(index) for each index below count, handing them out in order; the caller's thread is
 * worker 0. After a failure no more jobs start, and the one with the lowest index is reported.
 * `error` may be NULL where jobs fail only for want of memory. */
int gr_parallel_for(unsigned threads, size_t count, gr_job_t job, void *context, gr_error_t *error);

/* The cores that this process may use. */
unsigned gr_allowed_cores(void);

/* Counters that the library updates and another thread may watch, through the macros below. */
typedef struct {
    uint64_t patterns;    /* found or handled so far */
    uint64_t support;     /* a search's current minimum support; 0 outside a search */
    uint64_t share_parts; /* a search's rough share done, in GR_PROGRESS_WHOLE parts */
} gr_progress_t;

#define GR_PROGRESS_WHOLE (UINT64_C(1) << 48)

#define GR_LOAD(place) __atomic_load_n(place, __ATOMIC_RELAXED)
#define GR_STORE(place, value) __atomic_store_n(place, value, __ATOMIC_RELAXED)
#define GR_FETCH_ADD(place, value) __atomic_fetch_add(place, value, __ATOMIC_RELAXED)

#endif
