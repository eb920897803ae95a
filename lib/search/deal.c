/* Shards raise their supports at their own pace, yet must agree on every pattern of the result.
 * None passes the final support, so all see such a pattern's ancestors, and those of their siblings
 * that are at least as frequent as they. A crew depends on nothing else. Its arithmetic is that
 * which IEEE 754 rounds exactly, so machines agree too.
 *
 * Within those rules any estimate gives the same result. One that is too high has several shards
 * repeat a node, and one that is too low leaves a large subtree to a single shard. */
#include "search/deal.h"

#include <math.h>

#include "core/hash.h"

enum {
    PIECES_PER_SHARD = 64, /* so many that their unequal sizes average out */
    ASSUMED_RANK = 2,      /* where siblings cannot be counted */
};

#define KEPT_BY_A_STEP 0.8

gr_crew_t gr_deal_root(const gr_deal_t *self)
{
    return (gr_crew_t){.size = self->shards, .demand = (double)self->shards * PIECES_PER_SHARD};
}

/* The share of a subtree that lies beneath one child: less for one that keeps few of the records,
 * and less for one that has many siblings as frequent, which `rank` counts along with itself. */
static double expected_share(double kept, size_t rank)
{
    return KEPT_BY_A_STEP * kept * sqrt(kept / (double)rank);
}

static size_t count_at_least(const gr_u32s_t *ascending, uint32_t value)
{
    size_t low = 0, high = ascending->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ascending->items[middle] < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return ascending->count - low;
}

static gr_crew_t deal_child(const gr_deal_t *self, const gr_crew_t *parent, gr_child_t child)
{
    const gr_u32s_t *supports = &self->supports;
    uint32_t best = self->may_reject ? child.support : supports->items[supports->count - 1];
    double kept = (double)child.support / GR_MAX(parent->support > 0 ? parent->support : best, 1);
    size_t rank = self->may_reject ? ASSUMED_RANK : count_at_least(supports, child.support);

    gr_crew_t crew = {.support = child.support,
                      .hash = gr_hash_mix(parent->hash, child.key),
                      .demand = parent->demand * expected_share(kept, rank)};
    crew.size = (uint32_t)fmax(1, fmin(crew.demand, parent->size));
    uint32_t places = parent->size == self->shards ? self->shards : parent->size - crew.size + 1;
    crew.first = (uint32_t)((parent->first + crew.hash % places) % self->shards);
    crew.owner = (uint32_t)((crew.first + (crew.hash >> 32) % crew.size) % self->shards);
    return crew;
}

int gr_deal_children(gr_deal_t *self, gr_crew_t parent, const gr_child_t *children, size_t count)
{
    GR_TRY(GR_RESIZE(&self->supports, count));
    for (size_t i = 0; i < count; i++) {
        self->supports.items[i] = children[i].support;
    }
    gr_sort_u32(self->supports.items, count);
    for (size_t i = 0; i < count; i++) {
        GR_TRY(GR_PUSH(&self->crews, deal_child(self, &parent, children[i])));
    }
    return GR_OK;
}

void gr_deal_free(gr_deal_t *self)
{
    GR_RELEASE(&self->crews);
    GR_RELEASE(&self->supports);
}
