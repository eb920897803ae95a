#include "formats/graph_draft.h"

#include "core/limits.h"

void gr_graph_draft_clear(gr_graph_draft_t *self)
{
    self->labels.count = self->vertex_of.count = self->id_text.count = 0;
    self->first_id = 0;
    self->irregular = false;
    gr_edge_list_clear(&self->list);
    gr_dictionary_free(&self->ids);
}

void gr_graph_draft_free(gr_graph_draft_t *self)
{
    GR_RELEASE(&self->labels);
    GR_RELEASE(&self->vertex_of);
    gr_edge_list_free(&self->list);
    gr_dictionary_free(&self->ids);
    gr_buffer_free(&self->id_text);
}

/* The place of an id in the regular run of ids, or a number past any vertex. */
static uint32_t regular_vertex(const gr_graph_draft_t *self, gr_span_t id)
{
    uint32_t number = gr_span_index(id);
    return number == GR_NONE || self->irregular ? GR_NONE : number - self->first_id;
}

static int spell_regular_ids(gr_graph_draft_t *self)
{
    for (size_t v = 0; v < self->labels.count; v++) {
        gr_buffer_add(&self->id_text, " ", v > 0);
        gr_buffer_add_number(&self->id_text, self->first_id + v);
    }
    return gr_buffer_status(&self->id_text);
}

/* The ids so far get the numbers of their vertices, so the edges so far stay right. */
static int become_irregular(gr_graph_draft_t *self)
{
    self->irregular = true;
    GR_TRY(spell_regular_ids(self));
    gr_span_t rest = {self->id_text.items, self->id_text.count};
    for (uint32_t v = 0; v < self->labels.count; v++) {
        gr_span_t id = gr_span_word(&rest);
        uint32_t number;
        GR_TRY(gr_dictionary_intern(&self->ids, id.text, id.length, &number));
        GR_TRY(GR_PUSH(&self->vertex_of, v));
    }
    return GR_OK;
}

static int number_id(gr_graph_draft_t *self, gr_lines_t *lines, gr_span_t id, uint32_t *number)
{
    GR_TRY(self->irregular ? GR_OK : become_irregular(self));
    GR_TRY(gr_dictionary_intern(&self->ids, id.text, id.length, number));
    if (*number < self->vertex_of.count) {
        return GR_OK;
    }
    gr_span_t rest = id;
    if (id.length == 0 || gr_span_word(&rest).length < id.length) {
        return GR_LINES_FAIL(lines, "a vertex id must be one word, not '%.*s'", GR_SHOW(id));
    }
    return GR_PUSH(&self->vertex_of, GR_NONE);
}

int gr_graph_draft_add_vertex(gr_graph_draft_t *self, gr_lines_t *lines, gr_span_t id,
                              uint32_t label)
{
    size_t vertex = self->labels.count;
    if (vertex == GR_MAX_VERTICES) {
        return GR_LINES_FAIL(lines, "the graph has more than the limit of %d vertices",
                             GR_MAX_VERTICES);
    }
    if (vertex == 0) {
        self->first_id = gr_span_index(id);
    }
    if (regular_vertex(self, id) != vertex) {
        uint32_t number;
        GR_TRY(number_id(self, lines, id, &number));
        if (self->vertex_of.items[number] != GR_NONE) {
            return GR_LINES_FAIL(lines,
                                 "vertex %.*s is declared twice in one graph: give it another "
                                 "id, or start the next graph with a 't' line",
                                 GR_SHOW(id));
        }
        self->vertex_of.items[number] = (uint32_t)vertex;
        gr_buffer_add(&self->id_text, " ", vertex > 0);
        gr_buffer_add(&self->id_text, id.text, id.length);
    }
    return GR_PUSH(&self->labels, label);
}

int gr_graph_draft_add_edge(gr_graph_draft_t *self, gr_lines_t *lines, gr_span_t from, gr_span_t to,
                            uint32_t label)
{
    if (self->list.edges.count == (size_t)GR_MAX_EDGES * 2) { /* each may be listed both ways */
        return GR_LINES_FAIL(lines, "the graph has more than the limit of %d edges", GR_MAX_EDGES);
    }
    gr_edge_t edge = {regular_vertex(self, from), regular_vertex(self, to), label};
    if (GR_MAX(edge.from, edge.to) >= self->labels.count) {
        GR_TRY(number_id(self, lines, from, &edge.from));
        GR_TRY(number_id(self, lines, to, &edge.to));
    }
    return gr_edge_list_add(&self->list, edge, lines->number);
}

static int resolve_edges(gr_graph_draft_t *self, gr_lines_t *lines)
{
    const uint32_t *vertex_of = self->vertex_of.items;
    for (size_t e = 0; e < self->list.edges.count; e++) {
        gr_edge_t *edge = &self->list.edges.items[e];
        uint32_t doubtful = vertex_of[edge->from] == GR_NONE ? edge->from : edge->to;
        if (vertex_of[doubtful] == GR_NONE) {
            return GR_FAIL_AT(lines->error, lines->name, self->list.lines.items[e],
                              "an edge to the unknown vertex %.*s: declare it in this graph with "
                              "a 'v' line",
                              GR_SHOW(gr_span_at(&self->ids.texts, doubtful)));
        }
        *edge = (gr_edge_t){vertex_of[edge->from], vertex_of[edge->to], edge->label};
    }
    return GR_OK;
}

static bool ids_count_from_zero(const gr_graph_draft_t *self)
{
    for (uint32_t number = 0; number < self->vertex_of.count; number++) {
        if (gr_span_index(gr_span_at(&self->ids.texts, number)) != self->vertex_of.items[number]) {
            return false;
        }
    }
    return true;
}

int gr_graph_draft_finish(gr_graph_draft_t *self, gr_lines_t *lines, uint64_t *simplified,
                          gr_graph_t *graph)
{
    if (self->irregular) {
        GR_TRY(resolve_edges(self, lines));
        self->id_text.count = ids_count_from_zero(self) ? 0 : self->id_text.count;
    } else if (self->first_id != 0) {
        GR_TRY(spell_regular_ids(self));
    }
    GR_TRY(gr_edge_list_settle(&self->list, lines->name, simplified, lines->error));
    *graph = (gr_graph_t){(uint32_t)self->labels.count, (uint32_t)self->list.edges.count,
                          self->labels.items, self->list.edges.items};
    return gr_buffer_status(&self->id_text);
}
