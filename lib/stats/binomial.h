/* Upper tails of a binomial and of a sum of binomials, as logarithms, at any depth. */
#ifndef GR_STATS_BINOMIAL_H
#define GR_STATS_BINOMIAL_H

#include "core/array.h"

/* The chance of at least `least` successes: I(p; least, trials - least + 1). */
double gr_log_binomial_tail(uint64_t least, uint64_t trials, double log_p);

/* The same for each number of trials below `count`, several times faster. `least` is not 0. */
void gr_log_binomial_tails(uint64_t least, double log_p, double *log_tails, size_t count);

typedef struct {
    double log_p, log_q;
    double tilted; /* p under the present tilt */
    uint32_t trials;
} gr_binomial_t;

/* A sum of independent binomials. All-zero is a valid empty sum. */
typedef struct {
    GR_ARRAY(gr_binomial_t) terms; /* those whose p is neither 0 nor 1 */
    uint64_t trials;               /* of the terms */
    uint64_t certain;              /* trials whose p is 1 */
    double mean;                   /* of the terms; it may underflow */
    gr_doubles_t factors;          /* scratch */
} gr_binomial_sum_t;

/* Makes it the sum of `count` binomials, reusing the memory. */
int gr_binomial_sum_set(gr_binomial_sum_t *self, const uint32_t *trials, const double *log_p,
                        size_t count);

double gr_binomial_sum_log_mean(const gr_binomial_sum_t *self);

/* The chance of at least `least` successes. Its cost is that of the terms times the bits in their
 * numbers of trials. */
double gr_binomial_sum_log_tail(gr_binomial_sum_t *self, uint64_t least);

void gr_binomial_sum_free(gr_binomial_sum_t *self);

#endif
