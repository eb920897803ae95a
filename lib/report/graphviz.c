/* Graphviz's neato places the vertices. It sees bare points, never a user's text. */
#include "report/layout.h"

#include <gvc.h>

#include "core/buffer.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* Graphviz keeps a few kilobytes of each layout, and has no call that frees them. */
const char *__lsan_default_suppressions(void)
{
    return "leak:libgvc\nleak:libgvplugin\nleak:libcgraph\n";
}
#endif

static void add_bare_dot(gr_buffer_t *dot, const gr_graph_t *graph)
{
    gr_buffer_add_text(dot, "graph { start=1; overlap=vpsc; sep=\"+0\";"
                            "node [shape=point, width=0.55, label=\"\"];");
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        gr_buffer_printf(dot, "%u;", v);
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        gr_buffer_printf(dot, "%u--%u;", graph->edges[e].from, graph->edges[e].to);
    }
    gr_buffer_add_char(dot, '}');
}

int gr_layout_run(gr_layout_t *self, const gr_graph_t *graph, gr_point_t *points, gr_error_t *error)
{
    gr_buffer_t dot = {0};
    Agraph_t *placed = NULL;
    int status;
    add_bare_dot(&dot, graph);
    const char *text = gr_buffer_text(&dot);
    GR_CHECK(gr_buffer_status(&dot));
    if (self->context == NULL) {
        self->context = gvContext();
    }
    placed = agmemread(text);
    if (placed == NULL || gvLayout(self->context, placed, "neato") != 0) {
        GR_CHECK(GR_FAIL(error, GR_ERR_IO, "Graphviz could not run neato: reinstall libgvc6"));
    }
    for (Agnode_t *node = agfstnode(placed); node != NULL; node = agnxtnode(placed, node)) {
        *points++ = (gr_point_t){PS2INCH(ND_coord(node).x), PS2INCH(ND_coord(node).y)};
    }
    gvFreeLayout(self->context, placed);
out:
    if (placed != NULL) {
        agclose(placed);
    }
    gr_buffer_free(&dot);
    return status;
}

void gr_layout_free(gr_layout_t *self)
{
    if (self->context != NULL) {
        gvFreeContext(self->context);
        self->context = NULL;
    }
}
