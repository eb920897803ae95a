/* The brute force that judges the miners, itself checked against counts known by hand. */
#include "support/oracle.h"
#include "support/suite.h"

static void add_clique(gr_database_t *database, uint32_t size)
{
    for (uint32_t to = 0; to < size; to++) {
        REQUIRE_OK(GR_PUSH(&database->graphs.labels, 0));
        for (uint32_t from = 0; from < to; from++) {
            REQUIRE_OK(GR_PUSH(&database->graphs.edges, (gr_edge_t){from, to, 0}));
        }
    }
    REQUIRE_OK(gr_graphs_close(&database->graphs));
    database->record_count++;
}

static size_t count_subgraphs(const gr_database_t *database, gr_bounds_t bounds)
{
    oracle_t oracle;
    oracle_subgraphs(&oracle, database, &bounds);
    size_t count = oracle.patterns.count;
    oracle_free(&oracle);
    return count;
}

/* There are 1, 2, 6, 21 and 112 connected graphs on 2 to 6 vertices (OEIS A001349). */
START_TEST(cliques_hold_every_connected_graph)
{
    gr_database_t database = {0};
    add_clique(&database, 6);
    add_clique(&database, 4);
    ck_assert_uint_eq(count_subgraphs(&database, (gr_bounds_t){.min_support = 1}), 142);
    ck_assert_uint_eq(count_subgraphs(&database, (gr_bounds_t){.min_support = 2}), 9);
    ck_assert_uint_eq(count_subgraphs(&database, (gr_bounds_t){1, .max_vertices = 5}), 30);
    ck_assert_uint_eq(count_subgraphs(&database, (gr_bounds_t){1, .closed = true}), 2);
    ck_assert_uint_eq(count_subgraphs(&database, (gr_bounds_t){1, .max_edges = 3, .closed = true}),
                      3);
    gr_database_free(&database);
}
END_TEST

/* Records that each lack another one of four features have every proper subset as a floor. */
START_TEST(floors_of_complements_are_all_subsets)
{
    gr_database_t database = {.record_count = 4};
    for (uint32_t record = 0; record < 4; record++) {
        for (uint32_t feature = 0; feature < 4; feature++) {
            if (feature != record) {
                REQUIRE_OK(GR_PUSH(&database.vectors.entries, (gr_entry_t){feature, 2}));
            }
        }
        REQUIRE_OK(gr_vectors_close(&database.vectors));
    }
    oracle_t oracle;
    oracle_subvectors(&oracle, &database, &(gr_bounds_t){.min_support = 1});
    ck_assert_uint_eq(oracle.patterns.count, 14);
    for (uint32_t i = 0; i < 14; i++) {
        gr_pattern_t pattern = {.vector = gr_vectors_get(&oracle.vectors, i)};
        ck_assert_uint_eq(oracle_find(&oracle, &pattern), i);
        ck_assert_uint_eq(oracle.patterns.items[i].support, 4 - pattern.vector.length);
    }
    oracle_free(&oracle);
    gr_database_free(&database);
}
END_TEST

START_TEST(random_databases_are_rich_in_patterns)
{
    size_t subgraphs = 0, subvectors = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        gr_database_t database;
        random_graph_database(&database, seed);
        subgraphs += count_subgraphs(&database, (gr_bounds_t){.min_support = 2, .closed = true});
        gr_database_free(&database);

        oracle_t oracle;
        random_vector_database(&database, seed);
        oracle_subvectors(&oracle, &database, &(gr_bounds_t){.min_support = 2});
        subvectors += oracle.patterns.count;
        oracle_free(&oracle);
        gr_database_free(&database);
    }
    ck_assert_uint_gt(subgraphs, 1000);
    ck_assert_uint_gt(subvectors, 1000);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, cliques_hold_every_connected_graph);
    tcase_add_test(tests, floors_of_complements_are_all_subsets);
    tcase_add_test(tests, random_databases_are_rich_in_patterns);
}
