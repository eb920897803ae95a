/* The smallest p-value under each permutation, where it is small enough to matter.
 *
 * With J permutations, a p-value is significant when fewer than R = floor(alpha (J + 1)) minima
 * are at or below it. So only the R smallest minima matter, and the largest of those is a bound
 * that only falls: a p-value that does not lie below it changes nothing. */
#ifndef GR_CORRECT_MINIMA_H
#define GR_CORRECT_MINIMA_H

#include "core/array.h"

typedef struct {
    double log_p;
    uint32_t permutation;
} gr_minimum_t;

/* All-zero is safe to free. */
typedef struct {
    uint32_t rank;      /* R */
    gr_minimum_t *heap; /* the R smallest, the largest on top */
    uint32_t *places;   /* by permutation: its index in the heap plus 1, or 0 */
} gr_minima_t;

/* R; where it is 0, nothing could be significant. */
uint32_t gr_minima_rank(uint32_t permutations, double alpha);

/* R is at least 1. Every minimum starts at p = 1. */
int gr_minima_init(gr_minima_t *self, uint32_t permutations, double alpha);
void gr_minima_free(gr_minima_t *self);

static inline double gr_minima_bound(const gr_minima_t *self)
{
    return self->heap[0].log_p;
}

void gr_minima_offer(gr_minima_t *self, uint32_t permutation, double log_p);

/* Lowers the bound to one that part of the same family has reached. */
void gr_minima_limit(gr_minima_t *self, double log_bound);

#endif
