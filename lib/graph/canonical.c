#include "graph/canonical.h"

#include "core/hash.h"
#include "graph/labelling.h"
#include "graph/line.h"
#include "graph/sort.h"

/* Labels in the order of their texts, which is the same in every database. */
typedef struct {
    uint32_t *ids;   /* by rank */
    uint32_t *ranks; /* by id */
} label_order_t;

typedef struct {
    uint32_t begin, end; /* positions in the labelling */
} component_t;

struct gr_canon {
    label_order_t vertex_order, edge_order;
    uint64_t *label_hashes;
    gr_line_writer_t writer;

    gr_adjacency_t adjacency;
    gr_u32s_t ranks;
    gr_u64s_t arcs;
    gr_labelling_t labelling;
    GR_ARRAY(component_t) components;

    gr_u32s_t numbers, parents, cursors; /* by position, for the depth-first walk */
    gr_u32s_t labels, order;
    gr_edges_t edges;
};

static int compare_labels(const void *a, const void *b, void *labels)
{
    return strcmp(gr_dictionary_text(labels, *(const uint32_t *)a),
                  gr_dictionary_text(labels, *(const uint32_t *)b));
}

static int order_labels(label_order_t *order, gr_dictionary_t labels)
{
    uint32_t count = gr_dictionary_count(&labels);
    GR_TRY(GR_ALLOC(order->ids, count));
    GR_TRY(GR_ALLOC(order->ranks, count));
    for (uint32_t id = 0; id < count; id++) {
        order->ids[id] = id;
    }
    qsort_r(order->ids, count, sizeof *order->ids, compare_labels, &labels);
    for (uint32_t rank = 0; rank < count; rank++) {
        order->ranks[order->ids[rank]] = rank;
    }
    return GR_OK;
}

int gr_canon_new(gr_canon_t **self, const gr_labels_t *labels)
{
    GR_TRY(GR_ALLOC(*self, 1));
    gr_canon_t *canon = *self;
    GR_TRY(order_labels(&canon->vertex_order, labels->vertex));
    GR_TRY(order_labels(&canon->edge_order, labels->edge));
    GR_TRY(GR_ALLOC(canon->label_hashes, gr_dictionary_count(&labels->edge)));
    for (uint32_t rank = 0; rank < gr_dictionary_count(&labels->edge); rank++) {
        const char *text = gr_dictionary_text(&labels->edge, canon->edge_order.ids[rank]);
        canon->label_hashes[rank] = gr_hash_bytes(text, strlen(text), 0);
    }
    return gr_line_writer_init(&canon->writer, labels);
}

void gr_canon_free(gr_canon_t *self)
{
    if (self == NULL) {
        return;
    }
    void *blocks[] = {self->vertex_order.ids, self->vertex_order.ranks, self->edge_order.ids,
                      self->edge_order.ranks, self->label_hashes,       self->ranks.items,
                      self->arcs.items,       self->components.items,   self->numbers.items,
                      self->parents.items,    self->cursors.items,      self->labels.items,
                      self->order.items,      self->edges.items};
    for (size_t i = 0; i < GR_LENGTH(blocks); i++) {
        free(blocks[i]);
    }
    gr_line_writer_free(&self->writer);
    gr_adjacency_free(&self->adjacency);
    gr_labelling_free(&self->labelling);
    free(self);
}

static int load_graph(gr_canon_t *self, const gr_graph_t *graph)
{
    gr_u32s_t *arrays[] = {&self->ranks,   &self->numbers, &self->parents,
                           &self->cursors, &self->labels,  &self->order};
    for (size_t i = 0; i < GR_LENGTH(arrays); i++) {
        GR_TRY(GR_RESERVE(arrays[i], graph->vertex_count));
    }
    GR_TRY(GR_RESERVE(&self->edges, graph->edge_count));
    GR_TRY(GR_RESERVE(&self->arcs, (size_t)graph->edge_count * 2));
    GR_TRY(gr_adjacency_build(&self->adjacency, graph));
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        self->ranks.items[v] = self->vertex_order.ranks[graph->labels[v]];
    }
    for (size_t a = 0; a < self->adjacency.arcs.count; a++) {
        gr_arc_t arc = self->adjacency.arcs.items[a];
        self->arcs.items[a] =
            gr_key_pack(self->edge_order.ranks[graph->edges[arc.edge].label], arc.vertex);
    }
    gr_ranked_graph_t ranked = {self->ranks.items, self->adjacency.first.items, self->arcs.items,
                                self->label_hashes};
    return gr_labelling_reset(&self->labelling, &ranked, graph->vertex_count);
}

