/* Where the vertices of a graph go. graphviz.c decides, or no_graphviz.c in a build without. */
#ifndef GR_REPORT_LAYOUT_H
#define GR_REPORT_LAYOUT_H

#include "data/graph.h"

typedef struct {
    double x, y;
} gr_point_t;

/* All-zero is valid. Graphviz is not safe for threads, so use one at a time. */
typedef struct {
    void *context;
} gr_layout_t;

/* Gives each vertex a point, so that an edge is about 1 long. */
int gr_layout_run(gr_layout_t *self, const gr_graph_t *graph, gr_point_t *points,
                  gr_error_t *error);

void gr_layout_free(gr_layout_t *self);

#endif
