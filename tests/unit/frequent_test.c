#include "mine/frequent.h"
#include "support/oracle.h"
#include "support/suite.h"

static void check_bounds(const gr_database_t *database, const gr_bounds_t *bounds, unsigned threads)
{
    oracle_t oracle = {0};
    gr_tree_t tree = {0};
    oracle_subgraphs(&oracle, database, bounds);
    REQUIRE_OK(gr_frequent_tree(&tree, database, bounds));
    oracle_check_tree(&oracle, &tree, threads);
    gr_tree_free(&tree);
    oracle_free(&oracle);
}

START_TEST(agrees_with_brute_force)
{
    for (uint32_t seed = 0; seed < 600; seed++) {
        gr_database_t database = {0};
        random_graph_database(&database, seed);
        gr_bounds_t bounds = {.min_support = 1 + seed % 4,
                              .max_vertices = seed % 7 < 3 ? 0 : seed % 7};
        check_bounds(&database, &bounds, seed % 5 == 0 ? 3 : 1);
        gr_database_free(&database);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, agrees_with_brute_force);
}
