/* Edge sets are grown from their lowest edge. A set's candidates are those of its parent that come
 * after the edge just taken, and the edges from its newest vertex to unseen ones; so each connected
 * set is met exactly once (Wernicke's enumeration, over edges).
 *
 * A set's shape follows from the labels and joins in the order of its growth. Those histories are
 * the states of an automaton that is built on demand, and canonical labelling runs once a state. */
#include "features/census.h"

#include "core/hash.h"
#include "graph/sort.h"
#include "match/query.h"

enum {
    SMALL_GRAPH = 30,      /* edges, whose stars stay within the limit */
    MOST_STATES = 1 << 22, /* beyond which they are forgotten between graphs */
    NEW_STATE_STEPS = 100, /* what a new state costs, an edge */
};

typedef struct {
    uint32_t state;    /* before the edge; GR_NONE for the first vertex */
    uint32_t from, to; /* numbered in order of appearance */
    uint32_t edge_label, to_label;
} move_t;

typedef struct {
    move_t move;
    uint32_t outcome; /* one more than the next state or, at full size, the shape; 0 if free */
} transition_t;

typedef struct {
    uint32_t state, vertex_count;
    size_t next, end; /* its candidates that are yet to be taken */
} frame_t;

struct gr_census {
    uint32_t size;
    gr_canon_t *canon;
    gr_basis_t shapes;
    gr_buffer_t name;
    transition_t *transitions; /* open addressing */
    size_t slot_count;
    uint32_t state_count;

    const gr_graph_t *graph;
    gr_adjacency_t adjacency;
    int64_t steps_left;
    GR_ARRAY(frame_t) frames;   /* by number of edges taken */
    gr_edges_t candidates;      /* `from` is numbered as in a move; `to` is the graph's vertex */
    gr_u32s_t numbers;          /* by the graph's vertex: its number in the set, or GR_NONE */
    gr_u32s_t vertices, labels; /* of the set, by number */
    gr_edges_t edges;           /* of the set */
    gr_u32s_t counts;           /* by shape; zero between calls */
    gr_entries_t entries;
};

int gr_census_new(gr_census_t **self, const gr_labels_t *labels, uint32_t edge_count)
{
    GR_TRY(GR_ALLOC(*self, 1));
    (*self)->size = edge_count;
    (*self)->slot_count = 256;
    GR_TRY(GR_ALLOC((*self)->transitions, (*self)->slot_count));
    return gr_canon_new(&(*self)->canon, labels);
}

void gr_census_free(gr_census_t *self)
{
    if (self == NULL) {
        return;
    }
    gr_canon_free(self->canon);
    gr_basis_free(&self->shapes);
    gr_buffer_free(&self->name);
    gr_adjacency_free(&self->adjacency);
    GR_RELEASE(&self->frames);
    GR_RELEASE(&self->candidates);
    GR_RELEASE(&self->numbers);
    GR_RELEASE(&self->vertices);
    GR_RELEASE(&self->labels);
    GR_RELEASE(&self->edges);
    GR_RELEASE(&self->counts);
    GR_RELEASE(&self->entries);
    free(self->transitions);
    free(self);
}

const gr_basis_t *gr_census_shapes(const gr_census_t *self)
{
    return &self->shapes;
}

static inline transition_t *find_transition(const gr_census_t *self, move_t move)
{
    uint64_t hash = gr_hash_mix(gr_key_pack(move.state, move.from * 65599 + move.to),
                                gr_key_pack(move.edge_label, move.to_label));
    for (;; hash++) {
        transition_t *slot = &self->transitions[hash & (self->slot_count - 1)];
        const move_t *known = &slot->move;
        if (slot->outcome == 0 ||
            ((known->state ^ move.state) | (known->from ^ move.from) | (known->to ^ move.to) |
             (known->edge_label ^ move.edge_label) | (known->to_label ^ move.to_label)) == 0) {
            return slot;
        }
    }
}

static int grow_transitions(gr_census_t *self)
{
    transition_t *old = self->transitions;
    transition_t *grown;
    GR_TRY(GR_ALLOC(grown, self->slot_count * 2));
    self->transitions = grown;
    self->slot_count *= 2;
    for (size_t i = 0; i < self->slot_count / 2; i++) {
        if (old[i].outcome != 0) {
            *find_transition(self, old[i].move) = old[i];
        }
    }
    free(old);
    return GR_OK;
}

