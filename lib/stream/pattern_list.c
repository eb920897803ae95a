#include "stream/pattern_list.h"

#include <math.h>

/* How many leading items two arrays have in common. Items are made of 32-bit words. */
static inline size_t shared_items(const void *old, size_t old_count, const void *new,
                                  size_t new_count, size_t item_size)
{
    size_t size = GR_MIN(old_count, new_count) * item_size;
    size_t at = 0;
    while (at + 8 <= size && memcmp((const char *)old + at, (const char *)new + at, 8) == 0) {
        at += 8;
    }
    if (at < size && memcmp((const char *)old + at, (const char *)new + at, 4) == 0) {
        at += 4;
    }
    return at / item_size;
}

/* Codes an array against the history's, which it then replaces. */
#define PUT_AGAINST(bytes, history, put, values, length)                                           \
    do {                                                                                           \
        size_t shared =                                                                            \
            shared_items((history)->items, (history)->count, values, length, sizeof *(values));    \
        gr_wire_put(bytes, shared);                                                                \
        put(bytes, values, shared, length);                                                        \
        (history)->count = shared;                                                                 \
        if (shared < (length)) {                                                                   \
            GR_TRY(GR_APPEND(history, (values) + shared, (length)-shared));                        \
        }                                                                                          \
    } while (0)

static int put_shapes(gr_pattern_list_t *self, const gr_pattern_t *pattern)
{
    gr_pattern_history_t *history = &self->history;
    if (self->parts & GR_HAS_GRAPH) {
        const gr_graph_t *graph = &pattern->graph;
        PUT_AGAINST(&self->bytes, &history->labels, gr_wire_put_labels, graph->labels,
                    graph->vertex_count);
        PUT_AGAINST(&self->bytes, &history->edges, gr_wire_put_edges, graph->edges,
                    graph->edge_count);
    }
    if (self->parts & GR_HAS_VECTOR) {
        PUT_AGAINST(&self->bytes, &history->entries, gr_wire_put_entries, pattern->vector.entries,
                    pattern->vector.length);
    }
    return GR_OK;
}

static void put_scores(gr_buffer_t *bytes, unsigned parts, const gr_pattern_t *pattern)
{
    if (parts & GR_HAS_EXPECTED) {
        gr_wire_put_real(bytes, pattern->log_expected);
    }
    if (parts & GR_HAS_PVALUE) {
        gr_wire_put_real(bytes, pattern->log_p);
    }
    if (parts & GR_HAS_POSITIVES) {
        gr_wire_put(bytes, pattern->positives);
    }
    if (parts & GR_HAS_CORRECTION) {
        gr_wire_put_real(bytes, pattern->log_adjusted);
        gr_wire_put(bytes, pattern->significant);
    }
}

static void put_places(gr_buffer_t *bytes, unsigned parts, const gr_pattern_t *pattern)
{
    if (parts & GR_HAS_OCCURRENCES) {
        for (uint32_t i = 0, next = 0; i < pattern->support; next = pattern->occurrences[i++] + 1) {
            gr_wire_put(bytes, pattern->occurrences[i] - next);
        }
    }
    if (parts & GR_HAS_EMBEDDINGS) {
        gr_wire_put_labels(bytes, pattern->embeddings, 0,
                           (size_t)pattern->embedding_count * (pattern->graph.vertex_count + 1));
    }
}

int gr_pattern_list_add(gr_pattern_list_t *self, const gr_pattern_t *pattern)
{
    gr_wire_put(&self->bytes, pattern->support);
    GR_TRY(put_shapes(self, pattern));
    if (self->parts & GR_HAS_NAME) {
        const char *name = pattern->name != NULL ? pattern->name : "";
        gr_wire_put_text(&self->bytes, name, strlen(name));
    }
    put_scores(&self->bytes, self->parts, pattern);
    put_places(&self->bytes, self->parts, pattern);
    self->count++;
    return gr_buffer_status(&self->bytes);
}

static void forget(gr_pattern_history_t *history)
{
    history->labels.count = history->edges.count = history->entries.count = 0;
}

static void free_history(gr_pattern_history_t *history)
{
    GR_RELEASE(&history->labels);
    GR_RELEASE(&history->edges);
    GR_RELEASE(&history->entries);
}

void gr_pattern_list_restart(gr_pattern_list_t *self)
{
    forget(&self->history);
}

void gr_pattern_list_clear(gr_pattern_list_t *self)
{
    forget(&self->history);
    self->count = self->bytes.count = 0;
}

void gr_pattern_list_free(gr_pattern_list_t *self)
{
    gr_buffer_free(&self->bytes);
    free_history(&self->history);
    self->count = 0;
}

void gr_pattern_cursor_start(gr_pattern_cursor_t *self, const gr_pattern_list_t *list,
                             size_t offset)
{
    self->parts = list->parts;
    self->wire = gr_wire_over(list->bytes.items, list->bytes.count);
    self->wire.at += offset;
    forget(&self->history);
    if (self->database == NULL) {
        self->vertex_label_count = self->edge_label_count = self->feature_count = GR_NONE;
    }
}

