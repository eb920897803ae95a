/* The leading patterns, each drawn alone and inside records, with its counts and scores. */
#include <math.h>

#include "report/bars.h"
#include "report/wider.h"

enum {
    EXAMPLES = 3,
    PATTERN_PIXELS = 44, /* to an edge */
    EXAMPLE_PIXELS = 26,
};

static void add_introduction(gr_page_t *self)
{
    size_t candidates = gr_ranking_count(self->report->ranking);
    gr_buffer_printf(
        self->html,
        "<section id='cards'>\n<h2>Leading %ss</h2>\n<p class='note'>Many %ss overlap. "
        "These are taken best first, each only if most of the %ss that it explains are "
        "explained by no earlier one.",
        self->pattern_noun, self->pattern_noun, self->record_noun);
    if (gr_page_is_ranking(self)) {
        gr_buffer_printf(self->html, " None has a p-value above %g.", GR_CARD_PVALUE);
    }
    if (self->cards.count == self->report->options.cards) {
        gr_buffer_printf(self->html, " The list stops at %zu; gr-select --cover gives it whole.",
                         self->cards.count);
    } else if (candidates < self->report->pattern_count) {
        gr_buffer_printf(self->html,
                         " Only the best %s were considered; gr-select --cover considers all.",
                         gr_html_count(candidates).text);
    }
    if (gr_page_has(self, GR_HAS_GRAPH) && self->dataset->database.chemistry != 0) {
        gr_buffer_add_text(self->html, " A dashed line marks an aromatic bond, and any atom of a "
                                       "fragment may carry further bonds.");
    }
    gr_buffer_add_text(self->html, "</p>\n<div class='cards'>\n");
}

static void add_heading(gr_page_t *self, size_t index, const gr_pattern_t *pattern)
{
    const gr_card_t *card = &self->cards.items[index];
    bool tested = gr_page_has(self, GR_HAS_POSITIVES);
    bool depleted = tested && !gr_is_enriched(pattern, self->totals);
    gr_buffer_printf(self->html,
                     "<article id='card-%zu'%s><h3><span class='badge'>%zu</span><span>", index + 1,
                     depleted ? " class='depleted'" : "", index + 1);
    if (gr_page_has(self, GR_HAS_NAME) && pattern->name[0] != '\0') {
        gr_html_short_text(self->html, pattern->name, 60);
        gr_buffer_add_text(self->html, ": ");
    }
    if (tested) {
        gr_buffer_printf(self->html, "%s with %s", depleted ? "Rarer" : "Commoner",
                         self->positive.items);
    } else {
        gr_buffer_printf(self->html, "In %s",
                         gr_html_counted(pattern->support, self->record_noun).text);
    }
    gr_buffer_printf(self->html, "</span><small>rank %s · explains %s%s</small></h3>\n",
                     gr_html_count(card->rank + 1).text, gr_html_count(card->fresh).text,
                     index > 0 ? " more" : "");
}

static void add_meter(gr_page_t *self, const char *side, double share)
{
    gr_buffer_printf(self->html, "<i class='%s'><i style='width:%.1f%%'></i></i></div>", side,
                     100 * fmin(share, 1));
}

static void add_share(gr_page_t *self, const char *name, const char *side, uint32_t part,
                      uint32_t whole)
{
    gr_buffer_printf(self->html,
                     "<div class='share'><span>%s</span><span><b>%s</b> <small>%s of %s</small>"
                     "</span>",
                     name, gr_html_percent(part, whole).text, gr_html_count(part).text,
                     gr_html_count(whole).text);
    add_meter(self, side, (double)part / GR_MAX(whole, 1U));
}

static void add_score(gr_page_t *self, const char *name, double log_value)
{
    gr_buffer_printf(self->html, "<dt>%s</dt><dd>", name);
    gr_html_exp(self->html, log_value);
    gr_buffer_add_text(self->html, "</dd>");
}

static void add_scores(gr_page_t *self, const gr_pattern_t *pattern)
{
    uint32_t records = self->dataset->database.record_count;
    gr_buffer_add_text(self->html, "<div class='scores'>");
    if (gr_page_has(self, GR_HAS_POSITIVES)) {
        add_share(self, self->positive.items, "positive", pattern->positives,
                  self->totals.positives);
        add_share(self, self->negative.items, "negative", pattern->support - pattern->positives,
                  self->totals.negatives);
        gr_buffer_add_text(self->html, "<dl><dt>Odds ratio <small>95% interval</small></dt><dd>");
        gr_page_add_effect(self, pattern);
        gr_buffer_add_text(self->html, "</dd>");
    } else {
        add_share(self, "Support", "positive", pattern->support, records);
        gr_buffer_add_text(self->html, "<dl>");
    }
    if (gr_page_has(self, GR_HAS_EXPECTED)) {
        add_score(self, "Expected support", pattern->log_expected);
        add_score(self, "Observed ÷ expected", log(pattern->support) - pattern->log_expected);
    }
    if (gr_page_has(self, GR_HAS_CORRECTION) && !isnan(pattern->log_adjusted)) {
        add_score(self, "Adjusted p", pattern->log_adjusted);
    } else if (gr_page_has(self, GR_HAS_PVALUE)) {
        add_score(self, "p-value", pattern->log_p);
    }
    gr_buffer_add_text(self->html, "</dl></div>\n");
}