static int learn_shape(gr_census_t *self, uint32_t vertex_count, uint32_t *shape)
{
    gr_graph_t set = {vertex_count, self->size, self->labels.items, self->edges.items};
    gr_canonical_t form;
    GR_TRY(gr_canon_describe(self->canon, &set, &form, &self->name));
    GR_TRY(gr_dictionary_intern(&self->shapes.names, self->name.items, self->name.count, shape));
    if (*shape == self->counts.count) {
        GR_TRY(gr_graphs_add(&self->shapes.graphs, &form.graph));
        GR_TRY(GR_PUSH(&self->counts, 0));
    }
    return GR_RESERVE(&self->entries, self->counts.count);
}

/* Records a new move, which makes a set of this many edges. */
static int learn_move(gr_census_t *self, move_t move, uint32_t edge_count)
{
    uint32_t outcome = self->state_count;
    self->steps_left -= (int64_t)NEW_STATE_STEPS * edge_count;
    if (edge_count == self->size) {
        uint32_t known = edge_count > 0 ? self->frames.items[edge_count - 1].vertex_count : 0;
        self->labels.items[move.to] = move.to_label;
        if (edge_count > 0) {
            self->edges.items[edge_count - 1] = (gr_edge_t){move.from, move.to, move.edge_label};
        }
        GR_TRY(learn_shape(self, GR_MAX(known, move.to + 1), &outcome));
    }
    GR_TRY(++self->state_count > self->slot_count / 2 ? grow_transitions(self) : GR_OK);
    *find_transition(self, move) = (transition_t){move, outcome + 1};
    return GR_OK;
}

static inline int follow(gr_census_t *self, move_t move, uint32_t edge_count, uint32_t *outcome)
{
    const transition_t *known = find_transition(self, move);
    if (known->outcome == 0) {
        GR_TRY(learn_move(self, move, edge_count));
        known = find_transition(self, move);
    }
    *outcome = known->outcome - 1;
    return GR_OK;
}

static inline void count_shape(gr_census_t *self, uint32_t shape)
{
    self->entries.items[self->entries.count].feature = shape;
    self->entries.count += self->counts.items[shape]++ == 0;
}

static inline move_t move_along(const gr_census_t *self, const frame_t *frame, gr_edge_t edge)
{
    return (move_t){frame->state, edge.from,
                    GR_MIN(self->numbers.items[edge.to], frame->vertex_count), edge.label,
                    self->graph->labels[edge.to]};
}

/* Adds a vertex to the frame's set, and to its candidates the vertex's edges from `lowest` on. */
static inline void add_vertex(gr_census_t *self, frame_t *frame, uint32_t vertex, uint32_t lowest)
{
    uint32_t number = frame->vertex_count++;
    self->numbers.items[vertex] = number;
    self->vertices.items[number] = vertex;
    self->labels.items[number] = self->graph->labels[vertex];
    const uint32_t *first = self->adjacency.first.items;
    for (uint32_t a = first[vertex + 1];
         self->size > 1 && a-- > first[vertex] && self->adjacency.arcs.items[a].edge >= lowest;) {
        gr_arc_t arc = self->adjacency.arcs.items[a];
        self->candidates.items[frame->end] =
            (gr_edge_t){number, arc.vertex, self->graph->edges[arc.edge].label};
        frame->end += self->numbers.items[arc.vertex] == GR_NONE;
    }
}

/* Counts the sets that one more edge completes. */
static inline int count_candidates(gr_census_t *self, frame_t *frame)
{
    for (; frame->next < frame->end; frame->next++) {
        uint32_t shape;
        move_t move = move_along(self, frame, self->candidates.items[frame->next]);
        GR_TRY(follow(self, move, self->size, &shape));
        count_shape(self, shape);
    }
    return GR_OK;
}

