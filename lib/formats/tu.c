#include "formats/tu.h"

#include "core/limits.h"
#include "formats/classes.h"
#include "formats/edge_list.h"
#include "formats/records.h"
#include "formats/tu_files.h"

enum {
    SPARE_GRAPHS = 1000 /* a graph's number may run this far ahead of twice the vertices' */
};

/* Vertices and edges may come in any order, so each graph chains its own. */
typedef struct {
    uint32_t graph, label, next;
    uint32_t place; /* in its graph */
} vertex_t;

typedef struct {
    gr_edge_t edge;
    uint32_t next;
    size_t line;
} listing_t;

typedef struct {
    uint32_t first_vertex, last_vertex, vertex_count;
    uint32_t first_edge, last_edge, edge_count;
} chains_t;

typedef struct {
    gr_database_t *database;
    gr_tu_file_t indicator, vertex_labels, adjacency, edge_labels;
    GR_ARRAY(vertex_t) vertices;
    GR_ARRAY(listing_t) listings;
    GR_ARRAY(chains_t) graphs; /* by the file's number; the first is 0 or 1 */
    gr_edge_list_t list;
    gr_buffer_t ids;
} reader_t;

static int read_vertices(reader_t *self, uint32_t *last_graph, size_t *last_line)
{
    int status;
    uint32_t graph;
    while ((status = gr_tu_file_numbers(&self->indicator, &graph, 1)) > 0) {
        if (self->vertices.count == GR_NONE - 1) {
            return GR_LINES_FAIL(&self->indicator.lines, "more than %u vertices", GR_NONE - 1);
        }
        vertex_t vertex = {.graph = graph, .next = GR_NONE};
        GR_TRY(gr_tu_file_label(&self->vertex_labels, &self->indicator, "0",
                                &self->database->labels.vertex, &vertex.label));
        GR_TRY(GR_PUSH(&self->vertices, vertex));
        *last_line = graph > *last_graph ? self->indicator.lines.number : *last_line;
        *last_graph = GR_MAX(*last_graph, graph);
    }
    GR_TRY(status);
    GR_TRY(gr_records_require(self->vertices.count, &self->indicator.lines));
    return gr_tu_file_check_end(&self->vertex_labels, &self->indicator);
}

/* A number that no vertex has is an empty graph, so a stray huge one would fill memory. */
static int read_graphs(reader_t *self)
{
    const gr_lines_t *lines = &self->indicator.lines;
    uint32_t last = 0;
    size_t line = 0;
    GR_TRY(read_vertices(self, &last, &line));
    if (last > self->vertices.count * 2 + SPARE_GRAPHS) {
        return GR_FAIL_AT(lines->error, lines->name, line,
                          "graph %u among only %zu vertices: number the graphs 1, 2, 3, ...", last,
                          self->vertices.count);
    }
    GR_TRY(GR_RESIZE(&self->graphs, (size_t)last + 1));
    memset(self->graphs.items, 0, self->graphs.count * sizeof *self->graphs.items);
    for (uint32_t v = 0; v < self->vertices.count; v++) {
        chains_t *graph = &self->graphs.items[self->vertices.items[v].graph];
        if (graph->vertex_count == GR_MAX_VERTICES) {
            return GR_FAIL_AT(lines->error, lines->name, 0,
                              "graph %u has more than the limit of %d vertices",
                              self->vertices.items[v].graph, GR_MAX_VERTICES);
        }
        *(graph->vertex_count > 0 ? &self->vertices.items[graph->last_vertex].next
                                  : &graph->first_vertex) = v;
        graph->last_vertex = v;
        self->vertices.items[v].place = graph->vertex_count++;
    }
    return GR_OK;
}

static int add_listing(reader_t *self, const uint32_t ends[2])
{
    gr_lines_t *lines = &self->adjacency.lines;
    uint32_t doubtful = ends[0] - 1 >= self->vertices.count ? ends[0] : ends[1];
    if (doubtful - 1 >= self->vertices.count) {
        return GR_LINES_FAIL(lines, "an edge to the unknown vertex %u: %s lists vertices 1 to %zu",
                             doubtful, self->indicator.lines.name, self->vertices.count);
    }
    const vertex_t *from = &self->vertices.items[ends[0] - 1];
    const vertex_t *to = &self->vertices.items[ends[1] - 1];
    if (from->graph != to->graph) {
        return GR_LINES_FAIL(lines, "this edge joins graph %u to graph %u: check %s", from->graph,
                             to->graph, self->indicator.lines.name);
    }
    chains_t *graph = &self->graphs.items[from->graph];
    if (graph->edge_count == GR_MAX_EDGES * 2 || self->listings.count == GR_NONE) {
        return GR_LINES_FAIL(lines, "more than the limit of %d edges", GR_MAX_EDGES);
    }
    listing_t listing = {{from->place, to->place, 0}, GR_NONE, lines->number};
    GR_TRY(gr_tu_file_label(&self->edge_labels, &self->adjacency, "", &self->database->labels.edge,
                            &listing.edge.label));
    uint32_t index = (uint32_t)self->listings.count;
    *(graph->edge_count++ > 0 ? &self->listings.items[graph->last_edge].next : &graph->first_edge) =
        index;
    graph->last_edge = index;
    return GR_PUSH(&self->listings, listing);
}

