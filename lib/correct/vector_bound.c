#include "correct/vector_bound.h"

#include <inttypes.h>

#include "stats/logmath.h"

enum {
    LEAST_BACKGROUND = 10 /* times the database's records */
};

double gr_vector_bound_adjust(double log_p, uint64_t size, uint32_t features)
{
    if (size == 0) {
        return 0;
    }
    double s = (double)size;
    return fmin(0, log_p + log(s * (s + 1)) + gr_log_choose(s + features - 1, s));
}

static int check_scores(const gr_dataset_t *dataset, gr_error_t *error)
{
    GR_TRY(gr_dataset_require(dataset, GR_NEED_PATTERNS | GR_NEED_VECTORS | GR_NEED_PRIORS, error));
    gr_score_t score = dataset->family.score;
    if (score == GR_SCORE_NONE || score == GR_SCORE_FISHER ||
        !(dataset->family.parts & GR_HAS_VECTOR)) {
        return GR_FAIL(error, GR_ERR_DATA,
                       "no GraphRank p-values in the stream: pipe through gr-pvalue");
    }
    if (score == GR_SCORE_LOWER_BOUND) {
        return GR_FAIL(error, GR_ERR_DATA,
                       "these p-values are lower bounds, which overstate significance: score "
                       "them with gr-pvalue --model exact");
    }
    uint32_t records = dataset->database.record_count;
    if (dataset->priors.separate && dataset->priors.records / LEAST_BACKGROUND < records) {
        return GR_FAIL(error, GR_ERR_DATA,
                       "the background has %u records, under ten times the database's %u, so its "
                       "own sampling error would pass for a discovery: use a larger background, or "
                       "take the priors from the database itself",
                       dataset->priors.records, records);
    }
    return GR_OK;
}

static int record_outcome(gr_facts_t *facts, double alpha, uint64_t tested, uint64_t significant)
{
    gr_facts_free(facts);
    GR_TRY(gr_facts_set(facts, "test", "graphrank"));
    GR_TRY(gr_facts_set(facts, "method", "vector-bound"));
    GR_TRY(gr_facts_set(facts, "alpha", "%.15g", alpha));
    GR_TRY(gr_facts_set(facts, "tested", "%" PRIu64, tested));
    GR_TRY(gr_facts_set(facts, "significant", "%" PRIu64, significant));
    return gr_facts_set(facts, "note",
                        "a significant pattern departs from the independent-feature model, which "
                        "even random graphs do not obey; this is no test of classes");
}

int gr_vector_bound_correct(gr_reader_t *reader, double alpha, bool all, gr_ranking_t **ranking,
                            gr_error_t *error)
{
    gr_dataset_t *dataset = reader->dataset;
    *ranking = NULL;
    GR_TRY(check_scores(dataset, error));
    dataset->family.parts |= GR_HAS_CORRECTION;
    dataset->family.ranked = true;
    dataset->family.partial |= !all;
    GR_TRY(gr_ranking_new(ranking, &dataset->database, dataset->family.parts, 0));

    int status;
    gr_pattern_t pattern;
    uint64_t significant = 0;
    while ((status = gr_reader_next(reader, &pattern, error)) > 0) {
        pattern.log_adjusted =
            gr_vector_bound_adjust(pattern.log_p, gr_vector_size(&pattern.vector),
                                   gr_basis_count(&dataset->database.basis));
        pattern.significant = pattern.log_adjusted <= log(alpha);
        significant += pattern.significant;
        GR_TRY(pattern.significant || all ? gr_ranking_add(*ranking, &pattern) : GR_OK);
    }
    GR_TRY(status);
    return record_outcome(&dataset->summary, alpha, reader->pattern_count, significant);
}
