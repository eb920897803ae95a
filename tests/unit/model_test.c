#include <math.h>
#include <stdio.h>

#include "core/hash.h"
#include "stats/binomial.h"
#include "stats/convolution.h"
#include "stats/logmath.h"
#include "stats/model.h"
#include "stats/multinomial.h"
#include "support/suite.h"

enum {
    MOST = 128 /* features, or distinct sizes, in a case */
};

/* A database of which only the sizes matter, its priors, and one pattern. */
typedef struct {
    size_t feature_count, size_count;
    double weights[MOST];
    uint32_t counts[MOST];
    uint64_t sizes[MOST];
    uint32_t records[MOST];
    uint32_t record_count;

    double shares[MOST];
    gr_entry_t entries[MOST];
    gr_pattern_t pattern;
    gr_priors_t priors;
    gr_model_t *model;
} case_t;

static void set_vector(case_t *self)
{
    self->pattern.vector = (gr_vector_t){0, self->entries};
    for (uint32_t i = 0; i < self->feature_count; i++) {
        if (self->counts[i] > 0) {
            self->entries[self->pattern.vector.length++] = (gr_entry_t){i, self->counts[i]};
        }
    }
}

static void open_case(case_t *self)
{
    double total = 0;
    self->priors.records = 1;
    for (size_t i = 0; i < self->feature_count; i++) {
        REQUIRE_OK(GR_PUSH(&self->priors.weights, self->weights[i]));
        REQUIRE_OK(gr_vectors_close(&self->priors.histograms));
        total += self->weights[i];
    }
    for (size_t i = 0; i < self->feature_count; i++) {
        self->shares[i] = self->weights[i] / total;
    }
    gr_vectors_t records = {0};
    for (size_t i = 0; i < self->size_count; i++) {
        gr_entry_t entry = {0, (uint32_t)self->sizes[i]};
        for (uint32_t copy = 0; copy < self->records[i]; copy++) {
            REQUIRE_OK(gr_vectors_add(&records, &(gr_vector_t){entry.count > 0, &entry}));
        }
    }
    gr_error_t error;
    self->record_count = gr_vectors_count(&records);
    REQUIRE_OK(gr_model_new(&self->model, &self->priors, &records, 2, &error));
    gr_vectors_free(&records);
    set_vector(self);
}

static void close_case(case_t *self)
{
    gr_model_free(self->model);
    gr_priors_free(&self->priors);
}

static double log_p(case_t *self, gr_score_t score, uint32_t support)
{
    self->pattern.support = support;
    REQUIRE_OK(gr_model_score(self->model, 0, score, &self->pattern));
    return self->pattern.log_p;
}

/* From 1 to `most`, evenly on a log scale. */
static uint32_t random_scale(gr_random_t *random, double most)
{
    return (uint32_t)pow(most + 1, gr_random_unit(random));
}

/* Skewed priors, and a vector anywhere from certain to barely possible. */
static void open_random_case(case_t *self, gr_random_t *random, uint32_t features, uint32_t largest,
                             uint32_t records)
{
    *self = (case_t){.feature_count = 1 + gr_random_below(random, features)};
    uint32_t skew = random_scale(random, 1e7);
    uint32_t most_count = random_scale(random, 1 + 1.5 * largest / (double)self->feature_count);
    uint32_t sparseness = gr_random_below(random, 3);
    for (size_t i = 0; i < self->feature_count; i++) {
        self->weights[i] = random_scale(random, skew);
        self->counts[i] =
            gr_random_below(random, 3) < sparseness ? 0 : random_scale(random, most_count);
    }
    uint32_t gap = random_scale(random, largest);
    for (uint64_t size = gr_random_below(random, gap); size <= largest && self->size_count < 30;
         size += random_scale(random, gap)) {
        self->sizes[self->size_count] = size;
        self->records[self->size_count++] = random_scale(random, records);
    }
    open_case(self);
}

static void expect_log(double expected, double actual, double tolerance)
{
    if (expected != actual && !(fabs(expected - actual) <= tolerance * (1 + fabs(expected)))) {
        ck_abort_msg("expected a logarithm of %.15g, got %.15g", expected, actual);
    }
}

