#include "report/report.h"

#include <math.h>

#include "core/version.h"
#include "report/wider.h"
#include "view/cover.h"

enum {
    CANDIDATES = 50000, /* the best patterns, from which the cards are chosen */
    CLASSES_NAMED = 3,
};

int gr_report_open(gr_report_t *self, gr_dataset_t *dataset, const gr_report_options_t *options)
{
    *self = (gr_report_t){.dataset = dataset, .options = *options};
    dataset->family.parts &= ~(unsigned)(GR_HAS_OCCURRENCES | GR_HAS_EMBEDDINGS);
    GR_TRY(GR_ALLOC(self->histogram, GR_PLOT_BINS));
    return gr_ranking_new(&self->ranking, &dataset->database, dataset->family.parts,
                          GR_MAX(options->top, (uint32_t)CANDIDATES));
}

int gr_report_add(gr_report_t *self, const gr_pattern_t *pattern)
{
    self->pattern_count++;
    self->absent_count += pattern->support == 0;
    if (self->dataset->family.parts & GR_HAS_PVALUE) {
        self->histogram[gr_plot_bin(pattern->log_p)]++;
    }
    return gr_ranking_add(self->ranking, pattern);
}

void gr_report_free(gr_report_t *self)
{
    gr_ranking_free(self->ranking);
    free(self->histogram);
    *self = (gr_report_t){0};
}

/* The heading of the column that the classes came from, unless a class file has replaced them. */
static const char *class_heading(const gr_dataset_t *dataset)
{
    return gr_dataset_ran(dataset, NULL, "--classes")
               ? NULL
               : gr_facts_get(&dataset->import_summary, "class_column");
}

/* "HIV_active 1", "class CA or CM"; of many classes, what the user asked for. */
static void name_side(const gr_dataset_t *dataset, const bool *used, bool positive,
                      gr_buffer_t *name)
{
    const gr_dictionary_t *classes = &dataset->database.class_names;
    const char *heading = class_heading(dataset),
               *asked = gr_facts_get(&dataset->summary, "positive");
    gr_html_short_text(name, heading != NULL ? heading : "class", 40);
    size_t stem = name->count, named = 0;
    for (uint32_t id = 0; id < gr_dictionary_count(classes); id++) {
        if (used[id] && gr_family_is_positive(&dataset->family, id) == positive) {
            gr_buffer_add_text(name, named++ > 0 ? " or " : heading != NULL ? " = " : " ");
            gr_html_short_text(name, gr_dictionary_text(classes, id), 40);
        }
    }
    if (named > CLASSES_NAMED) {
        name->count = positive ? stem : 0;
        gr_buffer_add_text(name, positive ? " " : "the rest");
        gr_html_short_text(name, positive && asked != NULL ? asked : "", 40);
    }
}

static int name_things(gr_page_t *self)
{
    const gr_database_t *database = &self->dataset->database;
    bool graphs = gr_page_has(self, GR_HAS_GRAPH), molecules = database->chemistry != 0;
    self->record_noun = molecules ? "molecule" : graphs ? "graph" : "record";
    self->pattern_noun = !graphs ? "sub-vector" : molecules ? "fragment" : "subgraph";
    bool *used;
    GR_TRY(GR_ALLOC(used, gr_dictionary_count(&database->class_names)));
    for (size_t record = 0; record < database->classes.count; record++) {
        if (database->classes.items[record] != GR_NONE) {
            used[database->classes.items[record]] = true;
        }
    }
    name_side(self->dataset, used, true, &self->positive);
    name_side(self->dataset, used, false, &self->negative);
    free(used);
    gr_buffer_text(&self->positive);
    gr_buffer_text(&self->negative);
    GR_TRY(gr_buffer_status(&self->positive));
    return gr_buffer_status(&self->negative);
}

static int choose_cards(gr_page_t *self)
{
    gr_ranking_t *ranking = self->report->ranking;
    bool ranked_only = gr_page_is_ranking(self);
    gr_cover_t *cover = NULL;
    int status;
    GR_CHECK(gr_cover_new(&cover, self->dataset));
    for (size_t rank = 0;
         rank < gr_ranking_count(ranking) && self->cards.count < self->report->options.cards;
         rank++) {
        gr_pattern_t pattern;
        GR_CHECK(gr_ranking_get(ranking, rank, &pattern));
        if (ranked_only && pattern.log_p > log(GR_CARD_PVALUE)) {
            break;
        }
        GR_CHECK(gr_cover_offer(cover, &pattern));
        if (status > 0) {
            gr_card_t card = {rank, pattern.log_p, (uint32_t)status, rank};
            GR_CHECK(gr_page_has(self, GR_HAS_GRAPH) ? gr_card_find_wider(&card, self) : GR_OK);
            GR_CHECK(GR_PUSH(&self->cards, card));
        }
    }
out:
    gr_cover_free(cover);
    return status;
}

/* The policy bars the page from the network, whatever it may hold. */
static void add_head(gr_page_t *self)
{
    const char *title = self->report->options.title;
    gr_buffer_add_text(self->html,
                       "<!doctype html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
                       "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
                       "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; "
                       "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n<title>");
    gr_html_text(self->html, title != NULL ? title : "graphrank report");
    gr_buffer_printf(self->html,
                     "</title>\n<style>\n%s</style>\n</head>\n<body>\n<header>\n"
                     "<p class='brand'><b>graphrank</b> ",
                     gr_report_css);
    gr_html_text(self->html, title != NULL ? title : "report");
    gr_buffer_add_text(self->html, "</p>\n");
}

static int add_sections(gr_page_t *self)
{
    add_head(self);
    GR_TRY(gr_page_add_finding(self));
    gr_buffer_add_text(self->html, "</header>\n<main>\n");
    GR_TRY(gr_page_add_cards(self));
    GR_TRY(gr_page_add_table(self));
    gr_buffer_add_text(self->html, "<div class='pair'>\n");
    gr_page_add_plot(self);
    gr_page_add_methods(self);
    gr_buffer_printf(self->html,
                     "</div>\n</main>\n<footer>Made by gr-report " GR_VERSION
                     ". This file is complete in itself and uses no network.</footer>\n"
                     "<script>\n%s</script>\n</body>\n</html>\n",
                     gr_report_js);
    GR_TRY(gr_buffer_status(&self->scratch));
    return gr_buffer_status(self->html);
}

int gr_report_write(gr_report_t *self, gr_buffer_t *html, gr_error_t *error)
{
    const gr_database_t *database = &self->dataset->database;
    gr_page_t page = {.report = self,
                      .dataset = self->dataset,
                      .html = html,
                      .error = error,
                      .artist = {.database = database},
                      .totals = gr_class_totals(self->dataset)};
    int status;
    GR_CHECK(gr_ranking_sort(self->ranking, self->options.threads));
    GR_CHECK(name_things(&page));
    GR_CHECK(choose_cards(&page));
    GR_CHECK(gr_canon_new(&page.canon, &database->labels));
    GR_CHECK(gr_matcher_new(&page.artist.matcher, database, &self->dataset->family, 1));
    status = add_sections(&page);
out:
    gr_matcher_free(page.artist.matcher);
    gr_artist_free(&page.artist);
    gr_canon_free(page.canon);
    gr_buffer_free(&page.scratch);
    gr_buffer_free(&page.positive);
    gr_buffer_free(&page.negative);
    GR_RELEASE(&page.cards);
    GR_RELEASE(&page.examples);
    return status;
}
