/* The closed sub-vectors of a database, as a tree to search. */
#ifndef GR_SUBVECTOR_TREE_H
#define GR_SUBVECTOR_TREE_H

#include "search/tree.h"

/* The caller frees the tree with gr_tree_free, even after a failure. */
int gr_subvector_tree(gr_tree_t *tree, const gr_database_t *database, const gr_bounds_t *bounds);

#endif
