#include "graph/canonical.h"
#include "support/graphs.h"
#include "support/suite.h"

static char *line_of(const gr_labels_t *labels, const gr_graph_t *graph)
{
    gr_canon_t *canon;
    gr_canonical_t form;
    gr_buffer_t text = {0};
    REQUIRE_OK(gr_canon_new(&canon, labels));
    REQUIRE_OK(gr_canon_run(canon, graph, &form));
    REQUIRE_OK(gr_canon_add_text(canon, &form.graph, &text));
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        REQUIRE(form.graph.labels[v] == graph->labels[form.order[v]]);
    }
    for (uint32_t e = 0; e < GR_MIN(graph->edge_count, 60); e++) {
        gr_edge_t edge = form.graph.edges[e];
        REQUIRE(edge_label_between(graph, form.order[edge.from], form.order[edge.to]) ==
                edge.label);
    }
    gr_canon_free(canon);
    gr_buffer_text(&text);
    return text.items;
}

/* The line of a list's last graph, having checked that renumbering it, and giving its labels other
 * ids, changes nothing. Labels are 0 to 2. */
static char *stable_line(const gr_graphs_t *graphs, int shuffles)
{
    gr_labels_t labels = {0};
    gr_labels_t others = {0};
    sketch_labels(&labels, "ABC", "xyz");
    sketch_labels(&others, "0CBA", "azyx");
    gr_graph_t graph = gr_graphs_get(graphs, gr_graphs_count(graphs) - 1);
    gr_random_t random = gr_random_seeded(graph.edge_count, graph.vertex_count);
    char *line = line_of(&labels, &graph);
    for (int i = 0; i < shuffles; i++) {
        gr_graphs_t copy = {0};
        sketch_shuffled(&copy, &graph, &random);
        for (uint32_t v = 0; v < graph.vertex_count; v++) {
            copy.labels.items[v] = 3 - copy.labels.items[v];
        }
        for (uint32_t e = 0; e < graph.edge_count; e++) {
            copy.edges.items[e].label = 3 - copy.edges.items[e].label;
        }
        gr_graph_t shuffled = gr_graphs_get(&copy, 0);
        char *again = line_of(&others, &shuffled);
        REQUIRE(strcmp(line, again) == 0);
        free(again);
        gr_graphs_free(&copy);
    }
    gr_labels_free(&labels);
    gr_labels_free(&others);
    return line;
}

/* Joins random pairs of free arc ends, starting afresh on a loop or a parallel edge. */
static void sketch_regular(gr_graphs_t *graphs, uint32_t size, uint32_t degree, uint32_t offset,
                           gr_random_t *random)
{
    gr_u32s_t ends = {0};
    size_t first = graphs->edges.count;
    sketch_vertices(graphs, size, 0);
    for (bool simple = false; !simple;) {
        graphs->edges.count = first;
        ends.count = 0;
        for (uint32_t i = 0; i < size * degree; i++) {
            REQUIRE_OK(GR_PUSH(&ends, offset + i / degree));
        }
        for (simple = true; simple && ends.count > 0;) {
            uint32_t from = ends.items[--ends.count];
            uint32_t *pick = &ends.items[gr_random_below(random, (uint32_t)ends.count)];
            gr_graph_t so_far = {0, (uint32_t)graphs->edges.count, NULL, graphs->edges.items};
            simple = *pick != from && edge_label_between(&so_far, from, *pick) == GR_NONE;
            sketch_edge(graphs, from, *pick, 0);
            *pick = ends.items[--ends.count];
        }
    }
    GR_RELEASE(&ends);
}

static void count_line(gr_dictionary_t *lines, gr_graphs_t *graphs, int shuffles, uint32_t *id)
{
    REQUIRE_OK(gr_graphs_close(graphs));
    char *line = stable_line(graphs, shuffles);
    REQUIRE_OK(gr_dictionary_intern(lines, line, strlen(line), id));
    free(line);
}

