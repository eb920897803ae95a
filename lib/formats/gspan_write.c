#include "formats/gspan_write.h"

#include "core/logp.h"
#include "formats/words.h"

static void add_field(gr_buffer_t *text, uint64_t number)
{
    gr_buffer_add_char(text, ' ');
    gr_buffer_add_number(text, number);
}

static void add_label(gr_buffer_t *text, const gr_dictionary_t *labels, uint32_t id, bool coded)
{
    if (coded) {
        add_field(text, id);
    } else {
        gr_buffer_add_char(text, ' ');
        gr_buffer_add_word(text, gr_span_at(&labels->texts, id));
    }
}

static void add_graph(gr_buffer_t *text, const gr_graph_t *graph, const gr_labels_t *labels,
                      bool coded)
{
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        gr_buffer_add_char(text, 'v');
        add_field(text, v);
        add_label(text, &labels->vertex, graph->labels[v], coded);
        gr_buffer_add_char(text, '\n');
    }
    bool labelled = coded;
    for (uint32_t e = 0; e < graph->edge_count && !labelled; e++) {
        labelled = gr_texts_length(&labels->edge.texts, graph->edges[e].label) > 0;
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        gr_buffer_add_char(text, 'e');
        add_field(text, graph->edges[e].from);
        add_field(text, graph->edges[e].to);
        if (labelled) {
            add_label(text, &labels->edge, graph->edges[e].label, coded);
        }
        gr_buffer_add_char(text, '\n');
    }
}

/* `name` may be NULL. */
static void add_title(gr_buffer_t *text, const char *name, uint64_t number)
{
    gr_buffer_add_text(text, "t # ");
    if (name == NULL) {
        gr_buffer_add_number(text, number);
    } else if (strcmp(name, "-1") == 0) {
        gr_buffer_add_text(text, "\"-1\""); /* bare, it would close the file */
    } else {
        gr_buffer_add_word(text, gr_span_of(name));
    }
}

void gr_gspan_add_record(gr_buffer_t *text, const gr_database_t *database, uint32_t record,
                         bool coded)
{
    bool named = !coded && gr_texts_count(&database->names) > 0;
    add_title(text, named ? gr_texts_get(&database->names, record) : NULL, record);
    gr_buffer_add_char(text, '\n');
    gr_graph_t graph = gr_graphs_get(&database->graphs, record);
    add_graph(text, &graph, &database->labels, coded);
}

void gr_gspan_add_pattern(gr_buffer_t *text, const gr_labels_t *labels, const gr_family_t *family,
                          const gr_pattern_t *pattern, uint64_t number, bool coded)
{
    add_title(text, family->parts & GR_HAS_NAME ? pattern->name : NULL, number);
    gr_buffer_add_text(text, " *");
    add_field(text, pattern->support);
    gr_buffer_add_char(text, '\n');
    if (family->parts & GR_HAS_PVALUE) {
        gr_buffer_add_text(text, "# p ");
        gr_buffer_add_exp(text, pattern->log_p, 6);
        gr_buffer_add_char(text, '\n');
    } else if (family->selection != GR_SELECTION_BLIND) {
        gr_buffer_add_text(text, family->selection == GR_SELECTION_BY_CLASS
                                     ? "# selection: by class\n"
                                     : "# selection: unverified\n");
    }
    add_graph(text, &pattern->graph, labels, coded);
}
