#include <math.h>

#include "core/hash.h"
#include "rank/ranking.h"
#include "support/suite.h"

enum {
    PATTERN_COUNT = 12000,
    FEATURE_COUNT = 26,
};

typedef struct {
    double log_p;
    uint32_t support;
    gr_entry_t entry;
} item_t;

/* Feature f is named by the fth letter from the end, and counts have one digit. */
static int compare_items(const void *first, const void *second)
{
    const item_t *a = first;
    const item_t *b = second;
    const int orders[] = {GR_COMPARE(a->log_p, b->log_p), GR_COMPARE(b->support, a->support),
                          GR_COMPARE(a->entry.count, b->entry.count),
                          GR_COMPARE(b->entry.feature, a->entry.feature)};
    size_t i = 0;
    while (i < 3 && orders[i] == 0) {
        i++;
    }
    return orders[i];
}

START_TEST(a_ranking_equals_sorting_everything)
{
    const size_t limits[] = {0, 1, 10, 3000, 50000};
    size_t limit = limits[_i % 5];
    uint32_t variety = _i < 5 ? 2 : 400;
    gr_database_t database = {0};
    for (int f = 0; f < FEATURE_COUNT; f++) {
        uint32_t id;
        char name = (char)('z' - f);
        REQUIRE_OK(gr_dictionary_intern(&database.basis.names, &name, 1, &id));
    }
    gr_ranking_t *ranking;
    REQUIRE_OK(gr_ranking_new(&ranking, &database, GR_HAS_VECTOR | GR_HAS_PVALUE, limit));
    static item_t items[PATTERN_COUNT];
    gr_random_t random = gr_random_seeded(3, (uint64_t)_i);
    for (item_t *item = items; item < items + PATTERN_COUNT; item++) {
        item->log_p = -0.37 * gr_random_below(&random, variety);
        item->support = gr_random_below(&random, 2);
        item->entry.feature = gr_random_below(&random, FEATURE_COUNT);
        item->entry.count = 1 + gr_random_below(&random, 2);
        gr_pattern_t pattern = {
            .vector = {1, &item->entry}, .support = item->support, .log_p = item->log_p};
        REQUIRE_OK(gr_ranking_add(ranking, &pattern));
    }
    qsort(items, PATTERN_COUNT, sizeof *items, compare_items);
    if (limit > 0 && limit < PATTERN_COUNT) {
        ck_assert_double_ge(gr_ranking_cutoff(ranking), items[limit - 1].log_p);
        ck_assert_double_eq_tol(gr_ranking_cutoff(ranking), items[limit - 1].log_p, 1e-8);
    } else {
        ck_assert(isinf(gr_ranking_cutoff(ranking)));
    }
    REQUIRE_OK(gr_ranking_sort(ranking, 1 + (unsigned)_i % 3));
    size_t count = gr_ranking_count(ranking);
    ck_assert_uint_eq(count, limit > 0 && limit < PATTERN_COUNT ? limit : PATTERN_COUNT);
    for (size_t i = 0; i < count + 5; i++) {
        size_t rank = i < count ? i : gr_random_below(&random, (uint32_t)count);
        gr_pattern_t pattern;
        REQUIRE_OK(gr_ranking_get(ranking, rank, &pattern));
        item_t got = {pattern.log_p, pattern.support, pattern.vector.entries[0]};
        REQUIRE(compare_items(&got, &items[rank]) == 0);
    }
    gr_ranking_free(ranking);
    gr_database_free(&database);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_ranking_equals_sorting_everything, 0, 10);
}
