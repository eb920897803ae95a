/* Times exact p-values against the GraphRank paper's own recurrences, in the setting of its section
 * 7.2: 1,000 records of 100 distinct sizes from 50 to 300, and vectors of size 30 in 5 to 100
 * dimensions. Every output is TSV with a header.
 *
 *     pvalue_baseline             the two speed ratios; fails if the methods disagree
 *     pvalue_baseline cost        Figure 12(a): microseconds for a p-value, by dimensions
 *     pvalue_baseline tightness   Figure 12(b): log10 p and its bounds as a vector grows */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "core/hash.h"
#include "stats/model.h"

enum {
    SIZES = 100,
    SMALLEST = 50,
    LARGEST = 300,
    RECORDS = 1000,
    MOST_FEATURES = 100,
    VECTORS = 50, /* for each number of dimensions */
    VECTOR_SIZE = 30,
    MORE_RECORDS = 1000, /* the factor for the large database */
    REPEATS = 3,         /* of each timing, of which the least counts */
};

typedef struct {
    gr_random_t random;
    uint32_t sizes[SIZES], records[SIZES];
    double shares[MOST_FEATURES];
    gr_priors_t priors;
    gr_vectors_t small, large; /* the databases */
    gr_entry_t entries[VECTORS][MOST_FEATURES];
    gr_pattern_t patterns[VECTORS];
    double choose[RECORDS + 1][RECORDS + 1];
} setting_t;

static void require(int status)
{
    if (status < 0) {
        fputs("pvalue_baseline: out of memory\n", stderr);
        exit(1);
    }
}

static double cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* The baseline. It has the savings that the paper describes (only nonzero bins, only the sizes that
 * can hold a half), and its binomial coefficients are tabulated outside the timing. */

typedef struct {
    double share;
    uint32_t least;
} bin_t;

/* Eq. 6: P(bins; t) for each t from the bins' size, which it returns, up to `most`. */
static uint32_t equation_6(const setting_t *self, const bin_t *bins, size_t count, uint32_t most,
                           double *chances)
{
    if (count == 1) {
        chances[bins->least] = pow(bins->share, bins->least);
        for (uint32_t t = bins->least + 1; t <= most; t++) {
            chances[t] = chances[t - 1] * bins->share;
        }
        return bins->least;
    }
    double left[LARGEST + 1] = {0};
    double right[LARGEST + 1] = {0};
    uint32_t left_size = equation_6(self, bins, count / 2, most, left);
    uint32_t right_size = equation_6(self, bins + count / 2, count - count / 2, most, right);
    for (uint32_t size = left_size + right_size; size <= most; size++) {
        double sum = 0;
        for (uint32_t t = left_size; t <= size - right_size; t++) {
            sum += self->choose[size][t] * left[t] * right[size - t];
        }
        chances[size] = sum;
    }
    return left_size + right_size;
}

/* Eq. 7: R(mu) for each mu up to the number of records of these sizes, which it returns. */
static uint32_t equation_7(const setting_t *self, const double *chances, size_t first, size_t count,
                           double *distribution)
{
    if (count == 1) {
        uint32_t n = self->records[first];
        double p = fmin(chances[self->sizes[first]], 1);
        for (uint32_t t = 0; t <= n; t++) {
            distribution[t] = self->choose[n][t] * pow(p, t) * pow(1 - p, n - t);
        }
        return n;
    }
    double left[RECORDS + 1];
    double right[RECORDS + 1];
    uint32_t left_n = equation_7(self, chances, first, count / 2, left);
    uint32_t right_n = equation_7(self, chances, first + count / 2, count - count / 2, right);
    for (uint32_t mu = 0; mu <= left_n + right_n; mu++) {
        double sum = 0;
        for (uint32_t t = mu - GR_MIN(mu, right_n); t <= GR_MIN(mu, left_n); t++) {
            sum += left[t] * right[mu - t];
        }
        distribution[mu] = sum;
    }
    return left_n + right_n;
}