/* The references below use nothing from lib/stats. */

static double log_sum(const double *logs, size_t count)
{
    double largest = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        largest = GR_MAX(largest, logs[i]);
    }
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += logs[i] > largest - 50 ? exp(logs[i] - largest) : 0;
    }
    return largest + log(sum);
}

/* Multiplies `a`, in place, by `b`; both hold the logarithms of coefficients. */
static void log_convolve(double *a, size_t a_count, const double *b, size_t b_count)
{
    double *terms = gr_allocate(b_count, sizeof *terms);
    REQUIRE(terms != NULL);
    for (size_t at = a_count; at-- > 0;) {
        size_t count = GR_MIN(at + 1, b_count);
        for (size_t j = 0; j < count; j++) {
            terms[j] = a[at - j] + b[j];
        }
        a[at] = log_sum(terms, count);
    }
    free(terms);
}

/* The series 1, with `count` coefficients. */
static double *log_unit(size_t count)
{
    double *logs = gr_allocate(count, sizeof *logs);
    REQUIRE(logs != NULL);
    for (size_t i = 0; i < count; i++) {
        logs[i] = i == 0 ? 0 : -INFINITY;
    }
    return logs;
}

/* Eq. 6, one feature at a time, with nothing left out. */
static void plain_chances(const case_t *self, double *log_chances)
{
    size_t count = self->sizes[self->size_count - 1] + 1;
    double *product = log_unit(count);
    double *series = log_unit(count);
    for (size_t i = 0; i < self->feature_count; i++) {
        for (uint32_t t = 0; t < count; t++) {
            series[t] = t < self->counts[i] ? -INFINITY : t * log(self->shares[i]) - lgamma(t + 1);
        }
        log_convolve(product, count, series, count);
    }
    for (size_t i = 0; i < self->size_count; i++) {
        log_chances[i] = fmin(product[self->sizes[i]] + lgamma((double)self->sizes[i] + 1), 0);
    }
    free(product);
    free(series);
}

/* Eq. 7: the logarithm of the probability of each total up to `total`. */
static double *plain_sum(const uint32_t *trials, const double *log_chances, size_t count,
                         uint32_t total)
{
    double *sum = log_unit(total + 1);
    double *binomial = log_unit(total + 1);
    for (size_t i = 0; i < count; i++) {
        double log_q = log(-expm1(log_chances[i]));
        for (uint32_t n = trials[i], k = 0; k <= n; k++) {
            binomial[k] = lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) +
                          (k > 0 ? k * log_chances[i] : 0) + (k < n ? (n - k) * log_q : 0);
        }
        log_convolve(sum, total + 1, binomial, trials[i] + 1);
    }
    free(binomial);
    return sum;
}

/* Eq. 3 by its meaning: goes through every sequence of draws. */
static double enumerated_chance(const case_t *self, uint32_t *drawn, uint64_t draws)
{
    double chance = draws == 0;
    for (size_t i = 0; i < self->feature_count; i++) {
        if (draws == 0) {
            chance *= drawn[i] >= self->counts[i];
        } else {
            drawn[i]++;
            chance += self->shares[i] * enumerated_chance(self, drawn, draws - 1);
            drawn[i]--;
        }
    }
    return chance;
}

static void expect_every_support(case_t *self, gr_score_t score, const double *log_chances)
{
    double *sum = plain_sum(self->records, log_chances, self->size_count, self->record_count);
    for (uint32_t support = 0; support <= self->record_count; support++) {
        expect_log(log_sum(sum + support, self->record_count - support + 1),
                   log_p(self, score, support), 1e-8);
    }
    for (uint32_t support = 0; support <= self->record_count; support++) {
        sum[support] += log(support);
    }
    expect_log(log_sum(sum, self->record_count + 1), self->pattern.log_expected, 1e-9);
    free(sum);
}

START_TEST(exact_p_values_equal_an_enumeration_of_all_draws)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        gr_random_t random = gr_random_seeded(1, seed);
        case_t self;
        open_random_case(&self, &random, 4, 7, 6);
        double log_chances[MOST];
        for (size_t i = 0; i < self.size_count; i++) {
            uint32_t drawn[MOST] = {0};
            log_chances[i] = fmin(log(enumerated_chance(&self, drawn, self.sizes[i])), 0);
        }
        expect_every_support(&self, GR_SCORE_EXACT, log_chances);
        close_case(&self);
    }
}
END_TEST

