#include "features/basis_file.h"

#include "core/limits.h"
#include "formats/edge_list.h"
#include "formats/pattern_file.h"
#include "formats/span.h"
#include "formats/yaml_file.h"
#include "graph/canonical.h"

static void write_graph(gr_yaml_writer_t *writer, const gr_graph_t *graph,
                        const gr_labels_t *labels)
{
    gr_yaml_begin_list(writer, "vertices", true);
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        gr_yaml_put_text(writer, NULL, gr_dictionary_text(&labels->vertex, graph->labels[v]));
    }
    gr_yaml_end(writer);
    gr_yaml_begin_list(writer, "edges", true);
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        const char *label = gr_dictionary_text(&labels->edge, graph->edges[e].label);
        gr_yaml_begin_list(writer, NULL, true);
        gr_yaml_put(writer, NULL, "%u", graph->edges[e].from);
        gr_yaml_put(writer, NULL, "%u", graph->edges[e].to);
        if (*label != '\0') {
            gr_yaml_put_text(writer, NULL, label);
        }
        gr_yaml_end(writer);
    }
    gr_yaml_end(writer);
}

static int write_features(gr_yaml_writer_t *writer, const gr_database_t *database)
{
    int status;
    gr_canon_t *canon;
    gr_buffer_t line = {0};
    GR_CHECK(gr_canon_new(&canon, &database->labels));
    for (uint32_t f = 0; f < gr_basis_count(&database->basis); f++) {
        gr_graph_t feature = gr_graphs_get(&database->basis.graphs, f);
        const char *name = gr_dictionary_text(&database->basis.names, f);
        gr_canonical_t form;
        GR_CHECK(gr_canon_describe(canon, &feature, &form, &line));
        gr_yaml_begin_map(writer, NULL, false);
        if (strcmp(name, gr_buffer_text(&line)) != 0) {
            gr_yaml_put_text(writer, "name", name);
        }
        gr_yaml_put_text(writer, "pattern", gr_buffer_text(&line));
        write_graph(writer, &form.graph, &database->labels);
        gr_yaml_end(writer);
        GR_CHECK(gr_buffer_status(&line));
    }
out:
    gr_canon_free(canon);
    gr_buffer_free(&line);
    return status;
}

int gr_basis_write(gr_buffer_t *text, const gr_database_t *database, gr_error_t *error)
{
    gr_yaml_writer_t writer;
    gr_yaml_writer_open(&writer, text, "basis");
    gr_yaml_begin_list(&writer, "features", false);
    int status = write_features(&writer, database);
    gr_yaml_end(&writer);
    int closed = gr_yaml_writer_close(&writer, error);
    return status < 0 ? status : closed;
}

/* Features as a file gives them. They can be checked only once all their labels are known. */
typedef struct {
    gr_database_t *database;
    const char *path;
    gr_error_t *error;
    gr_pattern_file_t file; /* of which YAML fills the graphs, names and lines */
    gr_texts_t claims;      /* from YAML, by feature: its `pattern`, or nothing */
    gr_yaml_t yaml;
    gr_edge_list_t edges;
} draft_t;

static int read_label(draft_t *self, const yaml_node_t *node, gr_dictionary_t *labels, uint32_t *id)
{
    const char *text = "";
    GR_TRY(node != NULL ? gr_yaml_text(&self->yaml, node, &text) : GR_OK);
    return gr_dictionary_intern(labels, text, strlen(text), id);
}

