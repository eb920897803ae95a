/* The closed subgraphs of a database, found without visiting most of the frequent ones.
 * docs/closed-search.md describes the method. */
#ifndef GR_MINE_CLOSED_H
#define GR_MINE_CLOSED_H

#include "search/tree.h"

/* The pruning holds only without size limits, so `bounds` must have none. The caller frees the
 * tree with gr_tree_free, even after a failure. */
int gr_closed_tree(gr_tree_t *tree, const gr_database_t *database, const gr_bounds_t *bounds);

/* False where testing every frequent subgraph is likely to be faster than walking this tree. The
 * answer does not depend on the minimum support, so all shards of a run agree on it. */
bool gr_closed_tree_pays(const gr_tree_t *tree);

#endif
