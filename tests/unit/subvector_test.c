/* The closed sub-vector tree against brute force, and against the paper's Algorithm 1. */
#include "core/hash.h"
#include "search/search.h"
#include "subvector/bits.h"
#include "subvector/tree.h"
#include "support/count_matrix.h"
#include "support/oracle.h"
#include "support/suite.h"

START_TEST(test_small_databases_match_brute_force)
{
    for (uint64_t seed = 0; seed < 400; seed++) {
        gr_database_t database = {0};
        random_vector_database(&database, seed);
        gr_random_t random = gr_random_seeded(seed, 7);
        bool left_out[64];
        for (size_t i = 0; i < GR_LENGTH(left_out); i++) {
            left_out[i] = gr_random_below(&random, 4) == 0;
        }
        gr_bounds_t bounds = {.min_support = 1 + gr_random_below(&random, seed % 2 ? 2 : 12),
                              .left_out = seed % 3 == 0 ? left_out : NULL};
        oracle_t oracle;
        oracle_subvectors(&oracle, &database, &bounds);
        gr_tree_t tree;
        REQUIRE_OK(gr_subvector_tree(&tree, &database, &bounds));
        oracle_check_tree(&oracle, &tree, 1);
        oracle_check_tree(&oracle, &tree, 3);
        gr_tree_free(&tree);
        oracle_free(&oracle);
        gr_database_free(&database);
    }
}
END_TEST

/* Databases beyond the oracle's 64 records, each shaped to reach one kind of node. */
static const count_shape_t SHAPES[] = {
    {1500, 10, 24, 1, 120}, /* bitsets, compacted again and again */
    {6000, 6, 5, 1, 2},     /* mostly repeats, so weighted rows */
    {1500, 600, 7, 1, 1},   /* wide: sparse nodes */
    {4000, 300, 9, 2, 4},   /* sparse nodes above dense ones */
    {700, 1, 3, 900, 1},    /* one long chain */
    {900, 2, 6, 300, 500},  /* many columns a feature */
};

enum {
    MOST_FEATURES = 600
};

/* A sum of hashes, one for each pattern of at least `least` records, so order does not matter. */
typedef struct {
    uint32_t least;
    uint64_t count, sum;
    uint64_t visits;
} digest_t;

static void digest_add(digest_t *self, gr_vector_t vector, const uint32_t *records,
                       uint32_t support)
{
    if (support >= self->least && vector.length > 0) {
        uint64_t hash = gr_hash_bytes(vector.entries, vector.length * sizeof(gr_entry_t), 0);
        uint64_t sum = 0;
        for (uint32_t i = 0; i < support; i++) {
            sum += gr_hash_mix(hash, records[i]);
        }
        GR_FETCH_ADD(&self->sum, sum);
        GR_FETCH_ADD(&self->count, 1);
    }
}

/* ClosedVect as printed: `parent` is the floor that these records have risen from. */
static void algorithm_1(const count_matrix_t *matrix, const uint32_t *parent,
                        const uint32_t *records, uint32_t support, uint32_t position,
                        digest_t *digest)
{
    uint32_t features = matrix->shape.features;
    uint32_t floor[MOST_FEATURES];
    gr_entry_t entries[MOST_FEATURES] = {0};
    gr_vector_t vector = {0, entries};
    for (uint32_t f = 0; f < features; f++) {
        floor[f] = UINT32_MAX;
        for (uint32_t i = 0; i < support && floor[f] > parent[f]; i++) {
            floor[f] = GR_MIN(floor[f], matrix->counts[(size_t)records[i] * features + f]);
        }
        if (f < position && floor[f] > parent[f]) {
            return;
        }
        if (floor[f] > 0) {
            entries[vector.length++] = (gr_entry_t){f, floor[f]};
        }
    }
    digest_add(digest, vector, records, support);
    uint32_t *kept;
    REQUIRE_OK(GR_ALLOC(kept, support));
    for (uint32_t f = position; f < features; f++) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < support; i++) {
            if (matrix->counts[(size_t)records[i] * features + f] > floor[f]) {
                kept[count++] = records[i];
            }
        }
        if (count >= digest->least) {
            algorithm_1(matrix, floor, kept, count, f, digest);
        }
    }
    free(kept);
}

static digest_t expected_digest(const count_matrix_t *matrix, uint32_t least)
{
    digest_t digest = {.least = least};
    uint32_t zero[MOST_FEATURES] = {0};
    uint32_t *records;
    REQUIRE_OK(GR_ALLOC(records, matrix->shape.records));
    for (uint32_t i = 0; i < matrix->shape.records; i++) {
        records[i] = i;
    }
    algorithm_1(matrix, zero, records, matrix->shape.records, 0, &digest);
    free(records);
    return digest;
}

