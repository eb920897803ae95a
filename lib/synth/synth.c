#include "synth/synth.h"

#include <math.h>
#include <stdio.h>

#include "core/hash.h"
#include "core/limits.h"
#include "graph/canonical.h"

enum {
    MOST_REPEATS = 10000, /* in a row, before we conclude that the distinct graphs have run out */
    BLOCK_STREAM = 0,
    PLANTED_STREAM,
    FIRST_RECORD_STREAM,
};

typedef struct {
    const gr_synth_options_t *options;
    const gr_graphs_t *blocks;
    gr_random_t random;
    gr_u32s_t labels; /* of the graph in the making */
    gr_edges_t edges;
    gr_canon_t *canon;
} maker_t;

gr_synth_options_t gr_synth_defaults(void)
{
    return (gr_synth_options_t){.seed = 1,
                                .vertex_labels = 10,
                                .edge_labels = 10,
                                .block_count = 100,
                                .block_size = 3,
                                .planted_count = 5,
                                .planted_size = 10,
                                .graphs = 1000,
                                .graph_size = 30,
                                .plant_probability = 0.6};
}

static gr_graph_t draft(const maker_t *self)
{
    return (gr_graph_t){(uint32_t)self->labels.count, (uint32_t)self->edges.count,
                        self->labels.items, self->edges.items};
}

static uint32_t pick(maker_t *self, size_t choices)
{
    return gr_random_below(&self->random, (uint32_t)choices);
}

/* The arrivals of a process of rate 1 within a time of `mean`. */
static uint32_t draw_poisson(maker_t *self, double mean)
{
    uint32_t count = 0;
    while ((mean += log1p(-gr_random_unit(&self->random))) > 0) {
        count++;
    }
    return count;
}

static int add_vertex(maker_t *self)
{
    return GR_PUSH(&self->labels, pick(self, self->options->vertex_labels));
}

static int add_edge(maker_t *self, uint32_t from, uint32_t to)
{
    return GR_PUSH(&self->edges, (gr_edge_t){from, to, pick(self, self->options->edge_labels)});
}

static bool has_edge(const maker_t *self, uint32_t a, uint32_t b)
{
    for (size_t i = 0; i < self->edges.count; i++) {
        gr_edge_t edge = self->edges.items[i];
        if ((edge.from == a && edge.to == b) || (edge.from == b && edge.to == a)) {
            return true;
        }
    }
    return false;
}

/* Each edge leaves a random vertex for another, or where that cannot be, for a new one. */
static int make_block(maker_t *self)
{
    GR_TRY(add_vertex(self));
    while (self->edges.count < self->options->block_size) {
        uint32_t fresh = (uint32_t)self->labels.count;
        uint32_t from = pick(self, fresh);
        uint32_t to = pick(self, fresh + 1);
        if (to == fresh || to == from || has_edge(self, from, to)) {
            to = fresh;
            GR_TRY(add_vertex(self));
        }
        GR_TRY(add_edge(self, from, to));
    }
    return GR_OK;
}

/* Adds a random one of some graphs, tied by one new edge to what is there. The paper leaves the
 * means open; merging two vertices instead would need labels that match. */
static int insert_one_of(maker_t *self, const gr_graphs_t *graphs)
{
    gr_graph_t part = gr_graphs_get(graphs, pick(self, gr_graphs_count(graphs)));
    uint32_t first = (uint32_t)self->labels.count;
    GR_TRY(GR_APPEND(&self->labels, part.labels, part.vertex_count));
    for (uint32_t i = 0; i < part.edge_count; i++) {
        gr_edge_t edge = part.edges[i];
        GR_TRY(GR_PUSH(&self->edges, (gr_edge_t){first + edge.from, first + edge.to, edge.label}));
    }
    if (first == 0) {
        return GR_OK;
    }
    uint32_t from = pick(self, first);
    return add_edge(self, from, first + pick(self, part.vertex_count));
}

static int fill_with_blocks(maker_t *self, double mean_size)
{
    uint32_t size = draw_poisson(self, mean_size);
    while (self->edges.count == 0 || self->edges.count < size) {
        GR_TRY(insert_one_of(self, self->blocks));
    }
    return GR_OK;
}

static int make_planted(maker_t *self)
{
    return fill_with_blocks(self, self->options->planted_size);
}

/* Returns 1 once there are `count` distinct graphs, or 0 if there seem not to be so many. */
static int make_distinct(maker_t *self, int (*make)(maker_t *), uint32_t count, gr_graphs_t *graphs)
{
    int status = GR_OK;
    gr_dictionary_t known = {0};
    gr_buffer_t text = {0};
    for (uint32_t repeats = 0; gr_graphs_count(graphs) < count && repeats < MOST_REPEATS;) {
        self->labels.count = self->edges.count = text.count = 0;
        GR_CHECK(make(self));
        gr_graph_t graph = draft(self);
        gr_canonical_t canonical;
        uint32_t id;
        GR_CHECK(gr_canon_run(self->canon, &graph, &canonical));
        GR_CHECK(gr_canon_add_text(self->canon, &canonical.graph, &text));
        GR_CHECK(gr_buffer_status(&text));
        GR_CHECK(gr_dictionary_intern(&known, text.items, text.count, &id));
        repeats = id < gr_graphs_count(graphs) ? repeats + 1 : 0;
        if (repeats == 0) {
            GR_CHECK(gr_graphs_add(graphs, &graph));
        }
    }
    status = gr_graphs_count(graphs) == count;
out:
    gr_dictionary_free(&known);
    gr_buffer_free(&text);
    return status;
}

