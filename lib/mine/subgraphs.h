/* The connected subgraphs of a database, as a tree to search. */
#ifndef GR_MINE_SUBGRAPHS_H
#define GR_MINE_SUBGRAPHS_H

#include "search/tree.h"

/* The caller frees the tree with gr_tree_free, even after a failure. */
int gr_subgraph_tree(gr_tree_t *tree, const gr_database_t *database, const gr_bounds_t *bounds);

#endif
