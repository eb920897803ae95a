#include "match/matcher.h"
#include "mine/closed.h"
#include "mine/frequent.h"
#include "search/search.h"
#include "support/graphs.h"
#include "support/oracle.h"
#include "support/suite.h"

enum {
    FILLER = 4 /* a vertex label that random graphs lack */
};

static void copy_into(gr_graphs_t *graphs, const gr_graph_t *graph)
{
    REQUIRE_OK(GR_APPEND(&graphs->labels, graph->labels, graph->vertex_count));
    REQUIRE_OK(GR_APPEND(&graphs->edges, graph->edges, graph->edge_count));
}

/* Gives every label that these tests use a text. */
static void name_labels(gr_labels_t *labels)
{
    for (uint32_t id = 0, number = 0; number < 100; number++) {
        char text[] = {(char)('0' + number / 10), (char)('0' + number % 10)};
        REQUIRE_OK(gr_dictionary_intern(&labels->vertex, text, sizeof text, &id));
        REQUIRE_OK(gr_dictionary_intern(&labels->edge, text, sizeof text, &id));
    }
}

/* Gives each graph some lone edges between FILLER vertices, and shuffles it. Any number of them
 * leaves the same patterns, while it chooses the layout of the host. */
static void pad(gr_database_t *database, const uint32_t *amounts, uint32_t choices, uint64_t seed)
{
    gr_random_t random = gr_random_seeded(seed, 1);
    gr_graphs_t plain = {0};
    gr_graphs_t shuffled = {0};
    name_labels(&database->labels);
    for (uint32_t record = 0; record < database->record_count; record++) {
        gr_graph_t graph = gr_graphs_get(&database->graphs, record);
        uint32_t amount = amounts[gr_random_below(&random, choices)];
        copy_into(&plain, &graph);
        sketch_vertices(&plain, 2 * amount, FILLER);
        for (uint32_t v = graph.vertex_count; amount-- > 0; v += 2) {
            sketch_edge(&plain, v, v + 1, 0);
        }
        REQUIRE_OK(gr_graphs_close(&plain));
        graph = gr_graphs_get(&plain, record);
        sketch_shuffled(&shuffled, &graph, &random);
    }
    gr_graphs_free(&plain);
    gr_graphs_free(&database->graphs);
    database->graphs = shuffled;
}

static const uint32_t one_edge[] = {1};
static const uint32_t every_layout[] = {1, 35, 100, 140, 140};

static gr_bounds_t random_bounds(uint64_t seed, bool *left_out)
{
    gr_random_t random = gr_random_seeded(seed, 2);
    for (int record = 0; record < 64; record++) {
        left_out[record] = gr_random_below(&random, 4) == 0;
    }
    gr_bounds_t bounds = {.min_support = 1 + gr_random_below(&random, 4)};
    bounds.max_vertices = gr_random_below(&random, 2) * gr_random_below(&random, 7);
    bounds.max_edges = gr_random_below(&random, 2) * gr_random_below(&random, 7);
    bounds.closed = gr_random_below(&random, 3) == 0;
    bounds.left_out = gr_random_below(&random, 4) == 0 ? left_out : NULL;
    return bounds;
}

static void check_random_database(uint64_t seed, bool padded)
{
    gr_database_t database = {0};
    bool left_out[64];
    gr_bounds_t bounds = random_bounds(seed, left_out);
    random_graph_database(&database, seed);
    if (padded) {
        pad(&database, one_edge, 1, seed);
    }
    oracle_t oracle = {0};
    oracle_subgraphs(&oracle, &database, &bounds);
    if (padded) {
        pad(&database, every_layout, GR_LENGTH(every_layout), seed);
    }
    gr_tree_t tree = {0};
    REQUIRE_OK(gr_frequent_tree(&tree, &database, &bounds));
    oracle_check_tree(&oracle, &tree, seed % 4 == 0 ? 3 : 1);
    gr_tree_free(&tree);
    oracle_free(&oracle);
    gr_database_free(&database);
}

START_TEST(agrees_with_brute_force)
{
    for (uint64_t seed = 0; seed < 600; seed++) {
        check_random_database(seed, false);
    }
}
END_TEST

START_TEST(agrees_with_brute_force_in_large_hosts)
{
    for (uint64_t seed = 1000; seed < 1300; seed++) {
        check_random_database(seed, true);
    }
}
END_TEST

typedef struct {
    const oracle_t *oracle;
    uint32_t *visits; /* by the oracle's pattern */
    uint32_t seen, interval;
} raising_t;

