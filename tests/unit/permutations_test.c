#include <math.h>

#include "core/hash.h"
#include "correct/permutations.h"
#include "support/suite.h"

enum {
    RECORDS = 700
};

typedef struct {
    bool positive[RECORDS], left_out[RECORDS];
    gr_split_t split;
} classes_t;

static void draw_classes(classes_t *self, gr_random_t *random, double share)
{
    self->split = (gr_split_t){.positive = self->positive, .left_out = self->left_out};
    for (uint32_t record = 0; record < RECORDS; record++) {
        self->left_out[record] = gr_random_below(random, 10) == 0;
        self->positive[record] = !self->left_out[record] && gr_random_unit(random) < share;
        self->split.unclassified += self->left_out[record];
        self->split.positives += self->positive[record];
    }
    self->split.negatives = RECORDS - self->split.unclassified - self->split.positives;
}

START_TEST(permutations_keep_the_margins_and_favour_no_record)
{
    classes_t classes;
    gr_random_t random = gr_random_seeded(1, (uint64_t)_i);
    draw_classes(&classes, &random, _i == 0 ? 0.2 : 0.7);
    gr_permutations_t permutations;
    uint32_t positives[3000] = {0};
    REQUIRE_OK(gr_permutations_init(&permutations, &classes.split, GR_LENGTH(positives), 5, 3));
    double share = classes.split.positives / (double)(RECORDS - classes.split.unclassified);
    for (uint32_t record = 0; record < RECORDS; record++) {
        uint32_t times = 0;
        for (uint32_t j = 0; j < permutations.count; j++) {
            times += gr_permutations_is_positive(&permutations, j, record);
            positives[j] += gr_permutations_is_positive(&permutations, j, record);
        }
        double mean = permutations.count * share;
        REQUIRE(classes.left_out[record] ? times == 0
                                         : fabs(times - mean) < 4.5 * sqrt(mean * (1 - share)));
    }
    for (uint32_t j = 0; j < permutations.count; j++) {
        REQUIRE(positives[j] == classes.split.positives);
    }
    gr_permutations_free(&permutations);
}
END_TEST

static void check_outliers(const gr_permutations_t *permutations, const uint32_t *records,
                           uint32_t support, gr_range_t range, gr_permuted_counts_t *counts)
{
    size_t next = 0;
    REQUIRE_OK(gr_permutations_count(permutations, records, support, range, counts));
    for (uint32_t j = 0; j < permutations->count; j++) {
        uint32_t positives = 0;
        for (uint32_t i = 0; i < support; i++) {
            positives += gr_permutations_is_positive(permutations, j, records[i]);
        }
        if (positives < range.low || positives >= range.high) {
            REQUIRE(next < counts->outliers.count);
            gr_outlier_t outlier = counts->outliers.items[next++];
            REQUIRE(outlier.permutation == j && outlier.positives == positives);
        }
    }
    REQUIRE(next == counts->outliers.count);
}

START_TEST(both_kernels_count_as_a_plain_loop_does)
{
    static const uint32_t sizes[] = {1, 63, 256, 257, 1000};
    static const uint32_t supports[] = {1, 6, 7, 8, 9, 15, 16, 17, 100, 255, 256, 511, 650};
    classes_t classes;
    gr_random_t random = gr_random_seeded(2, (uint64_t)_i);
    draw_classes(&classes, &random, _i % 2 == 0 ? 0.5 : 0.99);
    gr_permutations_t permutations;
    gr_permuted_counts_t counts = {0};
    REQUIRE_OK(gr_permutations_init(&permutations, &classes.split, sizes[_i], 1, 1));
    bool has_avx2 = permutations.use_avx2;
    for (size_t i = 0; i < 2 * GR_LENGTH(supports); i++) {
        uint32_t records[RECORDS];
        uint32_t support = supports[i / 2];
        for (uint32_t k = 0; k < support; k++) {
            records[k] = gr_random_below(&random, RECORDS);
        }
        permutations.use_avx2 = has_avx2 && i % 2 == 1;
        check_outliers(&permutations, records, support, (gr_range_t){0, 0}, &counts);
        check_outliers(&permutations, records, support, (gr_range_t){0, support + 1}, &counts);
        check_outliers(&permutations, records, support,
                       (gr_range_t){support * 2 / 5, support / 2 + 1}, &counts);
    }
    gr_permuted_counts_free(&counts);
    gr_permutations_free(&permutations);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, permutations_keep_the_margins_and_favour_no_record, 0, 2);
    tcase_add_loop_test(tests, both_kernels_count_as_a_plain_loop_does, 0, 5);
}
