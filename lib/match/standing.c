#include "match/standing.h"

#include "match/overlap.h"

typedef struct {
    gr_selection_t selection;
    const char *reason;
} verdict_t;

/* A miner that ran on other records, or on one class of these, reports other supports. */
static verdict_t judge_text(const gr_supplied_t *self)
{
    if (self->scored || !self->claims_hold) {
        return (verdict_t){GR_SELECTION_UNVERIFIED,
                           self->scored
                               ? "the file shows that they were scored or filtered"
                               : "the file does not give the supports that they have here"};
    }
    return (verdict_t){GR_SELECTION_BLIND, NULL};
}

static verdict_t judge_stream(const gr_dataset_t *origin, const gr_database_t *database,
                              const gr_overlap_t *overlap)
{
    const gr_family_t *family = &origin->family;
    gr_selection_t shown = overlap->same_source ? GR_SELECTION_BY_CLASS : GR_SELECTION_UNVERIFIED;
    bool some_records = overlap->shared > 0 && !overlap->covers;
    if (overlap->shared > 0 && family->selection == GR_SELECTION_BY_CLASS) {
        return (verdict_t){shown, "they were chosen by class on records that are also here"};
    }
    if (some_records &&
        (overlap->whole_classes || gr_dataset_ran(origin, "gr-select", "--class"))) {
        return (verdict_t){shown,
                           "they come from some classes alone of records that are also here"};
    }
    if (some_records && (overlap->uneven || database->classes.count == 0)) {
        return (verdict_t){GR_SELECTION_UNVERIFIED,
                           "they come from a part of these records that may depend on the classes"};
    }
    if (overlap->shared > 0 && family->partial && gr_dataset_had_background(origin)) {
        return (verdict_t){
            GR_SELECTION_UNVERIFIED,
            "they were filtered against a background that may depend on the classes"};
    }
    /* Patterns that were matched there are vouched for on those records only. */
    if (!gr_dataset_has_patterns(origin) || family->selection == GR_SELECTION_UNVERIFIED ||
        (family->supplied && !overlap->covers)) {
        return (verdict_t){GR_SELECTION_UNVERIFIED,
                           "the stream does not show how they were chosen"};
    }
    return (verdict_t){GR_SELECTION_BLIND, NULL};
}

/* A search's bounds still describe its patterns where the records are the same. */
static void keep_bounds(gr_family_t *family, const gr_family_t *origin)
{
    family->min_support = origin->min_support;
    family->max_vertices = origin->max_vertices;
    family->max_edges = origin->max_edges;
    family->closed = origin->closed;
    family->partial = origin->partial;
}

int gr_supplied_judge(const gr_supplied_t *self, const gr_database_t *database, bool independent,
                      gr_family_t *family, const char **reason)
{
    verdict_t verdict;
    const gr_database_t *foreign = &self->origin.database;
    if (foreign->record_count == 0) {
        verdict = judge_text(self);
        family->min_support = verdict.selection == GR_SELECTION_BLIND ? self->lowest_support : 0;
    } else {
        gr_overlap_t overlap;
        GR_TRY(gr_overlap_measure(&overlap, database, foreign));
        verdict = judge_stream(&self->origin, database, &overlap);
        if (overlap.shared == GR_MAX(database->record_count, foreign->record_count) &&
            self->claims_hold && database->chemistry == foreign->chemistry &&
            (gr_database_has_graphs(database) ||
             gr_basis_count(&database->basis) == gr_basis_count(&foreign->basis))) {
            keep_bounds(family, &self->origin.family);
        }
    }
    if (independent && verdict.selection == GR_SELECTION_UNVERIFIED) {
        verdict = (verdict_t){GR_SELECTION_BLIND, NULL};
    }
    family->supplied = true;
    family->selection = verdict.selection;
    *reason = verdict.reason;
    return GR_OK;
}