static int visit_and_raise(void *context, const gr_visit_t *visit)
{
    raising_t *self = context;
    gr_pattern_t pattern;
    REQUIRE_OK(gr_visit_describe(visit, &pattern));
    uint32_t index = oracle_find(self->oracle, &pattern);
    REQUIRE(index != GR_NONE && self->oracle->patterns.items[index].support == visit->support);
    REQUIRE(GR_FETCH_ADD(&self->visits[index], 1) == 0);
    gr_visit_raise(visit, 1 + (GR_FETCH_ADD(&self->seen, 1) + 1) / self->interval);
    REQUIRE(gr_visit_is_closed(visit) == self->oracle->patterns.items[index].closed);
    return GR_OK;
}

START_TEST(raising_the_support_loses_nothing_above_it)
{
    for (uint32_t seed = 2000; seed < 2300; seed++) {
        gr_database_t database = {0};
        gr_bounds_t bounds = {.min_support = 1};
        oracle_t oracle = {0};
        gr_tree_t tree = {0};
        random_graph_database(&database, seed);
        oracle_subgraphs(&oracle, &database, &bounds);
        raising_t raising = {&oracle, NULL, 0, 5 + seed % 40};
        REQUIRE_OK(GR_ALLOC(raising.visits, oracle.patterns.count));
        gr_search_t search = {
            .threads = 1 + seed % 3, .visit = visit_and_raise, .context = &raising};
        gr_error_t error;
        REQUIRE_OK(gr_frequent_tree(&tree, &database, &bounds));
        REQUIRE_OK(gr_search_run(&search, &tree, NULL, &error));
        for (size_t p = 0; p < oracle.patterns.count; p++) {
            REQUIRE(raising.visits[p] == 1 ||
                    oracle.patterns.items[p].support <= raising.seen / raising.interval);
        }
        free(raising.visits);
        gr_tree_free(&tree);
        oracle_free(&oracle);
        gr_database_free(&database);
    }
}
END_TEST

static uint64_t walk(gr_tree_t *tree, gr_search_t search)
{
    uint64_t found;
    gr_error_t error;
    REQUIRE_OK(gr_search_run(&search, tree, &found, &error));
    gr_tree_free(tree);
    return found;
}

static uint64_t count(gr_database_t *database, gr_bounds_t bounds)
{
    gr_tree_t tree = {0};
    database->record_count = gr_graphs_count(&database->graphs);
    REQUIRE_OK(gr_frequent_tree(&tree, database, &bounds));
    return walk(&tree, (gr_search_t){.threads = 1});
}

/* Connected graphs are counted in OEIS A001349 by vertices, and in A002905 by edges. */
START_TEST(cliques_hold_every_connected_graph)
{
    gr_database_t database = {0};
    sketch_clique(&database.graphs, 12);
    ck_assert_uint_eq(count(&database, (gr_bounds_t){1, .max_vertices = 8}),
                      1 + 2 + 6 + 21 + 112 + 853 + 11117);
    ck_assert_uint_eq(count(&database, (gr_bounds_t){1, .max_edges = 10}),
                      1 + 1 + 3 + 5 + 12 + 30 + 79 + 227 + 710 + 2322);
    ck_assert_uint_eq(count(&database, (gr_bounds_t){1, .max_vertices = 7, .closed = true}), 1);
    sketch_clique(&database.graphs, 7);
    ck_assert_uint_eq(count(&database, (gr_bounds_t){.min_support = 2}),
                      1 + 2 + 6 + 21 + 112 + 853);
    gr_database_free(&database);
}
END_TEST

START_TEST(stars_hold_one_pattern_of_each_size)
{
    gr_database_t database = {0};
    sketch_star(&database.graphs, 200);
    sketch_star(&database.graphs, 700);
    ck_assert_uint_eq(count(&database, (gr_bounds_t){.min_support = 1}), 700);
    ck_assert_uint_eq(count(&database, (gr_bounds_t){.min_support = 2}), 200);
    ck_assert_uint_eq(count(&database, (gr_bounds_t){1, .max_edges = 300, .closed = true}), 2);
    gr_database_free(&database);
}
END_TEST

/* A hub of label 0, with legs of two edges through labels 1 and 2. No two vertices are twins. */
static void sketch_spider(gr_graphs_t *graphs, uint32_t legs)
{
    sketch_vertices(graphs, 1, 0);
    for (uint32_t leg = 0; leg < legs; leg++) {
        sketch_vertices(graphs, 1, 1);
        sketch_vertices(graphs, 1, 2);
        sketch_edge(graphs, 0, 2 * leg + 1, 0);
        sketch_edge(graphs, 2 * leg + 1, 2 * leg + 2, 0);
    }
    REQUIRE_OK(gr_graphs_close(graphs));
}

