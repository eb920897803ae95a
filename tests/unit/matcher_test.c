#include "match/matcher.h"
#include "match/query.h"
#include "support/graphs.h"
#include "support/oracle.h"
#include "support/suite.h"

static gr_matcher_t *new_matcher(const gr_database_t *database, unsigned parts)
{
    gr_matcher_t *matcher;
    REQUIRE_OK(gr_matcher_new(&matcher, database, &(gr_family_t){.parts = parts}, 2));
    return matcher;
}

static uint64_t find_records(gr_matcher_t *matcher, unsigned worker, gr_pattern_t *pattern)
{
    uint64_t records = 0;
    REQUIRE_OK(gr_matcher_find(matcher, worker, pattern));
    for (uint32_t i = 0; i < pattern->support; i++) {
        REQUIRE(records >> pattern->occurrences[i] == 0);
        records |= UINT64_C(1) << pattern->occurrences[i];
    }
    return records;
}

/* Checks an embedding in a small host, and returns the vertex pairs that its edges cover. */
static uint64_t covered_pairs(const gr_graph_t *graph, const gr_graph_t *host,
                              const uint32_t *images)
{
    uint64_t pairs = 0;
    uint32_t used = 0;
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        REQUIRE(host->labels[images[v]] == graph->labels[v] && !(used >> images[v] & 1));
        used |= 1U << images[v];
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        uint32_t from = images[graph->edges[e].from];
        uint32_t to = images[graph->edges[e].to];
        REQUIRE(edge_label_between(host, from, to) == graph->edges[e].label);
        pairs |= UINT64_C(1) << (GR_MIN(from, to) * 8 + GR_MAX(from, to));
    }
    return pairs;
}

static void check_places(gr_matcher_t *matcher, const gr_database_t *database,
                         gr_pattern_t *pattern)
{
    const gr_graph_t *graph = &pattern->graph;
    REQUIRE(gr_matcher_locate(matcher, 0, pattern, UINT32_MAX) == 0);
    const uint32_t *row = pattern->embeddings;
    const uint32_t *end = row + pattern->embedding_count * (graph->vertex_count + 1);
    for (uint32_t record = 0; record < database->record_count; record++) {
        gr_graph_t host = gr_graphs_get(&database->graphs, record);
        uint64_t places[256];
        uint32_t count = 0;
        for (; row < end && row[0] == record; row += graph->vertex_count + 1) {
            places[count] = covered_pairs(graph, &host, row + 1);
            for (uint32_t i = 0; i < count; i++) {
                REQUIRE(places[i] != places[count]);
            }
            count++;
        }
        REQUIRE(count * count_maps(graph, graph) == count_maps(graph, &host));
        uint32_t images[8];
        REQUIRE(gr_matcher_embed(matcher, 1, graph, record, images) == (count > 0));
        REQUIRE(count == 0 || covered_pairs(graph, &host, images) != 0);
    }
    REQUIRE(row == end);
}

START_TEST(graphs_are_found_where_brute_force_finds_them)
{
    gr_random_t random = gr_random_seeded(1, (uint64_t)_i);
    for (uint64_t seed = 10 * (uint64_t)_i; seed < 10 * (uint64_t)_i + 10; seed++) {
        gr_database_t database = {0};
        oracle_t oracle = {0};
        gr_graphs_t shuffled = {0};
        random_graph_database(&database, seed);
        oracle_subgraphs(&oracle, &database, &(gr_bounds_t){.min_support = 1});
        gr_matcher_t *matcher = new_matcher(&database, GR_HAS_GRAPH);
        for (uint32_t i = 0; i < oracle.patterns.count; i++) {
            gr_pattern_t pattern = {.graph = gr_graphs_get(&oracle.graphs, i)};
            REQUIRE(find_records(matcher, 0, &pattern) == oracle.patterns.items[i].records);
            sketch_shuffled(&shuffled, &pattern.graph, &random);
            pattern.graph = gr_graphs_get(&shuffled, i);
            REQUIRE(find_records(matcher, 1, &pattern) == oracle.patterns.items[i].records);
            if (i % 16 == 0) {
                check_places(matcher, &database, &pattern);
            }
        }
        gr_matcher_free(matcher);
        gr_graphs_free(&shuffled);
        oracle_free(&oracle);
        gr_database_free(&database);
    }
}
END_TEST

