#include "report/sketch.h"

#include <math.h>

#include "report/html.h"

#define FRAME_ASPECT 1.4 /* of the places where drawings are shown */

typedef struct {
    gr_point_t low, high;
} box_t;

void gr_svg_open(gr_buffer_t *svg, double width, double height, double zoom, const char *subject)
{
    gr_buffer_printf(svg,
                     "<svg viewBox='0 0 %.0f %.0f' width='%.0f' height='%.0f' role='img' "
                     "aria-label='%s' font-family='Helvetica,Arial,sans-serif' "
                     "stroke-linecap='round'>",
                     width, height, width * zoom, height * zoom, subject);
}

void gr_svg_add_line(gr_buffer_t *svg, gr_point_t from, gr_point_t to)
{
    gr_buffer_printf(svg, "M%.0f %.0fL%.0f %.0f", from.x, from.y, to.x, to.y);
}

static gr_point_t turned(gr_point_t point, double angle)
{
    return (gr_point_t){point.x * cos(angle) - point.y * sin(angle),
                        point.x * sin(angle) + point.y * cos(angle)};
}

static box_t box_when_turned(const gr_sketch_t *self, double angle)
{
    box_t box = {0};
    for (size_t v = 0; v < self->vertices.count; v++) {
        gr_point_t at = turned(self->vertices.items[v].at, angle);
        box = v == 0 ? (box_t){at, at}
                     : (box_t){{fmin(box.low.x, at.x), fmin(box.low.y, at.y)},
                               {fmax(box.high.x, at.x), fmax(box.high.y, at.y)}};
    }
    return box;
}

/* Chemists draw bonds upright or at 60 degrees to that. Six times a bond's angle is the same for
 * all such bonds, so its mean shows how far the drawing is off. Of the three turns that then
 * remain, the one that fills the frame best is taken. */
static double best_angle(const gr_sketch_t *self)
{
    gr_point_t mean = {0};
    for (size_t e = 0; e < self->edges.count; e++) {
        gr_point_t from = self->vertices.items[self->edges.items[e].from].at;
        gr_point_t to = self->vertices.items[self->edges.items[e].to].at;
        double angle = 6 * atan2(to.y - from.y, to.x - from.x);
        mean = (gr_point_t){mean.x + cos(angle), mean.y + sin(angle)};
    }
    double upright = (self->molecule ? M_PI / 2 : 0) - atan2(mean.y, mean.x) / 6;
    double best = upright, least = INFINITY;
    int turns = self->molecule ? 3 : 12;
    for (int turn = 0; turn < turns; turn++) {
        double angle = upright + turn * M_PI / turns;
        box_t box = box_when_turned(self, angle);
        double extent = fmax(box.high.x - box.low.x, (box.high.y - box.low.y + 1) * FRAME_ASPECT);
        if (extent < least - 1e-6) {
            least = extent;
            best = angle;
        }
    }
    return best;
}

/* Moves the vertices into the drawing's units, and returns its size. */
static gr_point_t fit(gr_sketch_t *self)
{
    /* Room for labels, and in a whole molecule for their hydrogens. */
    gr_point_t margin = !self->molecule       ? (gr_point_t){0.6, 0.5}
                        : self->pattern_alone ? (gr_point_t){0.4, 0.4}
                                              : (gr_point_t){0.85, 0.7};
    double angle = best_angle(self);
    box_t box = box_when_turned(self, angle);
    for (size_t v = 0; v < self->vertices.count; v++) {
        gr_point_t at = turned(self->vertices.items[v].at, angle);
        self->vertices.items[v].at = (gr_point_t){(at.x - box.low.x + margin.x) * GR_SKETCH_UNIT,
                                                  (at.y - box.low.y + margin.y) * GR_SKETCH_UNIT};
    }
    return (gr_point_t){(box.high.x - box.low.x + 2 * margin.x) * GR_SKETCH_UNIT,
                        (box.high.y - box.low.y + 2 * margin.y) * GR_SKETCH_UNIT};
}