START_TEST(the_numbers_of_graphs_are_the_published_ones)
{
    /* OEIS A000088, and A004102 for two edge labels. */
    const uint32_t cases[][3] = {{4, 2, 11}, {5, 2, 34}, {6, 2, 156}, {4, 3, 66}, {5, 3, 792}};
    uint32_t size = cases[_i][0];
    uint32_t states = cases[_i][1];
    gr_dictionary_t lines = {0};
    for (uint32_t code = 0, rest = 0; rest == 0; code++) {
        gr_graphs_t graphs = {0};
        sketch_vertices(&graphs, size, 0);
        rest = code;
        for (uint32_t pair = 0; pair < size * size; pair++) {
            if (pair / size < pair % size) {
                if (rest % states > 0) {
                    sketch_edge(&graphs, pair / size, pair % size, rest % states);
                }
                rest /= states;
            }
        }
        uint32_t id;
        count_line(&lines, &graphs, 0, &id);
        gr_graphs_free(&graphs);
    }
    ck_assert_uint_eq(gr_dictionary_count(&lines), cases[_i][2]);
    gr_dictionary_free(&lines);
}
END_TEST

START_TEST(the_numbers_of_regular_graphs_are_the_published_ones)
{
    /* OEIS A005638, A033301 and A008483. */
    const uint32_t cases[][3] = {{6, 3, 2}, {8, 3, 6}, {7, 4, 2}, {12, 2, 9}};
    gr_random_t random = gr_random_seeded(3, 0);
    gr_dictionary_t lines = {0};
    for (int i = 0; i < 6000; i++) {
        gr_graphs_t graphs = {0};
        uint32_t id;
        sketch_regular(&graphs, cases[_i][0], cases[_i][1], 0, &random);
        count_line(&lines, &graphs, 0, &id);
        gr_graphs_free(&graphs);
    }
    ck_assert_uint_eq(gr_dictionary_count(&lines), cases[_i][2]);
    gr_dictionary_free(&lines);
}
END_TEST

START_TEST(lines_are_equal_exactly_for_isomorphic_graphs)
{
    gr_random_t random = gr_random_seeded(4, (uint64_t)_i);
    gr_graphs_t graphs = {0};
    gr_dictionary_t lines = {0};
    uint32_t ids[60];
    uint32_t size = 3 + (uint32_t)_i % 5;
    for (uint32_t g = 0; g < GR_LENGTH(ids); g++) {
        for (uint32_t to = 0; to < size; to++) {
            sketch_vertices(&graphs, 1, gr_random_below(&random, 6) == 0);
            for (uint32_t from = 0; from < to; from++) {
                if (gr_random_below(&random, 8) <= (uint32_t)_i % 7) {
                    sketch_edge(&graphs, from, to, gr_random_below(&random, 9) == 0);
                }
            }
        }
        count_line(&lines, &graphs, 2, &ids[g]);
        gr_graph_t graph = gr_graphs_get(&graphs, g);
        for (uint32_t h = 0; h < g; h++) {
            gr_graph_t other = gr_graphs_get(&graphs, h);
            bool same = graph.edge_count == other.edge_count && count_maps(&graph, &other) > 0;
            REQUIRE(same == (ids[g] == ids[h]));
        }
    }
    gr_graphs_free(&graphs);
    gr_dictionary_free(&lines);
}
END_TEST

/* Refinement cannot tell regular pieces apart, whether they lie loose or hang from a hub. */
START_TEST(renumbering_regular_pieces_changes_nothing)
{
    gr_random_t random = gr_random_seeded(5, (uint64_t)_i);
    gr_graphs_t graphs = {0};
    uint32_t size = 0;
    for (uint32_t pieces = 1 + gr_random_below(&random, 7); pieces > 0; pieces--) {
        uint32_t piece = 6 + 2 * gr_random_below(&random, 4);
        sketch_regular(&graphs, piece, 2 + (uint32_t)_i % 3, size, &random);
        size += piece;
    }
    if (_i % 4 > 0) {
        sketch_vertices(&graphs, 1, 1);
        for (uint32_t v = 0; v < size; v++) {
            sketch_edge(&graphs, size, v, 1);
        }
    }
    REQUIRE_OK(gr_graphs_close(&graphs));
    free(stable_line(&graphs, 4));
    gr_graphs_free(&graphs);
}
END_TEST