static int read_edges(reader_t *self)
{
    int status;
    uint32_t ends[2];
    while ((status = gr_tu_file_numbers(&self->adjacency, ends, 2)) > 0) {
        GR_TRY(add_listing(self, ends));
    }
    GR_TRY(status);
    if (self->listings.count == 0 && self->vertices.count > 0) {
        const gr_lines_t *lines = &self->adjacency.lines;
        return GR_FAIL_AT(lines->error, lines->name, 0,
                          "the file lists no edge: was it written in full?");
    }
    return gr_tu_file_check_end(&self->edge_labels, &self->adjacency);
}

static int add_record(reader_t *self, const chains_t *graph, uint64_t *simplified)
{
    gr_database_t *database = self->database;
    const gr_lines_t *lines = &self->adjacency.lines;
    self->ids.count = 0;
    for (uint32_t i = 0, v = graph->first_vertex; i < graph->vertex_count; i++) {
        GR_TRY(GR_PUSH(&database->graphs.labels, self->vertices.items[v].label));
        gr_buffer_add(&self->ids, " ", i > 0);
        gr_buffer_add_number(&self->ids, v + 1);
        v = self->vertices.items[v].next;
    }
    gr_edge_list_clear(&self->list);
    for (uint32_t i = 0, e = graph->first_edge; i < graph->edge_count; i++) {
        const listing_t *listing = &self->listings.items[e];
        GR_TRY(gr_edge_list_add(&self->list, listing->edge, listing->line));
        e = listing->next;
    }
    GR_TRY(gr_edge_list_settle(&self->list, lines->name, simplified, lines->error));
    GR_TRY(GR_APPEND(&database->graphs.edges, self->list.edges.items, self->list.edges.count));
    GR_TRY(gr_graphs_close(&database->graphs));
    GR_TRY(gr_buffer_status(&self->ids));
    GR_TRY(gr_texts_add(&database->vertex_ids, self->ids.items, self->ids.count));
    return gr_records_add(database, gr_span_of(""), &self->indicator.lines);
}

static int read_dataset(reader_t *self, const char *prefix, uint64_t *simplified, gr_error_t *error)
{
    GR_TRY(gr_tu_file_open(&self->indicator, prefix, "graph_indicator", true, error));
    GR_TRY(gr_tu_file_open(&self->vertex_labels, prefix, "node_labels", false, error));
    GR_TRY(gr_tu_file_open(&self->adjacency, prefix, "A", true, error));
    GR_TRY(gr_tu_file_open(&self->edge_labels, prefix, "edge_labels", false, error));
    GR_TRY(read_graphs(self));
    GR_TRY(read_edges(self));
    for (size_t graph = self->graphs.items[0].vertex_count == 0; graph < self->graphs.count;
         graph++) {
        GR_TRY(add_record(self, &self->graphs.items[graph], simplified));
    }
    return GR_OK;
}

int gr_tu_read(gr_database_t *database, const char *path, bool classes, uint64_t *simplified,
               gr_error_t *error)
{
    int status;
    reader_t self = {.database = database};
    gr_tu_file_t *files[] = {&self.indicator, &self.vertex_labels, &self.adjacency,
                             &self.edge_labels};
    gr_buffer_t prefix = {0};
    GR_CHECK(gr_tu_find_prefix(&prefix, path, error));
    GR_CHECK(read_dataset(&self, prefix.items, simplified, error));
    gr_buffer_t *class_path = &self.ids;
    if (classes && gr_tu_find_part(class_path, prefix.items, "graph_labels")) {
        GR_CHECK(gr_classes_read(database, class_path->items, NULL, error));
    }
    status = gr_buffer_status(class_path);
out:
    for (size_t i = 0; i < GR_LENGTH(files); i++) {
        gr_tu_file_free(files[i]);
    }
    GR_RELEASE(&self.vertices);
    GR_RELEASE(&self.listings);
    GR_RELEASE(&self.graphs);
    gr_edge_list_free(&self.list);
    gr_buffer_free(&self.ids);
    gr_buffer_free(&prefix);
    return status;
}
