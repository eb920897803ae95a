/* The pruned search for closed subgraphs, against brute force. */
#include "core/hash.h"
#include "mine/closed.h"
#include "search/search.h"
#include "support/oracle.h"
#include "support/suite.h"

/* The long tests ask for more. */
static uint64_t database_count(void)
{
    const char *count = getenv("CLOSED_DATABASES");
    return count != NULL ? strtoull(count, NULL, 10) : 600;
}

START_TEST(equals_brute_force)
{
    for (uint64_t seed = 0; seed < database_count(); seed++) {
        gr_random_t random = gr_random_seeded(seed, 2);
        gr_database_t database;
        random_graph_database(&database, seed);
        bool left_out[64];
        for (uint32_t record = 0; record < database.record_count; record++) {
            left_out[record] = gr_random_below(&random, 4) == 0;
        }
        gr_bounds_t bounds = {.min_support = 1 + gr_random_below(&random, 3),
                              .closed = true,
                              .left_out = seed % 4 == 0 ? left_out : NULL};
        oracle_t oracle;
        gr_tree_t tree = {0};
        oracle_subgraphs(&oracle, &database, &bounds);
        REQUIRE_OK(gr_closed_tree(&tree, &database, &bounds));
        oracle_check_tree(&oracle, &tree, seed % 3 == 0 ? 3 : 1);
        gr_tree_free(&tree);
        oracle_free(&oracle);
        gr_database_free(&database);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, equals_brute_force);
}
