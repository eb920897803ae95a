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
    MOST_HEIRS = 64,
};

#define KEPT_BY_A_STEP 0.8
#define NEARLY_ALL 0.9

gr_crew_t gr_deal_root(const gr_deal_t *self)
{
    return (gr_crew_t){.size = self->shards, .demand = (double)self->shards * PIECES_PER_SHARD};
}

static size_t count_at_least(const gr_u32s_t *ascending, uint32_t value)
{
    return ascending->count - gr_first_at_least(ascending->items, ascending->count, value);
}

/* The child and the later siblings that are as frequent, whose subtrees can take its edge too. */
static uint32_t count_heirs(const gr_child_t *child, const gr_child_t *end)
{
    uint32_t heirs = 0;
    for (const gr_child_t *later = child; later < end && heirs < MOST_HEIRS; later++) {
        heirs += later->support >= child->support;
    }
    return heirs;
}

/* The share of a subtree that lies beneath one child: less for one that keeps few of the records,
 * and less for one that has many siblings as frequent.
 *
 * In a deep tree most patterns are pieces of a few large ones, far down a path on which the support
 * hardly falls. Shares there may add up to more than the whole, so that a crew lasts that long. */
static double expected_share(const gr_deal_t *self, uint32_t parent_support,
                             const gr_child_t *child, const gr_child_t *end)
{
    const gr_u32s_t *supports = &self->supports;
    bool counted = self->shape != GR_SHAPE_UNCERTAIN;
    uint32_t best = counted ? supports->items[supports->count - 1] : child->support;
    double kept = (double)child->support / GR_MAX(parent_support > 0 ? parent_support : best, 1);
    if (self->shape == GR_SHAPE_DEEP) {
        double heirs = count_heirs(child, end);
        return (kept >= NEARLY_ALL ? 1 : KEPT_BY_A_STEP * kept) / (heirs * heirs);
    }
    size_t rank = counted ? count_at_least(supports, child->support) : ASSUMED_RANK;
    return KEPT_BY_A_STEP * kept * sqrt(kept / (double)rank);
}

static gr_crew_t deal_child(const gr_deal_t *self, const gr_crew_t *parent, const gr_child_t *child,
                            const gr_child_t *end)
{
    gr_crew_t crew = {.support = child->support,
                      .hash = gr_hash_mix(parent->hash, child->key),
                      .demand = parent->demand * expected_share(self, parent->support, child, end)};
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
        GR_TRY(GR_PUSH(&self->crews, deal_child(self, &parent, &children[i], children + count)));
    }
    return GR_OK;
}

void gr_deal_free(gr_deal_t *self)
{
    GR_RELEASE(&self->crews);
    GR_RELEASE(&self->supports);
}