static int count_from_edge(gr_census_t *self, uint32_t root)
{
    gr_edge_t edge = self->graph->edges[root];
    frame_t *frames = self->frames.items;
    frames[0] = (frame_t){0};
    move_t start = {.state = GR_NONE, .to_label = self->graph->labels[edge.from]};
    GR_TRY(follow(self, start, 0, &frames[0].state));
    self->candidates.items[frames[0].end++] = (gr_edge_t){0, edge.to, edge.label};
    add_vertex(self, &frames[0], edge.from, root + 1);
    for (uint32_t taken = 0; self->steps_left >= 0;) {
        frame_t *frame = &frames[taken];
        if (taken + 1 == self->size) {
            self->steps_left -= (int64_t)(frame->end - frame->next);
            GR_TRY(count_candidates(self, frame));
        }
        /* Only the root edge may come first. */
        if (frame->next < (taken > 0 ? frame->end : 1)) {
            edge = self->candidates.items[frame->next++];
            move_t move = move_along(self, frame, edge);
            self->edges.items[taken++] = (gr_edge_t){move.from, move.to, move.edge_label};
            self->steps_left -= 4;
            frame[1] = *frame;
            GR_TRY(follow(self, move, taken, &frame[1].state));
            if (move.to == frame->vertex_count) {
                add_vertex(self, frame + 1, edge.to, root + 1);
            }
        } else if (taken == 0 || frame->vertex_count > frame[-1].vertex_count) {
            self->numbers.items[self->vertices.items[frame->vertex_count - 1]] = GR_NONE;
            if (taken-- == 0) {
                return GR_OK;
            }
        } else {
            taken--;
        }
    }
    return GR_ERR_DATA;
}

/* The sets whose edges all meet at one vertex: a quick lower bound on the work. */
static double count_stars(const gr_census_t *self)
{
    double total = 0;
    for (uint32_t v = 0; v < self->graph->vertex_count; v++) {
        uint32_t degree = self->adjacency.first.items[v + 1] - self->adjacency.first.items[v];
        double ways = degree > self->size;
        for (uint32_t i = 0; i < self->size && ways > 0; i++) {
            ways = ways * (degree - i) / (i + 1);
        }
        total += ways;
    }
    return total;
}

static int count_edge_sets(gr_census_t *self)
{
    const gr_graph_t *graph = self->graph;
    GR_TRY(GR_RESERVE(&self->frames, self->size));
    GR_TRY(GR_RESERVE(&self->edges, self->size));
    GR_TRY(GR_RESERVE(&self->vertices, self->size + 1));
    GR_TRY(GR_RESERVE(&self->candidates, graph->edge_count + 1));
    GR_TRY(GR_RESERVE(&self->numbers, graph->vertex_count));
    memset(self->numbers.items, 0xff, graph->vertex_count * sizeof *self->numbers.items);
    GR_TRY(gr_adjacency_build(&self->adjacency, graph));
    if (graph->edge_count > SMALL_GRAPH && count_stars(self) > (double)self->steps_left) {
        return GR_ERR_DATA;
    }
    for (uint32_t root = 0; root + self->size <= graph->edge_count; root++) {
        GR_TRY(count_from_edge(self, root));
    }
    return GR_OK;
}

static int count_vertices(gr_census_t *self)
{
    for (uint32_t v = 0; v < self->graph->vertex_count; v++) {
        uint32_t shape;
        GR_TRY(follow(self, (move_t){GR_NONE, .to_label = self->graph->labels[v]}, 0, &shape));
        count_shape(self, shape);
    }
    return GR_OK;
}

int gr_census_take(gr_census_t *self, const gr_graph_t *graph, gr_vector_t *counts)
{
    if (self->state_count > MOST_STATES) {
        memset(self->transitions, 0, self->slot_count * sizeof *self->transitions);
        self->state_count = 0;
    }
    self->graph = graph;
    self->steps_left = gr_listing_limit(graph->edge_count);
    self->entries.count = 0;
    int status = GR_OK;
    if (graph->edge_count >= self->size) {
        GR_TRY(GR_RESERVE(&self->labels, self->size + 1));
        status = self->size > 0 ? count_edge_sets(self) : count_vertices(self);
    }
    for (size_t i = 0; i < self->entries.count; i++) {
        gr_entry_t *entry = &self->entries.items[i];
        entry->count = self->counts.items[entry->feature];
        self->counts.items[entry->feature] = 0;
    }
    *counts = (gr_vector_t){(uint32_t)self->entries.count, self->entries.items};
    return status;
}
