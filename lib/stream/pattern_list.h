/* Patterns in their stream encoding: the compact way to hold many in memory. Each is coded
 * against the one before, so a search's output takes a few bytes a pattern. */
#ifndef GR_STREAM_PATTERN_LIST_H
#define GR_STREAM_PATTERN_LIST_H

#include "data/dataset.h"
#include "stream/shapes.h"

/* The graph and the vector of the latest pattern. */
typedef struct {
    gr_u32s_t labels;
    gr_edges_t edges;
    gr_entries_t entries;
} gr_pattern_history_t;

/* `(gr_pattern_list_t){.parts = ...}` is a valid empty list. */
typedef struct {
    unsigned parts; /* which of each pattern's parts are kept */
    size_t count;
    gr_buffer_t bytes;
    gr_pattern_history_t history;
} gr_pattern_list_t;

int gr_pattern_list_add(gr_pattern_list_t *self, const gr_pattern_t *pattern);

/* Codes the next pattern on its own, so that a cursor can start at the present bytes.count. */
void gr_pattern_list_restart(gr_pattern_list_t *self);

/* Empties the list and keeps its memory. */
void gr_pattern_list_clear(gr_pattern_list_t *self);
void gr_pattern_list_free(gr_pattern_list_t *self);

/* Reads a list in order. All-zero is valid, and starting again reuses the memory. */
typedef struct {
    unsigned parts;
    gr_wire_t wire;

    /* Where `database` is set the bytes are untrusted, and are checked against it and these. */
    const gr_database_t *database;
    uint32_t vertex_label_count, edge_label_count, feature_count;

    gr_pattern_history_t history;
    gr_buffer_t name;
    gr_u32s_t occurrences, embeddings;
    gr_graph_checker_t checker;
} gr_pattern_cursor_t;

/* The list must not change while the cursor reads it. */
void gr_pattern_cursor_start(gr_pattern_cursor_t *self, const gr_pattern_list_t *list,
                             size_t offset);

/* 1 with a pattern that is valid until the next call, 0 at the end, or a failure. */
int gr_pattern_cursor_next(gr_pattern_cursor_t *self, gr_pattern_t *pattern);

void gr_pattern_cursor_free(gr_pattern_cursor_t *self);

#endif
