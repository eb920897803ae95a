#include "graph/translate.h"

static int map_labels(gr_u32s_t *ids, const gr_dictionary_t *from, gr_dictionary_t *to)
{
    GR_TRY(GR_RESIZE(ids, gr_dictionary_count(from)));
    for (uint32_t id = 0; id < ids->count; id++) {
        const char *text = gr_dictionary_text(from, id);
        GR_TRY(gr_dictionary_intern(to, text, strlen(text), &ids->items[id]));
    }
    return GR_OK;
}

int gr_translation_init(gr_translation_t *self, const gr_labels_t *from, gr_labels_t *to)
{
    GR_TRY(map_labels(&self->vertex, &from->vertex, &to->vertex));
    return map_labels(&self->edge, &from->edge, &to->edge);
}

void gr_translation_free(gr_translation_t *self)
{
    GR_RELEASE(&self->vertex);
    GR_RELEASE(&self->edge);
    GR_RELEASE(&self->labels);
    GR_RELEASE(&self->edges);
}

int gr_translation_apply(gr_translation_t *self, gr_graph_t *graph)
{
    GR_TRY(GR_RESERVE(&self->labels, graph->vertex_count));
    GR_TRY(GR_RESERVE(&self->edges, graph->edge_count));
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        self->labels.items[v] = self->vertex.items[graph->labels[v]];
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        self->edges.items[e] = graph->edges[e];
        self->edges.items[e].label = self->edge.items[graph->edges[e].label];
    }
    graph->labels = self->labels.items;
    graph->edges = self->edges.items;
    return GR_OK;
}