static int read_edge(draft_t *self, const yaml_node_t *node, uint32_t vertex_count)
{
    gr_yaml_t *yaml = &self->yaml;
    size_t length = gr_yaml_length(node);
    if (node->type != YAML_SEQUENCE_NODE || length < 2 || length > 3) {
        return GR_YAML_FAIL(yaml, node,
                            "expected an edge: two vertex numbers from 0 and any label, as in "
                            "[0, 1, single]");
    }
    gr_edge_t edge;
    GR_TRY(gr_yaml_number(yaml, gr_yaml_item(yaml, node, 0), vertex_count - 1, &edge.from));
    GR_TRY(gr_yaml_number(yaml, gr_yaml_item(yaml, node, 1), vertex_count - 1, &edge.to));
    if (edge.from == edge.to) {
        return GR_YAML_FAIL(yaml, node, "this edge is a loop: join two different vertices");
    }
    GR_TRY(read_label(self, length == 3 ? gr_yaml_item(yaml, node, 2) : NULL,
                      &self->database->labels.edge, &edge.label));
    return gr_edge_list_add(&self->edges, edge, node->start_mark.line + 1);
}

static int read_graph(draft_t *self, const yaml_node_t *feature)
{
    gr_yaml_t *yaml = &self->yaml;
    gr_graphs_t *graphs = &self->file.graphs;
    yaml_node_t *list;
    GR_TRY(gr_yaml_get(yaml, feature, "vertices", YAML_SEQUENCE_NODE, &list));
    size_t vertex_count = gr_yaml_length(list);
    if (vertex_count == 0 || vertex_count > GR_MAX_VERTICES) {
        return GR_YAML_FAIL(yaml, list, "a feature needs from 1 to %d vertices: list their labels",
                            GR_MAX_VERTICES);
    }
    for (size_t v = 0; v < vertex_count; v++) {
        uint32_t label;
        GR_TRY(
            read_label(self, gr_yaml_item(yaml, list, v), &self->database->labels.vertex, &label));
        GR_TRY(GR_PUSH(&graphs->labels, label));
    }
    gr_edge_list_clear(&self->edges);
    if (gr_yaml_find(yaml, feature, "edges") != NULL) {
        GR_TRY(gr_yaml_get(yaml, feature, "edges", YAML_SEQUENCE_NODE, &list));
        for (size_t e = 0; e < gr_yaml_length(list); e++) {
            GR_TRY(read_edge(self, gr_yaml_item(yaml, list, e), (uint32_t)vertex_count));
        }
    }
    uint64_t conflicts = 0;
    GR_TRY(gr_edge_list_settle(&self->edges, self->path, &conflicts, self->error));
    if (conflicts > 0) {
        return GR_YAML_FAIL(yaml, list, "two vertices are joined by two labels: keep one edge");
    }
    GR_TRY(GR_APPEND(&graphs->edges, self->edges.edges.items, self->edges.edges.count));
    return gr_graphs_close(graphs);
}

static int read_optional(gr_yaml_t *yaml, const yaml_node_t *feature, const char *key,
                         gr_texts_t *texts)
{
    const yaml_node_t *node = gr_yaml_find(yaml, feature, key);
    const char *text = "";
    GR_TRY(node != NULL ? gr_yaml_text(yaml, node, &text) : GR_OK);
    return gr_texts_add(texts, text, strlen(text));
}

static int read_yaml(draft_t *self, gr_source_t *source)
{
    static const char *const keys[] = {"graphrank", "version", "features", NULL};
    static const char *const feature_keys[] = {"name", "pattern", "vertices", "edges", NULL};
    gr_yaml_t *yaml = &self->yaml;
    yaml_node_t *features;
    GR_TRY(gr_yaml_read(yaml, source, self->error));
    GR_TRY(gr_yaml_check_kind(yaml, "basis"));
    GR_TRY(gr_yaml_check_keys(yaml, yaml->root, keys));
    GR_TRY(gr_yaml_get(yaml, yaml->root, "features", YAML_SEQUENCE_NODE, &features));
    for (size_t f = 0; f < gr_yaml_length(features); f++) {
        const yaml_node_t *feature = gr_yaml_item(yaml, features, f);
        GR_TRY(gr_yaml_check_keys(yaml, feature, feature_keys));
        GR_TRY(read_optional(yaml, feature, "name", &self->file.names));
        GR_TRY(read_optional(yaml, feature, "pattern", &self->claims));
        GR_TRY(read_graph(self, feature));
        GR_TRY(GR_PUSH(&self->file.lines, feature->start_mark.line + 1));
    }
    return GR_OK;
}