START_TEST(exact_p_values_equal_plain_convolutions)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        gr_random_t random = gr_random_seeded(2, seed);
        case_t self;
        open_random_case(&self, &random, 25, 120, 30);
        double log_chances[MOST];
        plain_chances(&self, log_chances);
        expect_every_support(&self, GR_SCORE_EXACT, log_chances);
        close_case(&self);
    }
}
END_TEST

START_TEST(chances_equal_a_plain_convolution_across_windows)
{
    gr_multinomial_t scratch = {0};
    for (uint64_t seed = 0; seed < 60; seed++) {
        gr_random_t random = gr_random_seeded(3, seed);
        case_t self;
        open_random_case(&self, &random, seed % 2 == 0 ? 5 : MOST, seed % 2 == 0 ? 2500 : 500, 1);
        double expected[MOST];
        double actual[MOST];
        plain_chances(&self, expected);
        REQUIRE_OK(gr_multinomial_contain(&scratch, self.shares, &self.pattern.vector, self.sizes,
                                          self.size_count, actual));
        for (size_t i = 0; i < self.size_count; i++) {
            expect_log(expected[i], actual[i], 1e-10);
        }
        close_case(&self);
    }
    gr_multinomial_free(&scratch);
}
END_TEST

/* Two features: the first is a binomial, and given it so is the second. */
START_TEST(chances_of_large_counts_equal_a_sum_over_one_feature)
{
    gr_multinomial_t scratch = {0};
    static double terms[100000];
    for (uint64_t seed = 0; seed < 12; seed++) {
        gr_random_t random = gr_random_seeded(11, seed);
        double shares[2] = {0.05 + 0.4 * gr_random_unit(&random), 0.5};
        gr_entry_t entries[2] = {{0, 1500}, {1, 1000 + gr_random_below(&random, 4000)}};
        uint64_t sizes[12] = {entries[0].count + entries[1].count};
        double actual[12];
        for (int i = 1; i < 12; i++) {
            sizes[i] = sizes[i - 1] + random_scale(&random, 5000) + 300;
        }
        REQUIRE_OK(gr_multinomial_contain(&scratch, shares, &(gr_vector_t){2, entries}, sizes, 12,
                                          actual));
        for (int i = 0; i < 12; i++) {
            size_t count = 0;
            for (uint64_t first = entries[0].count; first + entries[1].count <= sizes[i]; first++) {
                terms[count++] = gr_log_binomial((double)first, (double)sizes[i], log(shares[0]),
                                                 log1p(-shares[0])) +
                                 gr_log_binomial_tail(entries[1].count, sizes[i] - first,
                                                      log(shares[1] / (1 - shares[0])));
            }
            expect_log(log_sum(terms, count), actual[i], 1e-10);
        }
    }
    gr_multinomial_free(&scratch);
}
END_TEST

/* One feature is a binomial, so the two methods check each other where no convolution can go. */
START_TEST(chances_of_huge_counts_equal_binomial_tails)
{
    gr_multinomial_t scratch = {0};
    for (uint64_t seed = 0; seed < 200; seed++) {
        gr_random_t random = gr_random_seeded(4, seed);
        double share = 0.99 / random_scale(&random, 1e6);
        gr_entry_t entry = {0, random_scale(&random, GR_MAX_EXACT_SIZE)};
        uint64_t sizes[8] = {entry.count, entry.count + 1};
        for (int i = 2; i < 8; i++) {
            double near = (entry.count + (i - 4) * 2 * sqrt(entry.count)) / share;
            sizes[i] = (uint64_t)fmax((double)sizes[i - 1] + 1, near);
        }
        double actual[8];
        REQUIRE_OK(
            gr_multinomial_contain(&scratch, &share, &(gr_vector_t){1, &entry}, sizes, 8, actual));
        for (int i = 0; i < 8; i++) {
            expect_log(gr_log_binomial_tail(entry.count, sizes[i], log(share)), actual[i], 1e-9);
        }
    }
    gr_multinomial_free(&scratch);
}
END_TEST

