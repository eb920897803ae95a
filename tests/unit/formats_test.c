#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/hash.h"
#include "formats/classes.h"
#include "formats/counts.h"
#include "formats/edge_list.h"
#include "formats/gspan.h"
#include "formats/gspan_write.h"
#include "formats/pattern_file.h"
#include "support/suite.h"

static gr_error_t error;

/* The path of a file with these bytes, valid until the next call. */
static const char *file_with(const char *bytes, size_t size)
{
    static char path[64];
    static int descriptor = -1;
    if (descriptor >= 0) {
        close(descriptor);
    }
    descriptor = memfd_create("text", 0);
    REQUIRE(write(descriptor, bytes, size) == (ssize_t)size);
    snprintf(path, sizeof path, "/dev/fd/%d", descriptor);
    return path;
}

static gr_source_t source_of(const char *text)
{
    gr_source_t source;
    REQUIRE_OK(gr_source_open(&source, file_with(text, strlen(text)), &error));
    return source;
}

static gr_database_t database_of(const char *text)
{
    gr_database_t database = {0};
    gr_source_t source = source_of(text);
    ck_assert_msg(gr_gspan_read(&database, &source, NULL, &error) == GR_OK, "%s", error.message);
    gr_source_free(&source);
    return database;
}

#define ANY_OF(random, choices) (choices)[gr_random_below(random, GR_LENGTH(choices))]

/* The text spans several of the reader's chunks, so that ends and characters straddle them. */
START_TEST(lines_come_back_whatever_their_ends_and_encoding)
{
    static const char *const ends[] = {"\n", "\r\n", "\r", "\r\r\n"};
    static const char *const pieces[] = {"a", "\t", "é", "😀", "longer text"};
    gr_random_t random = gr_random_seeded(1, (uint64_t)_i);
    gr_texts_t expected = {0};
    gr_buffer_t text = {0};
    gr_buffer_add_text(&text, "\xef\xbb\xbf");
    while (text.count < 300000) {
        size_t start = text.count;
        for (uint32_t n = gr_random_below(&random, 9000) == 0 ? 30000 : 1; n > 0; n--) {
            gr_buffer_add_text(&text, ANY_OF(&random, pieces));
        }
        REQUIRE_OK(gr_texts_add(&expected, text.items + start, text.count - start));
        gr_buffer_add_text(&text, ANY_OF(&random, ends));
    }
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    iconv_t encoder = iconv_open(encodings[_i % 3], "UTF-8");
    gr_buffer_t bytes = {0};
    size_t room = text.count * 2;
    char *in = text.items;
    char *out = gr_buffer_room(&bytes, room);
    REQUIRE(iconv(encoder, &in, &text.count, &out, &room) == 0);
    iconv_close(encoder);

    gr_source_t source;
    gr_lines_t lines;
    gr_span_t line;
    REQUIRE_OK(gr_source_open(&source, file_with(bytes.items, out - bytes.items), &error));
    REQUIRE_OK(gr_lines_open(&lines, &source, &error));
    for (uint32_t i = 0; i < gr_texts_count(&expected); i++) {
        REQUIRE(gr_lines_next(&lines, &line) == 1 && lines.number == i + 1);
        REQUIRE(strcmp(line.text, gr_texts_get(&expected, i)) == 0);
    }
    ck_assert_int_eq(gr_lines_next(&lines, &line), 0);
    gr_lines_free(&lines);
    gr_source_free(&source);
    gr_buffer_free(&text);
    gr_buffer_free(&bytes);
    gr_texts_free(&expected);
}
END_TEST

START_TEST(settling_edges_agrees_with_a_matrix)
{
    gr_random_t random = gr_random_seeded(2, 0);
    gr_edge_list_t list = {0};
    for (int round = 0; round < 3000; round++) {
        unsigned seen[6][6] = {{0}}; /* a bit for each label */
        gr_edge_t expected[30];
        size_t kept = 0;
        uint64_t dropped = 0;
        gr_edge_list_clear(&list);
        for (uint32_t n = gr_random_below(&random, round % 2 ? 30 : 4); n > 0; n--) {
            uint32_t from = gr_random_below(&random, 6);
            uint32_t to = gr_random_below(&random, 6);
            gr_edge_t edge = {from, to, gr_random_below(&random, 3)};
            unsigned *labels = &seen[GR_MIN(from, to)][GR_MAX(from, to)];
            if (*labels == 0 && from != to) {
                expected[kept++] = edge;
            } else {
                dropped += (*labels >> edge.label & 1) == 0;
            }
            *labels |= 1U << edge.label;
            REQUIRE_OK(gr_edge_list_add(&list, edge, n));
        }
        uint64_t simplified = 0;
        REQUIRE_OK(gr_edge_list_settle(&list, "file", &simplified, &error));
        REQUIRE(simplified == dropped && list.edges.count == kept);
        REQUIRE(kept == 0 || memcmp(list.edges.items, expected, kept * sizeof *expected) == 0);
    }
    gr_edge_list_free(&list);
}
END_TEST