/* Takes a few edges off a pattern, or adds one, as a miner's order does. */
static void wander(gr_graphs_t *walk, gr_random_t *random)
{
    for (uint32_t drop = gr_random_below(random, 4) == 0 ? 3 : 0; drop > 0; drop--) {
        if (walk->edges.count > 0) {
            gr_edge_t last = walk->edges.items[--walk->edges.count];
            walk->labels.count -= last.from < last.to;
        }
    }
    uint32_t size = (uint32_t)walk->labels.count;
    uint32_t from = gr_random_below(random, size);
    uint32_t to = gr_random_below(random, size);
    gr_graph_t graph = {size, (uint32_t)walk->edges.count, NULL, walk->edges.items};
    if (to < from && edge_label_between(&graph, from, to) == GR_NONE) {
        sketch_edge(walk, from, to, 0);
    } else if (size < 7) {
        sketch_vertices(walk, 1, gr_random_below(random, 8) == 0);
        sketch_edge(walk, from, size, gr_random_below(random, 12) == 0);
    }
}

/* Small hosts seldom wear out a search's patience, so this asks for its last resort directly. */
static int find_symmetric(const gr_graph_t *pattern, const gr_graph_t *graph)
{
    gr_query_t query = {0};
    gr_hosts_t hosts = {0};
    gr_host_t host;
    REQUIRE_OK(gr_query_set(&query, pattern, NULL));
    REQUIRE_OK(gr_hosts_load(&hosts, graph, &host));
    int found = gr_query_find_symmetric(&query, &host);
    gr_query_free(&query);
    gr_hosts_free(&hosts);
    return found;
}

/* Dense hosts have enough embeddings, and twins, to wear out the quick methods. */
static void add_dense_hosts(gr_database_t *database, gr_random_t *random)
{
    for (uint32_t record = 0; record < 4; record++, database->record_count++) {
        uint32_t parts = 2 + gr_random_below(random, 3);
        for (uint32_t to = 0; to < 8; to++) {
            sketch_vertices(&database->graphs, 1, to == record);
            for (uint32_t from = 0; from < to; from++) {
                if (from % parts != to % parts || from + to < 2 * record) {
                    sketch_edge(&database->graphs, from, to, gr_random_below(random, 30) == 0);
                }
            }
        }
        REQUIRE_OK(gr_graphs_close(&database->graphs));
    }
}

/* The records are repeated until they take several stretches. */
START_TEST(queued_patterns_are_found_in_every_stretch)
{
    gr_database_t database = {0};
    gr_graphs_t copies = {0};
    oracle_t oracle = {0};
    random_graph_database(&database, (uint64_t)_i);
    oracle_subgraphs(&oracle, &database, &(gr_bounds_t){.min_support = 1, .max_edges = 4});
    uint32_t period = database.record_count;
    for (database.record_count = 0; copies.labels.count < 200000; database.record_count++) {
        gr_graph_t graph = gr_graphs_get(&database.graphs, database.record_count % period);
        REQUIRE_OK(gr_graphs_add(&copies, &graph));
    }
    gr_graphs_free(&database.graphs);
    database.graphs = copies;
    gr_matcher_t *matcher = new_matcher(&database, GR_HAS_GRAPH);
    for (uint32_t first = 0; first < GR_MIN(oracle.patterns.count, 30); first += 10) {
        uint32_t end = (uint32_t)GR_MIN(first + 10, oracle.patterns.count);
        gr_pattern_t pattern = {0};
        for (uint32_t i = first; i < end; i++) {
            pattern.graph = gr_graphs_get(&oracle.graphs, i);
            REQUIRE_OK(gr_matcher_queue(matcher, 1, &pattern));
        }
        for (uint32_t i = first; i < end; i++) {
            REQUIRE(gr_matcher_next(matcher, 1, &pattern) == 1);
            uint32_t seen = 0;
            for (uint32_t record = 0; record < database.record_count; record++) {
                if (oracle.patterns.items[i].records >> record % period & 1) {
                    REQUIRE(seen < pattern.support && pattern.occurrences[seen++] == record);
                }
            }
            REQUIRE(seen == pattern.support);
        }
        gr_pattern_t alone = pattern;
        REQUIRE(gr_matcher_next(matcher, 1, &alone) == 0);
        REQUIRE_OK(gr_matcher_find(matcher, 1, &alone));
        REQUIRE(alone.support == pattern.support);
    }
    gr_matcher_free(matcher);
    oracle_free(&oracle);
    gr_database_free(&database);
}
END_TEST

