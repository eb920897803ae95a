/* The closed sub-vectors of a database, as a tree to search. */
#ifndef GR_SUBVECTOR_TREE_H
#define GR_SUBVECTOR_TREE_H

#include "search/tree.h"

/* The caller frees the tree with gr_tree_free, even after a failure. */
int gr_subvector_tree(gr_tree_t *tree, const gr_database_t *database, const gr_bounds_t *bounds);

/* A feature that may rise beneath a pattern: its count there, and the highest that is frequent. */
typedef struct {
    uint32_t feature, floor, ceiling;
} gr_headroom_t;

/* What may lie beneath a pattern. All other features keep their counts throughout. */
typedef struct {
    uint32_t support;                 /* nothing there has more */
    uint32_t min_support;             /* nor less */
    GR_ARRAY(gr_headroom_t) features; /* ascending */
} gr_outlook_t;

/* These take the cursor of a visit (gr_visit_cursor) whose pattern has been described. */

/* The number of features that may rise: a hint of the subtree's size, and free to ask. */
size_t gr_subvector_breadth(const void *cursor);

int gr_subvector_outlook(const void *cursor, gr_outlook_t *outlook);

#endif