static int make_parts(maker_t *self, gr_synth_parts_t *parts, gr_error_t *error)
{
    const gr_synth_options_t *options = self->options;
    self->random = gr_random_seeded(options->seed, BLOCK_STREAM);
    int enough = make_distinct(self, make_block, options->block_count, &parts->blocks);
    GR_TRY(enough);
    if (!enough) {
        return GR_FAIL(error, GR_ERR_USAGE,
                       "only %u distinct blocks could be made: lower --block-count, or raise "
                       "--block-size or the numbers of labels",
                       gr_graphs_count(&parts->blocks));
    }
    self->random = gr_random_seeded(options->seed, PLANTED_STREAM);
    enough = make_distinct(self, make_planted, options->planted_count, &parts->planted);
    GR_TRY(enough);
    if (!enough) {
        return GR_FAIL(error, GR_ERR_USAGE,
                       "only %u distinct subgraphs could be made: lower --planted-count, or raise "
                       "--planted-size or --block-count",
                       gr_graphs_count(&parts->planted));
    }
    return GR_OK;
}

static int add_record(maker_t *self, const gr_graphs_t *planted, gr_database_t *database)
{
    uint64_t stream = (uint64_t)FIRST_RECORD_STREAM + database->record_count++;
    self->random = gr_random_seeded(self->options->seed, stream);
    self->labels.count = self->edges.count = 0;
    bool plant = gr_random_unit(&self->random) < self->options->plant_probability;
    if (plant) {
        GR_TRY(insert_one_of(self, planted));
    }
    GR_TRY(fill_with_blocks(self, self->options->graph_size));
    gr_graph_t graph = draft(self);
    GR_TRY(gr_graphs_add(&database->graphs, &graph));
    return GR_PUSH(&database->classes, plant);
}

/* Each name is its own id. */
static int add_numerals(gr_dictionary_t *names, uint32_t count)
{
    for (uint32_t number = 0, id; number < count; number++) {
        char text[16];
        int length = snprintf(text, sizeof text, "%u", number);
        GR_TRY(gr_dictionary_intern(names, text, (size_t)length, &id));
    }
    return GR_OK;
}

static int check_options(const gr_synth_options_t *options, gr_error_t *error)
{
    const struct {
        const char *name;
        double value;
        uint32_t most;
    } limits[] = {
        {"vertex-labels", options->vertex_labels, GR_SYNTH_MAX_SETTING},
        {"edge-labels", options->edge_labels, GR_SYNTH_MAX_SETTING},
        {"block-count", options->block_count, GR_SYNTH_MAX_SETTING},
        {"block-size", options->block_size, GR_SYNTH_MAX_BLOCK_SIZE},
        {"planted-count", options->planted_count, GR_SYNTH_MAX_SETTING},
        {"planted-size", options->planted_size, GR_SYNTH_MAX_SETTING},
        {"graphs", options->graphs, GR_MAX_RECORDS},
        {"graph-size", options->graph_size, GR_SYNTH_MAX_SETTING},
    };
    for (size_t i = 0; i < GR_LENGTH(limits); i++) {
        if (!(limits[i].value >= 1 && limits[i].value <= limits[i].most)) {
            return GR_FAIL(error, GR_ERR_USAGE, "--%s must be from 1 to %u", limits[i].name,
                           limits[i].most);
        }
    }
    return GR_OK;
}

int gr_synth_generate(gr_database_t *database, gr_synth_parts_t *parts,
                      const gr_synth_options_t *options, gr_error_t *error)
{
    int status;
    maker_t maker = {.options = options, .blocks = &parts->blocks};
    GR_CHECK(check_options(options, error));
    GR_CHECK(add_numerals(&database->labels.vertex, options->vertex_labels));
    GR_CHECK(add_numerals(&database->labels.edge, options->edge_labels));
    GR_CHECK(add_numerals(&database->class_names, 2));
    GR_CHECK(gr_canon_new(&maker.canon, &database->labels));
    GR_CHECK(make_parts(&maker, parts, error));
    while (database->record_count < options->graphs) {
        GR_CHECK(add_record(&maker, &parts->planted, database));
    }
out:
    gr_canon_free(maker.canon);
    GR_RELEASE(&maker.labels);
    GR_RELEASE(&maker.edges);
    return status;
}

void gr_synth_parts_free(gr_synth_parts_t *self)
{
    gr_graphs_free(&self->blocks);
    gr_graphs_free(&self->planted);
}