static int read_draft(draft_t *self, gr_source_t *source)
{
    static const char opening[] = "graphrank:";
    const char *extension = strrchr(self->path, '.');
    int opens_as_saved = gr_source_starts_with(source, opening, strlen(opening), self->error);
    GR_TRY(opens_as_saved);
    if (opens_as_saved ||
        (extension != NULL && gr_span_is_any(gr_span_of(extension), ".yaml|.yml"))) {
        return read_yaml(self, source);
    }
    self->file.keep_vertices = true;
    return gr_pattern_file_read(&self->file, self->database, source, NULL, self->error);
}

/* `seen` holds the lines of the features before this one. */
static int adopt_feature(draft_t *self, uint32_t f, gr_canon_t *canon, gr_dictionary_t *seen,
                         gr_buffer_t *text)
{
    gr_basis_t *basis = &self->database->basis;
    gr_graph_t graph = gr_graphs_get(&self->file.graphs, f);
    const size_t *lines = self->file.lines.items;
    gr_canonical_t form;
    uint32_t id;
    GR_TRY(gr_canon_describe(canon, &graph, &form, text));
    const char *line = gr_buffer_text(text);
    GR_TRY(gr_buffer_status(text));
    if (!gr_canon_was_connected(canon)) {
        return GR_FAIL_AT(self->error, self->path, lines[f],
                          "this feature is not connected: join its parts, or list each by itself");
    }
    const char *claim = f < gr_texts_count(&self->claims) ? gr_texts_get(&self->claims, f) : "";
    if (*claim != '\0' && strcmp(claim, line) != 0) {
        return GR_FAIL_AT(self->error, self->path, lines[f],
                          "the vertices and edges make %.200s, not %.200s: correct them, or remove "
                          "'pattern'",
                          line, claim);
    }
    GR_TRY(gr_dictionary_intern(seen, line, text->count, &id));
    if (id != f) {
        return GR_FAIL_AT(self->error, self->path, lines[f],
                          "this feature is the same graph as the one at line %zu: keep one",
                          lines[id]);
    }
    /* A serial number, as in "t # 3", says less than the line does. */
    const char *name = gr_texts_get(&self->file.names, f);
    name = name[strspn(name, self->yaml.root == NULL ? "0123456789" : "")] != '\0' ? name : line;
    GR_TRY(gr_dictionary_intern(&basis->names, name, strlen(name), &id));
    if (id != f) {
        return GR_FAIL_AT(self->error, self->path, lines[f],
                          "the feature at line %zu is called '%.80s' too: rename one", lines[id],
                          name);
    }
    return gr_graphs_add(&basis->graphs, &form.graph);
}

static int adopt_features(draft_t *self)
{
    if (self->file.lines.count == 0) {
        return GR_FAIL_AT(self->error, self->path, 0, "no features: list at least one");
    }
    int status;
    gr_canon_t *canon;
    gr_dictionary_t seen = {0};
    gr_buffer_t text = {0};
    GR_CHECK(gr_canon_new(&canon, &self->database->labels));
    for (uint32_t f = 0; f < self->file.lines.count; f++) {
        GR_CHECK(adopt_feature(self, f, canon, &seen, &text));
    }
    self->database->basis.kind = GR_BASIS_SUPPLIED;
out:
    gr_canon_free(canon);
    gr_dictionary_free(&seen);
    gr_buffer_free(&text);
    return status;
}

int gr_basis_load(gr_database_t *database, const char *path, gr_error_t *error)
{
    int status;
    draft_t draft = {.database = database, .path = path, .error = error};
    gr_source_t source;
    GR_CHECK(gr_source_open(&source, path, error));
    GR_CHECK(read_draft(&draft, &source));
    status = adopt_features(&draft);
out:
    gr_source_free(&source);
    gr_pattern_file_free(&draft.file);
    gr_texts_free(&draft.claims);
    gr_yaml_free(&draft.yaml);
    gr_edge_list_free(&draft.edges);
    return status;
}