START_TEST(sums_of_wildly_unequal_binomials_equal_a_plain_convolution)
{
    gr_binomial_sum_t sum = {0};
    for (uint64_t seed = 0; seed < 300; seed++) {
        gr_random_t random = gr_random_seeded(5, seed);
        size_t count = 1 + gr_random_below(&random, 6);
        uint32_t trials[6];
        double log_chances[6];
        uint32_t total = 0;
        double range = 50 * gr_random_unit(&random);
        for (size_t i = 0; i < count; i++) {
            total += trials[i] = random_scale(&random, 300);
            log_chances[i] = -exp(range * (gr_random_unit(&random) - 0.7));
        }
        double *plain = plain_sum(trials, log_chances, count, total);
        REQUIRE_OK(gr_binomial_sum_set(&sum, trials, log_chances, count));
        for (uint32_t least = 0; least <= total + 1; least++) {
            expect_log(log_sum(plain + least, total + 1 - least),
                       gr_binomial_sum_log_tail(&sum, least), 1e-9);
        }
        free(plain);
    }
    gr_binomial_sum_free(&sum);
}
END_TEST

START_TEST(a_split_binomial_keeps_its_tail_up_to_a_billion_trials)
{
    gr_binomial_sum_t sum = {0};
    for (uint64_t seed = 0; seed < 300; seed++) {
        gr_random_t random = gr_random_seeded(6, seed);
        uint32_t trials[2] = {random_scale(&random, 5e8), random_scale(&random, 5e8)};
        double chance = 0.7 / random_scale(&random, 1e9);
        chance = seed % 2 == 0 ? chance : 1 - chance;
        double log_chances[2] = {log(chance), log(chance)};
        double n = trials[0] + trials[1];
        double offset = random_scale(&random, 1000) * (gr_random_unit(&random) - 0.3);
        double point = n * chance + offset * (1 + sqrt(n * chance * (1 - chance)));
        uint64_t least = (uint64_t)fmin(fmax(point, 0), n);
        REQUIRE_OK(gr_binomial_sum_set(&sum, trials, log_chances, 2));
        expect_log(gr_log_binomial_tail(least, (uint64_t)n, log(chance)),
                   gr_binomial_sum_log_tail(&sum, least), 2e-7);
    }
    gr_binomial_sum_free(&sum);
}
END_TEST

START_TEST(bounds_are_the_products_of_theorems_2_and_3)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        gr_random_t random = gr_random_seeded(7, seed);
        case_t self;
        open_random_case(&self, &random, 6, 40, 10);
        bool lower = seed % 2 == 0;
        double log_chances[MOST] = {0};
        for (size_t i = 0; i < self.size_count; i++) {
            uint32_t draws = (uint32_t)self.sizes[i];
            for (size_t j = 0; j < self.feature_count; j++) {
                double log_share = log(self.shares[j]);
                double *plain = plain_sum(&draws, &log_share, 1, draws);
                uint32_t least = GR_MIN(self.counts[j], draws + 1);
                log_chances[i] += fmin(log_sum(plain + least, draws + 1 - least), 0);
                draws -= lower ? GR_MIN(draws, least) : 0;
                free(plain);
            }
        }
        expect_every_support(&self, lower ? GR_SCORE_LOWER_BOUND : GR_SCORE_UPPER_BOUND,
                             log_chances);
        close_case(&self);
    }
}
END_TEST

START_TEST(the_exact_p_value_lies_between_its_bounds)
{
    for (uint64_t seed = 0; seed < 1500; seed++) {
        gr_random_t random = gr_random_seeded(8, seed);
        case_t self;
        open_random_case(&self, &random, 30, random_scale(&random, 20000), 100);
        for (int i = 0; i < 3; i++) {
            uint32_t support = gr_random_below(&random, self.record_count + 1);
            double exact = log_p(&self, GR_SCORE_EXACT, support);
            REQUIRE(exact <= 0);
            REQUIRE(log_p(&self, GR_SCORE_LOWER_BOUND, support) <= exact * (1 - 1e-9) + 1e-9);
            REQUIRE(log_p(&self, GR_SCORE_UPPER_BOUND, support) >= exact * (1 + 1e-9) - 1e-9);
        }
        close_case(&self);
    }
}
END_TEST

