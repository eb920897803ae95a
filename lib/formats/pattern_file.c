#include "formats/pattern_file.h"

#include <stdio.h>

#include "core/limits.h"
#include "data/pattern.h"
#include "formats/gspan_parser.h"
#include "formats/pattern_table.h"
#include "formats/records.h"

int gr_pattern_file_add(gr_pattern_file_t *self, const gr_lines_t *lines, gr_span_t name,
                        uint32_t support, size_t line)
{
    if (self->count == GR_MAX_RECORDS) {
        return GR_LINES_FAIL(lines, "more than the limit of %d patterns", GR_MAX_RECORDS);
    }
    char number[16];
    if (name.length == 0) {
        snprintf(number, sizeof number, "%u", self->count + self->passed_over);
        name = gr_span_of(number);
    }
    self->count++;
    GR_TRY(gr_texts_add(&self->names, name.text, name.length));
    GR_TRY(GR_PUSH(&self->supports, support));
    return GR_PUSH(&self->lines, line);
}

/* Gaston puts "# 174" before a pattern; sgmine "# s 1 32", its support by class, and "# p 1e-5". */
static void read_comment(gr_gspan_parser_t *parser, gr_span_t rest)
{
    gr_span_t word = gr_span_word(&rest);
    uint32_t first = gr_span_index(gr_span_word(&rest));
    uint32_t second = gr_span_index(gr_span_word(&rest));
    if (gr_span_is(word, "s") && first != GR_NONE && second != GR_NONE) {
        parser->next_support = first + second;
    } else if (gr_span_index(word) != GR_NONE) {
        parser->next_support = gr_span_index(word);
    }
    word.length = GR_MIN(word.length, strcspn(word.text, ":="));
    parser->scored |= gr_span_is_any(word, GR_SCORE_WORDS "|selection");
}

/* The lines that miners add to gSpan text. Occurrences are passed over, since they are counted
 * anew. */
static bool read_remark(gr_gspan_parser_t *parser, gr_span_t line)
{
    if (gr_span_starts(line, "#")) {
        read_comment(parser, gr_span_after(line, 1));
        return true;
    }
    gr_span_t word = gr_span_word(&line);
    if (gr_span_is(word, "Support:")) {
        parser->support = gr_span_index(gr_span_trim(line));
        return true;
    }
    return gr_span_is_any(word, "x|x:|where:|parent|Read:|Mine:|Total:") ||
           gr_span_starts(word, "---");
}

/* Turns the labels of one kind, vertex or edge, from the file's into the database's. */
typedef struct {
    const char *kind;
    const gr_dictionary_t *read;
    const gr_dictionary_t *codes; /* NULL without a legend */
    const gr_texts_t *meanings;
    gr_dictionary_t *target;
    gr_u32s_t ids; /* in `target`, by id in `read` */
} decoder_t;

/* Learns the labels that first appeared in the pattern at this line. */
static int learn_labels(decoder_t *self, const gr_lines_t *lines, size_t line)
{
    GR_TRY(GR_RESERVE(&self->ids, gr_dictionary_count(self->read)));
    while (self->ids.count < gr_dictionary_count(self->read)) {
        gr_span_t label = gr_span_at(&self->read->texts, self->ids.count);
        if (self->codes != NULL) {
            uint32_t code = gr_dictionary_find(self->codes, label.text, label.length);
            if (code == GR_NONE) {
                return GR_FAIL_AT(lines->error, lines->name, line,
                                  "this pattern's %s label '%.*s' is not in the legend: give "
                                  "--labels the file that gr-view wrote for this miner's input",
                                  self->kind, GR_SHOW(label));
            }
            label = gr_span_at(self->meanings, code);
        }
        uint32_t id;
        GR_TRY(gr_dictionary_intern(self->target, label.text, label.length, &id));
        GR_TRY(GR_PUSH(&self->ids, id));
    }
    return GR_OK;
}

static int add_graph(gr_graphs_t *graphs, const gr_graph_t *graph, const decoder_t *vertices,
                     const decoder_t *edges)
{
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        GR_TRY(GR_PUSH(&graphs->labels, vertices->ids.items[graph->labels[v]]));
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        gr_edge_t edge = graph->edges[e];
        edge.label = edges->ids.items[edge.label];
        GR_TRY(GR_PUSH(&graphs->edges, edge));
    }
    return gr_graphs_close(graphs);
}

static int read_graphs(gr_pattern_file_t *self, gr_labels_t *labels, gr_lines_t *lines,
                       const gr_legend_t *legend)
{
    int status;
    gr_labels_t read = {0};
    gr_gspan_parser_t parser = {.lines = lines, .labels = &read, .remark = read_remark};
    decoder_t vertices = {.kind = "vertex", .read = &read.vertex, .target = &labels->vertex};
    decoder_t edges = {.kind = "edge", .read = &read.edge, .target = &labels->edge};
    if (legend != NULL) {
        vertices.codes = &legend->codes.vertex;
        vertices.meanings = &legend->vertex;
        edges.codes = &legend->codes.edge;
        edges.meanings = &legend->edge;
    }
    self->parts = GR_HAS_GRAPH;
    gr_gspan_entry_t entry;
    while ((status = gr_gspan_parser_next(&parser, &entry)) > 0) {
        GR_CHECK(learn_labels(&vertices, lines, entry.line));
        GR_CHECK(learn_labels(&edges, lines, entry.line));
        if (entry.graph.edge_count == 0 && entry.graph.vertex_count > 1) {
            GR_CHECK(GR_FAIL_AT(lines->error, lines->name, entry.line,
                                "this pattern has several vertices but no edge: join them with 'e' "
                                "lines"));
        }
        if (entry.graph.vertex_count < (self->keep_vertices ? 1 : 2)) {
            self->passed_over++;
            continue;
        }
        GR_CHECK(add_graph(&self->graphs, &entry.graph, &vertices, &edges));
        GR_CHECK(gr_pattern_file_add(self, lines, entry.name, entry.support, entry.line));
    }
    GR_CHECK(status);
    self->scored = parser.scored;
    status = gr_records_require((size_t)self->count + self->passed_over, lines);
out:
    gr_gspan_parser_free(&parser);
    gr_labels_free(&read);
    GR_RELEASE(&vertices.ids);
    GR_RELEASE(&edges.ids);
    return status;
}

int gr_pattern_file_read(gr_pattern_file_t *self, gr_database_t *database, gr_source_t *source,
                         const gr_legend_t *legend, gr_error_t *error)
{
    gr_lines_t lines;
    int status = gr_lines_open(&lines, source, error);
    if (status >= 0) {
        status = gr_gspan_is_ahead(&lines) || !gr_database_has_vectors(database)
                     ? read_graphs(self, &database->labels, &lines, legend)
                     : gr_pattern_table_read(self, &database->basis, &lines);
    }
    gr_lines_free(&lines);
    return status;
}

void gr_pattern_file_free(gr_pattern_file_t *self)
{
    gr_graphs_free(&self->graphs);
    gr_vectors_free(&self->vectors);
    gr_texts_free(&self->names);
    GR_RELEASE(&self->supports);
    GR_RELEASE(&self->lines);
    *self = (gr_pattern_file_t){0};
}
