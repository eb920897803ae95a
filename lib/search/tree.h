/* The shape that every miner gives to its patterns: a tree, to be walked depth first.
 *
 * A miner says only how to step down and up. The walk itself, with its threads, shards, order of
 * output and progress, is in search.h, so none of that is written for each miner.
 *
 * The contract: raising the minimum support only removes nodes. Any node that is left has the same
 * key, the same place and the same order among its siblings, whatever supports were passed on the
 * way to it, and whichever of its earlier siblings were entered. Another thread or shard can
 * therefore reach it afresh by following keys from the root. A cursor is never given a lower
 * support than it had at an ancestor. Trees made with other bounds may differ in every way, so all
 * shards make theirs with the same, and raise `min_support` afterwards. */
#ifndef GR_SEARCH_TREE_H
#define GR_SEARCH_TREE_H

#include "data/dataset.h"

/* Which patterns a tree holds. */
typedef struct {
    uint32_t min_support;             /* at least 1; a search may raise it */
    uint32_t max_vertices, max_edges; /* of subgraphs; 0 for no limit */
    bool closed;                      /* only closed subgraphs; sub-vectors always are */
    const bool *left_out;             /* by record: those that do not count; NULL for none */
} gr_bounds_t;

typedef struct {
    uint64_t key;     /* distinct among siblings, and the same on every machine */
    uint32_t support; /* of the child; none beneath it has more */
} gr_child_t;

/* What entering a child found. */
enum {
    GR_NODE_REJECTED, /* no node after all: the cursor has not moved */
    GR_NODE_PASSAGE,  /* a node that only leads to others */
    GR_NODE_PATTERN,
};

/* `plan` is what the miner prepared, read-only and shared. A cursor is one thread's place in the
 * tree. Its operations fail only for want of memory. */
typedef struct {
    unsigned parts; /* GR_HAS_GRAPH or GR_HAS_VECTOR */

    /* A new cursor at the root. `close` is called even if this fails, unless it leaves NULL. */
    int (*open)(const void *plan, void **cursor);
    void (*close)(void *cursor);

    /* Lists the present node's children, at most once between its enter and its leave (the root:
     * once in a cursor's life). The list stays put until the node is left. */
    int (*expand)(void *cursor, uint32_t min_support, const gr_child_t **children, size_t *count);

    /* Steps down to a child by its index in that list, and returns a GR_NODE_ value. Children may
     * be entered in any order, and more than once. */
    int (*enter)(void *cursor, size_t index, uint32_t min_support);
    void (*leave)(void *cursor);

    /* These ask about the present node, a pattern, before it is expanded. */

    /* Sets the pattern's graph or vector, valid until the cursor moves. */
    int (*describe)(void *cursor, gr_pattern_t *pattern);

    /* Writes the numbers of the `support` records that hold it, in any order. */
    void (*list_records)(void *cursor, uint32_t *records);

    /* 1 if it is closed within the size limits, else 0. NULL where every pattern is. */
    int (*is_closed)(void *cursor);

    void (*free_plan)(void *plan);
} gr_tree_kind_t;

/* What shards may assume as they deal a tree out. But for the first, they count siblings: a list
 * must hold every child that reaches the support, unless no pattern beneath does. */
typedef enum {
    GR_SHAPE_UNCERTAIN, /* a list of children may hold some that `enter` rejects */
    GR_SHAPE_BUSHY,
    GR_SHAPE_DEEP, /* no size limit, and a child's subtree takes its earlier siblings' edges */
} gr_shape_t;

/* All-zero is safe to free. A tree borrows its database and `left_out`. */
typedef struct {
    const gr_tree_kind_t *kind;
    void *plan;
    uint32_t min_support;
    gr_shape_t shape;
} gr_tree_t;

static inline void gr_tree_free(gr_tree_t *self)
{
    if (self->plan != NULL) {
        self->kind->free_plan(self->plan);
    }
    self->plan = NULL;
}

#endif