/* A pattern is a choice of how many long and short legs, or the outer edge alone. */
START_TEST(symmetry_without_twins_is_no_obstacle)
{
    gr_database_t database = {0};
    sketch_spider(&database.graphs, 9);
    sketch_spider(&database.graphs, 150);
    ck_assert_uint_eq(count(&database, (gr_bounds_t){.min_support = 2}), 10 * 11 / 2);
    ck_assert_uint_eq(count(&database, (gr_bounds_t){2, .closed = true}), 1);
    gr_database_free(&database);
}
END_TEST

START_TEST(patterns_may_pass_64_vertices)
{
    gr_database_t database = {0};
    sketch_vertices(&database.graphs, 90, 0);
    for (uint32_t v = 0; v < 90; v++) {
        sketch_edge(&database.graphs, v, (v + 1) % 90, 0);
    }
    REQUIRE_OK(gr_graphs_close(&database.graphs));
    ck_assert_uint_eq(count(&database, (gr_bounds_t){.min_support = 1}), 90);
    gr_database_free(&database);
}
END_TEST

START_TEST(a_hub_may_have_hundreds_of_edge_types)
{
    gr_database_t database = {0};
    for (uint32_t leaves = 300; leaves <= 400; leaves += 100) {
        sketch_vertices(&database.graphs, 1, 0);
        for (uint32_t leaf = 1; leaf <= leaves; leaf++) {
            sketch_vertices(&database.graphs, 1, 1 + leaf % 23);
            sketch_edge(&database.graphs, 0, leaf, leaf / 23);
        }
        REQUIRE_OK(gr_graphs_close(&database.graphs));
    }
    ck_assert_uint_eq(count(&database, (gr_bounds_t){2, .max_edges = 2}), 300 * 301 / 2);
    gr_database_free(&database);
}
END_TEST

/* Too large for brute force: sparse, with a hub, and from 1 to 90 labels. */
static void sketch_tangle(gr_graphs_t *graphs, uint32_t labels, gr_random_t *random)
{
    uint32_t size = labels < 20 ? 10 : 12 + gr_random_below(random, 3);
    for (uint32_t v = 0; v < size; v++) {
        sketch_vertices(graphs, 1, gr_random_below(random, 2) * gr_random_below(random, labels));
    }
    for (uint32_t v = 1; v < size; v++) {
        uint32_t parent = gr_random_below(random, 3) > 0 ? 0 : gr_random_below(random, v);
        sketch_edge(graphs, parent, v, gr_random_below(random, 1 + labels / 10));
        if (parent + 1 < v && gr_random_below(random, 4) == 0) {
            sketch_edge(graphs, v - 1, v, 0);
        }
    }
    REQUIRE_OK(gr_graphs_close(graphs));
}

static int check_support(void *matcher, const gr_visit_t *visit)
{
    gr_pattern_t pattern;
    REQUIRE_OK(gr_visit_describe(visit, &pattern));
    REQUIRE_OK(gr_matcher_find(matcher, 0, &pattern));
    REQUIRE(pattern.support == visit->support);
    return GR_OK;
}

START_TEST(agrees_with_the_matcher_and_the_closed_search)
{
    for (uint32_t seed = 0; seed < 30; seed++) {
        gr_random_t random = gr_random_seeded(seed, 3);
        gr_database_t database = {.record_count = 4 + 3 * seed};
        for (uint32_t record = 0; record < database.record_count; record++) {
            sketch_tangle(&database.graphs, 1 + seed * seed / 10, &random);
        }
        pad(&database, every_layout, GR_LENGTH(every_layout), seed);
        gr_bounds_t bounds = {.min_support = 2};
        gr_tree_t tree = {0};
        gr_matcher_t *matcher;
        REQUIRE_OK(gr_matcher_new(&matcher, &database, &(gr_family_t){.parts = GR_HAS_GRAPH}, 1));
        REQUIRE_OK(gr_frequent_tree(&tree, &database, &bounds));
        walk(&tree, (gr_search_t){.threads = 1, .visit = check_support, .context = matcher});
        bounds.closed = true;
        REQUIRE_OK(gr_closed_tree(&tree, &database, &bounds));
        uint64_t closed = walk(&tree, (gr_search_t){.threads = 1});
        ck_assert_uint_eq(count(&database, bounds), closed);
        gr_matcher_free(matcher);
        gr_database_free(&database);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, agrees_with_brute_force);
    tcase_add_test(tests, agrees_with_brute_force_in_large_hosts);
    tcase_add_test(tests, raising_the_support_loses_nothing_above_it);
    tcase_add_test(tests, cliques_hold_every_connected_graph);
    tcase_add_test(tests, stars_hold_one_pattern_of_each_size);
    tcase_add_test(tests, symmetry_without_twins_is_no_obstacle);
    tcase_add_test(tests, patterns_may_pass_64_vertices);
    tcase_add_test(tests, a_hub_may_have_hundreds_of_edge_types);
    tcase_add_test(tests, agrees_with_the_matcher_and_the_closed_search);
}
