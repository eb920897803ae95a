#include "report/artist.h"

enum {
    MAX_PATTERN = 300, /* vertices; a larger drawing is slow to lay out and cannot be read */
    MAX_MOLECULE = 300,
    SURROUNDINGS = 10, /* the vertices drawn around a pattern in a large graph */
};

/* Lays out the record's source. Gives 0 if there is none, or if it does not read as the record's
 * graph, as may happen with another release of RDKit or without it. */
static int load_molecule(gr_artist_t *self, uint32_t record)
{
    const gr_database_t *database = self->database;
    gr_graph_t graph = gr_graphs_get(&database->graphs, record);
    if (gr_texts_count(&database->sources) == 0 || graph.vertex_count > MAX_MOLECULE ||
        gr_texts_length(&database->sources, record) > GR_MAX_SMILES) {
        return 0;
    }
    gr_error_t ignored;
    gr_molecule_free(&self->molecule);
    int status = gr_molecule_lay_out(&self->molecule, gr_texts_get(&database->sources, record),
                                     database->chemistry, &ignored);
    if (status < 0) {
        return status == GR_ERR_MEMORY ? status : 0;
    }
    bool same = self->molecule.atom_count == graph.vertex_count &&
                self->molecule.bond_count == graph.edge_count;
    for (uint32_t v = 0; same && v < graph.vertex_count; v++) {
        same = strcmp(gr_element_symbol(self->molecule.atoms[v].element),
                      gr_dictionary_text(&database->labels.vertex, graph.labels[v])) == 0;
    }
    return same;
}

static int show(gr_artist_t *self, uint32_t vertex)
{
    if (self->places.items[vertex] != GR_NONE) {
        return GR_OK;
    }
    self->places.items[vertex] = (uint32_t)self->shown.count;
    return GR_PUSH(&self->shown, vertex);
}

/* Finds the pattern in the record and shows those vertices first, so that each has the same number
 * in the sketch as in the pattern. Gives 0 if it is not there. */
static int embed(gr_artist_t *self, const gr_graph_t *pattern, uint32_t record)
{
    GR_TRY(GR_RESIZE(&self->images, pattern->vertex_count));
    GR_TRY(GR_RESIZE(&self->places, gr_graphs_get(&self->database->graphs, record).vertex_count));
    memset(self->places.items, 0xff, self->places.count * sizeof *self->places.items);
    int found = gr_matcher_embed(self->matcher, 0, pattern, record, self->images.items);
    for (uint32_t v = 0; found > 0 && v < pattern->vertex_count; v++) {
        GR_TRY(show(self, self->images.items[v]));
    }
    return found;
}

static bool has_edge(const gr_graph_t *pattern, uint32_t one, uint32_t other)
{
    for (uint32_t e = 0; e < pattern->edge_count && GR_MAX(one, other) < pattern->vertex_count;
         e++) {
        gr_edge_t edge = pattern->edges[e];
        if ((edge.from == one && edge.to == other) || (edge.from == other && edge.to == one)) {
            return true;
        }
    }
    return false;
}

static int ring_side(const gr_molecule_t *molecule, const gr_molecule_bond_t *bond)
{
    if (bond->inner == GR_NONE) {
        return 0;
    }
    const gr_atom_t *from = &molecule->atoms[bond->from], *to = &molecule->atoms[bond->to];
    const gr_atom_t *inner = &molecule->atoms[bond->inner];
    return (to->x - from->x) * (inner->y - from->y) > (to->y - from->y) * (inner->x - from->x) ? 1
                                                                                               : -1;
}

/* A pattern says nothing of hydrogens or charges, so alone it is drawn without them. */
static int sketch_molecule(gr_artist_t *self, const gr_graph_t *pattern, bool alone)
{
    for (uint32_t v = 0; !alone && v < self->molecule.atom_count; v++) {
        GR_TRY(show(self, v));
    }
    for (size_t place = 0; place < self->shown.count; place++) {
        const gr_atom_t *atom = &self->molecule.atoms[self->shown.items[place]];
        gr_sketch_vertex_t vertex = {.at = {atom->x, atom->y},
                                     .label = gr_element_symbol(atom->element),
                                     .hydrogens = alone ? 0 : atom->hydrogens,
                                     .charge = alone ? 0 : atom->charge};
        GR_TRY(GR_PUSH(&self->sketch.vertices, vertex));
    }
    for (uint32_t b = 0; b < self->molecule.bond_count; b++) {
        const gr_molecule_bond_t *bond = &self->molecule.bonds[b];
        gr_sketch_edge_t edge = {.from = self->places.items[bond->from],
                                 .to = self->places.items[bond->to],
                                 .bond = alone ? bond->kind : bond->drawn,
                                 .side = ring_side(&self->molecule, bond)};
        edge.marked = has_edge(pattern, edge.from, edge.to);
        if (edge.marked || !alone) {
            GR_TRY(GR_PUSH(&self->sketch.edges, edge));
        }
    }
    return GR_OK;
}

