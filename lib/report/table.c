/* The best patterns as a table. A cell's data-key is what the page's script sorts it by. */
#include <math.h>

#include "report/page.h"

enum {
    MAX_THUMBNAILS = 1000,
    THUMBNAIL_PIXELS = 20, /* to an edge */
};

static void add_introduction(gr_page_t *self, size_t rows)
{
    uint64_t count = self->report->pattern_count;
    gr_buffer_printf(self->html, "<section id='table'>\n<h2>%s %s</h2>\n<p class='note'>",
                     rows < count ? "The best"
                     : count > 1  ? "All"
                                  : "The",
                     gr_html_counted(rows, self->pattern_noun).text);
    if (rows < count) {
        gr_buffer_printf(self->html,
                         "The other %s of %s are left out: gr-report --top shows more, and gr-view "
                         "lists them all. ",
                         gr_html_count(count - rows).text, gr_html_count(count).text);
    }
    uint64_t significant = gr_fact_count(&self->dataset->summary, "significant");
    if (count < significant) {
        gr_buffer_printf(self->html, "An earlier stage dropped at least %s that are significant. ",
                         gr_html_count(significant - count).text);
    }
    if (rows > MAX_THUMBNAILS && gr_page_has(self, GR_HAS_GRAPH)) {
        gr_buffer_printf(self->html, "The first %s are drawn. ",
                         gr_html_count(MAX_THUMBNAILS).text);
    }
    gr_buffer_add_text(self->html,
                       "Choose a heading to sort by it.</p>\n<p class='search'><input "
                       "type='search' placeholder='Search the table' aria-label='Search the "
                       "table'><output></output></p>\n");
}

static void add_column(gr_page_t *self, unsigned part, const char *heading)
{
    if (gr_page_has(self, part)) {
        gr_buffer_printf(self->html, "<th><button>%s</button></th>", heading);
    }
}

static void add_columns(gr_page_t *self)
{
    gr_buffer_add_text(self->html, "<div class='scroll' tabindex='0'><table>\n<thead><tr>"
                                   "<th aria-sort='ascending'><button>Rank</button></th>"
                                   "<th class='what'><button>Pattern</button></th>");
    add_column(self, GR_HAS_ANY, gr_page_has(self, GR_HAS_GRAPH) ? "Edges" : "Size");
    add_column(self, GR_HAS_ANY, "Support");
    add_column(self, GR_HAS_POSITIVES, self->positive.items);
    add_column(self, GR_HAS_POSITIVES, self->negative.items);
    add_column(self, GR_HAS_POSITIVES, "Odds ratio");
    add_column(self, GR_HAS_EXPECTED, "Expected");
    add_column(self, GR_HAS_PVALUE, "p-value");
    add_column(self, GR_HAS_CORRECTION, "Adjusted&nbsp;p");
    gr_buffer_add_text(self->html, "</tr></thead>\n<tbody>\n");
}

static void add_count_cell(gr_page_t *self, uint64_t count, uint64_t whole)
{
    gr_buffer_printf(self->html, "<td data-key='%.0f'>%s", (double)count,
                     gr_html_count(count).text);
    if (whole > 0) {
        gr_buffer_printf(self->html, " <small>%s</small>", gr_html_percent(count, whole).text);
    }
    gr_buffer_add_text(self->html, "</td>");
}

/* A value that the method does not give sorts last. */
static void add_log_cell(gr_page_t *self, double log_value, const char *remark)
{
    gr_buffer_printf(self->html, "<td data-key='%.10g'>",
                     isnan(log_value) ? 1e300 : fmax(fmin(log_value, 1e300), -1e300));
    if (!isnan(log_value)) {
        gr_html_exp(self->html, log_value);
    }
    gr_buffer_printf(self->html, "%s</td>", remark);
}

/* The fragment's atoms in alphabetical order, which can be searched for: "C6NO2". */
static void add_formula(gr_page_t *self, const gr_graph_t *graph)
{
    const gr_dictionary_t *symbols = &self->dataset->database.labels.vertex;
    for (const char *last = NULL, *next;; last = next) {
        uint32_t count = 0;
        next = NULL;
        for (uint32_t v = 0; v < graph->vertex_count; v++) {
            const char *symbol = gr_dictionary_text(symbols, graph->labels[v]);
            if ((last == NULL || strcmp(symbol, last) > 0) &&
                (next == NULL || strcmp(symbol, next) <= 0)) {
                count = symbol == next ? count + 1 : 1;
                next = symbol;
            }
        }
        if (next == NULL) {
            return;
        }
        gr_html_text(self->html, next);
        if (count > 1) {
            gr_buffer_printf(self->html, "<sub>%u</sub>", count);
        }
    }
}

