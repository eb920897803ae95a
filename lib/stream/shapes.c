#include "stream/shapes.h"

#include "core/limits.h"

enum {
    NUMBER_SIZE = 5 /* the most bytes that a 32-bit number takes */
};

/* Differences wrap around at 2^32, and small ones of either sign become small numbers. */
static uint32_t zigzag(uint32_t difference)
{
    return (difference << 1) ^ (0U - (difference >> 31));
}

static uint32_t get_difference(gr_wire_t *wire)
{
    uint32_t coded = gr_wire_get_below(wire, UINT64_MAX);
    return (coded >> 1) ^ (0U - (coded & 1));
}

/* Starts a run of items of `width` numbers each, and returns where they go. */
static char *begin_items(gr_buffer_t *buffer, size_t count, size_t width)
{
    char *room = gr_buffer_room(buffer, (count * width + 1) * NUMBER_SIZE);
    return room != NULL ? gr_wire_store(room, count) : NULL;
}

void gr_wire_put_labels(gr_buffer_t *buffer, const uint32_t *labels, size_t first, size_t count)
{
    char *at = begin_items(buffer, count - first, 1);
    if (at == NULL) {
        return;
    }
    for (size_t i = first; i < count; i++) {
        at = gr_wire_store(at, labels[i]);
    }
    buffer->count = (size_t)(at - buffer->items);
}

void gr_wire_put_edges(gr_buffer_t *buffer, const gr_edge_t *edges, size_t first, size_t count)
{
    char *at = begin_items(buffer, count - first, 3);
    if (at == NULL) {
        return;
    }
    uint32_t previous = first > 0 ? edges[first - 1].from : 0;
    for (size_t i = first; i < count; i++) {
        gr_edge_t edge = edges[i];
        at = gr_wire_store(at, zigzag(edge.from - previous));
        at = gr_wire_store(at, zigzag(edge.to - edge.from));
        at = gr_wire_store(at, edge.label);
        previous = edge.from;
    }
    buffer->count = (size_t)(at - buffer->items);
}

void gr_wire_put_entries(gr_buffer_t *buffer, const gr_entry_t *entries, size_t first, size_t count)
{
    char *at = begin_items(buffer, count - first, 2);
    if (at == NULL) {
        return;
    }
    uint32_t next = first > 0 ? entries[first - 1].feature + 1 : 0;
    for (size_t i = first; i < count; i++) {
        gr_entry_t entry = entries[i];
        at = gr_wire_store(at, entry.feature - next);
        at = gr_wire_store(at, entry.count - 1);
        next = entry.feature + 1;
    }
    buffer->count = (size_t)(at - buffer->items);
}

int gr_wire_get_labels(gr_wire_t *self, gr_u32s_t *labels, uint32_t label_bound)
{
    size_t end = labels->count + gr_wire_get_count(self);
    GR_TRY(GR_RESERVE(labels, end));
    for (size_t i = labels->count; i < end; i++) {
        labels->items[i] = gr_wire_get_below(self, label_bound);
    }
    labels->count = end;
    return GR_OK;
}

int gr_wire_get_edges(gr_wire_t *self, gr_edges_t *edges, size_t start, uint32_t label_bound)
{
    size_t end = edges->count + gr_wire_get_count(self);
    GR_TRY(GR_RESERVE(edges, end));
    gr_wire_t wire = *self;
    uint32_t from = edges->count > start ? edges->items[edges->count - 1].from : 0;
    for (size_t i = edges->count; i < end; i++) {
        from += get_difference(&wire);
        uint32_t to = from + get_difference(&wire);
        edges->items[i] = (gr_edge_t){from, to, gr_wire_get_below(&wire, label_bound)};
    }
    *self = wire;
    edges->count = end;
    return GR_OK;
}