/* Sketches a graph whose first vertices are the pattern's. */
static int sketch_graph(gr_artist_t *self, const gr_graph_t *graph, const gr_graph_t *pattern,
                        gr_error_t *error)
{
    const gr_labels_t *labels = &self->database->labels;
    gr_point_t *points;
    GR_TRY(GR_ALLOC(points, graph->vertex_count));
    int status;
    GR_CHECK(gr_layout_run(&self->layout, graph, points, error));
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        gr_sketch_vertex_t vertex = {.at = points[v],
                                     .label = gr_dictionary_text(&labels->vertex, graph->labels[v]),
                                     .colour = graph->labels[v],
                                     .marked = v < pattern->vertex_count};
        GR_CHECK(GR_PUSH(&self->sketch.vertices, vertex));
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        gr_edge_t edge = graph->edges[e];
        const char *label = gr_dictionary_text(&labels->edge, edge.label);
        gr_sketch_edge_t line = {.from = edge.from,
                                 .to = edge.to,
                                 .label = gr_dictionary_count(&labels->edge) > 1 ? label : "",
                                 .bond = gr_bond_kind(label),
                                 .marked = has_edge(pattern, edge.from, edge.to)};
        GR_CHECK(GR_PUSH(&self->sketch.edges, line));
    }
out:
    free(points);
    return status;
}

/* Shows the vertices nearest to the pattern, or the whole of a small graph. */
static int show_surroundings(gr_artist_t *self, const gr_graph_t *graph)
{
    size_t most = self->shown.count + SURROUNDINGS;
    if (graph->vertex_count <= most + SURROUNDINGS) {
        most = graph->vertex_count;
    }
    GR_TRY(gr_adjacency_build(&self->adjacency, graph));
    const uint32_t *first = self->adjacency.first.items;
    for (size_t place = 0; place < self->shown.count; place++) {
        uint32_t vertex = self->shown.items[place];
        for (uint32_t a = first[vertex]; a < first[vertex + 1] && self->shown.count < most; a++) {
            GR_TRY(show(self, self->adjacency.arcs.items[a].vertex));
        }
    }
    return GR_OK;
}

static int sketch_surroundings(gr_artist_t *self, const gr_graph_t *pattern, uint32_t record,
                               gr_error_t *error)
{
    gr_graph_t graph = gr_graphs_get(&self->database->graphs, record);
    gr_graphs_t part = {0};
    int status;
    GR_CHECK(show_surroundings(self, &graph));
    for (size_t place = 0; place < self->shown.count; place++) {
        GR_CHECK(GR_PUSH(&part.labels, graph.labels[self->shown.items[place]]));
    }
    for (uint32_t e = 0; e < graph.edge_count; e++) {
        gr_edge_t edge = {self->places.items[graph.edges[e].from],
                          self->places.items[graph.edges[e].to], graph.edges[e].label};
        if (edge.from != GR_NONE && edge.to != GR_NONE) {
            GR_CHECK(GR_PUSH(&part.edges, edge));
        }
    }
    GR_CHECK(gr_graphs_close(&part));
    graph = gr_graphs_get(&part, 0);
    status = sketch_graph(self, &graph, pattern, error);
out:
    gr_graphs_free(&part);
    return status;
}

/* Starts an empty sketch, or says in its place that the pattern is too large for one. */
static bool begin(gr_artist_t *self, const gr_graph_t *pattern, bool alone, gr_buffer_t *svg)
{
    self->sketch.vertices.count = self->sketch.edges.count = self->shown.count = 0;
    self->sketch.molecule = self->database->chemistry != 0;
    self->sketch.pattern_alone = alone;
    if (pattern->vertex_count > MAX_PATTERN) {
        gr_buffer_add_text(svg, "<span class='note'>Too large to draw</span>");
    }
    return pattern->vertex_count <= MAX_PATTERN;
}

int gr_artist_draw_pattern(gr_artist_t *self, const gr_graph_t *pattern, uint32_t record,
                           double pixels, gr_buffer_t *svg, gr_error_t *error)
{
    if (!begin(self, pattern, true, svg)) {
        return GR_OK;
    }
    int found = record != GR_NONE ? load_molecule(self, record) : 0;
    if (found > 0) {
        found = embed(self, pattern, record);
    }
    GR_TRY(found);
    GR_TRY(found ? sketch_molecule(self, pattern, true)
                 : sketch_graph(self, pattern, pattern, error));
    return gr_sketch_draw(&self->sketch, pixels, svg);
}

int gr_artist_draw_record(gr_artist_t *self, const gr_graph_t *pattern, uint32_t record,
                          double pixels, gr_buffer_t *svg, gr_error_t *error)
{
    int found = begin(self, pattern, false, svg) ? embed(self, pattern, record) : 0;
    if (found <= 0) {
        return found;
    }
    int loaded = load_molecule(self, record);
    GR_TRY(loaded);
    GR_TRY(loaded ? sketch_molecule(self, pattern, false)
                  : sketch_surroundings(self, pattern, record, error));
    return gr_sketch_draw(&self->sketch, pixels, svg);
}

void gr_artist_free(gr_artist_t *self)
{
    gr_layout_free(&self->layout);
    gr_sketch_free(&self->sketch);
    gr_molecule_free(&self->molecule);
    GR_RELEASE(&self->images);
    GR_RELEASE(&self->shown);
    GR_RELEASE(&self->places);
    gr_adjacency_free(&self->adjacency);
}