START_TEST(patterns_that_extend_earlier_ones_are_found_likewise)
{
    gr_random_t random = gr_random_seeded(2, (uint64_t)_i);
    gr_database_t database = {0};
    gr_graphs_t walk = {0};
    random_graph_database(&database, (uint64_t)_i);
    add_dense_hosts(&database, &random);
    gr_matcher_t *matcher = new_matcher(&database, GR_HAS_GRAPH);
    sketch_vertices(&walk, 1, 0);
    for (int step = 0; step < 80; step++) {
        wander(&walk, &random);
        gr_pattern_t pattern = {.graph = {(uint32_t)walk.labels.count, (uint32_t)walk.edges.count,
                                          walk.labels.items, walk.edges.items}};
        uint64_t records = find_records(matcher, 0, &pattern);
        for (uint32_t record = 0; record < database.record_count; record++) {
            gr_graph_t host = gr_graphs_get(&database.graphs, record);
            bool held = count_maps(&pattern.graph, &host) > 0;
            REQUIRE((records >> record & 1) == held);
            REQUIRE(find_symmetric(&pattern.graph, &host) == held);
        }
    }
    gr_matcher_free(matcher);
    gr_graphs_free(&walk);
    gr_database_free(&database);
}
END_TEST

START_TEST(vectors_are_found_in_the_records_that_dominate_them)
{
    gr_random_t random = gr_random_seeded(3, (uint64_t)_i);
    gr_database_t database = {.record_count = 1 + gr_random_below(&random, 900)};
    for (uint32_t record = 0; record < database.record_count; record++) {
        for (uint32_t f = 0, id; f < 4; f++) {
            REQUIRE_OK(gr_dictionary_intern(&database.basis.names, &f, sizeof f, &id));
            uint32_t count = gr_random_below(&random, 100) / (1 + gr_random_below(&random, 40 * f));
            REQUIRE_OK(count ? GR_PUSH(&database.vectors.entries, (gr_entry_t){f, count}) : 0);
        }
        REQUIRE_OK(gr_vectors_close(&database.vectors));
        REQUIRE_OK(GR_PUSH(&database.classes, record % 7 == 0 ? GR_NONE : 0));
    }
    REQUIRE(database.vectors.ends.items != NULL);
    gr_matcher_t *matcher = new_matcher(&database, GR_HAS_VECTOR | _i % 2 * GR_HAS_POSITIVES);
    for (uint32_t trial = 0; trial < 200; trial++) {
        gr_entry_t wanted[] = {{trial % 2, 1 + trial / 2}, {2 + trial / 2 % 2, 1 + trial % 5}};
        gr_pattern_t pattern = {.vector = {2, wanted}};
        REQUIRE_OK(gr_matcher_find(matcher, 0, &pattern));
        uint32_t support = 0;
        for (uint32_t record = 0; record < database.record_count; record++) {
            gr_vector_t vector = gr_vectors_get(&database.vectors, record);
            uint32_t met = 0;
            for (uint32_t i = 0; i < 2 * vector.length; i++) {
                met += vector.entries[i / 2].feature == wanted[i % 2].feature &&
                       vector.entries[i / 2].count >= wanted[i % 2].count;
            }
            if (met == 2 && (_i % 2 == 0 || record % 7 != 0)) {
                REQUIRE(support < pattern.support && pattern.occurrences[support++] == record);
            }
        }
        REQUIRE(support == pattern.support);
    }
    gr_matcher_free(matcher);
    gr_database_free(&database);
}
END_TEST

