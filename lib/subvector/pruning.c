#include "subvector/pruning.h"

/* Each bound keeps an account, in units of one pattern dismissed. A failed try is debited; a pruned
 * subtree is credited, and so is a little of each chance passed over. A bound at its limit is not
 * tried, so one that never prunes adds only a small share to the run. No result depends on this. */
enum {
    UNIT = 64,             /* a chance passed over earns its breadth */
    DEBT_LIMIT = 1024,     /* units; no credit is saved, so old successes do not excuse failures */
    EXACT_UNITS = 10,      /* an exact score that the lower bound could not spare */
    RECORDS_PER_UNIT = 16, /* read for Theorem 6 */
    WIDEST_CREDITED = 10,  /* a subtree counts as 2^breadth - 1 patterns, up to this breadth */
};

static bool can_afford(gr_pruner_t *self, gr_bound_t bound, size_t breadth)
{
    if (self->debt[bound] > (int64_t)DEBT_LIMIT * UNIT) {
        self->debt[bound] -= (int64_t)breadth;
        return false;
    }
    return true;
}

/* Scores the floor with the outlook's features at `counts`, at the highest support beneath. */
static int try_counts(gr_pruner_t *self, gr_bound_t bound, const gr_vector_t *floor,
                      double log_cutoff)
{
    const gr_headroom_t *rising = self->outlook.features.items;
    size_t breadth = self->outlook.features.count;
    GR_TRY(GR_RESERVE(&self->vector, floor->length + breadth));
    uint32_t length = 0;
    for (size_t i = 0, j = 0; i < floor->length || j < breadth;) {
        if (j == breadth || (i < floor->length && floor->entries[i].feature < rising[j].feature)) {
            self->vector.items[length++] = floor->entries[i++];
        } else {
            self->vector.items[length] = (gr_entry_t){rising[j].feature, self->counts.items[j]};
            length += self->counts.items[j] > 0;
            i += rising[j++].floor > 0;
        }
    }
    gr_pattern_t best = {.vector = {length, self->vector.items}, .support = self->outlook.support};
    int within = gr_model_score_within(self->model, self->worker, self->score, log_cutoff, &best);
    if (within != 0) {
        self->debt[bound] += (int64_t)UNIT * (self->score == GR_SCORE_EXACT ? EXACT_UNITS : 1);
        return within == GR_ERR_MEMORY ? within : 0;
    }
    int64_t saved = UNIT * ((INT64_C(1) << GR_MIN(breadth, WIDEST_CREDITED)) - 2);
    self->debt[bound] = GR_MAX(self->debt[bound] - saved, 0);
    self->pruned[bound]++;
    return 1;
}

/* Theorem 5. A p-value falls as the vector grows and as the support does. Nothing beneath exceeds
 * the ceiling or the best child's support, so nothing has a smaller p-value than those two. */
static int try_ceiling(gr_pruner_t *self, const gr_vector_t *floor, double log_cutoff)
{
    for (size_t i = 0; i < self->outlook.features.count; i++) {
        self->counts.items[i] = self->outlook.features.items[i].ceiling;
    }
    return try_counts(self, GR_BOUND_CEILING, floor, log_cutoff);
}

/* How far a record exceeds the floor, in the features that may rise and up to their ceilings. */
static uint32_t excess_of(const gr_outlook_t *outlook, gr_vector_t record)
{
    const gr_headroom_t *rising = outlook->features.items;
    const gr_headroom_t *end = rising + outlook->features.count;
    uint64_t excess = 0;
    for (uint32_t i = 0; i < record.length && rising < end;) {
        gr_entry_t entry = record.entries[i];
        if (entry.feature == rising->feature) {
            excess += GR_MIN(entry.count, rising->ceiling) - rising->floor;
        }
        i += entry.feature <= rising->feature;
        rising += rising->feature <= entry.feature;
    }
    return (uint32_t)GR_MIN(excess, UINT32_MAX);
}

/* A frequent vector lies within `min_support` records, so it exceeds the floor by no more than the
 * least of theirs does. UINT32_MAX stands for any more than that. */
static int find_growth(gr_pruner_t *self, const gr_visit_t *visit, uint32_t *growth)
{
    const uint32_t *records;
    GR_TRY(gr_visit_records(visit, &records));
    GR_TRY(GR_RESERVE(&self->sorted, visit->support));
    for (uint32_t i = 0; i < visit->support; i++) {
        self->sorted.items[i] =
            excess_of(&self->outlook, gr_vectors_get(self->records, records[i]));
    }
    gr_sort_u32(self->sorted.items, visit->support);
    *growth = self->sorted.items[visit->support - self->outlook.min_support];
    return GR_OK;
}