static bool shape_joins(int shape, uint32_t low, uint32_t high)
{
    uint32_t across = (high % 4 - low % 4) % 4;
    uint32_t down = (high / 4 - low / 4) % 4;
    switch (shape) {
    case 0: /* clique */
        return true;
    case 1: /* clique less a perfect matching */
        return low / 2 != high / 2;
    case 2: /* complete bipartite */
        return low % 2 != high % 2;
    case 3: /* hypercube */
        return __builtin_popcount(low ^ high) == 1;
    case 4: /* rook's moves */
        return low / 8 == high / 8 || low % 8 == high % 8;
    case 5: /* grid */
        return high - low == 32 || (high - low == 1 && high % 32 != 0);
    case 6: /* Shrikhande's graph, then the 4 by 4 rook's graph, which shares its parameters */
        return low / 16 == high / 16 &&
               (across == 0 || down == 0 ? low >= 16 || (across + down) % 2 == 1
                                         : low < 16 && across == down && down != 2);
    default: /* a hub over triangles and hexagons */
        return low == 0 || ((low - 1) / 6 == (high - 1) / 6 &&
                            ((low - 1) / 6 % 2 ? (high - low) % 2 == 0 : (high - low) % 4 == 1));
    }
}

START_TEST(dense_symmetry_is_no_obstacle)
{
    const uint32_t sizes[] = {300, 60, 200, 512, 64, 1024, 32, 181};
    gr_graphs_t graphs = {0};
    sketch_vertices(&graphs, sizes[_i], 0);
    for (uint32_t high = 1; high < sizes[_i]; high++) {
        for (uint32_t low = 0; low < high; low++) {
            if (shape_joins(_i, low, high)) {
                sketch_edge(&graphs, low, high, 0);
            }
        }
    }
    REQUIRE_OK(gr_graphs_close(&graphs));
    free(stable_line(&graphs, 2));
    gr_graphs_free(&graphs);
}
END_TEST

START_TEST(large_sparse_symmetry_is_no_obstacle)
{
    /* A path, a cycle, a star, a binary tree, triangles on one vertex, and loose triangles. */
    const uint32_t size = 30001;
    gr_graphs_t graphs = {0};
    sketch_vertices(&graphs, size, 0);
    for (uint32_t v = 1; v < size; v++) {
        const uint32_t parents[] = {v - 1, v - 1, 0, (v - 1) / 2, 0, v % 3 ? v - 1 : v + 2};
        const bool closes[] = {false, v == size - 1, false, false, v % 2 == 0, false};
        if (parents[_i] < size) {
            sketch_edge(&graphs, parents[_i], v, 0);
        }
        if (closes[_i]) {
            sketch_edge(&graphs, v, _i == 1 ? 0 : v - 1, 0);
        }
    }
    REQUIRE_OK(gr_graphs_close(&graphs));
    free(stable_line(&graphs, 1));
    gr_graphs_free(&graphs);
}
END_TEST

