/* p-value against rank, for all the patterns of the stream. */
#include <math.h>

#include "report/page.h"

enum {
    BINS_PER_OCTAVE = 256,
    WIDTH = 520,
    HEIGHT = 330,
    LEFT = 62,
    RIGHT = 496,
    TOP = 16,
    BOTTOM = 280,
};

typedef struct {
    double decades; /* of rank */
    double depth;   /* the greatest -log10 p that fits */
    double step;    /* between ticks of that */
} axes_t;

size_t gr_plot_bin(double log_p)
{
    return (size_t)fmin(log2(1 + fmax(-log_p, 0)) * BINS_PER_OCTAVE, GR_PLOT_BINS - 1);
}

static double bin_log_p(size_t bin)
{
    return 1 - exp2((double)bin / BINS_PER_OCTAVE);
}

static gr_point_t place(const axes_t *axes, double rank, double log_p)
{
    return (gr_point_t){LEFT + (RIGHT - LEFT) * log10(rank) / axes->decades,
                        BOTTOM - (BOTTOM - TOP) * fmin(-log_p / M_LN10 / axes->depth, 1)};
}

static axes_t choose_axes(const gr_report_t *report, double log_threshold)
{
    size_t bin = GR_PLOT_BINS - 1;
    while (bin > 0 && report->histogram[bin] == 0) {
        bin--;
    }
    double depth = fmax(-fmin(bin_log_p(bin + 1), log_threshold) / M_LN10, 1);
    double unit = pow(10, floor(log10(depth / 5)));
    double step = unit * (depth <= 10 * unit ? 2 : depth <= 25 * unit ? 5 : 10);
    return (axes_t){fmax(log10((double)report->pattern_count), 1), ceil(depth / step) * step, step};
}

static void draw_axes(const axes_t *axes, gr_buffer_t *svg)
{
    gr_buffer_add_text(svg, "<g font-size='14' fill='#49535f' text-anchor='end'>");
    for (int tick = 0; tick * axes->step < axes->depth * 1.001; tick++) {
        double y = place(axes, 1, -tick * axes->step * M_LN10).y;
        gr_buffer_printf(svg, "<path stroke='%s' d='M%d %.0fH%d'/><text x='%d' y='%.0f'>%g</text>",
                         tick == 0 ? "#8b949f" : "#e4e7eb", LEFT, y, RIGHT, LEFT - 12, y + 5,
                         tick * axes->step);
    }
    gr_buffer_add_text(svg, "</g><g font-size='14' fill='#49535f' text-anchor='middle'>");
    uint64_t rank = 1;
    for (int decade = 0; decade <= axes->decades; decade++, rank *= 10) {
        double x = place(axes, (double)rank, 0).x;
        bool labelled = axes->decades < 6 || decade % 2 == 0;
        gr_buffer_printf(svg,
                         "<path stroke='#8b949f' d='M%.0f %dv5'/><text x='%.0f' y='%d'>%s</text>",
                         x, BOTTOM, x, BOTTOM + 21, labelled ? gr_html_count(rank).text : "");
    }
    gr_buffer_printf(
        svg,
        "<text x='%d' y='%d'>rank</text><text transform='translate(12 %d)rotate(-90)'>"
        "−log<tspan dy='4' font-size='10'>10</tspan><tspan dy='-4'> p</tspan></text></g>",
        (LEFT + RIGHT) / 2, HEIGHT - 6, (TOP + BOTTOM) / 2);
}

/* A point is left out where it would lie within a pixel of the last. */
static void draw_curve(const gr_report_t *report, const axes_t *axes, gr_buffer_t *svg)
{
    gr_buffer_add_text(svg, "<polyline fill='none' stroke='#33465e' stroke-width='2.5' "
                            "stroke-linejoin='round' points='");
    gr_point_t last = {0};
    uint64_t passed = 0;
    for (size_t bin = GR_PLOT_BINS; bin-- > 0;) {
        uint64_t ends[] = {passed + 1, passed + report->histogram[bin]};
        for (size_t end = 0; end < 2 && report->histogram[bin] > 0; end++) {
            gr_point_t at = place(axes, (double)ends[end], bin_log_p(bin));
            if (hypot(at.x - last.x, at.y - last.y) >= 1 || ends[end] == report->pattern_count) {
                gr_buffer_printf(svg, "%.1f,%.1f ", at.x, at.y);
                last = at;
            }
        }
        passed = ends[1];
    }
    gr_buffer_add_text(svg, "'/>");
}

static void draw_cards(const gr_page_t *self, const axes_t *axes)
{
    gr_buffer_add_text(self->html, "<g font-size='11' font-weight='bold' text-anchor='middle'>");
    for (size_t index = self->cards.count; index-- > 0;) {
        const gr_card_t *card = &self->cards.items[index];
        gr_point_t at = place(axes, (double)card->rank + 1, card->log_p);
        gr_buffer_printf(self->html,
                         "<circle cx='%.0f' cy='%.0f' r='9' fill='#ffd98c' stroke='#fff'/>"
                         "<text x='%.0f' y='%.0f'>%zu</text>",
                         at.x, at.y, at.x, at.y + 4, index + 1);
    }
    gr_buffer_add_text(self->html, "</g>");
}

void gr_page_add_plot(gr_page_t *self)
{
    if (!gr_page_has(self, GR_HAS_PVALUE) || self->report->pattern_count == 0) {
        return;
    }
    double log_threshold;
    bool has_threshold = gr_page_fact_log(self, "threshold", &log_threshold);
    axes_t axes = choose_axes(self->report, has_threshold ? log_threshold : 0);
    gr_buffer_add_text(
        self->html, "<section id='plot'>\n<h2>p-value against rank</h2>\n<figure class='panel'>");
    gr_svg_open(self->html, WIDTH, HEIGHT, 1, "p-value against rank");
    draw_axes(&axes, self->html);
    if (has_threshold) {
        double y = place(&axes, 1, log_threshold).y;
        gr_buffer_printf(self->html,
                         "<path stroke='#c2410c' stroke-width='1.5' stroke-dasharray='5 5' "
                         "d='M%d %.0fH%d'/><text x='%d' y='%.0f' font-size='14' fill='#c2410c'>"
                         "threshold</text>",
                         LEFT, y, RIGHT, LEFT + 14, y - 7);
    }
    draw_curve(self->report, &axes, self->html);
    draw_cards(self, &axes);
    gr_buffer_printf(self->html,
                     "</svg><figcaption>The stream’s %s, before any adjustment.%s</figcaption>"
                     "</figure>\n</section>\n",
                     gr_html_counted(self->report->pattern_count, "p-value").text,
                     self->cards.count > 0 ? " The numbers are the cards." : "");
}
