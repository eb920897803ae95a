/* The oracle's subgraphs: every connected set of edges of every record. */
#include "support/oracle.h"

#include "support/suite.h"

enum {
    MOST_VERTICES = 16,
    MOST_EDGES = 20,
    MOST_WORDS = MOST_VERTICES * (MOST_VERTICES + 1) / 2,
};

/* A graph's key is the greatest of its lower-triangular matrices, with the vertex labels on the
 * diagonal, among the orders that sort its vertices by an invariant. */
typedef struct {
    uint32_t size;
    uint32_t matrix[MOST_VERTICES][MOST_VERTICES]; /* label + 1, or 0 for no edge */
    uint32_t invariant[MOST_VERTICES], order[MOST_VERTICES];
    uint32_t best[MOST_WORDS];
} form_t;

/* Whether swapping the two vertices leaves the graph as it was. */
static bool are_twins(const form_t *self, uint32_t a, uint32_t b)
{
    for (uint32_t other = 0; other < self->size; other++) {
        if (other != a && other != b && self->matrix[a][other] != self->matrix[b][other]) {
            return false;
        }
    }
    return self->matrix[a][a] == self->matrix[b][b];
}

static bool may_come_next(const form_t *self, uint32_t vertex, uint32_t left)
{
    for (; left != 0; left &= left - 1) {
        uint32_t other = (uint32_t)__builtin_ctz(left);
        if (self->invariant[other] > self->invariant[vertex] ||
            (other < vertex && self->invariant[other] == self->invariant[vertex] &&
             are_twins(self, other, vertex))) {
            return false;
        }
    }
    return true;
}

static void try_orders(form_t *self, uint32_t place, uint32_t left)
{
    uint32_t start = place * (place + 1) / 2, total = self->size * (self->size + 1) / 2;
    for (uint32_t rest = left; rest != 0; rest &= rest - 1) {
        uint32_t vertex = (uint32_t)__builtin_ctz(rest);
        if (!may_come_next(self, vertex, left)) {
            continue;
        }
        self->order[place] = vertex;
        uint32_t row[MOST_VERTICES];
        for (uint32_t i = 0; i <= place; i++) {
            row[i] = self->matrix[vertex][self->order[i]];
        }
        int comparison = memcmp(row, self->best + start, (place + 1) * sizeof *row);
        if (comparison > 0) {
            memset(self->best + start, 0, (total - start) * sizeof *row);
            memcpy(self->best + start, row, (place + 1) * sizeof *row);
        }
        if (comparison >= 0) {
            try_orders(self, place + 1, left & ~(1U << vertex));
        }
    }
}

/* Leaves the key in `best`, and returns its length in bytes. */
static size_t make_key(form_t *self, const gr_graph_t *graph)
{
    REQUIRE(graph->vertex_count <= MOST_VERTICES);
    self->size = graph->vertex_count;
    size_t length = self->size * (self->size + 1) / 2 * sizeof *self->best;
    memset(self->best, 0, length);
    memset(self->matrix, 0, self->size * sizeof *self->matrix);
    for (uint32_t vertex = 0; vertex < self->size; vertex++) {
        self->matrix[vertex][vertex] = graph->labels[vertex] + 1;
        self->invariant[vertex] = graph->labels[vertex];
    }
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        gr_edge_t edge = graph->edges[i];
        REQUIRE(edge.from < self->size && edge.to < self->size);
        REQUIRE(self->matrix[edge.from][edge.to] == 0);
        self->matrix[edge.from][edge.to] = self->matrix[edge.to][edge.from] = edge.label + 1;
        self->invariant[edge.from] += 1000 + 100 * edge.label + 10 * graph->labels[edge.to];
        self->invariant[edge.to] += 1000 + 100 * edge.label + 10 * graph->labels[edge.from];
    }
    try_orders(self, 0, (1U << self->size) - 1);
    return length;
}

typedef struct {
    uint32_t smaller, larger; /* patterns that differ by one edge */
} step_t;

typedef struct {
    const gr_bounds_t *bounds;
    oracle_t all;
    GR_ARRAY(step_t) steps;
    gr_u32s_t ids; /* by set of edges of the present record: its pattern, or GR_NONE */
} census_t;

static uint32_t ends_of(const gr_graph_t *host, uint32_t edges)
{
    uint32_t ends = 0;
    for (; edges != 0; edges &= edges - 1) {
        gr_edge_t edge = host->edges[__builtin_ctz(edges)];
        ends |= 1U << edge.from | 1U << edge.to;
    }
    return ends;
}

