/* Top-K and threshold searches against scoring everything, and the bounds against the truth. */
#include <math.h>

#include "core/hash.h"
#include "stats/tables.h"
#include "subvector/pruning.h"
#include "subvector/query.h"
#include "support/count_matrix.h"
#include "support/suite.h"

static const gr_score_t SCORES[] = {GR_SCORE_EXACT, GR_SCORE_SIMPLIFIED, GR_SCORE_LOWER_BOUND,
                                    GR_SCORE_UPPER_BOUND};

enum {
    BACKGROUND_RECORDS = 1000,
    SEEDS = 40,
};

/* The priors are unrelated to the data, so ceilings do not fall as they rise. Some are zero. */
static void add_random_priors(gr_priors_t *priors, uint32_t features, gr_random_t *random)
{
    *priors = (gr_priors_t){.records = BACKGROUND_RECORDS, .separate = true};
    for (uint32_t feature = 0; feature < features; feature++) {
        uint32_t holders = gr_random_below(random, 12) * (BACKGROUND_RECORDS / 24);
        double weight = 0;
        for (uint32_t count = 1; holders > 0; count++, holders /= 3) {
            REQUIRE_OK(GR_PUSH(&priors->histograms.entries, (gr_entry_t){count, holders}));
            weight += count * holders;
        }
        REQUIRE_OK(gr_vectors_close(&priors->histograms));
        REQUIRE_OK(GR_PUSH(&priors->weights, weight));
    }
}

/* Returns a minimum support that suits it. */
static uint32_t make_dataset(gr_dataset_t *dataset, uint64_t seed)
{
    gr_random_t random = gr_random_seeded(seed, 1);
    count_shape_t shape = {.records = 20 + gr_random_below(&random, 40),
                           .features = 4 + gr_random_below(&random, 5),
                           .draws = 4 + gr_random_below(&random, 10),
                           .top_step = 1 + gr_random_below(&random, 2),
                           .min_support = 1 + gr_random_below(&random, 3)};
    if (seed % 8 == 0) {
        shape = (count_shape_t){150, 200, 5, 1, 1}; /* wide enough for sparse nodes */
    } else if (seed % 4 == 1) {
        shape = (count_shape_t){70, 8, 30, 1, 8}; /* deep, with ceilings that fit in a record */
    }
    count_matrix_t matrix;
    count_matrix_make(&matrix, shape, seed);
    free(matrix.counts);
    *dataset = (gr_dataset_t){.database = matrix.database};
    add_random_priors(&dataset->priors, shape.features, &random);
    return shape.min_support;
}

typedef struct {
    uint32_t index, support;
    double log_p;
} answer_t;

typedef struct {
    GR_ARRAY(answer_t) list;
    gr_vectors_t vectors;
    gr_subvector_counts_t counts;
} answers_t;

static int collect(void *context, const gr_pattern_t *pattern, gr_error_t *error)
{
    (void)error;
    answers_t *self = context;
    answer_t answer = {gr_vectors_count(&self->vectors), pattern->support, pattern->log_p};
    GR_TRY(GR_PUSH(&self->list, answer));
    return gr_vectors_add(&self->vectors, &pattern->vector);
}

static answers_t ask(gr_subvector_query_t query, const gr_dataset_t *dataset)
{
    answers_t answers = {0};
    gr_error_t error;
    query.output = collect;
    query.context = &answers;
    REQUIRE_OK(gr_subvector_find(&query, dataset, &answers.counts, &error));
    REQUIRE(answers.counts.answers == answers.list.count);
    return answers;
}

static void free_answers(answers_t *self)
{
    GR_RELEASE(&self->list);
    gr_vectors_free(&self->vectors);
}

/* Requires `found` to be the first `limit` of `all` that reach the cutoff, and frees it. */
static void expect_selection(answers_t found, const answers_t *all, double log_cutoff, size_t limit)
{
    size_t matched = 0;
    for (size_t i = 0; i < all->list.count && matched < limit; i++) {
        answer_t expected = all->list.items[i];
        if (expected.log_p <= log_cutoff) {
            REQUIRE(matched < found.list.count);
            answer_t actual = found.list.items[matched++];
            gr_vector_t a = gr_vectors_get(&all->vectors, expected.index);
            gr_vector_t b = gr_vectors_get(&found.vectors, actual.index);
            REQUIRE(actual.support == expected.support && actual.log_p == expected.log_p);
            REQUIRE(a.length == b.length &&
                    memcmp(a.entries, b.entries, a.length * sizeof *a.entries) == 0);
        }
    }
    REQUIRE(matched == found.list.count);
    free_answers(&found);
}

static answers_t note_pruning(answers_t answers, gr_subvector_counts_t *total)
{
    total->visited += answers.counts.visited;
    total->pruned_by_ceiling += answers.counts.pruned_by_ceiling;
    total->pruned_by_skew += answers.counts.pruned_by_skew;
    return answers;
}

