#include "report/bars.h"

#include <math.h>

#include "report/html.h"
#include "report/sketch.h"

enum {
    MAX_BARS = 10,
    MAX_NAME = 22, /* characters */
    CHARACTER_WIDTH = 7,
    VALUE_WIDTH = 44,
};

typedef struct {
    const char *subject;
    unsigned width, row_height;
    size_t series; /* 1 or 2 bars for each feature */
    const char *prefix;
    double values[2][MAX_BARS];
} chart_t;

static uint32_t count_bars(const gr_vector_t *vector)
{
    return GR_MIN(vector->length, (uint32_t)MAX_BARS);
}

static void draw_bar(const chart_t *chart, size_t series, double value, gr_point_t at, double scale,
                     gr_buffer_t *svg)
{
    int height = chart->series == 1 ? 16 : 11;
    double length = fmax(value * scale, 1);
    gr_buffer_printf(svg,
                     "<rect x='%.0f' y='%.0f' width='%.0f' height='%d' rx='2' fill='%s'/>"
                     "<text x='%.0f' y='%.0f' font-size='%d'>%s%.*g</text>",
                     at.x, at.y, length, height,
                     chart->series == 1 ? "#33465e"
                     : series == 0      ? "#f0b13c"
                                        : "#c3c9d1",
                     at.x + length + 5, at.y + height / 2.0 + 4, chart->series == 1 ? 13 : 11,
                     chart->prefix, value < 100 && chart->series == 2 ? 2 : 10,
                     value < 99.5 ? value : round(value));
}

static void draw_chart(const chart_t *chart, const gr_basis_t *basis, const gr_vector_t *vector,
                       gr_buffer_t *svg)
{
    uint32_t bars = count_bars(vector), hidden = vector->length - bars;
    size_t longest = 1;
    double most = 1;
    for (uint32_t i = 0; i < bars; i++) {
        longest = GR_MAX(longest, gr_texts_length(&basis->names.texts, vector->entries[i].feature));
        most = fmax(most, fmax(chart->values[0][i], chart->values[1][i]));
    }
    double left = (double)(GR_MIN(longest, (size_t)MAX_NAME) * CHARACTER_WIDTH + 20);
    double width = fmax(chart->width, left + VALUE_WIDTH + 50);
    gr_svg_open(svg, width, chart->row_height * (bars + (hidden > 0)) + 4, 1, chart->subject);
    gr_buffer_add_text(svg, "<g font-size='13' fill='#232a33'>");
    for (uint32_t i = 0; i < bars; i++) {
        double top = 4.0 + chart->row_height * i;
        gr_buffer_printf(svg, "<text x='%.0f' y='%.0f' text-anchor='end'>", left - 8,
                         top + (chart->series == 1 ? 12 : 16));
        gr_html_short_text(svg, gr_dictionary_text(&basis->names, vector->entries[i].feature),
                           MAX_NAME);
        gr_buffer_add_text(svg, "</text>");
        for (size_t series = 0; series < chart->series; series++) {
            draw_bar(chart, series, chart->values[series][i],
                     (gr_point_t){left, top + 12 * (double)series},
                     (width - left - VALUE_WIDTH) / most, svg);
        }
    }
    if (hidden > 0) {
        gr_buffer_printf(svg, "<text x='%.0f' y='%u' fill='#5d6875'>and %u more</text>", left,
                         chart->row_height * bars + 16, hidden);
    }
    gr_buffer_add_text(svg, "</g></svg>");
}

void gr_bars_draw_pattern(const gr_basis_t *basis, const gr_vector_t *vector, gr_buffer_t *svg)
{
    chart_t chart = {"The pattern’s least counts", 240, 23, 1, "≥ ", {{0}}};
    for (uint32_t i = 0; i < count_bars(vector); i++) {
        chart.values[0][i] = vector->entries[i].count;
    }
    draw_chart(&chart, basis, vector, svg);
}

/* Adds a share of the record's count of each feature that is drawn. */
static void add_counts(double *means, const gr_vector_t *vector, gr_vector_t record, double share)
{
    uint32_t at = 0;
    for (uint32_t i = 0; i < count_bars(vector); i++) {
        while (at < record.length && record.entries[at].feature < vector->entries[i].feature) {
            at++;
        }
        if (at < record.length && record.entries[at].feature == vector->entries[i].feature) {
            means[i] += share * record.entries[at].count;
        }
    }
}

void gr_bars_draw_means(const gr_database_t *database, const gr_vector_t *vector,
                        const uint32_t *records, uint32_t record_count, gr_buffer_t *svg)
{
    chart_t chart = {"Mean counts with the pattern, and overall", 360, 30, 2, "", {{0}}};
    for (uint32_t i = 0; i < record_count; i++) {
        add_counts(chart.values[0], vector, gr_vectors_get(&database->vectors, records[i]),
                   1.0 / record_count);
    }
    for (uint32_t record = 0; record < database->record_count; record++) {
        add_counts(chart.values[1], vector, gr_vectors_get(&database->vectors, record),
                   1.0 / database->record_count);
    }
    draw_chart(&chart, &database->basis, vector, svg);
}
