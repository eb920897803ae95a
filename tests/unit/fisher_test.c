#include <math.h>

#include "core/hash.h"
#include "support/exact_fisher.h"
#include "support/suite.h"

static void check_range(const gr_fisher_t *test, const exact_fisher_t *exact, uint32_t support,
                        double bound)
{
    gr_range_t range = gr_fisher_unremarkable(test, support, log(bound));
    REQUIRE(range.low <= range.high && range.high <= support + 1);
    for (uint32_t positives = range.low; positives < range.high; positives++) {
        REQUIRE(!(exact->p[support][positives] < bound));
    }
}

static void check_margins(const gr_fisher_t *test)
{
    static exact_fisher_t exact;
    exact_fisher_fill(&exact, test);
    for (uint32_t support = 0; support <= gr_fisher_records(test); support++) {
        double log_psi = gr_fisher_log_psi(test, support);
        REQUIRE(fabs(log_psi - log(exact.psi[support])) < 1e-12);
        REQUIRE(support == 0 || gr_fisher_least_support(test, log_psi + 1e-9) <= support);
        REQUIRE(gr_fisher_least_support(test, log_psi) > support);
        for (uint32_t positives = 0; positives <= support; positives++) {
            double p = exact.p[support][positives];
            REQUIRE(gr_fisher_is_table(test, support, positives) == !isnan(p));
            REQUIRE(isnan(p) || fabs(gr_fisher_log_p(test, support, positives) - log(p)) < 1e-12);
        }
        check_range(test, &exact, support, 1);
        check_range(test, &exact, support, 0.2);
        check_range(test, &exact, support, 1e-3);
    }
}

START_TEST(small_tables_agree_with_whole_numbers)
{
    static const uint32_t sizes[] = {1, 2, 3, 4, 5, 7, 8, 12, 19, 32};
    for (size_t i = 0; i < GR_LENGTH(sizes); i++) {
        for (size_t j = 0; j < GR_LENGTH(sizes); j++) {
            check_margins(&(gr_fisher_t){sizes[i], sizes[j], (gr_alternative_t)_i});
        }
    }
}
END_TEST

/* From sums of big integers. */
static const struct {
    uint32_t positives, negatives, support, observed;
    double log_p[3]; /* by alternative */
} LARGE[] = {
    {3, 5000000, 10, 3, {-39.6955953991847, -39.6955953991847, 0}},
    {3, 5000000, 4000, 1, {-6.0330870479747, -6.0330870479747, -1.91849668985347e-06}},
    {5, 2000000, 1999000, 0, {-37.9895472229474, 0, -37.9895472229474}},
    {2000000, 3000000, 3000, 1500, {-63.9249510399533, -64.4076611522121, 0}},
    {2500000, 2500000, 3000, 1400, {-8.1900914625564, -0.000120282858688073, -8.88323864311634}},
    {4000000, 7, 3000, 2998, {-11.3491875471376, -1.47176700799361e-08, -11.3491875471376}},
    {404, 40723, 5000, 404, {-866.071533256898, -866.071533256898, 0}},
    {1000000, 9000000, 2000, 2000, {-4606.97060633052, -4606.97060633052, 0}},
    {8, 7, 5, 5, {-3.66356164612965, -3.98201537724818, 0}},
};

START_TEST(tables_of_millions_agree_with_whole_numbers)
{
    for (gr_alternative_t side = GR_TWO_SIDED; side <= GR_LESS; side++) {
        gr_fisher_t test = {LARGE[_i].positives, LARGE[_i].negatives, side};
        double expected = LARGE[_i].log_p[side];
        ck_assert_double_eq_tol(gr_fisher_log_p(&test, LARGE[_i].support, LARGE[_i].observed),
                                expected, 1e-11 + 1e-13 * fabs(expected));
    }
}
END_TEST

static long double log_choose(uint32_t n, uint32_t k)
{
    return lgammal(n + 1.0L) - lgammal(k + 1.0L) - lgammal(n - k + 1.0L);
}

static long double log_ways(const gr_fisher_t *test, uint32_t support, uint32_t positives)
{
    return log_choose(test->positives, positives) +
           log_choose(test->negatives, support - positives);
}

/* Supports of millions, from near the mean to far out in the tail. */
START_TEST(deep_tails_agree_with_a_direct_sum)
{
    gr_fisher_t test = {3000000, 5000000, GR_GREATER};
    uint32_t support = 4000000;
    uint32_t observed = 1500100 + (uint32_t)pow(10, _i + 2);
    long double first = log_ways(&test, support, observed);
    long double sum = 0;
    for (uint32_t k = observed; k < observed + 8000; k++) {
        sum += expl(log_ways(&test, support, k) - first);
    }
    double expected = (double)(first + logl(sum) - log_choose(8000000, support));
    double tolerance = 1e-9 + 1e-13 * fabs(expected);
    ck_assert_double_eq_tol(gr_fisher_log_p(&test, support, observed), expected, tolerance);

    /* Half of the records make the distribution symmetric. */
    test.alternative = GR_TWO_SIDED;
    ck_assert_double_eq_tol(gr_fisher_log_p(&test, support, observed), expected + M_LN2, tolerance);
}
END_TEST

START_TEST(the_cache_changes_no_value)
{
    static gr_fisher_cache_t cache;
    gr_fisher_t test = {700, 900, GR_TWO_SIDED};
    gr_random_t random = gr_random_seeded(1, 0);
    for (int i = 0; i < 40000; i++) {
        uint32_t positives = gr_random_below(&random, 300);
        uint32_t support = positives + gr_random_below(&random, 300);
        REQUIRE(gr_fisher_cached(&test, &cache, support, positives) ==
                gr_fisher_log_p(&test, support, positives));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, small_tables_agree_with_whole_numbers, GR_TWO_SIDED, GR_LESS + 1);
    tcase_add_loop_test(tests, tables_of_millions_agree_with_whole_numbers, 0, GR_LENGTH(LARGE));
    tcase_add_loop_test(tests, deep_tails_agree_with_a_direct_sum, 0, 5);
    tcase_add_test(tests, the_cache_changes_no_value);
}