static int get_shapes(gr_pattern_cursor_t *self, gr_pattern_t *pattern)
{
    gr_wire_t *wire = &self->wire;
    gr_pattern_history_t *history = &self->history;
    if (self->parts & GR_HAS_GRAPH) {
        history->labels.count = gr_wire_get_below(wire, history->labels.count + 1);
        GR_TRY(gr_wire_get_labels(wire, &history->labels, self->vertex_label_count));
        history->edges.count = gr_wire_get_below(wire, history->edges.count + 1);
        GR_TRY(gr_wire_get_edges(wire, &history->edges, 0, self->edge_label_count));
        pattern->graph =
            (gr_graph_t){(uint32_t)history->labels.count, (uint32_t)history->edges.count,
                         history->labels.items, history->edges.items};
    }
    if (self->parts & GR_HAS_VECTOR) {
        history->entries.count = gr_wire_get_below(wire, history->entries.count + 1);
        GR_TRY(gr_wire_get_entries(wire, &history->entries, 0, self->feature_count));
        pattern->vector = (gr_vector_t){(uint32_t)history->entries.count, history->entries.items};
    }
    return GR_OK;
}

static void get_scores(gr_wire_t *wire, unsigned parts, gr_pattern_t *pattern)
{
    if (parts & GR_HAS_EXPECTED) {
        pattern->log_expected = gr_wire_get_real(wire);
    }
    if (parts & GR_HAS_PVALUE) {
        pattern->log_p = gr_wire_get_real(wire);
    }
    if (parts & GR_HAS_POSITIVES) {
        pattern->positives = gr_wire_get_below(wire, UINT64_MAX);
    }
    if (parts & GR_HAS_CORRECTION) {
        pattern->log_adjusted = gr_wire_get_real(wire);
        pattern->significant = gr_wire_get_below(wire, 2);
    }
}

static int get_places(gr_pattern_cursor_t *self, gr_pattern_t *pattern)
{
    gr_wire_t *wire = &self->wire;
    if (self->parts & GR_HAS_OCCURRENCES) {
        uint32_t records = self->database != NULL ? self->database->record_count : GR_NONE;
        wire->bad |= pattern->support > gr_wire_left(wire);
        GR_TRY(GR_RESIZE(&self->occurrences, wire->bad ? 0 : pattern->support));
        for (uint32_t i = 0, next = 0; i < self->occurrences.count; i++) {
            next += gr_wire_get_below(wire, records - next);
            self->occurrences.items[i] = next++;
        }
        pattern->occurrences = self->occurrences.items;
    }
    if (self->parts & GR_HAS_EMBEDDINGS) {
        size_t width = (size_t)pattern->graph.vertex_count + 1;
        self->embeddings.count = 0;
        GR_TRY(gr_wire_get_labels(wire, &self->embeddings, GR_NONE));
        wire->bad |= self->embeddings.count % width != 0;
        pattern->embeddings = self->embeddings.items;
        pattern->embedding_count = (uint32_t)(self->embeddings.count / width);
    }
    return GR_OK;
}

static bool embeddings_fit(const gr_pattern_t *pattern, const gr_database_t *database)
{
    const uint32_t *at = pattern->embeddings;
    for (uint32_t i = 0; i < pattern->embedding_count; i++) {
        if (*at >= gr_graphs_count(&database->graphs)) {
            return false;
        }
        uint32_t vertex_count = gr_graphs_get(&database->graphs, *at++).vertex_count;
        for (uint32_t v = 0; v < pattern->graph.vertex_count; v++) {
            if (*at++ >= vertex_count) {
                return false;
            }
        }
    }
    return true;
}

static int check_pattern(gr_pattern_cursor_t *self, const gr_pattern_t *pattern)
{
    self->wire.bad |= pattern->support > self->database->record_count ||
                      pattern->positives > pattern->support || isnan(pattern->log_p) ||
                      isnan(pattern->log_expected) || !embeddings_fit(pattern, self->database);
    if (self->parts & GR_HAS_GRAPH) {
        self->wire.bad |= pattern->graph.edge_count == 0;
        return gr_wire_check_graph(&self->wire, &self->checker, &pattern->graph, true);
    }
    return GR_OK;
}

int gr_pattern_cursor_next(gr_pattern_cursor_t *self, gr_pattern_t *pattern)
{
    gr_wire_t *wire = &self->wire;
    if (wire->at == wire->end) {
        return 0;
    }
    *pattern = (gr_pattern_t){.support = gr_wire_get_below(wire, UINT64_MAX)};
    GR_TRY(get_shapes(self, pattern));
    if (self->parts & GR_HAS_NAME) {
        size_t length;
        const char *name = gr_wire_get_text(wire, &length);
        self->name.count = 0;
        gr_buffer_add(&self->name, name, length);
        pattern->name = gr_buffer_text(&self->name);
        GR_TRY(gr_buffer_status(&self->name));
    }
    get_scores(wire, self->parts, pattern);
    GR_TRY(get_places(self, pattern));
    if (self->database != NULL) {
        GR_TRY(check_pattern(self, pattern));
    }
    return wire->bad ? GR_ERR_DATA : 1;
}

void gr_pattern_cursor_free(gr_pattern_cursor_t *self)
{
    free_history(&self->history);
    gr_buffer_free(&self->name);
    GR_RELEASE(&self->occurrences);
    GR_RELEASE(&self->embeddings);
    gr_graph_checker_free(&self->checker);
}
