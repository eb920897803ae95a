/* A paragraph for a paper's methods, made from what the stream says of itself. */
#include "report/page.h"

/* Adds a sentence about a count in a summary, unless that is 0. */
static void add_counted(gr_page_t *self, const gr_facts_t *facts, const char *key, const char *noun,
                        const char *rest)
{
    uint64_t count = gr_fact_count(facts, key);
    if (count > 0) {
        gr_buffer_printf(self->html, " %s %s.", gr_html_counted(count, noun).text, rest);
    }
}

static void describe_records(gr_page_t *self)
{
    const gr_database_t *database = &self->dataset->database;
    const gr_facts_t *facts = &self->dataset->import_summary;
    unsigned chemistry = database->chemistry;
    gr_buffer_printf(self->html, "The analysis covered %s",
                     gr_html_counted(database->record_count, self->record_noun).text);
    if (chemistry != 0) {
        gr_buffer_printf(
            self->html, ", read with RDKit as graphs of elements with %s bonds, %s hydrogens%s",
            chemistry & GR_CHEMISTRY_KEKULE ? "Kekulé" : "single, double, triple and aromatic",
            chemistry & GR_CHEMISTRY_HYDROGENS ? "with" : "without",
            chemistry & GR_CHEMISTRY_LARGEST_FRAGMENT ? ", each cut to its largest fragment" : "");
    }
    gr_buffer_add_char(self->html, '.');
    add_counted(self, facts, "no_structure", "row", "had no structure, and took no part");
    add_counted(self, facts, "invalid", "row", "could not be parsed, and took no part");
    add_counted(self, facts, "duplicates", self->record_noun,
                "of the input repeated an earlier structure; these were not merged");
    add_counted(self, facts, "conflicts", "structure", "had conflicting classes");
    add_counted(self, &self->dataset->summary, "unclassified", self->record_noun,
                "had no class, and took no part in the test");
}

static void describe_family(gr_page_t *self)
{
    const gr_family_t *family = &self->dataset->family;
    gr_buffer_printf(self->html, " The patterns were %s%s%s",
                     family->supplied ? "supplied " : "the ", family->closed ? "closed " : "",
                     gr_page_has(self, GR_HAS_GRAPH) ? "connected subgraphs" : "sub-vectors");
    if (family->max_vertices > 0) {
        gr_buffer_printf(self->html, " of at most %u vertices", family->max_vertices);
    }
    if (family->max_edges > 0) {
        gr_buffer_printf(self->html, " %s at most %s", family->max_vertices > 0 ? "and" : "of",
                         gr_html_counted(family->max_edges, "edge").text);
    }
    if (family->min_support > 1) {
        gr_buffer_printf(self->html, " that occur in at least %s",
                         gr_html_counted(family->min_support, self->record_noun).text);
    }
    gr_buffer_add_char(self->html, '.');
    /* A correction's own choice is described with it. */
    if (family->partial && !gr_page_has(self, GR_HAS_CORRECTION)) {
        gr_buffer_printf(
            self->html, " The commands below kept %s of them%s.",
            gr_html_count(self->report->pattern_count).text,
            family->selection == GR_SELECTION_BY_CLASS ? ", with the help of the classes" : "");
    }
}

static void describe_model(gr_page_t *self)
{
    const gr_dataset_t *dataset = self->dataset;
    gr_buffer_printf(self->html,
                     " Each was scored by GraphRank (He and Singh, 2006; %s model) over %s, with "
                     "priors from %s %s.",
                     gr_score_name(dataset->family.score),
                     gr_html_counted(gr_basis_count(&dataset->database.basis), "feature").text,
                     dataset->priors.separate ? "a separate background of" : "the same",
                     gr_html_counted(dataset->priors.records, "record").text);
    if (gr_page_has(self, GR_HAS_CORRECTION)) {
        gr_buffer_add_text(self->html, " The p-values were adjusted by a bound over all vectors "
                                       "of each size, with ");
        gr_page_add_guarantee(self);
        gr_buffer_add_text(self->html, " under that model.");
    } else {
        gr_buffer_add_text(self->html, " The p-values were not adjusted for multiple testing.");
    }
}

