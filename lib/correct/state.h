/* The inside of a correction, for the files that feed it and finish it. */
#ifndef GR_CORRECT_STATE_H
#define GR_CORRECT_STATE_H

#include <pthread.h>

#include "correct/candidates.h"
#include "correct/correction.h"
#include "correct/verdict.h"
#include "correct/westfall_young.h"

enum {
    GR_SIGHTING_BATCH = 256
};

typedef struct {
    gr_test_t test;
    bool foreign;
} gr_sighting_t;

/* One thread's side. Its tests reach the histogram in batches, so the lock is seldom wanted. */
typedef struct {
    gr_sighting_t batch[GR_SIGHTING_BATCH];
    size_t waiting;
    uint64_t seen;
    gr_fisher_cache_t cache;
} gr_observer_t;

struct gr_correction {
    gr_dataset_t *dataset;
    gr_correction_options_t options;
    gr_split_t split;
    gr_fisher_t fisher;
    double log_alpha;
    uint64_t *record_hashes; /* their sum stands for a set of records */
    gr_observer_t *observers;

    pthread_mutex_t histogram_lock;
    gr_histogram_t histogram;
    double log_cutoffs[64]; /* by the histogram's magnitude: no larger p-value can be significant */

    gr_minima_t minima;
    gr_permuter_t *permuter; /* while patterns are tested under Westfall-Young */

    /* The patterns that may yet be reported. One thread at a time adds to them. */
    gr_candidates_t candidates;
    size_t thinned_size;

    /* Of patterns that came with the input. */
    bool given;
    bool given_incomplete;    /* they are not all that one search found */
    bool given_by_background; /* they were filtered by GraphRank against other records */
    bool needs_closing;       /* some candidates may not be closed */
    uint32_t given_support;   /* the least that the family covers */

    gr_verdict_t verdict;
    uint64_t significant;
};

/* Makes a correction with no classes yet; gr_correction_prepare follows once it has its split. */
int gr_correction_allocate(gr_correction_t **self, gr_dataset_t *dataset,
                           const gr_correction_options_t *options);
int gr_correction_prepare(gr_correction_t *self);

/* Empties the histogram and the candidates, ready for tests of at least this support. */
int gr_correction_restart(gr_correction_t *self, uint32_t floor);

/* Draws the permutations, under Westfall-Young. */
int gr_correction_permute(gr_correction_t *self);

/* Any thread may call these at any time, with its own `worker`. */

/* The support below which nothing matters any more. */
uint32_t gr_correction_floor(const gr_correction_t *self);

/* The test of a set of records, all of which have a class. */
gr_test_t gr_correction_tabulate(const gr_correction_t *self, const uint32_t *records,
                                 uint32_t support);

/* Lets a test lower the permutations' minima, if there are any. */
int gr_correction_shuffle(gr_correction_t *self, unsigned worker, gr_test_t test,
                          const uint32_t *records);

/* Counts a test towards the size of the family. */
int gr_correction_count(gr_correction_t *self, unsigned worker, gr_sighting_t sighting);

double gr_correction_log_p(gr_correction_t *self, unsigned worker, gr_test_t test);

/* Whether a pattern may yet be reported. Once false, it stays false. */
bool gr_correction_wants(const gr_correction_t *self, uint32_t support, double log_p);

/* These are for one thread at a time. */

/* Adds a candidate, and now and then thins them. */
int gr_correction_keep(gr_correction_t *self, const gr_pattern_t *pattern);

/* Drops the candidates that are no longer wanted. */
int gr_correction_thin(gr_correction_t *self);

/* Once the threads have stopped: counts what they still hold, and sets the floor. */
int gr_correction_settle(gr_correction_t *self);

/* Replaces the summary with the settings; adds the outcome to it. */
int gr_correction_record_settings(const gr_correction_t *self);
int gr_correction_record_outcome(const gr_correction_t *self);

static inline bool gr_method_has_root(gr_method_t method)
{
    return method == GR_METHOD_TARONE || method == GR_METHOD_FDR;
}

#endif
