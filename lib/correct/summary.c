/* A correction in words: the facts of the summary, and the closing line. */
#include "correct/state.h"

#include <inttypes.h>

#include "core/logp.h"

static const char *const METHODS[] = {"tarone", "bonferroni", "westfall-young", "fdr"};
static const char *const ALTERNATIVES[] = {"two-sided", "greater", "less"};

/* Sets a fact to the buffer's text, and frees the buffer. */
static int set_text(gr_facts_t *facts, const char *key, gr_buffer_t *text)
{
    const char *value = gr_buffer_text(text);
    int status = text->failed ? GR_ERR_MEMORY : gr_facts_set(facts, key, "%s", value);
    gr_buffer_free(text);
    return status;
}

static int record_classes(const gr_correction_t *self, gr_facts_t *facts)
{
    const gr_split_t *split = &self->split;
    const char *positive = self->options.positive;
    if (positive == NULL) {
        positive = gr_dictionary_text(&self->dataset->database.class_names,
                                      split->positive_classes.items[0]);
    }
    GR_TRY(gr_facts_set(facts, "positive", "%s", positive));
    GR_TRY(gr_facts_set(facts, "positives", "%u", split->positives));
    GR_TRY(gr_facts_set(facts, "negatives", "%u", split->negatives));
    return gr_facts_set(facts, "unclassified", "%u", split->unclassified);
}

int gr_correction_record_settings(const gr_correction_t *self)
{
    const gr_correction_options_t *options = &self->options;
    const gr_family_t *family = &self->dataset->family;
    gr_facts_t *facts = &self->dataset->summary;
    gr_facts_free(facts);
    GR_TRY(gr_facts_set(facts, "test", "fisher"));
    GR_TRY(gr_facts_set(facts, "alternative", "%s", ALTERNATIVES[options->alternative]));
    GR_TRY(gr_facts_set(facts, "method", "%s", METHODS[options->method]));
    GR_TRY(gr_facts_set(facts, "alpha", "%.15g", options->alpha));
    if (options->method == GR_METHOD_WESTFALL_YOUNG) {
        GR_TRY(gr_facts_set(facts, "permutations", "%u", options->permutations));
        GR_TRY(gr_facts_set(facts, "seed", "%" PRIu64, options->seed));
    }
    GR_TRY(record_classes(self, facts));
    if (family->parts & GR_HAS_GRAPH) {
        GR_TRY(gr_facts_set(facts, "max_vertices", "%u", family->max_vertices));
    }
    return gr_facts_set(facts, "closed", "%s", options->closed ? "true" : "false");
}

/* More patterns could only raise the root, so a search at this one would miss nothing. */
static bool misses_rare_patterns(const gr_correction_t *self)
{
    return self->given && self->given_support > self->verdict.root;
}

static void add_caveats(const gr_correction_t *self, gr_buffer_t *text)
{
    if (misses_rare_patterns(self)) {
        gr_buffer_printf(text,
                         "only this family was tested: its minimum support, %u, lies above the "
                         "root, and mining at support %u would cover everything",
                         self->given_support, self->verdict.root);
    } else if (self->given_incomplete) {
        gr_buffer_add_text(text, "the correction covers the patterns that were given, whatever "
                                 "else a search might find");
    }
    if (self->given_by_background) {
        gr_buffer_add_text(text, "; they were filtered against a separate background, so the test "
                                 "holds only if these records' classes had no part in that");
    }
}

static void add_emptiness(const gr_correction_t *self, gr_buffer_t *text)
{
    const gr_fisher_t *fisher = &self->fisher;
    uint32_t reaching = gr_fisher_least_support(fisher, self->log_alpha + GR_LOG_SLACK);
    gr_buffer_add_text(text, "no pattern is testable: ");
    if (reaching > gr_fisher_records(fisher)) {
        gr_buffer_printf(text, "with %u positive and %u negative records no p-value can be below ",
                         fisher->positives, fisher->negatives);
        gr_buffer_add_exp(text, gr_fisher_log_psi(fisher, gr_fisher_records(fisher)), 3);
    } else if (self->verdict.root > reaching) {
        gr_buffer_printf(text,
                         "with %u positive and %u negative records, none has the support to pass a "
                         "correction for so many patterns",
                         fisher->positives, fisher->negatives);
    } else {
        gr_buffer_printf(text, "a p-value of %g needs a support of %u, which none has",
                         self->options.alpha, reaching);
    }
}

int gr_correction_record_outcome(const gr_correction_t *self)
{
    const gr_verdict_t *verdict = &self->verdict;
    gr_facts_t *facts = &self->dataset->summary;
    gr_buffer_t text = {0};
    GR_TRY(gr_facts_set(facts, "root_support", "%u", verdict->root));
    GR_TRY(gr_facts_set(facts, "testable", "%" PRIu64, verdict->testable));
    gr_buffer_add_exp(&text, verdict->log_threshold, 11);
    GR_TRY(set_text(facts, "threshold", &text));
    GR_TRY(gr_facts_set(facts, "significant", "%" PRIu64, self->significant));
    if (misses_rare_patterns(self)) {
        GR_TRY(gr_facts_set(facts, "covering_support", "%u", verdict->root));
    }
    if (verdict->testable == 0) {
        add_emptiness(self, &text);
        gr_buffer_add_text(&text, misses_rare_patterns(self) || self->given_incomplete ? "; " : "");
    }
    add_caveats(self, &text);
    return text.count > 0 || text.failed ? set_text(facts, "note", &text) : GR_OK;
}

static void add_finding(const gr_correction_t *self, gr_buffer_t *text)
{
    const gr_verdict_t *verdict = &self->verdict;
    const gr_family_t *family = &self->dataset->family;
    gr_buffer_printf(text, "%" PRIu64 " significant %s%s%s", self->significant,
                     family->closed ? "closed " : "",
                     family->parts & GR_HAS_GRAPH ? "subgraph" : "sub-vector",
                     self->significant == 1 ? "" : "s");
    if (family->max_vertices > 0) {
        gr_buffer_printf(text, " of up to %u vertices", family->max_vertices);
    }
    gr_buffer_printf(text, " (%s, alpha %g: %" PRIu64 " testable from support %u, threshold ",
                     METHODS[self->options.method], self->options.alpha, verdict->testable,
                     verdict->root);
    gr_buffer_add_exp(text, verdict->log_threshold, 3);
    gr_buffer_add_char(text, ')');
    if (self->significant == 0) {
        gr_buffer_add_text(text, "; no p-value is that small");
        gr_buffer_add_text(text, self->options.all ? "" : ", and --all lists them");
    }
}

void gr_correction_explain(const gr_correction_t *self, gr_buffer_t *text)
{
    const char *note = gr_facts_get(&self->dataset->summary, "note");
    if (self->verdict.testable > 0) {
        add_finding(self, text);
        gr_buffer_add_text(text, note != NULL ? "; " : "");
    }
    gr_buffer_add_text(text, note != NULL ? note : "");
    if (self->split.unclassified > 0) {
        gr_buffer_printf(text, "; left out %u without a class", self->split.unclassified);
    }
}