static const char *const AWKWARD[] = {
    "0",  "1",  "01",   "1024", "-1",  "C",    "",     " ", "a b", "#",         "#6", "# x", "%",
    "//", "\"", "a\"b", "\\",   "\\n", "a\nb", "\r\t", "*", "* 3", "é\xc2\xa0", "t",  "x\\",
};

static uint32_t any_label(gr_random_t *random, gr_dictionary_t *labels)
{
    const char *text = ANY_OF(random, AWKWARD);
    uint32_t id;
    REQUIRE_OK(gr_dictionary_intern(labels, text, strlen(text), &id));
    return id;
}

/* Trees, of which some are empty, with names and labels that are hard to write. */
static gr_database_t awkward_database(gr_random_t *random, uint32_t fewest_vertices)
{
    gr_database_t database = {.record_count = 1000};
    for (uint32_t record = 0; record < database.record_count; record++) {
        const char *name = ANY_OF(random, AWKWARD);
        name = name[0] != '\0' ? name : "name";
        REQUIRE_OK(gr_texts_add(&database.names, name, strlen(name)));
        uint32_t vertex_count = fewest_vertices + gr_random_below(random, 12);
        for (uint32_t v = 0; v < vertex_count; v++) {
            REQUIRE_OK(
                GR_PUSH(&database.graphs.labels, any_label(random, &database.labels.vertex)));
            gr_edge_t edge = {v, gr_random_below(random, v),
                              any_label(random, &database.labels.edge)};
            REQUIRE_OK(v > 0 ? GR_PUSH(&database.graphs.edges, edge) : GR_OK);
        }
        REQUIRE_OK(gr_graphs_close(&database.graphs));
    }
    return database;
}

static void require_same(const gr_database_t *expected, const gr_graphs_t *graphs,
                         const gr_labels_t *labels, const gr_texts_t *names)
{
    REQUIRE(gr_graphs_count(graphs) == expected->record_count);
    for (uint32_t record = 0; record < expected->record_count; record++) {
        gr_graph_t a = gr_graphs_get(&expected->graphs, record);
        gr_graph_t b = gr_graphs_get(graphs, record);
        REQUIRE(strcmp(gr_texts_get(&expected->names, record), gr_texts_get(names, record)) == 0);
        REQUIRE(a.vertex_count == b.vertex_count && a.edge_count == b.edge_count);
        for (uint32_t v = 0; v < a.vertex_count; v++) {
            REQUIRE(strcmp(gr_dictionary_text(&expected->labels.vertex, a.labels[v]),
                           gr_dictionary_text(&labels->vertex, b.labels[v])) == 0);
        }
        for (uint32_t e = 0; e < a.edge_count; e++) {
            REQUIRE(a.edges[e].from == b.edges[e].from && a.edges[e].to == b.edges[e].to);
            REQUIRE(strcmp(gr_dictionary_text(&expected->labels.edge, a.edges[e].label),
                           gr_dictionary_text(&labels->edge, b.edges[e].label)) == 0);
        }
    }
}

/* An indented line never takes the parser's fast path, so odd rounds check the other. */
START_TEST(written_records_read_back)
{
    gr_random_t random = gr_random_seeded(3, (uint64_t)_i / 2);
    gr_database_t database = awkward_database(&random, 0);
    gr_buffer_t text = {0};
    gr_buffer_t spelt = {0};
    for (uint32_t record = 0; record < database.record_count; record++) {
        gr_gspan_add_record(&text, &database, record, false);
    }
    for (size_t i = 0; i < text.count; i++) {
        gr_buffer_add_char(&spelt, text.items[i]);
        gr_buffer_add(&spelt, " ", _i % 2 == 1 && text.items[i] == '\n');
    }
    gr_database_t back = database_of(gr_buffer_text(&spelt));
    require_same(&database, &back.graphs, &back.labels, &back.names);
    gr_database_free(&database);
    gr_database_free(&back);
    gr_buffer_free(&text);
    gr_buffer_free(&spelt);
}
END_TEST