static int compare_priors(const void *left, const void *right)
{
    const gr_prior_place_t *a = left;
    const gr_prior_place_t *b = right;
    return a->share != b->share ? GR_COMPARE(a->share, b->share) : GR_COMPARE(a->place, b->place);
}

/* Gives the largest floors to the rarest features, and then fills those first with `growth` more.
 * Each may take the largest ceiling among itself and the likelier ones. */
static int skew_counts(gr_pruner_t *self, uint32_t growth)
{
    const gr_headroom_t *rising = self->outlook.features.items;
    uint32_t breadth = (uint32_t)self->outlook.features.count;
    GR_TRY(GR_RESERVE(&self->by_prior, breadth));
    GR_TRY(GR_RESERVE(&self->sorted, breadth));
    gr_prior_place_t *by_prior = self->by_prior.items;
    for (uint32_t i = 0; i < breadth; i++) {
        by_prior[i] = (gr_prior_place_t){self->shares[rising[i].feature], i};
        self->sorted.items[i] = rising[i].floor;
    }
    qsort(by_prior, breadth, sizeof *by_prior, compare_priors);
    gr_sort_u32(self->sorted.items, breadth);
    for (uint32_t i = breadth, ceiling = 0; i-- > 0;) {
        ceiling = GR_MAX(ceiling, rising[by_prior[i].place].ceiling);
        self->counts.items[by_prior[i].place] = ceiling;
    }
    for (uint32_t i = 0; i < breadth; i++) {
        uint32_t *count = &self->counts.items[by_prior[i].place];
        uint32_t floor = self->sorted.items[breadth - 1 - i];
        uint32_t added = GR_MIN(growth, *count - floor);
        *count = floor + added;
        growth -= added;
    }
    return GR_OK;
}

/* Theorem 6, for the exact model. By Lemma 2 a vector gets no likelier when a rarer feature swaps a
 * smaller count for a likelier one's, or takes a unit from one whose count is no larger. Such steps
 * turn any vector beneath into one that the skewed vector contains. The paper takes ceilings to
 * fall as priors rise, so that a swap stays within them; skew_counts raises them until they do. */
static int try_skew(gr_pruner_t *self, const gr_visit_t *visit, const gr_vector_t *floor,
                    double log_cutoff)
{
    uint32_t growth;
    self->debt[GR_BOUND_SKEW] += (int64_t)visit->support * UNIT / RECORDS_PER_UNIT;
    GR_TRY(find_growth(self, visit, &growth));
    uint64_t room = 0;
    for (size_t i = 0; i < self->outlook.features.count; i++) {
        room += self->outlook.features.items[i].ceiling - self->outlook.features.items[i].floor;
    }
    if (growth >= room || growth == UINT32_MAX) {
        return 0; /* no tighter than the ceiling */
    }
    GR_TRY(skew_counts(self, growth));
    return try_counts(self, GR_BOUND_SKEW, floor, log_cutoff);
}

int gr_pruner_excludes(gr_pruner_t *self, const gr_visit_t *visit, const gr_vector_t *floor,
                       double log_cutoff)
{
    /* Well beyond the rounding of either score, so that a tie is never lost. */
    double safe_cutoff = log_cutoff * (1 - 1e-6) + 1e-5;
    const void *cursor = gr_visit_cursor(visit);
    size_t breadth = gr_subvector_breadth(cursor);
    if (safe_cutoff >= 0 || breadth < 2) {
        return 0;
    }
    bool ceiling = can_afford(self, GR_BOUND_CEILING, breadth);
    bool skew = self->score == GR_SCORE_EXACT && can_afford(self, GR_BOUND_SKEW, breadth);
    if (!ceiling && !skew) {
        return 0;
    }
    GR_TRY(gr_subvector_outlook(cursor, &self->outlook));
    GR_TRY(GR_RESERVE(&self->counts, breadth));
    int excluded = ceiling ? try_ceiling(self, floor, safe_cutoff) : 0;
    return excluded == 0 && skew ? try_skew(self, visit, floor, safe_cutoff) : excluded;
}

void gr_pruner_free(gr_pruner_t *self)
{
    GR_RELEASE(&self->outlook.features);
    GR_RELEASE(&self->counts);
    GR_RELEASE(&self->sorted);
    GR_RELEASE(&self->by_prior);
    GR_RELEASE(&self->vector);
}