static double baseline_p(const setting_t *self, const gr_pattern_t *pattern)
{
    bin_t bins[MOST_FEATURES + 1] = {0};
    size_t count = pattern->vector.length;
    double rest = 1;
    for (size_t i = 0; i < count; i++) {
        gr_entry_t entry = pattern->vector.entries[i];
        bins[i] = (bin_t){self->shares[entry.feature], entry.count};
        rest -= bins[i].share;
    }
    if (count < self->priors.weights.count) {
        bins[count++] = (bin_t){rest, 0};
    }
    double chances[LARGEST + 1] = {0};
    double distribution[RECORDS + 1];
    equation_6(self, bins, count, self->sizes[SIZES - 1], chances);
    uint32_t records = equation_7(self, chances, 0, SIZES, distribution);
    double p = 0;
    for (uint32_t mu = pattern->support; mu <= records; mu++) {
        p += distribution[mu];
    }
    return p;
}

/* The setting. */

static void add_records(gr_vectors_t *database, uint32_t size, uint32_t count)
{
    gr_entry_t entry = {0, size};
    for (uint32_t i = 0; i < count; i++) {
        require(gr_vectors_add(database, &(gr_vector_t){1, &entry}));
    }
}

static void draw_databases(setting_t *self)
{
    for (uint32_t size = SMALLEST, count = 0; count < SIZES; size++) {
        if (gr_random_below(&self->random, LARGEST + 1 - size) < SIZES - count) {
            self->records[count] = 1;
            self->sizes[count++] = size;
        }
    }
    for (int i = SIZES; i < RECORDS; i++) {
        self->records[gr_random_below(&self->random, SIZES)]++;
    }
    for (int i = 0; i < SIZES; i++) {
        add_records(&self->small, self->sizes[i], self->records[i]);
        add_records(&self->large, self->sizes[i], self->records[i] * MORE_RECORDS);
    }
    for (int n = 0; n <= RECORDS; n++) {
        self->choose[n][0] = 1;
        for (int k = 1; k <= n; k++) {
            self->choose[n][k] = self->choose[n - 1][k - 1] + self->choose[n - 1][k];
        }
    }
}

static void draw_priors(setting_t *self, uint32_t features)
{
    gr_priors_free(&self->priors);
    self->priors.records = 1;
    double total = 0;
    for (uint32_t i = 0; i < features; i++) {
        double weight = 1 + gr_random_below(&self->random, 1000);
        require(GR_PUSH(&self->priors.weights, weight));
        require(gr_vectors_close(&self->priors.histograms));
        total += weight;
    }
    for (uint32_t i = 0; i < features; i++) {
        self->shares[i] = self->priors.weights.items[i] / total;
    }
}

/* Adds to a vector of counts, each at a feature drawn from the priors. */
static gr_vector_t grow_vector(setting_t *self, uint32_t *counts, int added, gr_entry_t *entries)
{
    uint32_t features = (uint32_t)self->priors.weights.count;
    for (int i = 0; i < added; i++) {
        uint32_t feature = 0;
        double left = gr_random_unit(&self->random);
        while (feature + 1 < features && (left -= self->shares[feature]) >= 0) {
            feature++;
        }
        counts[feature]++;
    }
    gr_vector_t vector = {0, entries};
    for (uint32_t feature = 0; feature < features; feature++) {
        if (counts[feature] > 0) {
            entries[vector.length++] = (gr_entry_t){feature, counts[feature]};
        }
    }
    return vector;
}

static gr_model_t *new_model(const setting_t *self, const gr_vectors_t *database)
{
    gr_model_t *model;
    gr_error_t error;
    require(gr_model_new(&model, &self->priors, database, 1, &error));
    return model;
}

/* Supports lie up to a few deviations above the expected one, where doubles still hold p. */
static void draw_patterns(setting_t *self, uint32_t features)
{
    draw_priors(self, features);
    gr_model_t *model = new_model(self, &self->small);
    for (int i = 0; i < VECTORS; i++) {
        uint32_t counts[MOST_FEATURES] = {0};
        gr_pattern_t *pattern = &self->patterns[i];
        pattern->vector = grow_vector(self, counts, VECTOR_SIZE, self->entries[i]);
        require(gr_model_score(model, 0, GR_SCORE_EXACT, pattern));
        double expected = exp(pattern->log_expected);
        double above = gr_random_unit(&self->random) * 5 * sqrt(expected + 1);
        pattern->support = (uint32_t)fmin(ceil(expected + above), RECORDS);
    }
    gr_model_free(model);
}

/* The timings, in microseconds for a p-value. */