/* Worker 1 meets the cutoffs with empty memos, so that the filter has to decide. */
START_TEST(a_cutoff_keeps_exactly_the_patterns_within_it)
{
    for (uint64_t seed = 0; seed < 1500; seed++) {
        gr_random_t random = gr_random_seeded(9, seed);
        case_t self;
        open_random_case(&self, &random, 8, seed % 3 > 0 ? 300 : 5000, 50);
        gr_score_t score = seed % 4 > 0 ? GR_SCORE_EXACT : GR_SCORE_EXACT + seed / 4 % 4;
        double expected = log_p(&self, score, gr_random_below(&random, self.record_count + 1));
        const double cutoffs[] = {3 * expected - 9, expected - 1e-3, expected, expected / 2};
        for (size_t i = 0; i < GR_LENGTH(cutoffs); i++) {
            self.pattern.log_p = NAN;
            int kept = gr_model_score_within(self.model, 1, score, cutoffs[i], &self.pattern);
            REQUIRE(kept == (expected <= cutoffs[i]));
            REQUIRE(!kept || self.pattern.log_p == expected);
        }
        close_case(&self);
    }
}
END_TEST

START_TEST(scores_do_not_depend_on_what_the_memos_hold)
{
    case_t self = {.feature_count = 3, .weights = {5, 3, 2}, .size_count = MOST};
    for (size_t i = 0; i < MOST; i++) {
        self.sizes[i] = 30 + i;
        self.records[i] = 2;
    }
    open_case(&self);
    static double first[20 * 20 * 10];
    for (uint32_t turn = 0; turn < 2 * GR_LENGTH(first); turn++) {
        uint32_t i = GR_MIN(turn, 2 * GR_LENGTH(first) - 1 - turn);
        memcpy(self.counts, (uint32_t[]){i % 20, i / 20 % 20, i / 400}, 3 * sizeof(uint32_t));
        set_vector(&self);
        log_p(&self, GR_SCORE_UPPER_BOUND, 200);
        if (i == turn) {
            log_p(&self, GR_SCORE_EXACT, 100);
            first[i] = log_p(&self, GR_SCORE_EXACT, 200);
        } else {
            REQUIRE_OK(gr_model_score(self.model, 1, GR_SCORE_EXACT, &self.pattern));
            REQUIRE(self.pattern.log_p == first[i]);
        }
    }
    close_case(&self);
}
END_TEST

START_TEST(an_empty_vector_and_a_support_of_zero_have_p_of_one)
{
    case_t self = {2, 2, .weights = {1, 1}, .sizes = {0, 3}, .records = {2, 2}};
    open_case(&self);
    for (gr_score_t score = GR_SCORE_EXACT; score <= GR_SCORE_UPPER_BOUND; score++) {
        self.counts[0] = self.counts[1] = 0;
        set_vector(&self);
        ck_assert(log_p(&self, score, 4) == 0 && !signbit(self.pattern.log_p));
        expect_log(log(4), self.pattern.log_expected, 1e-15);
        self.counts[0] = self.counts[1] = 9;
        set_vector(&self);
        ck_assert(log_p(&self, score, 0) == 0);
    }
    close_case(&self);
}
END_TEST

START_TEST(a_count_of_zero_is_taken_as_one_half)
{
    case_t self = {2, 1, .weights = {3, 0}, .counts = {0, 1}, .sizes = {1}, .records = {1}};
    open_case(&self);
    expect_log(log(0.5 / 3.5), log_p(&self, GR_SCORE_EXACT, 1), 1e-14);
    expect_log(log(0.5 / 1.5), log_p(&self, GR_SCORE_SIMPLIFIED, 1), 1e-14);
    close_case(&self);
}
END_TEST