/* Users keep these lines in tables and in saved bases, so they must never change. */
START_TEST(lines_are_those_of_the_first_release)
{
    /* Vertex labels; then each edge as two vertices and a label. */
    const char *const cases[][3] = {
        {"", "", ""},
        {"BA", "01x", "A[x]B"},
        {"BAB", "01x02y12x", "A[x]B[y]B[x]@0"},
        {"ACABB", "10x12y13x34x", "A[y]C([x]A)[x]B[x]B"},
        {"CABAB", "12x34y", "A[x]B.A[y]B.C"},
        {"AAAAAAB", "01x12y23x34y45x50y06z", "B[z]A[y]A[x]A[y]A[x]A[y]A[x]@1"},
        {"AAAAAA", "01x12x20x34x45x53x03x14x25x",
         "A[x]A[x]A[x]A([x]@0)[x]A([x]@2)[x]A([x]@0)[x]@1"},
        {"AAAAAAAA", "01x12x23x34x45x56x67x70x02x15x36x47x",
         "A[x]A[x]A([x]@0)[x]A[x]A[x]A([x]@0)[x]A([x]@3)[x]A([x]@1)[x]@4"},
    };
    gr_graphs_t graphs = {0};
    for (const char *at = cases[_i][0]; *at != '\0'; at++) {
        sketch_vertices(&graphs, 1, (uint32_t)(*at - 'A'));
    }
    for (const char *at = cases[_i][1]; *at != '\0'; at += 3) {
        sketch_edge(&graphs, at[0] - '0', at[1] - '0', at[2] - 'x');
    }
    REQUIRE_OK(gr_graphs_close(&graphs));
    char *line = stable_line(&graphs, 5);
    ck_assert_str_eq(line, cases[_i][2]);
    free(line);
    gr_graphs_free(&graphs);
}
END_TEST

/* In regular graphs every rule of the search has a say in which order wins. */
START_TEST(lines_of_regular_graphs_are_those_of_the_first_release)
{
    gr_random_t random = gr_random_seeded(6, 0);
    gr_dictionary_t lines = {0};
    for (uint32_t i = 0, id; i < 60; i++) {
        gr_graphs_t graphs = {0};
        sketch_regular(&graphs, 10 + i / 3 * 2, 2 + i % 3, 0, &random);
        graphs.edges.items[0].label = i % 2;
        count_line(&lines, &graphs, 0, &id);
        gr_graphs_free(&graphs);
    }
    ck_assert_uint_eq(gr_hash_bytes(lines.texts.bytes.items, lines.texts.bytes.count, 0),
                      UINT64_C(16879900682596347737));
    gr_dictionary_free(&lines);
}
END_TEST

START_TEST(any_label_stays_apart_from_the_notation)
{
    const char *const cases[][3] = {
        {"", "", "*-*"},
        {"-1", "-1", "{-1}[-1]{-1}"},
        {"=A B", "a]b", "{%3DA%20B}[a%5Db]{%3DA%20B}"},
        {"*", "%;\t", "{*}[%25%3B%09]{*}"},
        {"C_\xc3\xa9", "}", "C_\xc3\xa9[%7D]C_\xc3\xa9"},
    };
    gr_labels_t labels = {0};
    uint32_t ids[2] = {0};
    REQUIRE_OK(gr_dictionary_intern(&labels.vertex, cases[_i][0], strlen(cases[_i][0]), ids));
    REQUIRE_OK(gr_dictionary_intern(&labels.edge, cases[_i][1], strlen(cases[_i][1]), ids));
    char *line = line_of(&labels, &(gr_graph_t){2, 1, ids, &(gr_edge_t){0, 1, 0}});
    ck_assert_str_eq(line, cases[_i][2]);
    free(line);
    gr_labels_free(&labels);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_numbers_of_graphs_are_the_published_ones, 0, 5);
    tcase_add_loop_test(tests, the_numbers_of_regular_graphs_are_the_published_ones, 0, 4);
    tcase_add_loop_test(tests, lines_are_equal_exactly_for_isomorphic_graphs, 0, 35);
    tcase_add_loop_test(tests, renumbering_regular_pieces_changes_nothing, 0, 96);
    tcase_add_loop_test(tests, dense_symmetry_is_no_obstacle, 0, 8);
    tcase_add_loop_test(tests, large_sparse_symmetry_is_no_obstacle, 0, 6);
    tcase_add_loop_test(tests, lines_are_those_of_the_first_release, 0, 8);
    tcase_add_test(tests, lines_of_regular_graphs_are_those_of_the_first_release);
    tcase_add_loop_test(tests, any_label_stays_apart_from_the_notation, 0, 5);
}
