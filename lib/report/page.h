/* What the sections of a report share while it is being written. */
#ifndef GR_REPORT_PAGE_H
#define GR_REPORT_PAGE_H

#include "graph/canonical.h"
#include "report/artist.h"
#include "report/html.h"
#include "report/report.h"
#include "view/effect.h"

typedef struct {
    size_t rank; /* from 0 */
    double log_p;
    uint32_t fresh; /* records that it explains and no earlier card does */
    size_t wider;   /* the rank of a larger subgraph that most of its records share; else `rank` */
} gr_card_t;

typedef struct {
    const gr_report_t *report;
    const gr_dataset_t *dataset;
    gr_buffer_t *html;
    gr_error_t *error;
    gr_artist_t artist;
    gr_canon_t *canon;
    gr_buffer_t scratch;

    const char *record_noun, *pattern_noun; /* "molecule" and "fragment", or the like */
    gr_class_totals_t totals;
    gr_buffer_t positive, negative; /* the two sides of a test, as HTML */
    GR_ARRAY(gr_card_t) cards;
    gr_u64s_t examples; /* each a record's number, below a measure of how hard it is to read */
} gr_page_t;

static inline bool gr_page_has(const gr_page_t *self, unsigned part)
{
    return (self->dataset->family.parts & part) != 0;
}

/* Whether there are p-values but no verdicts. A card then needs one of at most GR_CARD_PVALUE. */
static inline bool gr_page_is_ranking(const gr_page_t *self)
{
    return gr_page_has(self, GR_HAS_PVALUE) && !gr_page_has(self, GR_HAS_CORRECTION);
}

#define GR_CARD_PVALUE 0.05

/* The sections, in their order. */
int gr_page_add_finding(gr_page_t *self);
int gr_page_add_cards(gr_page_t *self);
int gr_page_add_table(gr_page_t *self);
void gr_page_add_plot(gr_page_t *self);
void gr_page_add_methods(gr_page_t *self);

/* Whether the correction's summary has this value for a key. */
bool gr_page_fact_is(const gr_page_t *self, const char *key, const char *value);

/* A number in a summary; 0 where it is absent. */
uint64_t gr_fact_count(const gr_facts_t *facts, const char *key);

/* The logarithm of a probability in the correction's summary; false where it is absent or 0. */
bool gr_page_fact_log(const gr_page_t *self, const char *key, double *log_value);

/* "the family-wise error rate held at 5%", or the like. */
void gr_page_add_guarantee(gr_page_t *self);

/* Sets the pattern's occurrences, and fills `examples` with those on the side where it is commoner,
 * the simplest first. */
int gr_page_find_examples(gr_page_t *self, gr_pattern_t *pattern);

/* Draws a subgraph alone, a fragment as it lies in the first of `examples`. A bond is `pixels`
 * long. */
int gr_page_draw(gr_page_t *self, const gr_pattern_t *pattern, double pixels);

/* The pattern as text: SMARTS, a canonical form or a vector. */
int gr_page_add_notation(gr_page_t *self, const gr_pattern_t *pattern);

/* A record's name, cut to a few words. */
void gr_page_add_record_name(gr_page_t *self, uint32_t record);

/* The odds ratio, and beneath it its interval. */
void gr_page_add_effect(gr_page_t *self, const gr_pattern_t *pattern);

enum {
    GR_PLOT_BINS = 64 * 256
};

/* Bins of p-values, each 0.3% wide in the logarithm; a later bin holds smaller ones. */
size_t gr_plot_bin(double log_p);

extern const char gr_report_css[], gr_report_js[];

#endif