/* Leaves GR_NONE in all of `numbers`, which here marks the vertices reached. */
static int label_components(gr_canon_t *self, uint32_t vertex_count)
{
    uint32_t *reached = self->labelling.partition.vertices;
    uint32_t *marks = self->numbers.items;
    const uint32_t *first = self->adjacency.first.items;
    memset(marks, 0, vertex_count * sizeof *marks);
    self->components.count = 0;
    for (uint32_t root = 0, end = 0; end < vertex_count; root++) {
        if (marks[root] != 0) {
            continue;
        }
        uint32_t begin = end;
        reached[end++] = root;
        marks[root] = GR_NONE;
        for (uint32_t at = begin; at < end && end < vertex_count; at++) {
            for (uint32_t a = first[reached[at]]; a < first[reached[at] + 1]; a++) {
                uint32_t next = (uint32_t)self->arcs.items[a];
                if (marks[next] == 0) {
                    marks[next] = GR_NONE;
                    reached[end++] = next;
                }
            }
        }
        GR_TRY(gr_labelling_run(&self->labelling, begin, end));
        GR_TRY(GR_PUSH(&self->components, (component_t){begin, end}));
    }
    return GR_OK;
}

/* Larger first; equal only where isomorphic. */
static int compare_components(const void *a, const void *b, void *context)
{
    const gr_canon_t *self = context;
    const component_t *one = a;
    const component_t *other = b;
    const uint32_t *order = self->labelling.order.items;
    const uint32_t *first = self->labelling.first.items;
    const uint64_t *arcs = self->labelling.arcs.items;
    int verdict = GR_COMPARE(other->end - other->begin, one->end - one->begin);
    for (uint32_t p = one->begin, q = other->begin; p < one->end && verdict == 0; p++, q++) {
        uint32_t degree = first[p + 1] - first[p];
        verdict = GR_COMPARE(gr_key_pack(self->ranks.items[order[p]], degree),
                             gr_key_pack(self->ranks.items[order[q]], first[q + 1] - first[q]));
        for (uint32_t i = 0; i < degree && verdict == 0; i++) {
            verdict = GR_COMPARE(arcs[first[p] + i], arcs[first[q] + i]);
        }
    }
    return verdict;
}

static void add_edge(gr_canon_t *self, uint32_t from, uint32_t to, uint64_t arc)
{
    self->edges.items[self->edges.count++] = (gr_edge_t){
        self->numbers.items[from], self->numbers.items[to], self->edge_order.ids[(uint32_t)arc]};
}

static void add_vertex(gr_canon_t *self, uint32_t position, uint32_t parent)
{
    self->numbers.items[position] = (uint32_t)self->order.count;
    self->order.items[self->order.count++] = self->labelling.order.items[position];
    self->parents.items[position] = parent;
    self->cursors.items[position] = self->labelling.first.items[position];
}

/* Renumbers a component depth first, taking neighbours in canonical order. That starts at a vertex
 * of least degree and puts leaves before longer branches, which keeps the line easy to read. */
static void add_component(gr_canon_t *self, uint32_t begin)
{
    const uint32_t *first = self->labelling.first.items;
    const uint64_t *arcs = self->labelling.arcs.items;
    add_vertex(self, begin, GR_NONE);
    for (uint32_t at = begin; at != GR_NONE;) {
        if (self->cursors.items[at] == first[at + 1]) {
            at = self->parents.items[at];
            continue;
        }
        uint64_t arc = arcs[self->cursors.items[at]++];
        uint32_t next = begin + gr_key_high(arc);
        if (self->numbers.items[next] != GR_NONE) {
            continue;
        }
        add_vertex(self, next, at);
        add_edge(self, at, next, arc);
        for (uint32_t a = first[next]; a < first[next + 1]; a++) {
            uint32_t earlier = begin + gr_key_high(arcs[a]);
            if ((earlier != at) & (self->numbers.items[earlier] != GR_NONE)) {
                add_edge(self, next, earlier, arcs[a]);
            }
        }
        at = next;
    }
}

int gr_canon_run(gr_canon_t *self, const gr_graph_t *graph, gr_canonical_t *result)
{
    GR_TRY(load_graph(self, graph));
    GR_TRY(label_components(self, graph->vertex_count));
    if (self->components.count > 1) {
        qsort_r(self->components.items, self->components.count, sizeof *self->components.items,
                compare_components, self);
    }
    self->order.count = self->edges.count = 0;
    for (size_t i = 0; i < self->components.count; i++) {
        add_component(self, self->components.items[i].begin);
    }
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        self->labels.items[v] = self->vertex_order.ids[self->ranks.items[self->order.items[v]]];
    }
    *result = (gr_canonical_t){
        {graph->vertex_count, graph->edge_count, self->labels.items, self->edges.items},
        self->order.items};
    return GR_OK;
}

int gr_canon_add_text(gr_canon_t *self, const gr_graph_t *canonical, gr_buffer_t *text)
{
    return gr_line_write(&self->writer, canonical, text);
}

int gr_canon_describe(gr_canon_t *self, const gr_graph_t *graph, gr_canonical_t *result,
                      gr_buffer_t *text)
{
    text->count = 0;
    GR_TRY(gr_canon_run(self, graph, result));
    return gr_canon_add_text(self, &result->graph, text);
}

bool gr_canon_was_connected(const gr_canon_t *self)
{
    return self->components.count == 1;
}