/* One path of the edges that are marked, or of those that are not. */
static void draw_edges(const gr_sketch_t *self, bool marked, const char *colour, int width,
                       gr_buffer_t *svg)
{
    gr_buffer_printf(svg, "<path stroke='%s' stroke-width='%d' d='", colour, width);
    for (size_t e = 0; e < self->edges.count; e++) {
        const gr_sketch_edge_t *edge = &self->edges.items[e];
        if (edge->marked == marked) {
            gr_svg_add_line(svg, self->vertices.items[edge->from].at,
                            self->vertices.items[edge->to].at);
        }
    }
    gr_buffer_add_text(svg, "'/>");
}

static void draw_edge_labels(const gr_sketch_t *self, gr_buffer_t *svg)
{
    gr_buffer_add_text(svg, "<g font-size='17' fill='#49535f' stroke='#fff' stroke-width='7' "
                            "stroke-linejoin='round' paint-order='stroke'>");
    for (size_t e = 0; e < self->edges.count; e++) {
        const gr_sketch_edge_t *edge = &self->edges.items[e];
        gr_point_t from = self->vertices.items[edge->from].at;
        gr_point_t to = self->vertices.items[edge->to].at;
        if (edge->label[0] != '\0') {
            gr_buffer_printf(svg, "<text x='%.0f' y='%.0f'>", (from.x + to.x) / 2,
                             (from.y + to.y) / 2 + 6);
            gr_html_short_text(svg, edge->label, 10);
            gr_buffer_add_text(svg, "</text>");
        }
    }
    gr_buffer_add_text(svg, "</g>");
}

/* A short label goes inside its disc, and a longer one beneath it. */
static void draw_vertex(const gr_sketch_vertex_t *vertex, gr_buffer_t *svg)
{
    static const char *const fills[] = {"#a9cdf2", "#f7c59a", "#aee0b8", "#f2b3bd", "#cfc0f0",
                                        "#f3e293", "#9fe0dd", "#dcc3ad", "#f0bde6", "#cfdc96"};
    gr_buffer_printf(svg, "<circle cx='%.0f' cy='%.0f' r='%d' fill='%s' stroke='%s'/>",
                     vertex->at.x, vertex->at.y, vertex->marked ? 23 : 17,
                     vertex->marked ? fills[vertex->colour % GR_LENGTH(fills)] : "#f1f3f5",
                     vertex->marked ? "#232a33" : "#c3c9d1");
    bool inside = strlen(vertex->label) <= 3;
    if (inside || vertex->marked) {
        gr_buffer_printf(svg, "<text x='%.0f' y='%.0f'%s>", vertex->at.x,
                         vertex->at.y + (inside ? 7 : 44),
                         vertex->marked ? "" : " fill='#7b8490' font-size='17'");
        gr_html_short_text(svg, vertex->label, 12);
        gr_buffer_add_text(svg, "</text>");
    }
}

static void draw_network(const gr_sketch_t *self, gr_buffer_t *svg)
{
    gr_buffer_add_text(svg, "<g text-anchor='middle' font-size='21' stroke-width='2.5'>");
    draw_edges(self, true, "#232a33", 4, svg);
    if (self->pattern_alone) {
        draw_edge_labels(self, svg);
    }
    for (size_t v = 0; v < self->vertices.count; v++) {
        draw_vertex(&self->vertices.items[v], svg);
    }
    gr_buffer_add_text(svg, "</g>");
}

int gr_sketch_draw(gr_sketch_t *self, double pixels, gr_buffer_t *svg)
{
    gr_point_t size = fit(self);
    pixels *= self->molecule ? 1 : 2;
    gr_svg_open(svg, size.x, size.y, pixels / GR_SKETCH_UNIT,
                self->pattern_alone ? "The pattern" : "A record with the pattern highlighted");
    if (!self->pattern_alone) {
        if (!self->molecule) {
            draw_edges(self, false, "#c3c9d1", 3, svg);
        }
        draw_edges(self, true, "#ffd98c", self->molecule ? 54 : 30, svg);
    }
    if (self->molecule) {
        GR_TRY(gr_skeleton_draw(self, svg));
    } else {
        draw_network(self, svg);
    }
    gr_buffer_add_text(svg, "</svg>");
    return gr_buffer_status(svg);
}

void gr_sketch_free(gr_sketch_t *self)
{
    GR_RELEASE(&self->vertices);
    GR_RELEASE(&self->edges);
}
