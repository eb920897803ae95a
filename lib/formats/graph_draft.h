/* One graph while its lines are being read: vertices known by any ids, in any order, and edges
 * that may come before them. Failures are reported at the reader's current line. */
#ifndef GR_FORMATS_GRAPH_DRAFT_H
#define GR_FORMATS_GRAPH_DRAFT_H

#include "formats/edge_list.h"
#include "formats/lines.h"

/* All-zero is a valid empty draft. */
typedef struct {
    gr_u32s_t labels; /* by vertex, in the order of the file */
    gr_edge_list_t list;

    /* While the ids count up from `first_id` and edges name only known vertices, no table of ids
     * is needed. After that the draft is irregular, and the ends of edges are numbers in `ids`. */
    uint32_t first_id;
    bool irregular;
    gr_dictionary_t ids;
    gr_u32s_t vertex_of; /* by id; GR_NONE until its vertex is declared */

    gr_buffer_t id_text; /* the ids joined by spaces; complete once finished */
} gr_graph_draft_t;

void gr_graph_draft_clear(gr_graph_draft_t *self);
void gr_graph_draft_free(gr_graph_draft_t *self);

int gr_graph_draft_add_vertex(gr_graph_draft_t *self, gr_lines_t *lines, gr_span_t id,
                              uint32_t label);
int gr_graph_draft_add_edge(gr_graph_draft_t *self, gr_lines_t *lines, gr_span_t from, gr_span_t to,
                            uint32_t label);

/* Gives the graph, which lasts until the draft changes. `id_text` is left empty where the ids are
 * 0, 1, 2, ... `simplified` is as for gr_edge_list_settle. */
int gr_graph_draft_finish(gr_graph_draft_t *self, gr_lines_t *lines, uint64_t *simplified,
                          gr_graph_t *graph);

#endif