int gr_wire_get_entries(gr_wire_t *self, gr_entries_t *entries, size_t start,
                        uint32_t feature_bound)
{
    size_t end = entries->count + gr_wire_get_count(self);
    GR_TRY(GR_RESERVE(entries, end));
    gr_wire_t wire = *self;
    uint32_t next = entries->count > start ? entries->items[entries->count - 1].feature + 1 : 0;
    for (size_t i = entries->count; i < end; i++) {
        uint32_t feature = next + gr_wire_get_below(&wire, feature_bound - next);
        entries->items[i] = (gr_entry_t){feature, gr_wire_get_below(&wire, GR_MAX_COUNT) + 1};
        next = feature + 1;
    }
    *self = wire;
    entries->count = end;
    return GR_OK;
}

/* Nearly every pattern and molecule fits in a word of bits, which is several times faster. */
static bool small_graph_is_sound(const gr_graph_t *graph, bool connected)
{
    uint64_t neighbours[64];
    memset(neighbours, 0, graph->vertex_count * sizeof *neighbours);
    uint64_t repeated = 0;
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        gr_edge_t edge = graph->edges[e];
        repeated |= neighbours[edge.from] & (UINT64_C(1) << edge.to);
        neighbours[edge.from] |= UINT64_C(1) << edge.to;
        neighbours[edge.to] |= UINT64_C(1) << edge.from;
    }
    uint32_t reached = 0;
    for (uint64_t open = connected, seen = open; open != 0; reached++) {
        uint64_t fresh = neighbours[__builtin_ctzll(open)] & ~seen;
        open = (open & (open - 1)) | fresh;
        seen |= fresh;
    }
    return repeated == 0 && (!connected || reached == graph->vertex_count);
}

/* Breadth first; a vertex's mark is 1 + the latest vertex that led to it. */
static int large_graph_is_sound(gr_graph_checker_t *self, const gr_graph_t *graph, bool connected)
{
    GR_TRY(gr_adjacency_build(&self->adjacency, graph));
    GR_TRY(GR_RESIZE(&self->marks, graph->vertex_count));
    GR_TRY(GR_RESIZE(&self->queue, graph->vertex_count));
    const uint32_t *first = self->adjacency.first.items;
    uint32_t *marks = self->marks.items;
    memset(marks, 0, graph->vertex_count * sizeof *marks);
    uint32_t components = 0;
    for (uint32_t root = 0, head = 0, tail = 0; root < graph->vertex_count; root++) {
        if (marks[root] == 0) {
            marks[root] = GR_NONE;
            self->queue.items[tail++] = root;
            components++;
        }
        for (; head < tail; head++) {
            uint32_t vertex = self->queue.items[head];
            for (uint32_t arc = first[vertex]; arc < first[vertex + 1]; arc++) {
                uint32_t neighbour = self->adjacency.arcs.items[arc].vertex;
                if (marks[neighbour] == vertex + 1) {
                    return 0;
                }
                if (marks[neighbour] == 0) {
                    self->queue.items[tail++] = neighbour;
                }
                marks[neighbour] = vertex + 1;
            }
        }
    }
    return !connected || components == 1;
}

int gr_wire_check_graph(gr_wire_t *self, gr_graph_checker_t *checker, const gr_graph_t *graph,
                        bool connected)
{
    bool bad = graph->vertex_count > GR_MAX_VERTICES || graph->edge_count > GR_MAX_EDGES ||
               (connected && graph->vertex_count == 0);
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        gr_edge_t edge = graph->edges[e];
        bad |= (GR_MAX(edge.from, edge.to) >= graph->vertex_count) | (edge.from == edge.to);
    }
    int sound = bad                         ? 0
                : graph->vertex_count <= 64 ? small_graph_is_sound(graph, connected)
                                            : large_graph_is_sound(checker, graph, connected);
    self->bad |= sound == 0;
    return GR_MIN(sound, GR_OK);
}

void gr_graph_checker_free(gr_graph_checker_t *self)
{
    gr_adjacency_free(&self->adjacency);
    GR_RELEASE(&self->marks);
    GR_RELEASE(&self->queue);
}