START_TEST(the_simplified_model_reads_histograms_with_gaps)
{
    const gr_entry_t histogram[] = {{1, 4}, {2, 2}, {5, 2}, {9, 1}};
    const double holders[] = {9, 5, 3, 3, 3, 1, 1, 1, 1};
    gr_priors_t priors = {.records = 10};
    gr_model_t *model;
    gr_error_t error;
    REQUIRE_OK(GR_PUSH(&priors.weights, 27));
    REQUIRE_OK(gr_vectors_add(&priors.histograms, &(gr_vector_t){4, histogram}));
    REQUIRE_OK(gr_model_new(&model, &priors, &priors.histograms, 1, &error));
    for (uint32_t count = 1; count <= 11; count++) {
        gr_pattern_t pattern = {.vector = {1, &(gr_entry_t){0, count}}, .support = 1};
        REQUIRE_OK(gr_model_score(model, 0, GR_SCORE_SIMPLIFIED, &pattern));
        expect_log(log(count <= 9 ? holders[count - 1] / 10 : 0.5 / 10.5), pattern.log_p, 1e-14);
    }
    gr_model_free(model);
    gr_priors_free(&priors);
}
END_TEST

START_TEST(huge_records_are_scored_and_huge_patterns_refused)
{
    case_t self = {3, 2, .weights = {1, 1, 1e9 - 2}, .counts = {1, 1}, .records = {1, 1}};
    self.sizes[0] = 500000000;
    self.sizes[1] = 1000000000;
    open_case(&self);
    /* The two rare features are independent Poisson counts, to within 1e-8. */
    expect_log(2 * log(-expm1(-0.5)) + 2 * log(-expm1(-1)), log_p(&self, GR_SCORE_EXACT, 2), 1e-8);

    self.counts[2] = GR_MAX_EXACT_SIZE - 1;
    set_vector(&self);
    gr_error_t error;
    int status = gr_model_score(self.model, 0, GR_SCORE_EXACT, &self.pattern);
    ck_assert_int_eq(gr_model_explain(status, &error), GR_ERR_DATA);
    ck_assert_ptr_nonnull(strstr(error.message, "--model upper-bound"));
    ck_assert(log_p(&self, GR_SCORE_UPPER_BOUND, 2) < 0);
    close_case(&self);
}
END_TEST

START_TEST(densities_agree_with_factorials)
{
    for (uint32_t k = 0; k <= 60; k++) {
        expect_log(k * log(17.5) - 17.5 - lgamma(k + 1), gr_log_poisson(k, 17.5), 1e-13);
        expect_log(gr_log_choose(60, k) + k * log(0.3) + (60 - k) * log(0.7),
                   gr_log_binomial(k, 60, log(0.3), log(0.7)), 1e-13);
    }
    expect_log(log(120), gr_log_choose(10, 3), 1e-14);
    expect_log(log(5), gr_log_add(log(2), log(3)), 1e-15);
    ck_assert(gr_log_add(-INFINITY, -INFINITY) == -INFINITY);
}
END_TEST

START_TEST(vector_kernels_give_the_bits_of_their_plain_twins)
{
    gr_convolution_t plain = gr_convolution_plain();
    gr_convolution_t best = gr_convolution_best();
    for (uint64_t seed = 0; seed < 200; seed++) {
        gr_random_t random = gr_random_seeded(10, seed);
        double values[2][100 + 2 * GR_CONVOLUTION_BLOCK] = {0};
        double terms[2][200 + GR_CONVOLUTION_BLOCK];
        gr_series_t series[2];
        for (int i = 0; i < 2; i++) {
            series[i] = (gr_series_t){values[i] + GR_CONVOLUTION_BLOCK, random_scale(&random, 100)};
            for (size_t j = 0; j < series[i].count; j++) {
                values[i][GR_CONVOLUTION_BLOCK + j] = gr_random_unit(&random);
            }
        }
        size_t count = series[0].count + series[1].count - 1;
        plain.terms(series[0], series[1], terms[0], count);
        best.terms(series[0], series[1], terms[1], count);
        for (size_t at = 0; at < count; at++) {
            double term = plain.term(series[0], series[1], at);
            REQUIRE(terms[0][at] == terms[1][at] && term == best.term(series[0], series[1], at));
            REQUIRE(fabs(term - terms[0][at]) < 1e-12);
        }
        gr_lanes_t w;
        for (size_t lane = 0; lane < GR_CONVOLUTION_LANES; lane++) {
            w.real[lane] = -gr_random_unit(&random);
            w.imaginary[lane] = gr_random_unit(&random);
        }
        gr_lanes_t z[2] = {w, w};
        plain.square_and_multiply(&z[0], &w, series[0]);
        best.square_and_multiply(&z[1], &w, series[0]);
        for (size_t lane = 0; lane < GR_CONVOLUTION_LANES; lane++) {
            REQUIRE(z[0].real[lane] == z[1].real[lane] &&
                    z[0].imaginary[lane] == z[1].imaginary[lane]);
        }
    }
}
END_TEST

