#include "correct/verdict.h"

#include <math.h>

#define EULER_GAMMA 0.57721566490153286

void gr_verdict_divide(gr_verdict_t *self, const gr_histogram_t *histogram, double alpha)
{
    *self = (gr_verdict_t){
        .log_alpha = log(alpha),
        .root = histogram->floor,
        .testable = histogram->count,
        .log_threshold =
            histogram->count > 0 ? log(alpha) - log((double)histogram->count) : -INFINITY,
    };
}

/* 1 + 1/2 + ... + 1/count */
static double harmonic(uint64_t count)
{
    double n = (double)count;
    if (count > 1000) {
        return log(n) + EULER_GAMMA + 1 / (2 * n) - 1 / (12 * n * n);
    }
    double sum = 0;
    for (; count > 0; count--) {
        sum += 1 / (double)count;
    }
    return sum;
}

typedef struct {
    double log_p;
    uint64_t count;
} level_t;

typedef GR_ARRAY(level_t) levels_t;

static int compare_levels(const void *a, const void *b)
{
    return GR_COMPARE(((const level_t *)a)->log_p, ((const level_t *)b)->log_p);
}

/* Sorts p-values, and turns each one's count into the count of all up to it. */
static void accumulate(levels_t *levels)
{
    if (levels->count > 0) {
        qsort(levels->items, levels->count, sizeof *levels->items, compare_levels);
    }
    for (size_t i = 1; i < levels->count; i++) {
        levels->items[i].count += levels->items[i - 1].count;
    }
}

static int list_levels(levels_t *levels, const gr_histogram_t *histogram, const gr_fisher_t *fisher)
{
    int status;
    gr_tests_t tables = {0};
    GR_CHECK(gr_histogram_list_tables(histogram, &tables));
    for (size_t i = 0; i < tables.count; i++) {
        gr_test_t table = tables.items[i];
        level_t level = {gr_fisher_log_p(fisher, table.support, table.positives),
                         gr_histogram_table_count(histogram, table)};
        GR_CHECK(GR_PUSH(levels, level));
    }
    accumulate(levels);
out:
    GR_RELEASE(&tables);
    return status;
}

int gr_verdict_step_up(gr_verdict_t *self, const gr_histogram_t *histogram,
                       const gr_fisher_t *fisher, double alpha)
{
    int status;
    levels_t levels = {0};
    gr_verdict_divide(self, histogram, alpha);
    GR_CHECK(list_levels(&levels, histogram, fisher));
    GR_CHECK(GR_RESIZE(&self->steps, levels.count));
    double log_factor = log((double)self->testable * harmonic(self->testable));
    double log_adjusted = 0;
    uint64_t passed = 1; /* with no discovery, the threshold is the one that the best missed */
    for (size_t i = levels.count; i-- > 0;) {
        level_t level = levels.items[i];
        log_adjusted = fmin(log_adjusted, level.log_p + log_factor - log((double)level.count));
        self->steps.items[i] = (gr_adjustment_t){level.log_p, log_adjusted};
        if (log_adjusted <= self->log_alpha + GR_LOG_SLACK) {
            passed = GR_MAX(passed, level.count);
        }
    }
    if (self->testable > 0) {
        self->log_threshold = self->log_alpha + log((double)passed) - log_factor;
    }
out:
    GR_RELEASE(&levels);
    return status;
}

int gr_verdict_permute(gr_verdict_t *self, gr_histogram_t *histogram, const gr_fisher_t *fisher,
                       const gr_minima_t *minima, uint32_t permutations, double alpha)
{
    /* A p-value that equals the bound has too many minima at or below it. */
    double log_threshold = gr_minima_bound(minima) - GR_LOG_SLACK;
    gr_histogram_raise(histogram, gr_fisher_least_support(fisher, log_threshold));
    gr_verdict_divide(self, histogram, alpha);
    self->log_threshold = self->testable > 0 ? log_threshold : -INFINITY;
    self->log_adjusted_below_root = NAN;

    /* The observed classes count as one more permutation, below every p-value. */
    int status;
    levels_t levels = {0};
    GR_CHECK(GR_PUSH(&levels, (level_t){-INFINITY, 1}));
    for (uint32_t i = 0; i < minima->rank; i++) {
        GR_CHECK(GR_PUSH(&levels, (level_t){minima->heap[i].log_p, 1}));
    }
    accumulate(&levels);
    for (size_t i = 0; i < levels.count; i++) {
        double share = (double)levels.items[i].count / (permutations + 1.0);
        gr_adjustment_t step = {levels.items[i].log_p, i < minima->rank ? log(share) : NAN};
        GR_CHECK(GR_PUSH(&self->steps, step));
    }
out:
    GR_RELEASE(&levels);
    return status;
}

static double look_up(const gr_verdict_t *self, double log_p)
{
    size_t low = 0;
    for (size_t high = self->steps.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(self->steps.items[middle].log_p <= log_p + GR_LOG_SLACK ? &low : &high) = middle;
    }
    return self->steps.items[low].log_adjusted;
}

void gr_verdict_apply(const gr_verdict_t *self, gr_pattern_t *pattern)
{
    if (pattern->support < self->root || self->testable == 0) {
        pattern->log_adjusted = self->log_adjusted_below_root;
        pattern->significant = false;
        return;
    }
    pattern->log_adjusted = self->steps.count > 0
                                ? look_up(self, pattern->log_p)
                                : fmin(0, pattern->log_p + log((double)self->testable));
    pattern->significant = pattern->log_adjusted <= self->log_alpha + GR_LOG_SLACK;
}

void gr_verdict_free(gr_verdict_t *self)
{
    GR_RELEASE(&self->steps);
}