static int add_pattern_cell(gr_page_t *self, size_t rank, gr_pattern_t pattern)
{
    bool drawn = gr_page_has(self, GR_HAS_GRAPH) && rank < MAX_THUMBNAILS;
    bool fragment = gr_page_has(self, GR_HAS_GRAPH) && self->dataset->database.chemistry != 0;
    self->examples.count = 0;
    if (drawn && fragment) {
        GR_TRY(gr_page_find_examples(self, &pattern));
    }
    gr_buffer_add_text(self->html, "<td class='what'><div>");
    if (drawn) {
        gr_buffer_add_text(self->html, "<figure>");
        GR_TRY(gr_page_draw(self, &pattern, THUMBNAIL_PIXELS));
        gr_buffer_add_text(self->html, "</figure>");
    }
    gr_buffer_add_text(self->html, "<p>");
    if (gr_page_has(self, GR_HAS_NAME)) {
        gr_html_short_text(self->html, pattern.name, 200);
        gr_buffer_add_char(self->html, ' ');
    }
    if (fragment) {
        add_formula(self, &pattern.graph);
    }
    if (self->examples.count > 0) {
        gr_buffer_add_text(self->html, ", as in ");
        gr_page_add_record_name(self, (uint32_t)self->examples.items[0]);
        gr_buffer_add_char(self->html, ' ');
    }
    GR_TRY(gr_page_add_notation(self, &pattern));
    gr_buffer_add_text(self->html, "</p></div></td>");
    return GR_OK;
}

static void add_score_cells(gr_page_t *self, const gr_pattern_t *pattern)
{
    bool tested = gr_page_has(self, GR_HAS_POSITIVES);
    add_count_cell(self, pattern->support, tested ? 0 : self->dataset->database.record_count);
    if (tested) {
        add_count_cell(self, pattern->positives, self->totals.positives);
        add_count_cell(self, pattern->support - pattern->positives, self->totals.negatives);
        gr_buffer_printf(self->html, "<td data-key='%.6g'>",
                         gr_effect_of(pattern, self->totals).odds_ratio);
        gr_page_add_effect(self, pattern);
        gr_buffer_add_text(self->html, "</td>");
    }
    if (gr_page_has(self, GR_HAS_EXPECTED)) {
        add_log_cell(self, pattern->log_expected, "");
    }
    if (gr_page_has(self, GR_HAS_PVALUE)) {
        add_log_cell(self, pattern->log_p, "");
    }
    if (gr_page_has(self, GR_HAS_CORRECTION)) {
        add_log_cell(self, pattern->log_adjusted,
                     pattern->significant ? "" : " <small>not significant</small>");
    }
}

static int add_row(gr_page_t *self, size_t rank)
{
    gr_pattern_t pattern;
    GR_TRY(gr_ranking_get(self->report->ranking, rank, &pattern));
    gr_buffer_printf(self->html, "<tr><td data-key='%zu'>%s", rank + 1,
                     gr_html_count(rank + 1).text);
    for (size_t index = 0; index < self->cards.count; index++) {
        if (self->cards.items[index].rank == rank) {
            gr_buffer_printf(self->html, " <small><a href='#card-%zu'>card %zu</a></small>",
                             index + 1, index + 1);
        }
    }
    gr_buffer_add_text(self->html, "</td>");
    GR_TRY(add_pattern_cell(self, rank, pattern));
    add_count_cell(self,
                   gr_page_has(self, GR_HAS_GRAPH) ? pattern.graph.edge_count
                                                   : gr_vector_size(&pattern.vector),
                   0);
    add_score_cells(self, &pattern);
    gr_buffer_add_text(self->html, "</tr>\n");
    return GR_OK;
}

int gr_page_add_table(gr_page_t *self)
{
    size_t rows = GR_MIN(gr_ranking_count(self->report->ranking), self->report->options.top);
    if (rows == 0) {
        return GR_OK;
    }
    add_introduction(self, rows);
    add_columns(self);
    for (size_t rank = 0; rank < rows; rank++) {
        GR_TRY(add_row(self, rank));
    }
    gr_buffer_add_text(self->html, "</tbody>\n</table></div>\n</section>\n");
    return GR_OK;
}