static void describe_correction(gr_page_t *self)
{
    static const char *const methods[][2] = {
        {"tarone", "Tarone’s method, which counts only the tests that could be significant"},
        {"bonferroni", "Bonferroni’s method"},
        {"westfall-young", "Westfall and Young’s permutation method"},
        {"fdr", "the Benjamini–Yekutieli method over Tarone’s testable patterns"},
    };
    const gr_facts_t *summary = &self->dataset->summary;
    for (size_t i = 0; i < GR_LENGTH(methods); i++) {
        if (gr_page_fact_is(self, "method", methods[i][0])) {
            gr_buffer_printf(self->html, " Multiple testing was corrected by %s, with ",
                             methods[i][1]);
            gr_page_add_guarantee(self);
            gr_buffer_add_char(self->html, '.');
        }
    }
    if (gr_page_fact_is(self, "method", "westfall-young")) {
        add_counted(self, summary, "permutations", "permutation",
                    "of the classes gave the threshold");
    } else if (gr_page_fact_is(self, "closed", "true")) {
        gr_buffer_printf(self->html, " Patterns in exactly the same %ss counted as one test.",
                         self->record_noun);
    }
    double log_threshold;
    if (gr_page_fact_log(self, "threshold", &log_threshold)) {
        gr_buffer_printf(
            self->html, " A pattern was significant if it occurred in at least %s and p ≤ ",
            gr_html_counted(gr_fact_count(summary, "root_support"), self->record_noun).text);
        gr_html_exp(self->html, log_threshold);
        gr_buffer_add_char(self->html, '.');
    }
}

static void describe_test(gr_page_t *self)
{
    gr_buffer_printf(self->html,
                     " Each was tested by Fisher’s exact test (%s), comparing <q>%s</q> (%s) with "
                     "<q>%s</q> (%s).",
                     gr_page_fact_is(self, "alternative", "greater") ? "one-sided, for enrichment"
                     : gr_page_fact_is(self, "alternative", "less")  ? "one-sided, for depletion"
                                                                     : "two-sided",
                     self->positive.items, gr_html_count(self->totals.positives).text,
                     self->negative.items, gr_html_count(self->totals.negatives).text);
    describe_correction(self);
    gr_buffer_add_text(
        self->html, " Odds ratios have Woolf’s 95% interval, with one half added to a table that "
                    "has a zero; they are not adjusted for selection, so the best are overstated.");
}

void gr_page_add_methods(gr_page_t *self)
{
    const gr_dataset_t *dataset = self->dataset;
    gr_buffer_add_text(self->html,
                       "<section id='methods'>\n<h2>Methods</h2>\n<div class='panel'><p>");
    describe_records(self);
    describe_family(self);
    if (gr_page_has(self, GR_HAS_POSITIVES)) {
        describe_test(self);
    } else if (gr_page_has(self, GR_HAS_PVALUE)) {
        describe_model(self);
    }
    const char *note = gr_facts_get(&dataset->summary, "note");
    if (note != NULL) {
        gr_buffer_add_text(self->html, "</p>\n<p>Note: ");
        gr_html_text(self->html, note);
    }
    gr_buffer_add_text(self->html, "</p>\n<ol class='stages'>");
    for (uint32_t stage = 0; stage < gr_texts_count(&dataset->provenance); stage++) {
        gr_buffer_add_text(self->html, "<li><code>");
        gr_html_text(self->html, gr_texts_get(&dataset->provenance, stage));
        gr_buffer_add_text(self->html, "</code></li>");
    }
    gr_buffer_add_text(self->html, "</ol></div>\n</section>\n");
}
