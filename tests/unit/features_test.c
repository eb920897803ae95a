#include <math.h>

#include "features/featurize.h"
#include "features/greedy.h"
#include "graph/translate.h"
#include "support/graphs.h"
#include "support/oracle.h"
#include "support/suite.h"

static uint32_t count_in(const gr_vectors_t *vectors, uint32_t record, uint32_t feature)
{
    gr_vector_t vector = gr_vectors_get(vectors, record);
    uint32_t count = 0;
    for (uint32_t i = 0; i < vector.length; i++) {
        REQUIRE(vector.entries[i].count > 0);
        REQUIRE(i == 0 || vector.entries[i - 1].feature < vector.entries[i].feature);
        count += vector.entries[i].feature == feature ? vector.entries[i].count : 0;
    }
    return count;
}

/* Each set of edges is the image of as many maps as the feature has automorphisms. */
static void check_counts(const gr_database_t *database, const gr_vectors_t *vectors)
{
    REQUIRE(gr_vectors_count(vectors) == database->record_count);
    for (uint32_t f = 0; f < gr_basis_count(&database->basis); f++) {
        gr_graph_t feature = gr_graphs_get(&database->basis.graphs, f);
        uint64_t automorphisms = count_maps(&feature, &feature);
        for (uint32_t record = 0; record < database->record_count; record++) {
            gr_graph_t host = gr_graphs_get(&database->graphs, record);
            REQUIRE(count_in(vectors, record, f) * automorphisms == count_maps(&feature, &host));
        }
    }
}

START_TEST(a_basis_by_size_has_every_subgraph_with_its_counts)
{
    for (uint64_t seed = 12 * (uint64_t)_i; seed < 12 * (uint64_t)_i + 12; seed++) {
        gr_database_t database = {0};
        oracle_t oracle = {0};
        gr_error_t error;
        uint32_t size = seed % 6;
        random_graph_database(&database, seed);
        REQUIRE_OK(gr_featurize_by_size(&database, size, 1 + (unsigned)_i % 3, &error));
        check_counts(&database, &database.vectors);
        oracle_subgraphs(&oracle, &database, &(gr_bounds_t){.min_support = 1, .max_edges = size});
        uint64_t expected = 0;
        for (uint32_t i = 0; i < oracle.patterns.count; i++) {
            expected += gr_graphs_get(&oracle.graphs, i).edge_count == size;
        }
        gr_vector_t all = {(uint32_t)database.vectors.entries.count,
                           database.vectors.entries.items};
        REQUIRE(size > 0 ? gr_basis_count(&database.basis) == expected
                         : gr_vector_size(&all) == database.graphs.labels.count);
        oracle_free(&oracle);
        gr_database_free(&database);
    }
}
END_TEST

/* The same records, with other ids for their labels. */
static void copy_as_foreign(gr_database_t *foreign, const gr_database_t *database)
{
    gr_translation_t translation = {0};
    sketch_labels(&foreign->labels, "ZDBCA", "yqx");
    REQUIRE_OK(gr_translation_init(&translation, &database->labels, &foreign->labels));
    for (; foreign->record_count < database->record_count; foreign->record_count++) {
        gr_graph_t graph = gr_graphs_get(&database->graphs, foreign->record_count);
        REQUIRE_OK(gr_translation_apply(&translation, &graph));
        REQUIRE_OK(gr_graphs_add(&foreign->graphs, &graph));
    }
    gr_translation_free(&translation);
}

START_TEST(features_of_mixed_sizes_are_counted_here_and_abroad)
{
    gr_random_t random = gr_random_seeded(1, (uint64_t)_i);
    for (uint64_t seed = 8 * (uint64_t)_i; seed < 8 * (uint64_t)_i + 8; seed++) {
        gr_database_t database = {0};
        gr_database_t foreign = {0};
        gr_vectors_t vectors = {0};
        oracle_t oracle = {0};
        gr_error_t error;
        random_graph_database(&database, seed);
        oracle_subgraphs(&oracle, &database, &(gr_bounds_t){.min_support = 1});
        database.basis.kind = GR_BASIS_SUPPLIED;
        for (uint32_t i = 0, id; i < oracle.patterns.count; i++) {
            gr_graph_t graph = gr_graphs_get(&oracle.graphs, i);
            if (gr_random_below(&random, 1U << graph.edge_count) < 4) {
                REQUIRE_OK(gr_dictionary_intern(&database.basis.names, &i, sizeof i, &id));
                sketch_shuffled(&database.basis.graphs, &graph, &random);
            }
        }
        REQUIRE_OK(gr_featurize_by_basis(&database, 2, &error));
        check_counts(&database, &database.vectors);
        copy_as_foreign(&foreign, &database);
        REQUIRE_OK(gr_featurize_foreign(&vectors, &database, &foreign, 1, &error));
        check_counts(&database, &vectors);
        oracle_free(&oracle);
        gr_vectors_free(&vectors);
        gr_database_free(&foreign);
        gr_database_free(&database);
    }
}
END_TEST