/* Each repeat has a new model, so that no score is remembered. */
static double time_model(setting_t *self, gr_score_t score, bool large)
{
    double least = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        gr_model_t *model = new_model(self, large ? &self->large : &self->small);
        double start = cpu_microseconds();
        for (int i = 0; i < VECTORS; i++) {
            gr_pattern_t scaled = self->patterns[i];
            scaled.support *= MORE_RECORDS;
            require(gr_model_score(model, 0, score, large ? &scaled : &self->patterns[i]));
        }
        least = fmin(least, cpu_microseconds() - start);
        gr_model_free(model);
    }
    return least / VECTORS;
}

/* Also raises `disagreement` to the largest difference in log10 p from the patterns' scores. */
static double time_baseline(const setting_t *self, double *disagreement)
{
    double least = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double start = cpu_microseconds();
        for (int i = 0; i < VECTORS; i++) {
            const gr_pattern_t *pattern = &self->patterns[i];
            double difference = fabs(log10(baseline_p(self, pattern)) - pattern->log_p / M_LN10);
            *disagreement = fmax(*disagreement, isnan(difference) ? INFINITY : difference);
        }
        least = fmin(least, cpu_microseconds() - start);
    }
    return least / VECTORS;
}

static int print_speed(setting_t *self, bool by_dimensions)
{
    double totals[3] = {0};
    double disagreement = 0;
    int rounds = 0;
    puts(by_dimensions ? "dimensions\tbaseline_us\texact_us\tlower_bound_us\tupper_bound_us"
                       : "measure\tvalue");
    for (uint32_t features = 5; features <= MOST_FEATURES; features += 5, rounds++) {
        draw_patterns(self, features);
        double exact = time_model(self, GR_SCORE_EXACT, false);
        double baseline = time_baseline(self, &disagreement);
        if (by_dimensions) {
            double lower = time_model(self, GR_SCORE_LOWER_BOUND, false);
            printf("%u\t%.1f\t%.1f\t%.1f\t%.1f\n", features, baseline, exact, lower,
                   time_model(self, GR_SCORE_UPPER_BOUND, false));
        } else {
            totals[0] += baseline;
            totals[1] += exact;
            totals[2] += time_model(self, GR_SCORE_EXACT, true);
        }
    }
    if (!by_dimensions) {
        printf("baseline_us\t%.1f\nexact_us\t%.1f\nexact_1000x_records_us\t%.1f\n",
               totals[0] / rounds, totals[1] / rounds, totals[2] / rounds);
        printf("speedup\t%.2f\nslowdown_at_1000x_records\t%.2f\nlog10_p_difference\t%.2g\n",
               totals[0] / totals[1], totals[2] / totals[1], disagreement);
    }
    if (disagreement > 1e-6) {
        fprintf(stderr, "pvalue_baseline: log10 p differs from the baseline's by %g\n",
                disagreement);
        return 1;
    }
    return 0;
}

/* One vector grows as in a depth-first search. The support is held fixed, at nine tenths. */
static int print_tightness(setting_t *self)
{
    const gr_score_t scores[] = {GR_SCORE_LOWER_BOUND, GR_SCORE_EXACT, GR_SCORE_UPPER_BOUND};
    uint32_t counts[MOST_FEATURES] = {0};
    gr_pattern_t pattern = {.support = RECORDS / 10 * 9};
    draw_priors(self, 30);
    gr_model_t *model = new_model(self, &self->small);
    puts("size\tlower_bound\texact\tupper_bound");
    for (int size = 5; size <= 50; size++) {
        pattern.vector = grow_vector(self, counts, size == 5 ? 5 : 1, self->entries[0]);
        printf("%d", size);
        for (size_t i = 0; i < GR_LENGTH(scores); i++) {
            require(gr_model_score(model, 0, scores[i], &pattern));
            printf("\t%.6g", pattern.log_p / M_LN10);
        }
        putchar('\n');
    }
    gr_model_free(model);
    return 0;
}

int main(int argc, char **argv)
{
    bool cost = argc == 2 && strcmp(argv[1], "cost") == 0;
    bool tightness = argc == 2 && strcmp(argv[1], "tightness") == 0;
    if (argc > 1 && !cost && !tightness) {
        fputs("usage: pvalue_baseline [cost|tightness]\n", stderr);
        return 2;
    }
    static setting_t setting;
    setting.random = gr_random_seeded(1, 0);
    draw_databases(&setting);
    int status = tightness ? print_tightness(&setting) : print_speed(&setting, cost);
    gr_priors_free(&setting.priors);
    gr_vectors_free(&setting.small);
    gr_vectors_free(&setting.large);
    return status != 0 || fflush(stdout) != 0;
}