/* Also raises the search's support, a step at a time, until it is the digest's. */
static int digest_visit(void *context, const gr_visit_t *visit)
{
    digest_t *digest = context;
    gr_pattern_t pattern;
    const uint32_t *records;
    GR_TRY(gr_visit_describe(visit, &pattern));
    GR_TRY(gr_visit_records(visit, &records));
    REQUIRE(pattern.vector.length > 0);
    digest_add(digest, pattern.vector, records, visit->support);
    uint64_t step = GR_FETCH_ADD(&digest->visits, 1) / 8;
    gr_visit_raise(visit, (uint32_t)GR_MIN(step, digest->least));
    return GR_OK;
}

static void check_digest(const count_matrix_t *matrix, digest_t expected, uint32_t first_support,
                         unsigned threads, uint32_t shards)
{
    gr_tree_t tree;
    REQUIRE_OK(
        gr_subvector_tree(&tree, &matrix->database, &(gr_bounds_t){.min_support = first_support}));
    digest_t digest = {.least = expected.least};
    for (uint32_t shard = 1; shard <= shards; shard++) {
        gr_search_t search = {threads, {shard, shards}, .visit = digest_visit, .context = &digest};
        gr_error_t error;
        REQUIRE_OK(gr_search_run(&search, &tree, NULL, &error));
    }
    ck_assert_uint_eq(digest.count, expected.count);
    ck_assert_uint_eq(digest.sum, expected.sum);
    gr_tree_free(&tree);
}

START_TEST(test_large_databases_match_the_papers_algorithm)
{
    count_matrix_t matrix;
    count_matrix_make(&matrix, SHAPES[_i], (uint64_t)_i);
    uint32_t least = matrix.shape.min_support;
    digest_t expected = expected_digest(&matrix, least);
    ck_assert_uint_gt(expected.count, 50);
    check_digest(&matrix, expected, least, 1, 1);
    check_digest(&matrix, expected, least, 4, 1);
    check_digest(&matrix, expected, 1, 1, 1);
    check_digest(&matrix, expected, 1, 3, 3);
    count_matrix_free(&matrix);
}
END_TEST

START_TEST(test_kernels_match_their_plain_twins)
{
    enum {
        WORDS = 6 * GR_BLOCK_WORDS
    };
    gr_bit_kernels_t plain = gr_bit_kernels(GR_KERNELS_PLAIN);
    gr_bit_kernels_t best = gr_bit_kernels((gr_kernel_tier_t)_i);
    gr_random_t random = gr_random_seeded(1, 0);
    for (size_t trial = 0; trial < 600; trial++) {
        uint64_t source[WORDS];
        uint64_t mask[WORDS];
        for (size_t i = 0; i < WORDS; i++) {
            uint64_t choices[] = {0, UINT64_MAX, gr_random_next(&random), UINT64_C(1) << i};
            source[i] = trial % 7 == 0 ? UINT64_MAX : gr_random_next(&random);
            mask[i] = choices[trial % 5 == 0 ? 1 : gr_random_below(&random, 4)];
        }
        size_t words = GR_BLOCK_WORDS * (1 + trial % 6);
        REQUIRE(best.count_common(source, mask, words) == plain.count_common(source, mask, words));
        uint64_t expected[WORDS + 1] = {0};
        uint64_t actual[WORDS + 1] = {0};
        plain.squeeze(expected, source, mask, words);
        best.squeeze(actual, source, mask, words);
        REQUIRE(memcmp(expected, actual, sizeof actual) == 0);
        plain.intersect(expected, source, mask, words);
        best.intersect(actual, source, mask, words);
        REQUIRE(memcmp(expected, actual, sizeof actual) == 0);

        /* The intersection covers itself, until it loses a bit. */
        size_t word = gr_random_below(&random, (uint32_t)words);
        uint64_t lost = trial % 2 ? actual[word] & -actual[word] : 0;
        uint32_t chosen = 0;
        actual[word] ^= lost;
        REQUIRE(plain.any_covers(actual, &chosen, 1, source, mask, words) == (lost == 0));
        REQUIRE(best.any_covers(actual, &chosen, 1, source, mask, words) == (lost == 0));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, test_small_databases_match_brute_force);
    tcase_add_loop_test(tests, test_large_databases_match_the_papers_algorithm, 0,
                        GR_LENGTH(SHAPES));
    tcase_add_loop_test(tests, test_kernels_match_their_plain_twins, GR_KERNELS_AVX2,
                        GR_KERNELS_BEST + 1);
}
