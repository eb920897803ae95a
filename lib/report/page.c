#include "report/page.h"

#include <math.h>

#include "core/logp.h"
#include "notation/smarts.h"

enum {
    SALT_PENALTY = 100, /* in atoms: a drawing in several pieces is hard to read */
    MAX_NOTATION = 2000,
};

bool gr_page_fact_is(const gr_page_t *self, const char *key, const char *value)
{
    const char *fact = gr_facts_get(&self->dataset->summary, key);
    return fact != NULL && strcmp(fact, value) == 0;
}

uint64_t gr_fact_count(const gr_facts_t *facts, const char *key)
{
    const char *fact = gr_facts_get(facts, key);
    return fact != NULL ? strtoull(fact, NULL, 10) : 0;
}

bool gr_page_fact_log(const gr_page_t *self, const char *key, double *log_value)
{
    const char *fact = gr_facts_get(&self->dataset->summary, key);
    return fact != NULL && gr_parse_log(fact, log_value) && isfinite(*log_value);
}

void gr_page_add_guarantee(gr_page_t *self)
{
    gr_buffer_printf(self->html, "the %s rate held",
                     gr_page_fact_is(self, "method", "fdr") ? "false discovery"
                                                            : "family-wise error");
    double log_alpha;
    if (gr_page_fact_log(self, "alpha", &log_alpha)) {
        gr_buffer_printf(self->html, " at %.4g%%", 100 * exp(log_alpha));
    }
}

static uint64_t difficulty(const gr_database_t *database, uint32_t record)
{
    bool salt = gr_texts_count(&database->sources) > 0 &&
                strchr(gr_texts_get(&database->sources, record), '.') != NULL;
    return gr_database_has_graphs(database)
               ? gr_graphs_get(&database->graphs, record).vertex_count + (salt ? SALT_PENALTY : 0U)
               : 0;
}

static int compare_examples(const void *a, const void *b)
{
    return GR_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

int gr_page_find_examples(gr_page_t *self, gr_pattern_t *pattern)
{
    const gr_database_t *database = &self->dataset->database;
    bool enriched = gr_is_enriched(pattern, self->totals);
    GR_TRY(gr_matcher_find(self->artist.matcher, 0, pattern));
    GR_TRY(GR_RESERVE(&self->examples, pattern->support));
    self->examples.count = 0;
    for (uint32_t i = 0; i < pattern->support; i++) {
        uint32_t record = pattern->occurrences[i], class_id = gr_database_class(database, record);
        if (!gr_page_has(self, GR_HAS_POSITIVES) ||
            gr_family_is_positive(&self->dataset->family, class_id) == enriched) {
            self->examples.items[self->examples.count++] =
                difficulty(database, record) << 32 | record;
        }
    }
    qsort(self->examples.items, self->examples.count, sizeof(uint64_t), compare_examples);
    return GR_OK;
}

int gr_page_draw(gr_page_t *self, const gr_pattern_t *pattern, double pixels)
{
    uint32_t model = self->examples.count > 0 ? (uint32_t)self->examples.items[0] : GR_NONE;
    return gr_artist_draw_pattern(&self->artist, &pattern->graph, model, pixels, self->html,
                                  self->error);
}

int gr_page_add_notation(gr_page_t *self, const gr_pattern_t *pattern)
{
    const gr_database_t *database = &self->dataset->database;
    self->scratch.count = 0;
    if (!gr_page_has(self, GR_HAS_GRAPH)) {
        gr_basis_add_vector(&database->basis, &pattern->vector, &self->scratch);
    } else {
        gr_canonical_t form;
        GR_TRY(gr_canon_run(self->canon, &pattern->graph, &form));
        GR_TRY(database->chemistry != 0
                   ? gr_smarts_add(&self->scratch, &database->labels, &form.graph)
                   : gr_canon_add_text(self->canon, &form.graph, &self->scratch));
    }
    gr_buffer_add_text(self->html, "<code>");
    gr_html_short_text(self->html, gr_buffer_text(&self->scratch), MAX_NOTATION);
    gr_buffer_add_text(self->html, "</code>");
    return GR_OK;
}

void gr_page_add_record_name(gr_page_t *self, uint32_t record)
{
    self->scratch.count = 0;
    gr_database_add_name(&self->dataset->database, record, &self->scratch);
    const char *name = gr_buffer_text(&self->scratch);
    if (name[strspn(name, "0123456789")] == '\0') {
        gr_buffer_printf(self->html, "%s ", self->record_noun);
    }
    gr_html_short_text(self->html, name, 60);
}

void gr_page_add_effect(gr_page_t *self, const gr_pattern_t *pattern)
{
    gr_effect_t effect = gr_effect_of(pattern, self->totals);
    gr_html_exp(self->html, log(effect.odds_ratio));
    gr_buffer_add_text(self->html, " <small>");
    gr_html_exp(self->html, log(effect.low));
    gr_buffer_add_text(self->html, " to ");
    gr_html_exp(self->html, log(effect.high));
    gr_buffer_add_text(self->html, "</small>");
}
