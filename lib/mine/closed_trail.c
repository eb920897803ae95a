#include "mine/closed_trail.h"

/* A test that makes this many matches for each edge stops to find the graph's symmetries. */
enum {
    PATIENCE = 32
};

/* A search for the trail's patterns inside one graph. */
typedef struct {
    const gr_move_t *moves;
    const gr_trail_sketch_arc_t *arcs;
    const uint32_t *first_arcs, *suspects;
    uint32_t *images, *preimages;
    const gr_symmetry_t *symmetry; /* NULL until it is worth having */
    size_t patience;
    uint32_t found; /* the finished move that was matched, or GR_NONE */
} replay_t;

static int add_vertex(gr_trail_sketch_t *self, uint32_t label)
{
    GR_TRY(GR_PUSH(&self->labels, label));
    return GR_PUSH(&self->first_arcs, GR_NONE);
}

static int add_arc(gr_trail_sketch_t *self, uint32_t from, uint32_t to, uint32_t label)
{
    gr_trail_sketch_arc_t arc = {{label, self->labels.items[to]}, to, self->first_arcs.items[from]};
    self->first_arcs.items[from] = (uint32_t)self->arcs.count;
    return GR_PUSH(&self->arcs, arc);
}

static int add_edge(gr_trail_sketch_t *self, gr_edge_t edge)
{
    GR_TRY(GR_PUSH(&self->edges, edge));
    GR_TRY(add_arc(self, edge.from, edge.to, edge.label));
    return add_arc(self, edge.to, edge.from, edge.label);
}

static void clear_sketch(gr_trail_sketch_t *self)
{
    self->labels.count = self->edges.count = self->first_arcs.count = self->arcs.count = 0;
}

static void free_sketch(gr_trail_sketch_t *self)
{
    GR_RELEASE(&self->labels);
    GR_RELEASE(&self->edges);
    GR_RELEASE(&self->first_arcs);
    GR_RELEASE(&self->arcs);
}

static inline bool is_mirrored(const replay_t *self, uint32_t vertex)
{
    if (self->symmetry == NULL) {
        return false;
    }
    gr_swap_t swap = self->symmetry->swaps.items[vertex];
    for (uint32_t i = 0; i < swap.count; i++) {
        if (self->preimages[self->symmetry->moved.items[swap.first + i]] != GR_NONE) {
            return false;
        }
    }
    return swap.count > 0;
}

/* The first arc from `at` on that matches the move, or GR_NONE. */
static inline uint32_t find_arc(const replay_t *self, const gr_move_t *move, uint32_t at)
{
    for (; at != GR_NONE; at = self->arcs[at].next) {
        const gr_trail_sketch_arc_t *arc = &self->arcs[at];
        if ((arc->type.edge_label == move->type.edge_label) &
            (arc->type.far_label == move->type.far_label) &
            (self->preimages[arc->vertex] == move->to)) {
            break;
        }
    }
    return at;
}

static inline uint32_t first_arc(const replay_t *self, const gr_move_t *move)
{
    return self->first_arcs[self->images[move->from]];
}

static inline bool has_finished_move(replay_t *self, const gr_stage_t *stage)
{
    for (uint32_t i = stage[0].first_suspect; i < stage[1].first_suspect; i++) {
        const gr_move_t *move = &self->moves[self->suspects[i]];
        if (find_arc(self, move, first_arc(self, move)) != GR_NONE) {
            self->found = self->suspects[i];
            return true;
        }
    }
    return false;
}

/* Matches the stage's move in the next way that there is. */
static inline bool advance(replay_t *self, gr_stage_t *stage)
{
    const gr_move_t *move = &self->moves[stage->taken];
    for (uint32_t at; (at = find_arc(self, move, stage->next_arc)) != GR_NONE;) {
        uint32_t vertex = self->arcs[at].vertex;
        stage->next_arc = self->arcs[at].next;
        if (move->to != GR_NONE) {
            return true;
        }
        bool leaf = self->arcs[self->first_arcs[vertex]].next == GR_NONE;
        if (!(leaf & stage->leaf_tried) && !is_mirrored(self, vertex)) {
            stage->leaf_tried |= leaf;
            self->images[stage->vertex_count] = vertex;
            self->preimages[vertex] = stage->vertex_count;
            return true;
        }
    }
    return false;
}

/* Goes through the matches that put the root at `start`, until one has a finished move. */
static int replay_from(gr_closed_trail_t *self, replay_t *replay, const gr_graph_t *graph,
                       uint32_t start, const gr_stage_t *last)
{
    gr_stage_t *stage = self->stages.items;
    replay->images[0] = start;
    replay->preimages[start] = 0;
    while (!has_finished_move(replay, stage)) {
        if (--replay->patience == 0) {
            GR_TRY(gr_symmetry_find(&self->symmetry, graph));
            replay->symmetry = &self->symmetry;
        }
        stage->next_arc = stage < last ? first_arc(replay, &replay->moves[stage->taken]) : GR_NONE;
        stage->leaf_tried = false;
        while (!advance(replay, stage)) {
            if (stage == self->stages.items) {
                replay->preimages[start] = GR_NONE;
                return GR_OK;
            }
            stage--;
            if (replay->moves[stage->taken].to == GR_NONE) {
                replay->preimages[replay->images[stage->vertex_count]] = GR_NONE;
            }
        }
        stage++;
    }
    return GR_OK;
}

/* Lists the finished moves that may be in a graph with these records, and returns the number of
 * stages up to the last that has any. A pattern occurs wherever a graph that contains it does. */