static int read_patterns(gr_pattern_file_t *file, gr_database_t *database, const char *text,
                         const gr_legend_t *legend)
{
    gr_pattern_file_free(file);
    gr_source_t source = source_of(text);
    int status = gr_pattern_file_read(file, database, &source, legend, &error);
    gr_source_free(&source);
    return status;
}

START_TEST(written_patterns_read_back_and_betray_their_choice)
{
    bool coded = _i % 2 == 1;
    gr_family_t families[] = {
        {.parts = GR_HAS_NAME},
        {.parts = GR_HAS_NAME | GR_HAS_PVALUE},
        {.parts = GR_HAS_NAME, .selection = GR_SELECTION_BY_CLASS},
        {.parts = GR_HAS_NAME, .selection = GR_SELECTION_UNVERIFIED},
    };
    gr_random_t random = gr_random_seeded(4, (uint64_t)_i);
    gr_database_t written = awkward_database(&random, 2);
    gr_buffer_t text = {0};
    gr_legend_t legend = {0};
    REQUIRE_OK(gr_legend_write(&text, &written.labels, &error));
    REQUIRE_OK(gr_legend_load(&legend, file_with(text.items, text.count), &error));
    text.count = 0;
    for (uint32_t i = 0; i < written.record_count; i++) {
        gr_pattern_t pattern = {.graph = gr_graphs_get(&written.graphs, i),
                                .name = gr_texts_get(&written.names, i),
                                .support = i};
        gr_gspan_add_pattern(&text, &written.labels, &families[_i / 2], &pattern, 0, coded);
    }
    gr_database_t target = database_of("t # 0\nv 0 other\n");
    gr_pattern_file_t file = {0};
    REQUIRE_OK(read_patterns(&file, &target, gr_buffer_text(&text), coded ? &legend : NULL));
    require_same(&written, &file.graphs, &target.labels, &file.names);
    for (uint32_t i = 0; i < file.count; i++) {
        REQUIRE(file.supports.items[i] == i);
    }
    ck_assert(file.scored == (_i >= 2));
    REQUIRE(read_patterns(&file, &target, "\nt # 0\nv 0 0\nv 1 99\ne 0 1 0\n", &legend) < 0);
    ck_assert_ptr_nonnull(strstr(error.message, ":2: this pattern's vertex label '99' is not in"));
    gr_pattern_file_free(&file);
    gr_legend_free(&legend);
    gr_database_free(&written);
    gr_database_free(&target);
    gr_buffer_free(&text);
}
END_TEST

START_TEST(each_miners_lines_give_the_support)
{
#define EDGE "v 0 0\nv 1 0\ne 0 1 0\n"
    static const struct {
        const char *text;
        uint32_t first, second;
        bool scored;
    } cases[] = {
        {"t # 0 * 9\nv 0 0\nx 1 2\n\nt # 1 * 7\n" EDGE "x 0 1\n\nt # 2 * 5\n" EDGE, 7, 5, false},
        {"t # 0 * 7\nparent : -1\n" EDGE "x: 0 1\nt # 1 * 5\n" EDGE "x: 1\n", 7, 5, false},
        {"# 7\nt 1\n" EDGE "# 5\nt 2\n" EDGE, 7, 5, false},
        {"t # 0\n" EDGE "\nSupport: 7\nwhere: [0]\n\n-----\n\nt # 1\n" EDGE
         "Support: 5\nTotal:\t1 s",
         7, 5, false},
        {"# s 3 4\n# p 1e-05\nt 1\n" EDGE "# s 5 0\n# p 0.01\nt 2\n" EDGE, 7, 5, true},
        {"t # a * 7\n" EDGE "t # b\n" EDGE "# p-value=0.1\n", 7, GR_NONE, true},
    };
    gr_database_t database = database_of("t # 0\n");
    gr_pattern_file_t file = {0};
    REQUIRE_OK(read_patterns(&file, &database, cases[_i].text, NULL));
    ck_assert_uint_eq(file.count, 2);
    ck_assert_uint_eq(file.supports.items[0], cases[_i].first);
    ck_assert_uint_eq(file.supports.items[1], cases[_i].second);
    ck_assert(file.scored == cases[_i].scored);
    gr_pattern_file_free(&file);
    gr_database_free(&database);
}
END_TEST

