#include "notation/dot.h"

/* Graphviz's scanner refuses a longer run than 16,384 bytes, but joins strings with +. */
enum {
    BYTES_PER_STRING = 2048
};

/* Inside quotes Graphviz still expands backslash escapes, such as \N, and HTML entities. */
static void add_quoted(gr_buffer_t *text, const char *value)
{
    gr_buffer_add_char(text, '"');
    for (size_t i = 0; value[i] != '\0'; i++) {
        char byte = value[i];
        if (i > 0 && i % BYTES_PER_STRING == 0) {
            gr_buffer_add_text(text, "\" + \"");
        }
        if (byte == '"' || byte == '\\') {
            gr_buffer_add_char(text, '\\');
            gr_buffer_add_char(text, byte);
        } else if (byte == '&') {
            gr_buffer_add_text(text, "&amp;");
        } else if (byte == '\n') {
            gr_buffer_add_text(text, "\\n");
        } else {
            gr_buffer_add_char(text, (char)((unsigned char)byte < ' ' ? ' ' : byte));
        }
    }
    gr_buffer_add_char(text, '"');
}

static void end_statement(gr_buffer_t *text, const char *label)
{
    if (label != NULL) {
        gr_buffer_add_text(text, " [label=");
        add_quoted(text, label);
        gr_buffer_add_char(text, ']');
    }
    gr_buffer_add_text(text, ";\n");
}

void gr_dot_add(gr_buffer_t *text, const gr_labels_t *labels, const gr_graph_t *graph,
                const char *name, const char *caption)
{
    gr_buffer_add_text(text, "graph ");
    add_quoted(text, name);
    gr_buffer_add_text(text, " {\n");
    if (caption != NULL) {
        gr_buffer_add_text(text, "  graph");
        end_statement(text, caption);
    }
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        gr_buffer_add_text(text, "  ");
        gr_buffer_add_number(text, v);
        end_statement(text, gr_dictionary_text(&labels->vertex, graph->labels[v]));
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        const char *label = gr_dictionary_text(&labels->edge, graph->edges[e].label);
        gr_buffer_add_text(text, "  ");
        gr_buffer_add_number(text, graph->edges[e].from);
        gr_buffer_add_text(text, " -- ");
        gr_buffer_add_number(text, graph->edges[e].to);
        end_statement(text, label[0] != '\0' ? label : NULL);
    }
    gr_buffer_add_text(text, "}\n");
}
