/* Without Graphviz, vertices go round a circle. */
#include "report/layout.h"

#include <math.h>

int gr_layout_run(gr_layout_t *self, const gr_graph_t *graph, gr_point_t *points, gr_error_t *error)
{
    (void)self, (void)error;
    double step = 2 * M_PI / GR_MAX(graph->vertex_count, 2), radius = 0.5 / sin(step / 2);
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        points[v] = (gr_point_t){radius * cos(step * v), radius * sin(step * v)};
    }
    return GR_OK;
}

void gr_layout_free(gr_layout_t *self)
{
    (void)self;
}
