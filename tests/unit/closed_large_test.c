/* The pruned search for closed subgraphs where brute force cannot go: large graphs, hubs and many
 * labels. The judge is the frequent miner, which tests every frequent subgraph for closedness. */
#include "graph/canonical.h"
#include "mine/closed.h"
#include "mine/frequent.h"
#include "search/search.h"
#include "support/graphs.h"
#include "support/oracle.h"
#include "support/suite.h"

#include <stdio.h>

static uint64_t database_count(void)
{
    const char *count = getenv("CLOSED_LARGE_DATABASES");
    return count != NULL ? strtoull(count, NULL, 10) : 60;
}

/* Each pattern's canonical form, followed by its records. */
typedef struct {
    gr_canon_t *canon;
    gr_buffer_t text;
    gr_u32s_t records;
    gr_dictionary_t seen;
} census_t;

static int note_pattern(void *context, const gr_visit_t *visit)
{
    census_t *self = context;
    gr_pattern_t pattern;
    gr_canonical_t canonical;
    const uint32_t *records;
    GR_TRY(gr_visit_describe(visit, &pattern));
    GR_TRY(gr_visit_records(visit, &records));
    GR_TRY(gr_canon_run(self->canon, &pattern.graph, &canonical));
    self->text.count = self->records.count = 0;
    GR_TRY(gr_canon_add_text(self->canon, &canonical.graph, &self->text));
    GR_TRY(GR_APPEND(&self->records, records, visit->support));
    gr_sort_u32(self->records.items, visit->support);
    gr_buffer_add(&self->text, self->records.items, visit->support * sizeof *records);
    uint32_t id;
    return gr_dictionary_intern(&self->seen, self->text.items, self->text.count, &id);
}

static void require_same_patterns(const gr_database_t *database, uint32_t min_support)
{
    gr_bounds_t bounds = {.min_support = min_support, .closed = true};
    census_t census = {0};
    gr_search_t search = {.threads = 1, .visit = note_pattern, .context = &census};
    gr_tree_t plain = {0}, pruned = {0};
    gr_error_t error;
    uint64_t found = 0;
    REQUIRE_OK(gr_canon_new(&census.canon, &database->labels));
    REQUIRE_OK(gr_closed_tree(&pruned, database, &bounds));
    REQUIRE_OK(gr_search_run(&search, &pruned, &found, &error));
    REQUIRE(gr_dictionary_count(&census.seen) == found);

    uint64_t expected = 0;
    REQUIRE_OK(gr_frequent_tree(&plain, database, &bounds));
    REQUIRE_OK(gr_search_run(&search, &plain, &expected, &error));
    ck_assert_uint_eq(found, expected);
    REQUIRE(gr_dictionary_count(&census.seen) == found);

    gr_tree_free(&plain);
    gr_tree_free(&pruned);
    gr_canon_free(census.canon);
    gr_buffer_free(&census.text);
    GR_RELEASE(&census.records);
    gr_dictionary_free(&census.seen);
}

static uint32_t new_label(gr_database_t *database)
{
    char name[16];
    uint32_t id = gr_dictionary_count(&database->labels.vertex);
    int length = snprintf(name, sizeof name, "n%u", id);
    REQUIRE_OK(gr_dictionary_intern(&database->labels.vertex, name, (size_t)length, &id));
    return id;
}

/* Threads paths of labels found nowhere else between random vertices of the open graph. They add
 * no frequent pattern, but make the host large and turn its bridges into ring edges. */
static void add_ballast(gr_database_t *database, uint32_t vertices, gr_random_t *random)
{
    gr_graphs_t *graphs = &database->graphs;
    uint32_t size = vertices;
    for (uint32_t paths = gr_random_below(random, 4); vertices > 0 && paths > 0; paths--) {
        uint32_t last = gr_random_below(random, vertices);
        for (uint32_t length = 2 + gr_random_below(random, 160); length > 0; length--) {
            sketch_vertices(graphs, 1, new_label(database));
            sketch_edge(graphs, last, size, 0);
            last = size++;
        }
        if (gr_random_below(random, 2) == 0) {
            sketch_edge(graphs, last, gr_random_below(random, vertices), 0);
        }
    }
}

/* Opens a graph with these vertices and edges. */
static void add_copy(gr_graphs_t *graphs, const gr_graph_t *graph)
{
    REQUIRE_OK(GR_APPEND(&graphs->labels, graph->labels, graph->vertex_count));
    REQUIRE_OK(GR_APPEND(&graphs->edges, graph->edges, graph->edge_count));
}

