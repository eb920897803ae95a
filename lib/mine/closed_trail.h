/* The path from the root to a pattern, and the test that makes each pattern appear once.
 *
 * At each stage of the path, the moves before the one taken are finished: their subtrees hold
 * every pattern that contains them. A graph therefore belongs beneath the present node exactly if
 * it contains no ancestor with one of that ancestor's finished moves. */
#ifndef GR_MINE_CLOSED_TRAIL_H
#define GR_MINE_CLOSED_TRAIL_H

#include "mine/closed_hosts.h"

typedef struct {
    uint32_t from, to; /* `to` is GR_NONE for a new vertex */
    gr_arc_type_t type;
    uint32_t support; /* of the pattern that it makes */
    uint64_t digest;  /* of that pattern's records: see gr_extension_t */
} gr_move_t;

typedef struct {
    uint32_t first_move, taken;
    uint32_t vertex_count;  /* of the pattern before the move */
    uint32_t first_suspect; /* during a test: where its finished moves start in `suspects` */
    uint32_t next_arc;      /* during a test: where to look for the move's next match */
    bool leaf_tried;        /* and whether it has matched a leaf, which stands for all its twins */
} gr_stage_t;

typedef struct {
    gr_arc_type_t type;
    uint32_t vertex, next;
} gr_trail_sketch_arc_t;

/* A graph to which edges are added and from which the last is removed, in constant time. */
typedef struct {
    gr_u32s_t labels;
    gr_edges_t edges;
    gr_u32s_t first_arcs;
    GR_ARRAY(gr_trail_sketch_arc_t) arcs;
} gr_trail_sketch_t;

/* All-zero is valid. */
typedef struct {
    GR_ARRAY(gr_move_t) moves;
    GR_ARRAY(gr_stage_t) stages;
    gr_trail_sketch_t pattern, host;
    gr_u32s_t suspects, images, preimages;
    gr_symmetry_t symmetry;
} gr_closed_trail_t;

void gr_closed_trail_free(gr_closed_trail_t *self);

/* Starts afresh at a lone vertex. */
int gr_closed_trail_start(gr_closed_trail_t *self, uint32_t label);

/* Begins, and drops, the list of the present pattern's moves. */
int gr_closed_trail_open_stage(gr_closed_trail_t *self);
void gr_closed_trail_close_stage(gr_closed_trail_t *self);

/* Lists the move, unless the pattern that it makes is finished or is that of a listed move.
 * `dead_from` receives the index of the first listed move beneath which that pattern is finished.
 */
int gr_closed_trail_offer(gr_closed_trail_t *self, gr_move_t move, uint32_t *dead_from);

/* Makes a listed move, which finishes those before it; and takes that back. */
int gr_closed_trail_take(gr_closed_trail_t *self, uint32_t index);
void gr_closed_trail_retract(gr_closed_trail_t *self);

/* 1 if a host that contains the present pattern contains no finished one, else 0. */
int gr_closed_trail_admits(gr_closed_trail_t *self, const gr_graph_t *host);

static inline gr_graph_t gr_trail_sketch_graph(const gr_trail_sketch_t *self)
{
    gr_graph_t graph = {(uint32_t)self->labels.count, (uint32_t)self->edges.count,
                        self->labels.items, self->edges.items};
    return graph;
}

#endif
