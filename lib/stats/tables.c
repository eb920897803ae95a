#include "stats/tables.h"

#include <math.h>

#define UNSEEN 0.5         /* stands in for a count of zero, so that no p-value is 0 */
#define LEAST_SHARE 1e-250 /* far below any background's, and safe to multiply */

enum {
    SMALL_SIZE = 4096
};

static int compare_sizes(const void *a, const void *b)
{
    return GR_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static int add_size(gr_tables_t *self, uint64_t size, uint32_t records)
{
    if (self->sizes.count == 0 || self->sizes.items[self->sizes.count - 1] != size) {
        GR_TRY(GR_PUSH(&self->sizes, size));
        GR_TRY(GR_PUSH(&self->records, 0));
    }
    self->records.items[self->records.count - 1] += records;
    return GR_OK;
}

/* Small sizes, which are nearly all, are tallied; only the rest are sorted. */
static int count_sizes(gr_tables_t *self, const gr_vectors_t *records)
{
    int status = GR_OK;
    uint32_t small[SMALL_SIZE] = {0};
    gr_u64s_t large = {0};
    GR_CHECK(GR_RESERVE(&large, 0));
    for (uint32_t record = 0; record < self->record_count; record++) {
        gr_vector_t vector = gr_vectors_get(records, record);
        uint64_t size = gr_vector_size(&vector);
        if (size < SMALL_SIZE) {
            small[size]++;
        } else {
            GR_CHECK(GR_PUSH(&large, size));
        }
    }
    for (size_t size = 0; size < SMALL_SIZE; size++) {
        if (small[size] > 0) {
            GR_CHECK(add_size(self, size, small[size]));
        }
    }
    qsort(large.items, large.count, sizeof *large.items, compare_sizes);
    for (size_t i = 0; i < large.count; i++) {
        GR_CHECK(add_size(self, large.items[i], 1));
    }
out:
    GR_RELEASE(&large);
    return status;
}

static int share_weights(gr_tables_t *self)
{
    const gr_doubles_t *weights = &self->priors->weights;
    double total = 0;
    for (size_t i = 0; i < weights->count; i++) {
        GR_TRY(GR_PUSH(&self->shares, weights->items[i] > 0 ? weights->items[i] : UNSEEN));
        total += self->shares.items[i];
    }
    for (size_t i = 0; i < weights->count; i++) {
        self->shares.items[i] = fmax(self->shares.items[i] / total, LEAST_SHARE);
    }
    return GR_OK;
}

static int accumulate_histograms(gr_tables_t *self)
{
    const gr_vectors_t *histograms = &self->priors->histograms;
    double records = self->priors->records;
    self->log_unseen = log(UNSEEN / (records + UNSEEN));
    GR_TRY(GR_RESIZE(&self->log_at_least, histograms->entries.count));
    for (uint32_t feature = 0; feature < gr_vectors_count(histograms); feature++) {
        gr_vector_t histogram = gr_vectors_get(histograms, feature);
        double *logs = self->log_at_least.items + (histogram.entries - histograms->entries.items);
        double holders = 0;
        for (uint32_t i = histogram.length; i-- > 0;) {
            holders += histogram.entries[i].count;
            logs[i] = holders > records / 2 ? log1p((holders - records) / records)
                                            : log(holders / records);
        }
    }
    return GR_OK;
}

int gr_tables_build(gr_tables_t *self, const gr_priors_t *priors, const gr_vectors_t *records)
{
    *self = (gr_tables_t){.priors = priors, .record_count = gr_vectors_count(records)};
    GR_TRY(count_sizes(self, records));
    GR_TRY(share_weights(self));
    return accumulate_histograms(self);
}

void gr_tables_free(gr_tables_t *self)
{
    GR_RELEASE(&self->sizes);
    GR_RELEASE(&self->records);
    GR_RELEASE(&self->shares);
    GR_RELEASE(&self->log_at_least);
}

static double log_at_least(const gr_tables_t *self, gr_entry_t wanted)
{
    const gr_vectors_t *histograms = &self->priors->histograms;
    gr_vector_t histogram = gr_vectors_get(histograms, wanted.feature);
    const double *logs = self->log_at_least.items + (histogram.entries - histograms->entries.items);

    /* The times ascend from at least 1, so the answer is at most at place count - 1; and it is
     * there when the histogram has no gaps, as is usual. */
    uint32_t high = GR_MIN(histogram.length, wanted.count - 1);
    bool gapless = high < histogram.length && histogram.entries[high].feature == wanted.count;
    uint32_t low = gapless ? high : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (histogram.entries[middle].feature < wanted.count) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < histogram.length ? logs[low] : self->log_unseen;
}

double gr_tables_log_chance(const gr_tables_t *self, const gr_vector_t *vector)
{
    double log_chance = 0;
    for (uint32_t i = 0; i < vector->length; i++) {
        log_chance += log_at_least(self, vector->entries[i]);
    }
    return log_chance;
}
