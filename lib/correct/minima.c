#include "correct/minima.h"

#include <math.h>

#include "correct/fisher.h"

uint32_t gr_minima_rank(uint32_t permutations, double alpha)
{
    return (uint32_t)fmin(alpha * (permutations + 1.0) * (1 + GR_LOG_SLACK / 2), permutations);
}

int gr_minima_init(gr_minima_t *self, uint32_t permutations, double alpha)
{
    *self = (gr_minima_t){.rank = gr_minima_rank(permutations, alpha)};
    GR_TRY(GR_ALLOC(self->heap, self->rank));
    GR_TRY(GR_ALLOC(self->places, permutations));
    for (uint32_t i = 0; i < self->rank; i++) {
        self->heap[i].permutation = i;
        self->places[i] = i + 1;
    }
    return GR_OK;
}

void gr_minima_free(gr_minima_t *self)
{
    free(self->heap);
    free(self->places);
    *self = (gr_minima_t){0};
}

static void put(gr_minima_t *self, uint32_t at, gr_minimum_t minimum)
{
    self->heap[at] = minimum;
    self->places[minimum.permutation] = at + 1;
}

void gr_minima_offer(gr_minima_t *self, uint32_t permutation, double log_p)
{
    /* It replaces its own entry or else the top one, and so can only sink. */
    const gr_minimum_t *heap = self->heap;
    uint32_t at = GR_MAX(self->places[permutation], 1) - 1;
    if (log_p >= heap[at].log_p) {
        return;
    }
    self->places[heap[at].permutation] = 0;
    for (uint32_t child; (child = 2 * at + 1) < self->rank; at = child) {
        child += child + 1 < self->rank && heap[child + 1].log_p > heap[child].log_p;
        if (heap[child].log_p <= log_p) {
            break;
        }
        put(self, at, heap[child]);
    }
    put(self, at, (gr_minimum_t){log_p, permutation});
}

void gr_minima_limit(gr_minima_t *self, double log_bound)
{
    for (uint32_t i = 0; i < self->rank; i++) {
        self->heap[i].log_p = fmin(self->heap[i].log_p, log_bound);
    }
}
