/* The top of the page: the finding in a sentence, and the key figures. */
#include "report/page.h"

static uint64_t count_significant(const gr_page_t *self)
{
    return gr_fact_count(&self->dataset->summary, "significant");
}

static gr_numeral_t all_records(const gr_page_t *self)
{
    return gr_html_counted(self->dataset->database.record_count, self->record_noun);
}

/* "<em>12 fragments</em> set", "<em>No fragment</em> sets" */
static void add_subject(gr_page_t *self, uint64_t count, const char *verb)
{
    if (count == 0) {
        gr_buffer_printf(self->html, "<h1><em>No %s</em> %ss", self->pattern_noun, verb);
    } else {
        gr_buffer_printf(self->html, "<h1><em>%s</em> %s%s",
                         gr_html_counted(count, self->pattern_noun).text, verb,
                         count == 1 ? "s" : "");
    }
}

static void add_test_finding(gr_page_t *self, const gr_pattern_t *best)
{
    gr_class_totals_t totals = self->totals;
    add_subject(self, count_significant(self), "set");
    uint64_t covering = gr_fact_count(&self->dataset->summary, "covering_support");
    gr_buffer_printf(
        self->html, " the %s with <q>%s</q> apart from the other %s%s.</h1>\n<p>",
        gr_html_counted(totals.positives, self->record_noun).text, self->positive.items,
        gr_html_count(totals.negatives).text,
        covering > 0 || self->dataset->family.supplied ? ", among those that were given" : "");
    if (covering > 0) {
        gr_buffer_printf(self->html,
                         "Rarer ones went untested; mining at a support of %s would cover them. ",
                         gr_html_count(covering).text);
    }
    if (count_significant(self) == 0) {
        gr_buffer_add_text(self->html, "None is significant with ");
        gr_page_add_guarantee(self);
        gr_buffer_add_text(self->html, ". That does not show that there is no difference: a rare "
                                       "or weak one would need more records to be seen.");
        return;
    }
    gr_buffer_add_text(self->html, "Each is significant by Fisher’s exact test, with ");
    gr_page_add_guarantee(self);
    gr_buffer_add_char(self->html, '.');
    if (best == NULL) {
        gr_buffer_add_text(self->html, " An earlier stage dropped them all, so none is shown.");
    } else {
        gr_buffer_printf(self->html,
                         " The first below is in %s of the former and %s of the latter.",
                         gr_html_percent(best->positives, totals.positives).text,
                         gr_html_percent(best->support - best->positives, totals.negatives).text);
    }
}

static void add_model_finding(gr_page_t *self, const gr_pattern_t *best)
{
    if (gr_page_has(self, GR_HAS_CORRECTION)) {
        add_subject(self, count_significant(self), "depart");
        gr_buffer_printf(self->html, " from the independent-feature model in %s.",
                         all_records(self).text);
    } else {
        gr_buffer_printf(self->html, "<h1>The most surprising of <em>%s</em> is in %s of %s",
                         gr_html_counted(self->report->pattern_count, self->pattern_noun).text,
                         gr_html_count(best->support).text, all_records(self).text);
        if (gr_page_has(self, GR_HAS_EXPECTED)) {
            gr_buffer_add_text(self->html, ", where the model expects ");
            gr_html_exp(self->html, best->log_expected);
        }
        gr_buffer_add_char(self->html, '.');
    }
    gr_buffer_add_text(self->html,
                       "</h1>\n<p>These GraphRank p-values rank patterns. They measure departure "
                       "from a model of independent features, which even random graphs do not "
                       "obey, so a small one is no evidence of an effect.");
}

static void add_plain_finding(gr_page_t *self, const gr_pattern_t *best)
{
    const gr_report_t *report = self->report;
    add_subject(self, report->pattern_count - report->absent_count, "occur");
    gr_buffer_printf(self->html, " in these %s%s.</h1>\n<p>", all_records(self).text,
                     best == NULL                     ? " within the limits that were set"
                     : self->dataset->family.supplied ? ", of those that were supplied"
                     : self->dataset->family.partial  ? ", of those that were selected"
                                                      : "");
    if (best == NULL) {
        gr_buffer_add_text(self->html, "The stream holds no pattern. A lower --min-support or a "
                                       "higher --max-pvalue may give some.");
    } else {
        gr_buffer_printf(self->html,
                         "The commonest is in %s of them. None has been scored or tested, so this "
                         "page says what is frequent, not what is surprising.",
                         gr_html_percent(best->support, self->dataset->database.record_count).text);
    }
}

static void add_figure(gr_page_t *self, uint64_t count, const char *noun, const char *rest)
{
    gr_buffer_printf(self->html, "<li><b>%s</b> %s%s%s</li>", gr_html_count(count).text, noun,
                     count == 1 || noun[0] == '\0' ? "" : "s", rest);
}

static void add_probability(gr_page_t *self, double log_value, const char *caption)
{
    gr_buffer_add_text(self->html, "<li><b>");
    gr_html_exp(self->html, log_value);
    gr_buffer_printf(self->html, "</b> %s</li>", caption);
}

static void add_key_figures(gr_page_t *self, const gr_pattern_t *best)
{
    const gr_facts_t *summary = &self->dataset->summary;
    gr_buffer_add_text(self->html, "<ul class='figures'>");
    add_figure(self, self->dataset->database.record_count, self->record_noun, "");
    if (gr_page_has(self, GR_HAS_POSITIVES)) {
        add_figure(self, self->totals.positives, "", self->positive.items);
    } else if (gr_database_has_vectors(&self->dataset->database)) {
        add_figure(self, gr_basis_count(&self->dataset->database.basis), "feature", "");
    }
    if (gr_facts_get(summary, "testable") != NULL) {
        add_figure(self, gr_fact_count(summary, "testable"), "test", " corrected for");
    } else {
        add_figure(self, self->report->pattern_count, self->pattern_noun, "");
    }
    if (gr_page_has(self, GR_HAS_CORRECTION)) {
        add_figure(self, count_significant(self), "", "significant");
    }
    double log_threshold;
    if (gr_page_fact_log(self, "threshold", &log_threshold)) {
        add_probability(self, log_threshold, "p-value threshold");
    }
    if (best != NULL && gr_page_has(self, GR_HAS_PVALUE)) {
        add_probability(self, best->log_p, "smallest p-value");
    } else if (best != NULL) {
        add_figure(self, best->support, "", "highest support");
    }
    gr_buffer_add_text(self->html, "</ul>\n");
}

int gr_page_add_finding(gr_page_t *self)
{
    gr_pattern_t first;
    const gr_pattern_t *best = self->report->pattern_count > 0 ? &first : NULL;
    GR_TRY(best != NULL ? gr_ranking_get(self->report->ranking, 0, &first) : GR_OK);
    bool corrected = gr_page_has(self, GR_HAS_CORRECTION);
    if (corrected && gr_page_has(self, GR_HAS_POSITIVES)) {
        add_test_finding(self, best);
    } else if (corrected || (best != NULL && gr_page_has(self, GR_HAS_PVALUE))) {
        add_model_finding(self, best);
    } else {
        add_plain_finding(self, best);
    }
    gr_buffer_add_text(self->html, "</p>\n");
    add_key_figures(self, best);
    return GR_OK;
}
