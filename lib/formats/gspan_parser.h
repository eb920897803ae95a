/* The parser behind both databases in gSpan text and the output of subgraph miners. */
#ifndef GR_FORMATS_GSPAN_PARSER_H
#define GR_FORMATS_GSPAN_PARSER_H

#include "formats/graph_draft.h"
#include "formats/words.h"

/* A view, until the parser is next called. */
typedef struct {
    gr_graph_t graph;
    gr_span_t name;       /* empty where it has none */
    gr_span_t vertex_ids; /* joined by spaces; empty for 0, 1, 2, ... */
    size_t line;          /* of its 't' */
    uint32_t support;     /* as the file claims it, or GR_NONE */
} gr_gspan_entry_t;

enum {
    GR_GSPAN_SMALL_LABELS = 1024
};

typedef struct gr_gspan_parser gr_gspan_parser_t;

/* Offered each line that is not blank, 't', 'v' or 'e'. Returns whether it understood the line. */
typedef bool (*gr_gspan_remark_t)(gr_gspan_parser_t *parser, gr_span_t line);

/* The caller zeroes it and sets the first group of fields. */
struct gr_gspan_parser {
    gr_lines_t *lines;
    gr_labels_t *labels;
    uint64_t *simplified;     /* as for gr_edge_list_settle */
    gr_gspan_remark_t remark; /* may be NULL */

    /* What remarks have said: GR_NONE where nothing, else the support of this graph or the next. */
    uint32_t support, next_support;
    bool scored;

    gr_graph_draft_t draft;
    gr_buffer_t name, scratch;
    bool closing;                  /* the open graph is named by a bare -1 */
    size_t line;                   /* of the open graph's 't'; 0 before the first */
    gr_span_t held;                /* the 't' line that ended the last graph */
    size_t labelled, not_labelled; /* a line with such an edge in the open graph, or 0 */

    /* For a label that is a small number, its id + 1 once it has been seen. */
    uint32_t small_vertex[GR_GSPAN_SMALL_LABELS], small_edge[GR_GSPAN_SMALL_LABELS];
};

/* 1 with the next graph, or 0 at the end. */
int gr_gspan_parser_next(gr_gspan_parser_t *self, gr_gspan_entry_t *entry);

void gr_gspan_parser_free(gr_gspan_parser_t *self);

/* Whether the lines still to be read begin as gSpan text does, or hold nothing. */
bool gr_gspan_is_ahead(const gr_lines_t *lines);

#endif