static size_t list_suspects(gr_closed_trail_t *self, uint32_t support, uint64_t digest)
{
    size_t depth = 0;
    uint32_t count = 0;
    for (size_t at = 0; at < self->stages.count; at++) {
        gr_stage_t *stage = &self->stages.items[at];
        stage->first_suspect = count;
        for (uint32_t i = stage->first_move; i < stage->taken; i++) {
            const gr_move_t *move = &self->moves.items[i];
            self->suspects.items[count] = i;
            count += (move->support >= support) & ((digest & ~move->digest) == 0);
        }
        depth = count > stage->first_suspect ? at + 1 : depth;
    }
    self->stages.items[self->stages.count].first_suspect = count;
    return depth;
}

/* Finds a finished move whose pattern the sketch contains, or else GR_NONE. */
static int find_finished(gr_closed_trail_t *self, const gr_trail_sketch_t *sketch, uint32_t support,
                         uint64_t digest, uint32_t *move)
{
    GR_TRY(GR_RESERVE(&self->suspects, self->moves.count));
    GR_TRY(GR_RESERVE(&self->stages, self->stages.count + 1));
    size_t depth = list_suspects(self, support, digest);
    gr_graph_t graph = gr_trail_sketch_graph(sketch);
    GR_TRY(GR_RESERVE(&self->images, graph.vertex_count));
    GR_TRY(GR_RESERVE(&self->preimages, graph.vertex_count));
    memset(self->preimages.items, 0xff, graph.vertex_count * sizeof(uint32_t));
    replay_t replay = {.moves = self->moves.items,
                       .arcs = sketch->arcs.items,
                       .first_arcs = sketch->first_arcs.items,
                       .suspects = self->suspects.items,
                       .images = self->images.items,
                       .preimages = self->preimages.items,
                       .patience = PATIENCE * ((size_t)graph.edge_count + 1),
                       .found = GR_NONE};
    for (uint32_t vertex = 0; depth > 0 && vertex < graph.vertex_count; vertex++) {
        if (graph.labels[vertex] == self->pattern.labels.items[0] && replay.found == GR_NONE &&
            !is_mirrored(&replay, vertex)) {
            GR_TRY(replay_from(self, &replay, &graph, vertex, &self->stages.items[depth - 1]));
        }
    }
    *move = replay.found;
    return GR_OK;
}

void gr_closed_trail_free(gr_closed_trail_t *self)
{
    GR_RELEASE(&self->moves);
    GR_RELEASE(&self->stages);
    free_sketch(&self->pattern);
    free_sketch(&self->host);
    GR_RELEASE(&self->suspects);
    GR_RELEASE(&self->images);
    GR_RELEASE(&self->preimages);
    gr_symmetry_free(&self->symmetry);
}

int gr_closed_trail_start(gr_closed_trail_t *self, uint32_t label)
{
    clear_sketch(&self->pattern);
    return add_vertex(&self->pattern, label);
}

static gr_stage_t *top_stage(const gr_closed_trail_t *self)
{
    return &self->stages.items[self->stages.count - 1];
}

int gr_closed_trail_open_stage(gr_closed_trail_t *self)
{
    uint32_t first = (uint32_t)self->moves.count;
    return GR_PUSH(&self->stages, (gr_stage_t){first, first, (uint32_t)self->pattern.labels.count,
                                               0, GR_NONE, false});
}

void gr_closed_trail_close_stage(gr_closed_trail_t *self)
{
    self->moves.count = top_stage(self)->first_move;
    self->stages.count--;
}

int gr_closed_trail_take(gr_closed_trail_t *self, uint32_t index)
{
    gr_stage_t *stage = top_stage(self);
    stage->taken = stage->first_move + index;
    gr_move_t move = self->moves.items[stage->taken];
    if (move.to == GR_NONE) {
        move.to = stage->vertex_count;
        GR_TRY(add_vertex(&self->pattern, move.type.far_label));
    }
    return add_edge(&self->pattern, (gr_edge_t){move.from, move.to, move.type.edge_label});
}

void gr_closed_trail_retract(gr_closed_trail_t *self)
{
    gr_trail_sketch_t *pattern = &self->pattern;
    gr_edge_t edge = pattern->edges.items[--pattern->edges.count];
    pattern->first_arcs.items[edge.to] = pattern->arcs.items[--pattern->arcs.count].next;
    pattern->first_arcs.items[edge.from] = pattern->arcs.items[--pattern->arcs.count].next;
    pattern->labels.count = pattern->first_arcs.count = top_stage(self)->vertex_count;
}

int gr_closed_trail_offer(gr_closed_trail_t *self, gr_move_t move, uint32_t *dead_from)
{
    uint32_t first = top_stage(self)->first_move, own = (uint32_t)self->moves.count, found;
    GR_TRY(GR_PUSH(&self->moves, move));
    GR_TRY(gr_closed_trail_take(self, own - first));
    GR_TRY(find_finished(self, &self->pattern, move.support, move.digest, &found));
    gr_closed_trail_retract(self);
    self->moves.count -= found != GR_NONE;
    *dead_from = found < first ? 0 : GR_MIN(found, own) - first + 1;
    return GR_OK;
}

int gr_closed_trail_admits(gr_closed_trail_t *self, const gr_graph_t *host)
{
    clear_sketch(&self->host);
    for (uint32_t vertex = 0; vertex < host->vertex_count; vertex++) {
        GR_TRY(add_vertex(&self->host, host->labels[vertex]));
    }
    for (uint32_t i = 0; i < host->edge_count; i++) {
        GR_TRY(add_edge(&self->host, host->edges[i]));
    }
    uint32_t found;
    GR_TRY(find_finished(self, &self->host, 0, 0, &found));
    return found == GR_NONE;
}