static uint32_t identify(oracle_t *all, const gr_graph_t *host, uint32_t edge_set)
{
    uint32_t labels[MOST_VERTICES], number[MOST_VERTICES];
    gr_edge_t edges[MOST_EDGES];
    gr_graph_t graph = {0, 0, labels, edges};
    for (uint32_t ends = ends_of(host, edge_set); ends != 0; ends &= ends - 1) {
        number[__builtin_ctz(ends)] = graph.vertex_count;
        labels[graph.vertex_count++] = host->labels[__builtin_ctz(ends)];
    }
    for (; edge_set != 0; edge_set &= edge_set - 1) {
        gr_edge_t edge = host->edges[__builtin_ctz(edge_set)];
        edges[graph.edge_count++] = (gr_edge_t){number[edge.from], number[edge.to], edge.label};
    }
    form_t form;
    uint32_t id;
    size_t length = make_key(&form, &graph);
    REQUIRE_OK(gr_dictionary_intern(&all->keys, form.best, length, &id));
    if (id == all->patterns.count) {
        REQUIRE_OK(GR_PUSH(&all->patterns, (oracle_pattern_t){.closed = true}));
        REQUIRE_OK(gr_graphs_add(&all->graphs, &graph));
    }
    return id;
}

static bool within(uint32_t members, uint32_t limit)
{
    return limit == 0 || (uint32_t)__builtin_popcount(members) <= limit;
}

/* A set of edges is connected if it is one edge, or a connected set and an edge that touches it. */
static void count_record(census_t *self, const gr_graph_t *host, uint32_t record)
{
    REQUIRE(record < 64 && host->vertex_count <= MOST_VERTICES && host->edge_count <= MOST_EDGES);
    REQUIRE_OK(GR_RESIZE(&self->ids, 1U << host->edge_count));
    uint32_t *ids = self->ids.items;
    ids[0] = GR_NONE;
    for (uint32_t set = 1; set < self->ids.count; set++) {
        ids[set] = GR_NONE;
        if (!within(set, self->bounds->max_edges) ||
            !within(ends_of(host, set), self->bounds->max_vertices)) {
            continue;
        }
        for (uint32_t rest = set; rest != 0; rest &= rest - 1) {
            uint32_t edge = rest & -rest, others = set ^ edge;
            bool joins = ids[others] != GR_NONE && (ends_of(host, others) & ends_of(host, edge));
            if (ids[set] == GR_NONE && (others == 0 || joins)) {
                ids[set] = identify(&self->all, host, set);
                self->all.patterns.items[ids[set]].records |= UINT64_C(1) << record;
            }
            if (joins) {
                REQUIRE_OK(GR_PUSH(&self->steps, (step_t){ids[others], ids[set]}));
            }
        }
    }
}

static void keep_wanted(oracle_t *self, const oracle_t *all, const gr_bounds_t *bounds)
{
    for (uint32_t i = 0; i < all->patterns.count; i++) {
        oracle_pattern_t pattern = all->patterns.items[i];
        pattern.support = (uint32_t)__builtin_popcountll(pattern.records);
        if (pattern.support >= bounds->min_support && (pattern.closed || !bounds->closed)) {
            gr_graph_t graph = gr_graphs_get(&all->graphs, i);
            uint32_t id;
            REQUIRE_OK(GR_PUSH(&self->patterns, pattern));
            REQUIRE_OK(gr_graphs_add(&self->graphs, &graph));
            REQUIRE_OK(gr_dictionary_intern(&self->keys, gr_dictionary_text(&all->keys, i),
                                            gr_texts_length(&all->keys.texts, i), &id));
        }
    }
}

void oracle_subgraphs(oracle_t *self, const gr_database_t *database, const gr_bounds_t *bounds)
{
    census_t census = {.bounds = bounds};
    for (uint32_t record = 0; record < database->record_count; record++) {
        if (bounds->left_out == NULL || !bounds->left_out[record]) {
            gr_graph_t host = gr_graphs_get(&database->graphs, record);
            count_record(&census, &host, record);
        }
    }
    oracle_pattern_t *patterns = census.all.patterns.items;
    for (size_t i = 0; i < census.steps.count; i++) {
        step_t step = census.steps.items[i];
        if (patterns[step.smaller].records == patterns[step.larger].records) {
            patterns[step.smaller].closed = false;
        }
    }
    *self = (oracle_t){0};
    keep_wanted(self, &census.all, bounds);
    oracle_free(&census.all);
    GR_RELEASE(&census.steps);
    GR_RELEASE(&census.ids);
}

uint32_t oracle_find(const oracle_t *self, const gr_pattern_t *pattern)
{
    if (pattern->graph.vertex_count == 0) {
        return gr_dictionary_find(&self->keys, pattern->vector.entries,
                                  pattern->vector.length * sizeof(gr_entry_t));
    }
    form_t form;
    size_t length = make_key(&form, &pattern->graph);
    return gr_dictionary_find(&self->keys, form.best, length);
}

void oracle_free(oracle_t *self)
{
    GR_RELEASE(&self->patterns);
    gr_graphs_free(&self->graphs);
    gr_vectors_free(&self->vectors);
    gr_dictionary_free(&self->keys);
}
