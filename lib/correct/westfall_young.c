#include "correct/westfall_young.h"

#include <pthread.h>

#include "core/parallel.h"
#include "correct/permutations.h"

enum {
    RECENT_SETS = 1 << 18,
    RECENT_RANGES = 1 << 12,
};

/* A range that was computed for a higher bound is narrower than it could be, which is safe. It is
 * computed again once the bound has fallen this far. */
#define LOG_STALE 0.4

typedef struct {
    gr_permuted_counts_t counts;
    GR_ARRAY(gr_minimum_t) offers;
    struct {
        uint32_t support;
        gr_range_t range;
        double log_bound;
    } ranges[RECENT_RANGES];
} worker_t;

struct gr_permuter {
    const gr_fisher_t *fisher;
    gr_permutations_t permutations;
    unsigned threads;
    worker_t *workers;
    uint64_t *recent_sets; /* hashes of occurrence sets that some thread has taken on */

    pthread_mutex_t lock; /* for changes to what follows */
    gr_minima_t *minima;
    double log_bound;
    uint32_t floor;
};

int gr_permuter_new(gr_permuter_t **self, const gr_split_t *split, const gr_fisher_t *fisher,
                    gr_minima_t *minima, uint32_t permutations, uint64_t seed, unsigned threads)
{
    GR_TRY(GR_ALLOC(*self, 1));
    **self = (gr_permuter_t){.fisher = fisher,
                             .threads = threads,
                             .lock = PTHREAD_MUTEX_INITIALIZER,
                             .minima = minima,
                             .floor = gr_fisher_least_support(fisher, 0)};
    GR_TRY(GR_ALLOC((*self)->workers, threads));
    GR_TRY(GR_ALLOC((*self)->recent_sets, RECENT_SETS));
    return gr_permutations_init(&(*self)->permutations, split, permutations, seed, threads);
}

void gr_permuter_free(gr_permuter_t *self)
{
    if (self == NULL) {
        return;
    }
    for (unsigned i = 0; self->workers != NULL && i < self->threads; i++) {
        gr_permuted_counts_free(&self->workers[i].counts);
        GR_RELEASE(&self->workers[i].offers);
    }
    free(self->workers);
    free(self->recent_sets);
    gr_permutations_free(&self->permutations);
    free(self);
}

double gr_permuter_bound(const gr_permuter_t *self)
{
    double log_bound;
    __atomic_load(&self->log_bound, &log_bound, __ATOMIC_RELAXED);
    return log_bound;
}

uint32_t gr_permuter_floor(const gr_permuter_t *self)
{
    return GR_LOAD(&self->floor);
}

static gr_range_t find_range(const gr_permuter_t *self, worker_t *worker, uint32_t support,
                             double log_bound)
{
    size_t slot = support % RECENT_RANGES;
    if (worker->ranges[slot].support != support ||
        worker->ranges[slot].log_bound > log_bound + LOG_STALE) {
        worker->ranges[slot].support = support;
        worker->ranges[slot].log_bound = log_bound;
        worker->ranges[slot].range = gr_fisher_unremarkable(self->fisher, support, log_bound);
    }
    return worker->ranges[slot].range;
}

static void hand_in(gr_permuter_t *self, const worker_t *worker)
{
    pthread_mutex_lock(&self->lock);
    for (size_t i = 0; i < worker->offers.count; i++) {
        gr_minimum_t offer = worker->offers.items[i];
        gr_minima_offer(self->minima, offer.permutation, offer.log_p);
    }
    double log_bound = gr_minima_bound(self->minima);
    __atomic_store(&self->log_bound, &log_bound, __ATOMIC_RELAXED);
    if (gr_fisher_log_psi(self->fisher, self->floor) >= log_bound) {
        GR_STORE(&self->floor, gr_fisher_least_support(self->fisher, log_bound));
    }
    pthread_mutex_unlock(&self->lock);
}

int gr_permuter_observe(gr_permuter_t *self, unsigned worker_index, gr_fisher_cache_t *cache,
                        gr_test_t test, const uint32_t *records)
{
    /* The same records give the same p-values, so a repeat changes no minimum. */
    uint64_t *recent = &self->recent_sets[test.hash % RECENT_SETS];
    if (test.support < gr_permuter_floor(self) || GR_LOAD(recent) == test.hash) {
        return GR_OK;
    }
    GR_STORE(recent, test.hash);

    worker_t *worker = &self->workers[worker_index];
    double log_bound = gr_permuter_bound(self);
    GR_TRY(gr_permutations_count(&self->permutations, records, test.support,
                                 find_range(self, worker, test.support, log_bound),
                                 &worker->counts));
    worker->offers.count = 0;
    for (size_t i = 0; i < worker->counts.outliers.count; i++) {
        gr_outlier_t outlier = worker->counts.outliers.items[i];
        double log_p = gr_fisher_cached(self->fisher, cache, test.support, outlier.positives);
        if (log_p < log_bound) {
            GR_TRY(GR_PUSH(&worker->offers, (gr_minimum_t){log_p, outlier.permutation}));
        }
    }
    if (worker->offers.count > 0) {
        hand_in(self, worker);
    }
    return GR_OK;
}
