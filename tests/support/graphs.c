#include "support/graphs.h"

#include "support/suite.h"

void sketch_vertices(gr_graphs_t *graphs, uint32_t count, uint32_t label)
{
    for (uint32_t v = 0; v < count; v++) {
        REQUIRE_OK(GR_PUSH(&graphs->labels, label));
    }
}

void sketch_edge(gr_graphs_t *graphs, uint32_t from, uint32_t to, uint32_t label)
{
    REQUIRE_OK(GR_PUSH(&graphs->edges, (gr_edge_t){from, to, label}));
}

void sketch_clique(gr_graphs_t *graphs, uint32_t size)
{
    sketch_vertices(graphs, size, 0);
    for (uint32_t to = 1; to < size; to++) {
        for (uint32_t from = 0; from < to; from++) {
            sketch_edge(graphs, from, to, 0);
        }
    }
    REQUIRE_OK(gr_graphs_close(graphs));
}

void sketch_star(gr_graphs_t *graphs, uint32_t leaves)
{
    sketch_vertices(graphs, leaves + 1, 0);
    for (uint32_t leaf = 1; leaf <= leaves; leaf++) {
        sketch_edge(graphs, 0, leaf, 0);
    }
    REQUIRE_OK(gr_graphs_close(graphs));
}

void sketch_labels(gr_labels_t *labels, const char *of_vertices, const char *of_edges)
{
    uint32_t id;
    for (; *of_vertices != '\0'; of_vertices++) {
        REQUIRE_OK(gr_dictionary_intern(&labels->vertex, of_vertices, 1, &id));
    }
    for (; *of_edges != '\0'; of_edges++) {
        REQUIRE_OK(gr_dictionary_intern(&labels->edge, of_edges, 1, &id));
    }
}

static uint32_t *random_order(uint32_t count, gr_random_t *random)
{
    uint32_t *order;
    REQUIRE_OK(GR_ALLOC(order, count));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = gr_random_below(random, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

void sketch_shuffled(gr_graphs_t *graphs, const gr_graph_t *graph, gr_random_t *random)
{
    uint32_t *numbers = random_order(graph->vertex_count, random);
    uint32_t *edges = random_order(graph->edge_count, random);
    size_t first = graphs->labels.count;
    sketch_vertices(graphs, graph->vertex_count, 0);
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        graphs->labels.items[first + numbers[v]] = graph->labels[v];
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        gr_edge_t edge = graph->edges[edges[e]];
        uint32_t ends[] = {numbers[edge.from], numbers[edge.to]};
        uint32_t flip = gr_random_below(random, 2);
        sketch_edge(graphs, ends[flip], ends[1 - flip], edge.label);
    }
    REQUIRE_OK(gr_graphs_close(graphs));
    free(numbers);
    free(edges);
}

uint32_t edge_label_between(const gr_graph_t *graph, uint32_t one, uint32_t other)
{
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        gr_edge_t edge = graph->edges[e];
        if ((edge.from == one && edge.to == other) || (edge.from == other && edge.to == one)) {
            return edge.label;
        }
    }
    return GR_NONE;
}

static uint64_t count_from(const gr_graph_t *pattern, const gr_graph_t *host, uint32_t *images,
                           uint32_t vertex)
{
    if (vertex == pattern->vertex_count) {
        return 1;
    }
    uint64_t count = 0;
    for (uint32_t image = 0; image < host->vertex_count; image++) {
        bool fits = host->labels[image] == pattern->labels[vertex];
        for (uint32_t earlier = 0; earlier < vertex && fits; earlier++) {
            uint32_t label = edge_label_between(pattern, earlier, vertex);
            fits = images[earlier] != image &&
                   (label == GR_NONE || label == edge_label_between(host, images[earlier], image));
        }
        images[vertex] = image;
        count += fits ? count_from(pattern, host, images, vertex + 1) : 0;
    }
    return count;
}

uint64_t count_maps(const gr_graph_t *pattern, const gr_graph_t *host)
{
    uint32_t images[64];
    REQUIRE(pattern->vertex_count <= GR_LENGTH(images));
    return count_from(pattern, host, images, 0);
}
