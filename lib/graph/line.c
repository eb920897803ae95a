#include "graph/line.h"

static bool is_word(const char *label)
{
    for (const unsigned char *at = (const unsigned char *)label; *at != '\0'; at++) {
        bool letter = (*at | 0x20) >= 'a' && (*at | 0x20) <= 'z';
        if (!letter && (*at < '0' || *at > '9') && *at != '_' && *at < 0x80) {
            return false;
        }
    }
    return true;
}

/* Escapes what would end the label, or need escaping again in a vector or a table. */
static void add_enclosed(gr_buffer_t *text, const char *label, const char *brackets)
{
    gr_buffer_add_char(text, brackets[0]);
    for (; *label != '\0'; label++) {
        if ((unsigned char)*label <= ' ' || strchr("%[]{};=,\"\\\x7f", *label) != NULL) {
            gr_buffer_printf(text, "%%%02X", (unsigned)*label);
        } else {
            gr_buffer_add_char(text, *label);
        }
    }
    gr_buffer_add_char(text, brackets[1]);
}

static int spell_labels(gr_texts_t *spellings, const gr_dictionary_t *labels, bool of_edges)
{
    int status = GR_OK;
    gr_buffer_t text = {0};
    for (uint32_t id = 0; id < gr_dictionary_count(labels); id++) {
        const char *label = gr_dictionary_text(labels, id);
        text.count = 0;
        if (*label == '\0') {
            gr_buffer_add_char(&text, of_edges ? '-' : '*');
        } else if (of_edges || !is_word(label)) {
            add_enclosed(&text, label, of_edges ? "[]" : "{}");
        } else {
            gr_buffer_add_text(&text, label);
        }
        GR_CHECK(gr_buffer_status(&text));
        GR_CHECK(gr_texts_add(spellings, text.items, text.count));
    }
out:
    gr_buffer_free(&text);
    return status;
}

int gr_line_writer_init(gr_line_writer_t *self, const gr_labels_t *labels)
{
    GR_TRY(spell_labels(&self->vertices, &labels->vertex, false));
    return spell_labels(&self->edges, &labels->edge, true);
}

void gr_line_writer_free(gr_line_writer_t *self)
{
    gr_texts_free(&self->vertices);
    gr_texts_free(&self->edges);
    GR_RELEASE(&self->last_edges);
    GR_RELEASE(&self->open);
}

/* Most labels are a few bytes, for which a loop beats a call. */
static inline void add_label(gr_buffer_t *text, const gr_texts_t *spellings, uint32_t label)
{
    char *room = gr_buffer_room(text, gr_texts_length(spellings, label));
    if (room != NULL) {
        for (const char *at = gr_texts_get(spellings, label); *at != '\0'; at++) {
            *room++ = *at;
        }
        text->count = (size_t)(room - text->items);
    }
}

/* Writes a component from its edge `e` on, given that `*shown` vertices are written. Every edge of
 * a vertex but its last opens a branch, which closes where the line returns to that vertex. */
static uint32_t write_edges(gr_line_writer_t *self, const gr_graph_t *graph, uint32_t e,
                            uint32_t *shown, gr_buffer_t *text)
{
    uint32_t *open = self->open.items;
    size_t depth = 0;
    for (; e < graph->edge_count && graph->edges[e].from < *shown; e++) {
        gr_edge_t edge = graph->edges[e];
        if (depth > 0 && open[depth - 1] == edge.from) {
            gr_buffer_add_char(text, ')');
            depth--;
        }
        if (self->last_edges.items[edge.from] != e) {
            gr_buffer_add_char(text, '(');
            open[depth++] = edge.from;
        }
        add_label(text, &self->edges, edge.label);
        if (edge.to < edge.from) {
            gr_buffer_add_char(text, '@');
            gr_buffer_add_number(text, edge.to);
        } else {
            add_label(text, &self->vertices, graph->labels[(*shown)++]);
        }
    }
    return e;
}

int gr_line_write(gr_line_writer_t *self, const gr_graph_t *graph, gr_buffer_t *text)
{
    GR_TRY(GR_RESERVE(&self->last_edges, graph->vertex_count));
    GR_TRY(GR_RESERVE(&self->open, graph->vertex_count));
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        self->last_edges.items[graph->edges[e].from] = e;
    }
    for (uint32_t shown = 0, e = 0; shown < graph->vertex_count;) {
        gr_buffer_add(text, ".", shown > 0);
        add_label(text, &self->vertices, graph->labels[shown++]);
        e = write_edges(self, graph, e, &shown, text);
    }
    return gr_buffer_status(text);
}