START_TEST(hubs_are_counted_or_refused)
{
    /* A star's leaves or a clique's vertices; the edges of a feature; the count, 0 for refusal. */
    const uint32_t cases[][3] = {
        {200, 3, 1313400}, {100000, 1, 100000}, {100000, 3, 0}, {1000, 900, 0}, {30, 2, 12180}};
    gr_database_t database = {.record_count = 1};
    gr_error_t error;
    sketch_labels(&database.labels, "A", "x");
    (_i == 4 ? sketch_clique : sketch_star)(&database.graphs, cases[_i][0]);
    int status = gr_featurize_by_size(&database, cases[_i][1], 1, &error);
    ck_assert_int_eq(status, cases[_i][2] > 0 ? GR_OK : GR_ERR_DATA);
    if (status == GR_OK) {
        ck_assert_uint_eq(count_in(&database.vectors, 0, 0), cases[_i][2]);
    } else {
        ck_assert_ptr_nonnull(strstr(error.message, "record 0 has too many subgraphs"));
    }
    gr_database_free(&database);
}
END_TEST

static double plain_overlap(const gr_basis_t *basis, uint32_t one, uint32_t other)
{
    uint64_t types[2] = {0};
    for (int side = 0; side < 2; side++) {
        gr_graph_t graph = gr_graphs_get(&basis->graphs, side == 0 ? one : other);
        for (uint32_t e = 0; e < graph.edge_count; e++) {
            gr_edge_t edge = graph.edges[e];
            uint32_t ends = 1U << graph.labels[edge.from] | 1U << graph.labels[edge.to];
            types[side] |= UINT64_C(1) << (16 * edge.label + ends);
        }
    }
    return (double)__builtin_popcountll(types[0] & types[1]) /
           __builtin_popcountll(types[0] | types[1]);
}

static double plain_covariance(const gr_vectors_t *vectors, uint32_t one, uint32_t other)
{
    double sum = 0;
    for (uint32_t a = 0; a < gr_vectors_count(vectors); a++) {
        for (uint32_t b = 0; b < a; b++) {
            sum += ((double)count_in(vectors, a, one) - count_in(vectors, b, one)) *
                   ((double)count_in(vectors, a, other) - count_in(vectors, b, other));
        }
    }
    return sum;
}

static double plain_frequency(const gr_vectors_t *vectors, uint32_t feature)
{
    double holders = 0;
    for (uint32_t record = 0; record < gr_vectors_count(vectors); record++) {
        holders += count_in(vectors, record, feature) > 0;
    }
    return holders;
}

/* Eq. 1 for features of one size. */
static double plain_score(const gr_database_t *all, const gr_weights_t *weights, double most,
                          const uint32_t *chosen, uint32_t count, uint32_t f)
{
    double score = weights->frequency * plain_frequency(&all->vectors, f) / most;
    for (uint32_t i = 0; i < count; i++) {
        double spread = plain_covariance(&all->vectors, f, f) *
                        plain_covariance(&all->vectors, chosen[i], chosen[i]);
        double correlation =
            spread > 0 ? fabs(plain_covariance(&all->vectors, f, chosen[i])) / sqrt(spread) : 0;
        score -= f == chosen[i] ? INFINITY
                                : (weights->overlap * plain_overlap(&all->basis, f, chosen[i]) +
                                   weights->covariance * correlation) /
                                      count;
    }
    return score;
}

START_TEST(each_greedy_choice_is_the_best_by_equation_1)
{
    gr_database_t all = {0};
    gr_database_t few = {0};
    gr_error_t error;
    gr_weights_t weights = {1, 0.5, 0.5 * (_i % 3), 0.7 * (_i % 4)};
    random_graph_database(&all, (uint64_t)_i);
    random_graph_database(&few, (uint64_t)_i);
    REQUIRE_OK(gr_featurize_by_size(&all, 2, 1, &error));
    REQUIRE_OK(gr_featurize_by_size(&few, 2, 1, &error));
    REQUIRE_OK(gr_basis_select(&few, 5, &weights));
    REQUIRE(gr_basis_count(&few.basis) == GR_MIN(5, gr_basis_count(&all.basis)));
    check_counts(&few, &few.vectors);
    double most = 0;
    for (uint32_t f = 0; f < gr_basis_count(&all.basis); f++) {
        most = fmax(most, plain_frequency(&all.vectors, f));
    }
    uint32_t chosen[5] = {0};
    for (uint32_t k = 0; k < gr_basis_count(&few.basis); k++) {
        const char *name = gr_dictionary_text(&few.basis.names, k);
        chosen[k] = gr_dictionary_find(&all.basis.names, name, strlen(name));
        double best = plain_score(&all, &weights, most, chosen, k, chosen[k]);
        for (uint32_t f = 0; f < gr_basis_count(&all.basis); f++) {
            REQUIRE(plain_score(&all, &weights, most, chosen, k, f) <= best + 1e-12);
        }
    }
    gr_database_free(&all);
    gr_database_free(&few);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_basis_by_size_has_every_subgraph_with_its_counts, 0, 25);
    tcase_add_loop_test(tests, features_of_mixed_sizes_are_counted_here_and_abroad, 0, 25);
    tcase_add_loop_test(tests, hubs_are_counted_or_refused, 0, 5);
    tcase_add_loop_test(tests, each_greedy_choice_is_the_best_by_equation_1, 0, 36);
}