/* A hub with `long_legs` legs of two edges, and `short_legs` of one. */
static void sketch_spider(gr_graphs_t *graphs, uint32_t long_legs, uint32_t short_legs)
{
    sketch_vertices(graphs, 1 + 2 * long_legs + short_legs, 0);
    for (uint32_t v = 1; v <= 2 * long_legs + short_legs; v++) {
        sketch_edge(graphs, v <= 2 * long_legs && v % 2 == 0 ? v - 1 : 0, v, 0);
    }
    REQUIRE_OK(gr_graphs_close(graphs));
}

START_TEST(symmetry_does_not_blow_up)
{
    gr_database_t database = {.record_count = 5};
    gr_graphs_t patterns = {0};
    sketch_clique(&database.graphs, 30);
    sketch_star(&database.graphs, 1000);
    sketch_spider(&database.graphs, 25, 12);
    sketch_spider(&database.graphs, 300, 300);
    sketch_vertices(&database.graphs, 60, 0);
    for (uint32_t pair = 0; pair < 60 * 60; pair++) {
        if (pair / 60 < pair % 60 && pair / 60 % 12 != pair % 12) {
            sketch_edge(&database.graphs, pair / 60, pair % 60, 0);
        }
    }
    REQUIRE_OK(gr_graphs_close(&database.graphs));
    gr_matcher_t *matcher = new_matcher(&database, GR_HAS_GRAPH);
    for (uint32_t size = 3; size <= 40; size++) {
        sketch_clique(&patterns, size);
        gr_pattern_t pattern = {.graph = gr_graphs_get(&patterns, size - 3)};
        REQUIRE(find_records(matcher, 0, &pattern) == (size <= 30) + 16U * (size <= 12));
        if (size > 27 && size <= 30) {
            const uint32_t ways[] = {435, 30, 1};
            REQUIRE(gr_matcher_locate(matcher, 0, &pattern, 1000) == 0);
            REQUIRE(pattern.embedding_count == ways[size - 28]);
        }
    }
    const uint32_t spiders[][3] = {{0, 29, 31}, {0, 700, 2}, {25, 2, 28}, {26, 0, 24}, {301, 0, 0}};
    for (size_t i = 0; i < GR_LENGTH(spiders); i++) {
        sketch_spider(&patterns, spiders[i][0], spiders[i][1]);
        gr_pattern_t pattern = {.graph = gr_graphs_get(&patterns, gr_graphs_count(&patterns) - 1)};
        ck_assert_uint_eq(find_records(matcher, 0, &pattern), spiders[i][2]);
        REQUIRE(gr_matcher_locate(matcher, 0, &pattern, 1) == (pattern.support > 0));
        REQUIRE(pattern.embedding_count == pattern.support);
    }
    gr_matcher_free(matcher);
    gr_graphs_free(&patterns);
    gr_database_free(&database);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, graphs_are_found_where_brute_force_finds_them, 0, 30);
    tcase_add_loop_test(tests, patterns_that_extend_earlier_ones_are_found_likewise, 0, 16);
    tcase_add_loop_test(tests, queued_patterns_are_found_in_every_stretch, 0, 6);
    tcase_add_loop_test(tests, vectors_are_found_in_the_records_that_dominate_them, 0, 20);
    tcase_add_test(tests, symmetry_does_not_blow_up);
}
