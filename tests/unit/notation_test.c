#include <ctype.h>

#include "graph/canonical.h"
#include "notation/dot.h"
#include "notation/elements.h"
#include "notation/smarts.h"
#include "support/graphs.h"
#include "support/suite.h"

enum {
    MOST = 4096
};

/* Vertex labels 0 to 2 are C, N and O; edge labels are the values of gr_bond_t. */
static gr_labels_t chemical_labels(void)
{
    gr_labels_t labels = {0};
    sketch_labels(&labels, "CNO", "");
    for (gr_bond_t kind = 0; kind < GR_BOND_KINDS; kind++) {
        uint32_t id;
        const char *name = gr_bond_name(kind);
        REQUIRE_OK(gr_dictionary_intern(&labels.edge, name, strlen(name), &id));
    }
    return labels;
}

static uint32_t read_ring_number(const char **at)
{
    char *end;
    if (**at != '%') {
        return (uint32_t)(*(*at)++ - '0');
    }
    if ((*at)[1] == '(') {
        uint32_t number = (uint32_t)strtoul(*at + 2, &end, 10);
        *at = end + 1;
        return number;
    }
    *at += 3;
    return (uint32_t)(((*at)[-2] - '0') * 10 + (*at)[-1] - '0');
}

/* A reader of just the SMARTS that we write. Atoms and rings are stored from 1, so 0 is none. */
static void read_smarts(gr_graphs_t *graphs, const char *at)
{
    uint32_t rings[MOST] = {0}, branches[MOST] = {0}, depth = 0, atoms = 0, last = 0;
    uint32_t bond = GR_NONE;
    while (*at != '\0') {
        if (*at == '[') {
            sketch_vertices(graphs, 1, (uint32_t)(at[2] - '6'));
            if (last > 0) {
                sketch_edge(graphs, last - 1, atoms, bond);
            }
            last = ++atoms;
            at += strlen("[#6]");
        } else if (*at == '%' || isdigit(*at)) {
            uint32_t *ring = &rings[read_ring_number(&at)];
            if (*ring > 0) {
                sketch_edge(graphs, *ring - 1, last - 1, bond);
            }
            *ring = *ring > 0 ? 0 : last;
        } else if (*at == '(') {
            branches[depth++] = last;
            at++;
        } else if (*at == ')' || *at == '.') {
            REQUIRE((*at == ')') == (depth > 0));
            last = *at++ == ')' ? branches[--depth] : 0;
        } else {
            static const char bonds[] = "-=#:!";
            bond = (uint32_t)(strchr(bonds, *at) - bonds);
            at += bond == GR_BOND_OTHER ? strlen("!-!=!#!:") : 1;
        }
    }
    REQUIRE(depth == 0);
    REQUIRE_OK(gr_graphs_close(graphs));
}

static void check_round_trip(gr_graphs_t *graphs)
{
    gr_labels_t labels = chemical_labels();
    gr_buffer_t smarts = {0}, forms[2] = {{0}};
    gr_graph_t graph = gr_graphs_get(graphs, 0);
    REQUIRE_OK(gr_smarts_add(&smarts, &labels, &graph));
    read_smarts(graphs, gr_buffer_text(&smarts));
    gr_canon_t *canon;
    REQUIRE_OK(gr_canon_new(&canon, &labels));
    for (size_t i = 0; i < 2; i++) {
        gr_canonical_t form;
        graph = gr_graphs_get(graphs, i);
        REQUIRE_OK(gr_canon_run(canon, &graph, &form));
        REQUIRE_OK(gr_canon_add_text(canon, &form.graph, &forms[i]));
    }
    REQUIRE(strcmp(gr_buffer_text(&forms[0]), gr_buffer_text(&forms[1])) == 0);
    gr_canon_free(canon);
    gr_buffer_free(&smarts);
    gr_buffer_free(&forms[0]);
    gr_buffer_free(&forms[1]);
    gr_labels_free(&labels);
    gr_graphs_free(graphs);
}

START_TEST(smarts_reads_back_as_the_same_graph)
{
    for (uint64_t seed = 0; seed < 500; seed++) {
        gr_random_t random = gr_random_seeded(seed, 0);
        gr_graphs_t graphs = {0};
        uint32_t size = 1 + gr_random_below(&random, 14), sparseness = 2 + seed % 8;
        for (uint32_t v = 0; v < size; v++) {
            sketch_vertices(&graphs, 1, gr_random_below(&random, 3));
            for (uint32_t other = 0; other < v; other++) {
                if (gr_random_below(&random, sparseness) == 0) {
                    sketch_edge(&graphs, v, other, gr_random_below(&random, GR_BOND_KINDS));
                }
            }
        }
        REQUIRE_OK(gr_graphs_close(&graphs));
        check_round_trip(&graphs);
    }
}
END_TEST

START_TEST(smarts_holds_hundreds_of_rings_open)
{
    gr_graphs_t graphs = {0};
    sketch_clique(&graphs, 30);
    check_round_trip(&graphs);
}
END_TEST

START_TEST(elements_have_their_numbers)
{
    ck_assert_uint_eq(gr_element_number("Cl"), 17);
    ck_assert_uint_eq(gr_element_number("Br"), 35);
    ck_assert_uint_eq(gr_element_number("Pt"), 78);
    ck_assert_uint_eq(gr_element_number("Og"), 118);
    ck_assert_uint_eq(gr_element_number("Cx"), 0);
    for (unsigned number = 0; number <= 118; number++) {
        REQUIRE(gr_element_number(gr_element_symbol(number)) == number);
    }
}
END_TEST

START_TEST(dot_keeps_text_as_text)
{
    gr_labels_t labels = {0};
    sketch_labels(&labels, "\"\\", "&");
    gr_graph_t graph = {2, 1, (const uint32_t[]){0, 1}, &(gr_edge_t){0, 1, 0}};
    gr_buffer_t text = {0};
    gr_dot_add(&text, &labels, &graph, "a\" {", "<b>\\N\n");
    ck_assert_str_eq(gr_buffer_text(&text), "graph \"a\\\" {\" {\n"
                                            "  graph [label=\"<b>\\\\N\\n\"];\n"
                                            "  0 [label=\"\\\"\"];\n"
                                            "  1 [label=\"\\\\\"];\n"
                                            "  0 -- 1 [label=\"&amp;\"];\n"
                                            "}\n");
    gr_buffer_free(&text);
    gr_labels_free(&labels);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, smarts_reads_back_as_the_same_graph);
    tcase_add_test(tests, smarts_holds_hundreds_of_rings_open);
    tcase_add_test(tests, elements_have_their_numbers);
    tcase_add_test(tests, dot_keeps_text_as_text);
}
