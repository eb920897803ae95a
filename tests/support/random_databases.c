/* Small random databases, built so that patterns recur and overlap in awkward ways. */
#include "core/hash.h"
#include "support/oracle.h"
#include "support/suite.h"

enum {
    MOST_VERTICES = 8,
    MOST_EDGES = 9,
    MOST_FEATURES = 6,
};

typedef struct {
    uint32_t vertex_count, edge_count;
    uint32_t labels[MOST_VERTICES];
    gr_edge_t edges[MOST_EDGES];
} sketch_t;

typedef struct {
    gr_random_t random;
    uint32_t vertex_labels, edge_labels;
} maker_t;

static uint32_t below(maker_t *self, uint32_t bound)
{
    return gr_random_below(&self->random, bound);
}

/* Label 0 is the commonest, as carbon is. */
static uint32_t skewed(maker_t *self, uint32_t bound)
{
    return below(self, 2) == 0 ? 0 : below(self, bound);
}

static void add_names(gr_dictionary_t *names, char first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        char name = (char)(first + i);
        uint32_t id;
        REQUIRE_OK(gr_dictionary_intern(names, &name, 1, &id));
    }
}

static void add_classes(gr_database_t *database, maker_t *maker)
{
    add_names(&database->class_names, '0', 2);
    for (uint32_t record = 0; record < database->record_count; record++) {
        uint32_t class = below(maker, 2);
        REQUIRE_OK(GR_PUSH(&database->classes, class));
    }
}

static void join(maker_t *maker, sketch_t *sketch, uint32_t from, uint32_t to)
{
    bool refused = from == to || sketch->edge_count == MOST_EDGES;
    for (uint32_t i = 0; i < sketch->edge_count; i++) {
        gr_edge_t edge = sketch->edges[i];
        refused |= (edge.from == from && edge.to == to) || (edge.from == to && edge.to == from);
    }
    if (!refused) {
        sketch->edges[sketch->edge_count++] =
            (gr_edge_t){from, to, skewed(maker, maker->edge_labels)};
    }
}

/* Each new vertex usually joins the last one, or any other; then a few edges close rings. */
static void grow(maker_t *maker, sketch_t *sketch, uint32_t vertices, uint32_t rings)
{
    for (; vertices > 0 && sketch->vertex_count < MOST_VERTICES; vertices--) {
        uint32_t vertex = sketch->vertex_count++;
        sketch->labels[vertex] = skewed(maker, maker->vertex_labels);
        if (vertex > 0 && below(maker, 12) > 0) {
            join(maker, sketch, below(maker, 2) == 0 ? vertex - 1 : below(maker, vertex), vertex);
        }
    }
    for (; rings > 0 && sketch->vertex_count > 0; rings--) {
        uint32_t from = below(maker, sketch->vertex_count);
        join(maker, sketch, from, below(maker, sketch->vertex_count));
    }
}

static void shuffle(maker_t *maker, sketch_t *sketch)
{
    uint32_t place[MOST_VERTICES] = {0};
    for (uint32_t vertex = 0; vertex < sketch->vertex_count; vertex++) {
        uint32_t other = below(maker, vertex + 1);
        place[vertex] = place[other];
        place[other] = vertex;
    }
    sketch_t old = *sketch;
    for (uint32_t vertex = 0; vertex < old.vertex_count; vertex++) {
        sketch->labels[place[vertex]] = old.labels[vertex];
    }
    for (uint32_t i = 0; i < old.edge_count; i++) {
        uint32_t other = below(maker, i + 1);
        gr_edge_t edge = old.edges[i];
        sketch->edges[i] = sketch->edges[other];
        sketch->edges[other] = (gr_edge_t){place[edge.from], place[edge.to], edge.label};
    }
}

/* Most records vary a shared core, so that large patterns are frequent too. */
static sketch_t vary(maker_t *maker, const sketch_t *core)
{
    sketch_t sketch = {0};
    uint32_t vertices = below(maker, MOST_VERTICES + 1);
    if (below(maker, 4) > 0) {
        sketch = *core;
        vertices = below(maker, 4);
        if (sketch.edge_count > 0 && below(maker, 4) == 0) {
            uint32_t dropped = below(maker, sketch.edge_count--);
            sketch.edges[dropped] = sketch.edges[sketch.edge_count];
        }
    }
    grow(maker, &sketch, vertices, below(maker, 4));
    shuffle(maker, &sketch);
    return sketch;
}

void random_graph_database(gr_database_t *database, uint64_t seed)
{
    maker_t maker = {.random = gr_random_seeded(seed, 0)};
    maker.vertex_labels = 1 + below(&maker, 4);
    maker.edge_labels = 1 + below(&maker, 2);
    *database = (gr_database_t){.record_count = 1 + below(&maker, below(&maker, 2) ? 24 : 6)};
    add_names(&database->labels.vertex, 'A', maker.vertex_labels);
    add_names(&database->labels.edge, 'x', maker.edge_labels);

    sketch_t core = {0};
    uint32_t core_vertices = 2 + below(&maker, 5);
    grow(&maker, &core, core_vertices, below(&maker, 4));
    for (uint32_t record = 0; record < database->record_count; record++) {
        sketch_t sketch = vary(&maker, &core);
        gr_graph_t graph = {sketch.vertex_count, sketch.edge_count, sketch.labels, sketch.edges};
        REQUIRE_OK(gr_graphs_add(&database->graphs, &graph));
    }
    add_classes(database, &maker);
}

void random_vector_database(gr_database_t *database, uint64_t seed)
{
    static const uint32_t counts[] = {0, 1, 2, 5};
    maker_t maker = {.random = gr_random_seeded(seed, 1)};
    uint32_t features = 1 + below(&maker, MOST_FEATURES);
    uint32_t levels = 2 + below(&maker, 3);
    *database = (gr_database_t){.record_count = 1 + below(&maker, below(&maker, 2) ? 64 : 12)};
    database->basis.kind = GR_BASIS_COUNTS;
    add_names(&database->basis.names, 'a', features);

    uint32_t rows[64][MOST_FEATURES] = {{0}};
    for (uint32_t record = 0; record < database->record_count; record++) {
        bool repeated = record > 0 && below(&maker, 3) == 0;
        uint32_t model = repeated ? below(&maker, record) : record;
        for (uint32_t feature = 0; feature < features; feature++) {
            uint32_t count = repeated ? rows[model][feature] : counts[below(&maker, levels)];
            rows[record][feature] = count;
            if (count > 0) {
                REQUIRE_OK(GR_PUSH(&database->vectors.entries, (gr_entry_t){feature, count}));
            }
        }
        REQUIRE_OK(gr_vectors_close(&database->vectors));
    }
    add_classes(database, &maker);
}
