/* One thread's place in the frequent search: a level for each edge of the pattern, below one for
 * its root. */
#ifndef GR_MINE_FREQUENT_CURSOR_H
#define GR_MINE_FREQUENT_CURSOR_H

#include "core/compiler.h"
#include "match/query.h"
#include "mine/frequent_index.h"
#include "mine/frequent_rivals.h"

/* An edge to add to an embedding. */
typedef struct {
    uint32_t from, to; /* `to` is GR_NONE for a new vertex */
    uint32_t above;    /* a vertex whose image the new one's must exceed, or GR_NONE */
    uint32_t type;
    uint32_t edge, label; /* the ranks of its label and of that at `to` */
    uint32_t slot;        /* of its type at `from` */
    uint64_t bearers;     /* of the label at `to`: only they can be in its way */
} gr_extension_t;

typedef enum {
    GR_GROUP_OPEN,
    GR_GROUP_DONE,    /* it has all its rows */
    GR_GROUP_CROWDED, /* it has too many to list */
} gr_group_state_t;

/* The embeddings of a level's pattern in one host, as far as they are known: see frequent_rows.h.
 */
typedef struct {
    size_t rows; /* where they start in the level's arena */
    uint32_t host;
    uint32_t parent; /* the same host's group in the level above */
    uint32_t count, capacity;
    uint32_t next_row, next_vertex; /* where to go on extending the parent's rows */
    gr_group_state_t state;
} gr_group_t;

typedef struct {
    uint64_t key;
    size_t set;       /* where its set of the level's groups starts in the level's `sets` */
    uint32_t support; /* the size of that set */
    bool canonical;   /* if not, it is only for heirs, and its set may hold too much */
} gr_candidate_t;

typedef struct {
    gr_extension_t extension; /* what it added to the level above */
    uint32_t candidate;       /* which of that level's it was */
    uint32_t vertex_count, support;

    /* The rest is filled only once `expanded`. */
    bool grouped, expanded;
    GR_ARRAY(gr_group_t) groups;
    gr_u64s_t arena;
    uint32_t asked; /* the group of the host whose rows are being extended */

    GR_ARRAY(gr_candidate_t) candidates; /* by ascending key */
    gr_u64s_t sets;
    GR_ARRAY(gr_child_t) children;
    gr_u32s_t child_candidates;
} gr_level_t;

typedef struct gr_counting gr_counting_t;

typedef struct {
    const gr_index_t *index;
    gr_code_t code;
    gr_rivals_t rivals;
    GR_ARRAY(gr_level_t) levels; /* those from `depth` on are kept for their memory */
    uint32_t depth;
    uint32_t min_support;
    GR_ARRAY(gr_child_t) roots;

    gr_query_t query;
    gr_counting_t *counting;
    gr_u64s_t slots;
    gr_edges_t refused; /* scratch for the test of closedness, like the next two */
    gr_u32s_t images, places;
} gr_cursor_t;

static inline gr_level_t *gr_cursor_level(const gr_cursor_t *self)
{
    return &self->levels.items[self->depth - 1];
}

static inline gr_extension_t gr_cursor_extension(const gr_cursor_t *self, uint32_t from,
                                                 uint32_t to, uint32_t type)
{
    const gr_edge_type_t *details = &self->index->types.list.items[type];
    uint32_t label = self->code.ranks[from];
    uint32_t across = gr_edge_type_across(details, label);
    gr_extension_t extension = {
        .from = from,
        .to = to,
        .above = GR_NONE,
        .type = type,
        .edge = details->edge,
        .label = across,
        .slot = gr_edge_type_slot(details, label),
        .bearers = self->code.bearers[across],
    };
    return extension;
}

/* The extension that a key would make of the present pattern. */
static inline gr_extension_t gr_cursor_decode(const gr_cursor_t *self, uint64_t key)
{
    const gr_code_t *code = &self->code;
    uint32_t last = code->vertex_count - 1;
    gr_extension_t extension = gr_cursor_extension(
        self, gr_code_key_vertex(key), key >= GR_BACKWARD ? last : GR_NONE, (uint32_t)key);
    if (code->edge_count > 0 && code->keys[code->edge_count - 1] == key) {
        extension.above = last;
    }
    return extension;
}

/* Fills the present level's candidates, unless it has them. */
int gr_cursor_list_candidates(gr_cursor_t *self);

/* Makes the canonical candidates' sets and supports exact, or leaves them below the minimum. */
int gr_cursor_count(gr_cursor_t *self);

/* 1 if the present pattern is closed within the size limits, else 0. */
int gr_cursor_is_closed(gr_cursor_t *self);

#endif