/* Reads numbers parted by commas or colons, up to a tab. */
static size_t read_field(FILE *file, double *numbers)
{
    size_t count = 0;
    char after = ',';
    while ((after == ',' || after == ':') && count < 2 * MOST &&
           fscanf(file, "%lf%c", &numbers[count], &after) == 2) { // NOLINT(cert-err34-c): trusted
        count++;
    }
    return count;
}

static bool read_row(FILE *file, case_t *self, double answers[3])
{
    double numbers[2 * MOST];
    *self = (case_t){.feature_count = read_field(file, numbers)};
    memcpy(self->weights, numbers, self->feature_count * sizeof(double));
    for (size_t i = read_field(file, numbers); i-- > 0;) {
        self->counts[i] = (uint32_t)numbers[i];
    }
    self->size_count = read_field(file, numbers) / 2;
    for (size_t i = 0; i < self->size_count; i++) {
        self->sizes[i] = (uint64_t)numbers[2 * i];
        self->records[i] = (uint32_t)numbers[2 * i + 1];
    }
    for (int i = 0; i < 3; i++) {
        answers[i] = read_field(file, numbers) == 1 ? numbers[0] : NAN;
    }
    return self->feature_count > 0;
}

START_TEST(the_reference_p_values_come_out)
{
    const char *path = shared_path("expected/exact_model.tsv");
    if (path == NULL) {
        return;
    }
    FILE *file = fopen(path, "r");
    char header[128];
    REQUIRE(file != NULL && fgets(header, sizeof header, file) != NULL);
    case_t self;
    double answers[3];
    int rows = 0;
    while (read_row(file, &self, answers)) {
        open_case(&self);
        double log10_p = log_p(&self, GR_SCORE_EXACT, (uint32_t)answers[0]) / M_LN10;
        ck_assert_double_eq_tol(log10_p, answers[2], fmax(1e-6, 1e-7 * -answers[2]));
        ck_assert_double_eq_tol(self.pattern.log_expected, log(answers[1]), 1e-9);
        close_case(&self);
        rows++;
    }
    ck_assert(feof(file) && rows > 0);
    fclose(file);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, exact_p_values_equal_an_enumeration_of_all_draws);
    tcase_add_test(tests, exact_p_values_equal_plain_convolutions);
    tcase_add_test(tests, chances_equal_a_plain_convolution_across_windows);
    tcase_add_test(tests, chances_of_large_counts_equal_a_sum_over_one_feature);
    tcase_add_test(tests, chances_of_huge_counts_equal_binomial_tails);
    tcase_add_test(tests, sums_of_wildly_unequal_binomials_equal_a_plain_convolution);
    tcase_add_test(tests, a_split_binomial_keeps_its_tail_up_to_a_billion_trials);
    tcase_add_test(tests, bounds_are_the_products_of_theorems_2_and_3);
    tcase_add_test(tests, the_exact_p_value_lies_between_its_bounds);
    tcase_add_test(tests, a_cutoff_keeps_exactly_the_patterns_within_it);
    tcase_add_test(tests, scores_do_not_depend_on_what_the_memos_hold);
    tcase_add_test(tests, an_empty_vector_and_a_support_of_zero_have_p_of_one);
    tcase_add_test(tests, a_count_of_zero_is_taken_as_one_half);
    tcase_add_test(tests, the_simplified_model_reads_histograms_with_gaps);
    tcase_add_test(tests, huge_records_are_scored_and_huge_patterns_refused);
    tcase_add_test(tests, densities_agree_with_factorials);
    tcase_add_test(tests, vector_kernels_give_the_bits_of_their_plain_twins);
    tcase_add_test(tests, the_reference_p_values_come_out);
}
