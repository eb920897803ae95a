/* What every method does with a pattern, whichever search or stream it comes from. */
#include "correct/state.h"

enum {
    LEAST_THINNED = 1 << 20 /* bytes of candidates */
};

/* Wider than the verdict's slack, so that rounding never drops what it would accept. */
#define LOG_MARGIN (2 * GR_LOG_SLACK)

uint32_t gr_correction_floor(const gr_correction_t *self)
{
    return self->permuter != NULL ? gr_permuter_floor(self->permuter)
                                  : GR_LOAD(&self->histogram.floor);
}

gr_test_t gr_correction_tabulate(const gr_correction_t *self, const uint32_t *records,
                                 uint32_t support)
{
    gr_test_t test = {.support = support};
    for (uint32_t i = 0; i < support; i++) {
        test.positives += self->split.positive[records[i]];
    }
    if (self->histogram.distinct || self->permuter != NULL) {
        for (uint32_t i = 0; i < support; i++) {
            test.hash += self->record_hashes[records[i]];
        }
    }
    return test;
}

int gr_correction_shuffle(gr_correction_t *self, unsigned worker, gr_test_t test,
                          const uint32_t *records)
{
    if (self->permuter == NULL) {
        return GR_OK;
    }
    return gr_permuter_observe(self->permuter, worker, &self->observers[worker].cache, test,
                               records);
}

static int hand_in(gr_correction_t *self, gr_observer_t *observer)
{
    int status = GR_OK;
    pthread_mutex_lock(&self->histogram_lock);
    gr_histogram_raise(&self->histogram, gr_correction_floor(self));
    for (size_t i = 0; i < observer->waiting && status == GR_OK; i++) {
        gr_sighting_t sighting = observer->batch[i];
        status = gr_histogram_add(&self->histogram, sighting.test, 1, sighting.foreign);
    }
    if (gr_method_has_root(self->options.method)) {
        gr_histogram_raise_to_root(&self->histogram, &self->fisher, self->log_alpha);
    }
    pthread_mutex_unlock(&self->histogram_lock);
    observer->waiting = 0;
    return status;
}

int gr_correction_count(gr_correction_t *self, unsigned worker, gr_sighting_t sighting)
{
    /* Early batches are short, because the first few tests raise the floor the most. */
    gr_observer_t *observer = &self->observers[worker];
    observer->batch[observer->waiting++] = sighting;
    bool due = observer->waiting == GR_SIGHTING_BATCH || observer->waiting > observer->seen++ / 32;
    return due ? hand_in(self, observer) : GR_OK;
}

int gr_correction_settle(gr_correction_t *self)
{
    for (unsigned worker = 0; worker < self->options.threads; worker++) {
        GR_TRY(hand_in(self, &self->observers[worker]));
    }
    gr_histogram_measure(&self->histogram);
    return GR_OK;
}

double gr_correction_log_p(gr_correction_t *self, unsigned worker, gr_test_t test)
{
    return gr_fisher_cached(&self->fisher, &self->observers[worker].cache, test.support,
                            test.positives);
}

/* A pattern is significant only if the root ends at or below its support. Every test that reaches
 * its support is then testable, so their number so far bounds the threshold from above. The number
 * at the present floor would not: the floor may yet rise past most of them. */
bool gr_correction_wants(const gr_correction_t *self, uint32_t support, double log_p)
{
    if (support < gr_correction_floor(self)) {
        return self->options.all && self->given;
    }
    if (self->options.all) {
        return true;
    }
    if (self->options.method == GR_METHOD_WESTFALL_YOUNG) {
        return log_p < (self->permuter != NULL ? gr_permuter_bound(self->permuter)
                                               : gr_minima_bound(&self->minima));
    }
    return log_p <=
           self->log_cutoffs[gr_histogram_magnitude(&self->histogram, support)] + LOG_MARGIN;
}

static int keep_if_wanted(void *context, gr_pattern_t *pattern)
{
    gr_correction_t *self = context;
    return gr_correction_wants(self, pattern->support, pattern->log_p)
               ? gr_candidates_add(&self->candidates, pattern)
               : GR_OK;
}

int gr_correction_thin(gr_correction_t *self)
{
    GR_TRY(gr_candidates_drain(&self->candidates, keep_if_wanted, self));
    self->thinned_size = self->candidates.size;
    return GR_OK;
}

int gr_correction_keep(gr_correction_t *self, const gr_pattern_t *pattern)
{
    GR_TRY(gr_candidates_add(&self->candidates, pattern));
    bool due = self->candidates.size > self->thinned_size / 2 * 3 + LEAST_THINNED;
    return due ? gr_correction_thin(self) : GR_OK;
}