START_TEST(large_hosts_change_nothing)
{
    for (uint64_t seed = 0; seed < database_count(); seed++) {
        gr_random_t random = gr_random_seeded(seed, 3);
        gr_database_t database;
        random_graph_database(&database, seed);
        gr_graphs_t small = database.graphs;
        database.graphs = (gr_graphs_t){0};
        for (uint32_t record = 0; record < database.record_count; record++) {
            gr_graph_t graph = gr_graphs_get(&small, record);
            add_copy(&database.graphs, &graph);
            add_ballast(&database, graph.vertex_count, &random);
            REQUIRE_OK(gr_graphs_close(&database.graphs));
        }
        require_same_patterns(&database, 2);
        gr_graphs_free(&small);
        gr_database_free(&database);
    }
}
END_TEST

/* A triangle whose corners are hubs. Their leaves have so many labels that the extensions do not
 * fit in one word, and some leaves close rings. */
static void add_hubs(gr_database_t *database, uint32_t first_label, gr_random_t *random)
{
    gr_graphs_t *graphs = &database->graphs;
    sketch_vertices(graphs, 3, 0);
    for (uint32_t corner = 0; corner < 3; corner++) {
        sketch_edge(graphs, corner, (corner + 1) % 3, gr_random_below(random, 4) == 0);
    }
    for (uint32_t leaf = 3; leaf < 14; leaf++) {
        uint32_t hub = gr_random_below(random, 3);
        sketch_vertices(graphs, 1, first_label + gr_random_below(random, 100));
        sketch_edge(graphs, hub, leaf, 0);
        if (gr_random_below(random, 3) == 0) {
            sketch_edge(graphs, leaf, (hub + 1) % 3, 0);
        }
    }
    REQUIRE_OK(gr_graphs_close(graphs));
    database->record_count++;
}

static void check_hubs(uint64_t seed, uint32_t other_labels)
{
    gr_random_t random = gr_random_seeded(seed, 4);
    gr_database_t database = {.record_count = 1};
    sketch_labels(&database.labels, "H", "xy");
    for (uint32_t vertex = 0; vertex < other_labels; vertex++) {
        sketch_vertices(&database.graphs, 1, new_label(&database));
        if (vertex % 2 == 1) {
            sketch_edge(&database.graphs, vertex - 1, vertex, 0);
        }
    }
    REQUIRE_OK(gr_graphs_close(&database.graphs));
    for (uint32_t label = 0; label < 100; label++) {
        new_label(&database);
    }
    while (database.record_count < 40) {
        add_hubs(&database, 1 + other_labels, &random);
    }
    require_same_patterns(&database, 2 + seed % 2);
    gr_database_free(&database);
}

START_TEST(hubs_with_many_labels)
{
    for (uint64_t seed = 0; seed < database_count() / 6; seed++) {
        check_hubs(seed, 0);
    }
}
END_TEST

START_TEST(more_arc_types_than_16_bits_hold)
{
    check_hubs(0, 65500);
}
END_TEST

/* Strips of triangles, of about four edges a vertex. With a step of 0 they are all the same. */
static bool pays_for_strips(uint32_t count, uint32_t step)
{
    gr_database_t database = {.record_count = count};
    sketch_labels(&database.labels, "AB", "x");
    for (uint32_t record = 0; record < count; record++) {
        uint32_t size = 20 + step * record;
        sketch_vertices(&database.graphs, 1, 1);
        sketch_vertices(&database.graphs, size - 1, 0);
        sketch_edge(&database.graphs, 0, 1, 0);
        for (uint32_t vertex = 2; vertex < size; vertex++) {
            sketch_edge(&database.graphs, vertex - 2, vertex, 0);
            sketch_edge(&database.graphs, vertex - 1, vertex, 0);
        }
        REQUIRE_OK(gr_graphs_close(&database.graphs));
    }
    gr_tree_t tree = {0};
    REQUIRE_OK(gr_closed_tree(&tree, &database, &(gr_bounds_t){1, .closed = true}));
    bool pays = gr_closed_tree_pays(&tree);
    gr_tree_free(&tree);
    gr_database_free(&database);
    return pays;
}

START_TEST(pruning_does_not_pay_for_many_different_meshes)
{
    ck_assert(!pays_for_strips(100, 1));
    ck_assert(pays_for_strips(100, 0));
    ck_assert(pays_for_strips(3, 1));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, large_hosts_change_nothing);
    tcase_add_test(tests, hubs_with_many_labels);
    tcase_add_test(tests, more_arc_types_than_16_bits_hold);
    tcase_add_test(tests, pruning_does_not_pay_for_many_different_meshes);
}
