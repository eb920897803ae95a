#include "data/graph.h"

int gr_graphs_add(gr_graphs_t *self, const gr_graph_t *graph)
{
    GR_TRY(GR_APPEND(&self->labels, graph->labels, graph->vertex_count));
    GR_TRY(GR_APPEND(&self->edges, graph->edges, graph->edge_count));
    return gr_graphs_close(self);
}

int gr_graphs_close(gr_graphs_t *self)
{
    /* Even an empty graph's view points somewhere. */
    GR_TRY(GR_RESERVE(&self->labels, 0));
    GR_TRY(GR_RESERVE(&self->edges, 0));
    GR_TRY(GR_PUSH(&self->label_ends, self->labels.count));
    return GR_PUSH(&self->edge_ends, self->edges.count);
}

void gr_graphs_free(gr_graphs_t *self)
{
    GR_RELEASE(&self->labels);
    GR_RELEASE(&self->edges);
    GR_RELEASE(&self->label_ends);
    GR_RELEASE(&self->edge_ends);
}

void gr_labels_free(gr_labels_t *self)
{
    gr_dictionary_free(&self->vertex);
    gr_dictionary_free(&self->edge);
}

int gr_adjacency_build(gr_adjacency_t *self, const gr_graph_t *graph)
{
    GR_TRY(GR_RESIZE(&self->first, (size_t)graph->vertex_count + 1));
    GR_TRY(GR_RESIZE(&self->arcs, (size_t)graph->edge_count * 2));
    uint32_t *first = self->first.items;
    memset(first, 0, self->first.count * sizeof *first);
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        first[graph->edges[e].from]++;
        first[graph->edges[e].to]++;
    }
    for (uint32_t v = 1; v <= graph->vertex_count; v++) {
        first[v] += first[v - 1];
    }
    /* Filling each list from its end leaves first[v] at its start. */
    for (uint32_t e = graph->edge_count; e-- > 0;) {
        gr_edge_t edge = graph->edges[e];
        self->arcs.items[--first[edge.from]] = (gr_arc_t){edge.to, e};
        self->arcs.items[--first[edge.to]] = (gr_arc_t){edge.from, e};
    }
    return GR_OK;
}

void gr_adjacency_free(gr_adjacency_t *self)
{
    GR_RELEASE(&self->first);
    GR_RELEASE(&self->arcs);
}
