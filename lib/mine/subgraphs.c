#include "mine/subgraphs.h"

#include "mine/closed.h"
#include "mine/frequent.h"

int gr_subgraph_tree(gr_tree_t *tree, const gr_database_t *database, const gr_bounds_t *bounds)
{
    if (bounds->closed && bounds->max_vertices == 0 && bounds->max_edges == 0) {
        GR_TRY(gr_closed_tree(tree, database, bounds));
        if (gr_closed_tree_pays(tree)) {
            return GR_OK;
        }
        gr_tree_free(tree);
    }
    return gr_frequent_tree(tree, database, bounds);
}
