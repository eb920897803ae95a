/* The frequent connected subgraphs of a database, as a tree of DFS codes whose embeddings are
 * built on demand. docs/frequent-search.md describes the method. */
#ifndef GR_MINE_FREQUENT_H
#define GR_MINE_FREQUENT_H

#include "search/tree.h"

/* With bounds->closed it still walks every frequent subgraph, and those that are not closed are
 * passages. The caller frees the tree with gr_tree_free, even after a failure. */
int gr_frequent_tree(gr_tree_t *tree, const gr_database_t *database, const gr_bounds_t *bounds);

#endif