START_TEST(a_count_table_gives_patterns_over_the_basis)
{
    gr_database_t database = {0};
    gr_source_t source = source_of("a,b,P\n1,2,3\n");
    gr_rows_t rows;
    REQUIRE_OK(gr_rows_open(&rows, &source, GR_DELIMITER_FIND, &error));
    REQUIRE_OK(gr_counts_read(&database, &rows, &(gr_counts_options_t){0}));
    gr_rows_free(&rows);
    gr_source_free(&source);

    gr_pattern_file_t file = {0};
    REQUIRE_OK(
        read_patterns(&file, &database, "name,P,z,a,support\nnil,0,0,0,9\nx,2,0,5,7\n", NULL));
    ck_assert(file.count == 1 && file.passed_over == 1 && !file.scored);
    ck_assert(file.supports.items[0] == 7 && file.lines.items[0] == 3);
    ck_assert_str_eq(gr_texts_get(&file.names, 0), "x");
    gr_entry_t expected[] = {{0, 5}, {2, 2}};
    ck_assert_uint_eq(file.vectors.entries.count, 2);
    REQUIRE(memcmp(file.vectors.entries.items, expected, sizeof expected) == 0);

    REQUIRE_OK(read_patterns(&file, &database, "a,pvalue\n1,0.01\n", NULL));
    ck_assert(file.scored && file.supports.items[0] == GR_NONE);
    REQUIRE_OK(read_patterns(&file, &database, "p,A\n2,5\n", NULL));
    REQUIRE(memcmp(file.vectors.entries.items, expected, sizeof expected) == 0);
    REQUIRE(read_patterns(&file, &database, "a,A\n1,1\n", NULL) < 0);
    ck_assert_ptr_nonnull(strstr(error.message, ":2: this pattern counts 'a' in two columns"));
    REQUIRE(read_patterns(&file, &database, "a,b\n1,many\n", NULL) < 0);
    ck_assert_ptr_nonnull(strstr(error.message, ":1: the column of the feature 'b' holds text"));
    REQUIRE(read_patterns(&file, &database, "a,z\n1,1\n", NULL) < 0);
    ck_assert_ptr_nonnull(strstr(error.message, ":2: this pattern counts 'z'"));
    gr_pattern_file_free(&file);
    gr_database_free(&database);
}
END_TEST

START_TEST(vertex_ids_and_names_are_stored_only_when_they_say_something)
{
    gr_database_t plain = database_of("t # 0\ne 1 0\nv 0 A\nv 1 A\nt\nv 0 A\n");
    ck_assert(gr_texts_count(&plain.names) == 0 && gr_texts_count(&plain.vertex_ids) == 0);
    gr_database_t odd = database_of("t # 0\nv 0 A\nt # x\nv 1 A\nv 2 A\nt\nv 0 A\nv b A\nt\n");
    static const char *const expected[][2] = {{"0", ""}, {"x", "1 2"}, {"2", "0 b"}, {"3", ""}};
    for (size_t record = 0; record < GR_LENGTH(expected); record++) {
        ck_assert_str_eq(gr_texts_get(&odd.names, record), expected[record][0]);
        ck_assert_str_eq(gr_texts_get(&odd.vertex_ids, record), expected[record][1]);
    }
    gr_database_free(&plain);
    gr_database_free(&odd);
}
END_TEST

START_TEST(classes_follow_ids_after_records_were_dropped)
{
    gr_database_t database = database_of("t\nt\nt\nt\n");
    REQUIRE_OK(gr_database_keep(&database, (bool[]){false, true, false, true}));
    gr_class_options_t options = {.allow_extra = true};
    const char *by_order = "a\nb\nc\nd\n";
    REQUIRE(gr_classes_read(&database, file_with(by_order, strlen(by_order)), &options, &error) <
            0);
    const char *by_id = "0,a\n1,b\n2,c\n3,1.0\n";
    REQUIRE_OK(gr_classes_read(&database, file_with(by_id, strlen(by_id)), &options, &error));
    ck_assert_uint_eq(gr_dictionary_count(&database.class_names), 2);
    ck_assert_uint_eq(database.classes.items[0], gr_classes_find(&database, gr_span_of("b")));
    ck_assert_uint_eq(database.classes.items[1], gr_classes_find(&database, gr_span_of("+1")));
    gr_database_free(&database);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, lines_come_back_whatever_their_ends_and_encoding, 0, 24);
    tcase_add_test(tests, settling_edges_agrees_with_a_matrix);
    tcase_add_loop_test(tests, written_records_read_back, 0, 6);
    tcase_add_loop_test(tests, written_patterns_read_back_and_betray_their_choice, 0, 8);
    tcase_add_loop_test(tests, each_miners_lines_give_the_support, 0, 6);
    tcase_add_test(tests, a_count_table_gives_patterns_over_the_basis);
    tcase_add_test(tests, vertex_ids_and_names_are_stored_only_when_they_say_something);
    tcase_add_test(tests, classes_follow_ids_after_records_were_dropped);
}
