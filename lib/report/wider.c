#include "report/wider.h"

enum {
    FEWEST_EXTRA_EDGES = 2
};

uint32_t gr_page_explained(const gr_page_t *self, const gr_pattern_t *leader,
                           const gr_pattern_t *pattern)
{
    return gr_is_enriched(leader, self->totals) ? pattern->positives
                                                : pattern->support - pattern->positives;
}

/* Makes a record of each pattern whose counts allow it to be the one, and notes its rank. */
static int gather(const gr_page_t *page, const gr_pattern_t *card, gr_database_t *candidates,
                  gr_offsets_t *ranks)
{
    uint64_t explained = gr_page_explained(page, card, card);
    for (size_t rank = 0; rank < gr_ranking_count(page->report->ranking); rank++) {
        gr_pattern_t other;
        GR_TRY(gr_ranking_get(page->report->ranking, rank, &other));
        if (other.support <= card->support &&
            other.graph.edge_count >= card->graph.edge_count + FEWEST_EXTRA_EDGES &&
            UINT64_C(4) * gr_page_explained(page, card, &other) >= 3 * explained &&
            (other.significant || !gr_page_has(page, GR_HAS_CORRECTION))) {
            GR_TRY(gr_graphs_add(&candidates->graphs, &other.graph));
            GR_TRY(GR_PUSH(ranks, rank));
            candidates->record_count++;
        }
    }
    return GR_OK;
}

int gr_card_find_wider(gr_card_t *self, const gr_page_t *page)
{
    gr_database_t candidates = {.labels = page->dataset->database.labels};
    gr_offsets_t ranks = {0};
    gr_matcher_t *matcher = NULL;
    gr_pattern_t card;
    uint32_t most = 0;
    int status;
    GR_CHECK(gr_ranking_get(page->report->ranking, self->rank, &card));
    GR_CHECK(gather(page, &card, &candidates, &ranks));
    if (ranks.count == 0) {
        goto out;
    }
    GR_CHECK(gr_ranking_get(page->report->ranking, self->rank, &card)); /* its graph had lapsed */
    GR_CHECK(gr_matcher_new(&matcher, &candidates, &(gr_family_t){.parts = GR_HAS_GRAPH}, 1));
    GR_CHECK(gr_matcher_find(matcher, 0, &card));
    for (uint32_t i = 0; i < card.support; i++) {
        uint32_t edges = gr_graphs_get(&candidates.graphs, card.occurrences[i]).edge_count;
        if (edges > most) {
            most = edges;
            self->wider = ranks.items[card.occurrences[i]];
        }
    }
out:
    gr_matcher_free(matcher);
    gr_graphs_free(&candidates.graphs);
    GR_RELEASE(&ranks);
    return status;
}