/* Each threshold is some pattern's own p-value, so a bound that rounds the wrong way loses it. */
START_TEST(test_searches_equal_scoring_everything)
{
    gr_subvector_counts_t total = {0};
    uint64_t unpruned = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        gr_dataset_t dataset;
        gr_subvector_query_t query = {.min_support = make_dataset(&dataset, seed),
                                      .score = SCORES[_i]};
        answers_t all = ask(query, &dataset);
        query.top = UINT32_MAX;
        answers_t ranked = ask(query, &dataset);
        REQUIRE(ranked.list.count == all.list.count && ranked.counts.visited == all.list.count);
        for (uint32_t top = 1; top < 30 && top < all.list.count; top *= 5) {
            double log_cutoff = ranked.list.items[top].log_p;
            query.threads = 1 + (top + seed) % 3;
            query.top = top;
            query.log_max_p = 0;
            expect_selection(note_pruning(ask(query, &dataset), &total), &ranked, 0, top);
            query.top = 0;
            query.log_max_p = log_cutoff;
            expect_selection(note_pruning(ask(query, &dataset), &total), &all, log_cutoff,
                             SIZE_MAX);
            query.top = top + seed % 3;
            expect_selection(ask(query, &dataset), &ranked, log_cutoff, query.top);
            unpruned += 2 * all.list.count;
        }
        free_answers(&all);
        free_answers(&ranked);
        gr_dataset_free(&dataset);
    }
    ck_assert_uint_gt(total.pruned_by_ceiling, 500);
    ck_assert_uint_lt(total.visited, unpruned * 19 / 20);
    ck_assert(SCORES[_i] == GR_SCORE_EXACT ? total.pruned_by_skew > 20 : total.pruned_by_skew == 0);
}
END_TEST

START_TEST(test_top_without_scores_is_the_most_frequent)
{
    uint64_t visited = 0;
    uint64_t unpruned = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        gr_dataset_t dataset;
        gr_subvector_query_t query = {make_dataset(&dataset, seed), .top = UINT32_MAX};
        answers_t ranked = ask(query, &dataset);
        query.top = 1 + seed % 9;
        query.threads = 1 + seed % 2;
        answers_t best = ask(query, &dataset);
        visited += best.counts.visited;
        unpruned += ranked.list.count;
        expect_selection(best, &ranked, 0, query.top);
        free_answers(&ranked);
        gr_dataset_free(&dataset);
    }
    ck_assert_uint_lt(visited, unpruned / 2);
}
END_TEST

static bool dominates(gr_vector_t a, gr_vector_t b)
{
    uint32_t met = 0;
    for (uint32_t i = 0; i < a.length && met < b.length; i++) {
        met += a.entries[i].feature == b.entries[met].feature &&
               a.entries[i].count >= b.entries[met].count;
    }
    return met == b.length;
}

typedef struct {
    gr_pruner_t pruner;
    answers_t all;
    size_t next;
} prober_t;

static int excludes_at_any_cost(prober_t *self, const gr_visit_t *visit, const gr_vector_t *floor,
                                double log_cutoff)
{
    memset(self->pruner.debt, 0, sizeof self->pruner.debt);
    return gr_pruner_excludes(&self->pruner, visit, floor, log_cutoff);
}

/* In search order, what lies beneath a pattern is the run of its super-vectors that follows it. */
static int probe(void *context, const gr_visit_t *visit)
{
    prober_t *self = context;
    gr_pattern_t pattern;
    GR_TRY(gr_visit_describe(visit, &pattern));
    double best = 0;
    for (size_t i = ++self->next; i < self->all.list.count &&
                                  dominates(gr_vectors_get(&self->all.vectors, i), pattern.vector);
         i++) {
        best = fmin(best, self->all.list.items[i].log_p);
    }
    REQUIRE(excludes_at_any_cost(self, visit, &pattern.vector, best) == 0);
    REQUIRE_OK(excludes_at_any_cost(self, visit, &pattern.vector, best * 2 - 1));
    return GR_OK;
}

/* Both bounds at every node, with the cutoff at the best p-value beneath it; then with a stricter
 * cutoff, to show that they are close enough to the truth for that to have been a test. */
START_TEST(test_bounds_never_exceed_the_best_beneath)
{
    uint64_t pruned[GR_BOUND_COUNT] = {0};
    for (uint64_t seed = 100; seed < 100 + 4 * SEEDS; seed++) {
        gr_dataset_t dataset;
        gr_subvector_query_t query = {.min_support = make_dataset(&dataset, seed),
                                      .score = GR_SCORE_EXACT};
        const gr_vectors_t *records = &dataset.database.vectors;
        gr_tables_t tables = {0};
        gr_error_t error;
        REQUIRE_OK(gr_tables_build(&tables, &dataset.priors, records));
        prober_t prober = {
            {.score = query.score, .records = records, .shares = tables.shares.items},
            .all = ask(query, &dataset)};
        REQUIRE_OK(gr_model_new(&prober.pruner.model, &dataset.priors, records, 1, &error));
        gr_tree_t tree;
        gr_bounds_t bounds = {.min_support = query.min_support};
        REQUIRE_OK(gr_subvector_tree(&tree, &dataset.database, &bounds));
        gr_search_t search = {.visit = probe, .context = &prober};
        REQUIRE_OK(gr_search_run(&search, &tree, NULL, &error));
        for (size_t i = 0; i < GR_BOUND_COUNT; i++) {
            pruned[i] += prober.pruner.pruned[i];
        }
        gr_tree_free(&tree);
        gr_model_free(prober.pruner.model);
        gr_pruner_free(&prober.pruner);
        free_answers(&prober.all);
        gr_tables_free(&tables);
        gr_dataset_free(&dataset);
    }
    ck_assert_uint_gt(pruned[GR_BOUND_CEILING], 1000);
    ck_assert_uint_gt(pruned[GR_BOUND_SKEW], 100);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, test_searches_equal_scoring_everything, 0, GR_LENGTH(SCORES));
    tcase_add_test(tests, test_top_without_scores_is_the_most_frequent);
    tcase_add_test(tests, test_bounds_never_exceed_the_best_beneath);
}
