#include "mine/subgraphs.h"

#include "mine/closed.h"
#include "mine/frequent.h"

int gr_subgraph_tree(gr_tree_t *tree, const gr_database_t *database, const gr_bounds_t *bounds)
{
    bool limited = bounds->max_vertices > 0 || bounds->max_edges > 0;
    return bounds->closed && !limited ? gr_closed_tree(tree, database, bounds)
                                      : gr_frequent_tree(tree, database, bounds);
}