static int add_example(gr_page_t *self, const gr_pattern_t *pattern, uint32_t record)
{
    gr_buffer_add_text(self->html, "<figure>");
    GR_TRY(gr_artist_draw_record(&self->artist, &pattern->graph, record, EXAMPLE_PIXELS, self->html,
                                 self->error));
    gr_buffer_add_text(self->html, "<figcaption>");
    gr_page_add_record_name(self, record);
    uint32_t size = gr_graphs_get(&self->dataset->database.graphs, record).vertex_count;
    if (self->artist.shown.count < size) {
        gr_buffer_printf(self->html, " <small>%zu of %s vertices</small>", self->artist.shown.count,
                         gr_html_count(size).text);
    }
    gr_buffer_add_text(self->html, "</figcaption></figure>");
    return GR_OK;
}

/* They are spread over the simplest fifth of the records, to be varied and yet easy to read. */
static int add_examples(gr_page_t *self, const gr_pattern_t *pattern)
{
    size_t count = self->examples.count, step = GR_MAX(count / 5 / (EXAMPLES - 1), 1U);
    gr_buffer_add_text(self->html, "<div class='examples'>");
    for (size_t i = 0; i < EXAMPLES && i * step < count; i++) {
        GR_TRY(add_example(self, pattern, (uint32_t)self->examples.items[i * step]));
    }
    gr_buffer_add_text(self->html, "</div>\n");
    return GR_OK;
}

static void add_means(gr_page_t *self, const gr_pattern_t *pattern)
{
    gr_buffer_add_text(self->html, "<figure class='means'>");
    gr_bars_draw_means(&self->dataset->database, &pattern->vector, pattern->occurrences,
                       pattern->support, self->html);
    gr_buffer_printf(self->html,
                     "<figcaption>Mean count in <span class='key holders'>%ss that hold it</span> "
                     "and in <span class='key'>all</span></figcaption></figure>\n",
                     self->record_noun);
}

static int add_wider(gr_page_t *self, const gr_card_t *card, const gr_pattern_t *leader)
{
    gr_pattern_t wider;
    GR_TRY(gr_ranking_get(self->report->ranking, card->wider, &wider));
    GR_TRY(gr_page_find_examples(self, &wider));
    gr_buffer_add_text(self->html, "<div class='wider'><figure>");
    GR_TRY(gr_page_draw(self, &wider, EXAMPLE_PIXELS));
    gr_buffer_printf(
        self->html,
        "</figure><p>In %s of the %s that it explains, it is part of this larger %s (rank %s). ",
        gr_html_count(gr_page_explained(self, leader, &wider)).text,
        gr_html_counted(gr_page_explained(self, leader, leader), self->record_noun).text,
        self->pattern_noun, gr_html_count(card->wider + 1).text);
    GR_TRY(gr_page_add_notation(self, &wider));
    gr_buffer_add_text(self->html, "</p></div>\n");
    return GR_OK;
}

static int add_card(gr_page_t *self, size_t index)
{
    const gr_card_t *card = &self->cards.items[index];
    gr_pattern_t pattern;
    GR_TRY(gr_ranking_get(self->report->ranking, card->rank, &pattern));
    GR_TRY(gr_page_find_examples(self, &pattern));
    add_heading(self, index, &pattern);
    gr_buffer_add_text(self->html, "<figure class='pattern'>");
    if (gr_page_has(self, GR_HAS_GRAPH)) {
        GR_TRY(gr_page_draw(self, &pattern, PATTERN_PIXELS));
    } else {
        gr_bars_draw_pattern(&self->dataset->database.basis, &pattern.vector, self->html);
    }
    gr_buffer_add_text(self->html, "</figure>\n");
    add_scores(self, &pattern);
    if (gr_page_has(self, GR_HAS_GRAPH)) {
        GR_TRY(add_examples(self, &pattern));
    } else {
        add_means(self, &pattern);
    }
    GR_TRY(gr_page_add_notation(self, &pattern));
    if (card->wider != card->rank) {
        GR_TRY(add_wider(self, card, &pattern));
    }
    gr_buffer_add_text(self->html, "</article>\n");
    return GR_OK;
}

int gr_page_add_cards(gr_page_t *self)
{
    if (self->cards.count == 0) {
        return GR_OK;
    }
    add_introduction(self);
    for (size_t index = 0; index < self->cards.count; index++) {
        GR_TRY(add_card(self, index));
    }
    gr_buffer_add_text(self->html, "</div>\n</section>\n");
    return GR_OK;
}
