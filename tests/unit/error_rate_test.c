/* Where nothing is to be found, the share of runs with any discovery stays within alpha. */
#include <math.h>

#include "core/hash.h"
#include "correct/correction.h"
#include "correct/vector_bound.h"
#include "search/search.h"
#include "stats/model.h"
#include "subvector/tree.h"
#include "support/suite.h"

#define ALPHA 0.2

enum {
    RUNS = 600,
    RECORDS = 60,
    FEATURES = 4,
    RECORD_SIZE = 4,
};

static double sampling_error(void)
{
    return 3 * sqrt(RUNS * ALPHA * (1 - ALPHA));
}

/* Each record is a few independent draws of a feature, and its class is a coin's. */
static void draw_database(gr_database_t *database, gr_random_t *random)
{
    uint32_t id;
    *database = (gr_database_t){.record_count = RECORDS, .basis.kind = GR_BASIS_COUNTS};
    for (size_t i = 0; i < FEATURES; i++) {
        REQUIRE_OK(gr_dictionary_intern(&database->basis.names, &"abcd"[i], 1, &id));
        REQUIRE_OK(gr_dictionary_intern(&database->class_names, &"01"[i % 2], 1, &id));
    }
    for (uint32_t record = 0; record < RECORDS; record++) {
        uint32_t counts[FEATURES] = {0};
        for (int i = 0; i < RECORD_SIZE; i++) {
            counts[gr_random_below(random, FEATURES)]++;
        }
        for (uint32_t feature = 0; feature < FEATURES; feature++) {
            gr_entry_t entry = {feature, counts[feature]};
            REQUIRE_OK(entry.count > 0 ? GR_PUSH(&database->vectors.entries, entry) : GR_OK);
        }
        REQUIRE_OK(gr_vectors_close(&database->vectors));
        REQUIRE_OK(GR_PUSH(&database->classes, gr_random_below(random, 2)));
    }
}

START_TEST(random_classes_seldom_give_a_discovery)
{
    gr_random_t random = gr_random_seeded(1, 0);
    int errors = 0;
    for (uint64_t run = 0; run < RUNS; run++) {
        gr_correction_options_t options = {
            .method = (gr_method_t)_i, .alpha = ALPHA, .permutations = 199, .seed = run};
        gr_error_t error;
        gr_dataset_t dataset = {0};
        gr_correction_t *correction;
        gr_ranking_t *ranking;
        draw_database(&dataset.database, &random);
        REQUIRE_OK(gr_correction_new(&correction, &dataset, &options, &error));
        REQUIRE_OK(gr_correction_mine(correction, &error));
        REQUIRE_OK(gr_correction_conclude(correction, &ranking));
        errors += gr_ranking_count(ranking) > 0;
        gr_ranking_free(ranking);
        gr_correction_free(correction);
        gr_dataset_free(&dataset);
    }
    ck_assert_double_le(errors, RUNS * ALPHA + sampling_error());
    ck_assert_double_gt(errors,
                        _i == GR_METHOD_WESTFALL_YOUNG ? RUNS * ALPHA - sampling_error() : 0);
}
END_TEST

typedef struct {
    gr_model_t *model;
    bool raw, adjusted; /* whether such a p-value reached alpha */
} discoveries_t;

static int score_pattern(void *context, const gr_visit_t *visit)
{
    discoveries_t *found = context;
    gr_pattern_t pattern;
    GR_TRY(gr_visit_describe(visit, &pattern));
    GR_TRY(gr_model_score(found->model, 0, GR_SCORE_EXACT, &pattern));
    found->raw |= pattern.log_p <= log(ALPHA);
    found->adjusted |= gr_vector_bound_adjust(pattern.log_p, gr_vector_size(&pattern.vector),
                                              FEATURES) <= log(ALPHA);
    return GR_OK;
}

START_TEST(databases_from_the_graphrank_model_seldom_depart_from_it)
{
    gr_random_t random = gr_random_seeded(2, 0);
    gr_priors_t priors = {.records = 1000000};
    for (int feature = 0; feature < FEATURES; feature++) {
        REQUIRE_OK(GR_PUSH(&priors.weights, 1e6));
        REQUIRE_OK(gr_vectors_close(&priors.histograms));
    }
    int raw = 0;
    int adjusted = 0;
    for (int run = 0; run < RUNS; run++) {
        gr_error_t error;
        gr_database_t database;
        gr_tree_t tree = {0};
        discoveries_t found = {0};
        draw_database(&database, &random);
        REQUIRE_OK(gr_model_new(&found.model, &priors, &database.vectors, 1, &error));
        REQUIRE_OK(gr_subvector_tree(&tree, &database, &(gr_bounds_t){.min_support = 1}));
        gr_search_t search = {.visit = score_pattern, .context = &found};
        REQUIRE_OK(gr_search_run(&search, &tree, NULL, &error));
        raw += found.raw;
        adjusted += found.adjusted;
        gr_tree_free(&tree);
        gr_model_free(found.model);
        gr_database_free(&database);
    }
    gr_priors_free(&priors);
    ck_assert_int_gt(raw, RUNS / 2);
    ck_assert_double_le(adjusted, RUNS * ALPHA);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_classes_seldom_give_a_discovery, 0, GR_METHOD_FDR + 1);
    tcase_add_test(tests, databases_from_the_graphrank_model_seldom_depart_from_it);
}
