#include "correct/state.h"

#include <malloc.h>
#include <math.h>

#include "core/hash.h"
#include "correct/maximal.h"

enum {
    MANY_TESTS = 1 << 20
};

int gr_correction_check(const gr_correction_options_t *options, gr_error_t *error)
{
    if (!(options->alpha > 0 && options->alpha < 1)) {
        return GR_FAIL(error, GR_ERR_USAGE, "--alpha must lie between 0 and 1, as 0.05 does");
    }
    if (options->search == GR_SEARCH_DECREMENTAL && !gr_method_has_root(options->method)) {
        return GR_FAIL(error, GR_ERR_USAGE,
                       "--search decremental looks for Tarone's root: use it with --method tarone "
                       "or fdr");
    }
    if (options->max_vertices == 1) {
        return GR_FAIL(error, GR_ERR_USAGE,
                       "a subgraph has at least 2 vertices: raise --max-vertices, or give 0 for no "
                       "limit");
    }
    if (options->method != GR_METHOD_WESTFALL_YOUNG) {
        return GR_OK;
    }
    if (options->permutations > GR_MAX_PERMUTATIONS) {
        return GR_FAIL(error, GR_ERR_USAGE, "--permutations may be at most %d",
                       GR_MAX_PERMUTATIONS);
    }
    if (gr_minima_rank(GR_MAX_PERMUTATIONS, options->alpha) == 0) {
        return GR_FAIL(error, GR_ERR_USAGE,
                       "permutations cannot show a p-value as small as %g: use --method tarone",
                       options->alpha);
    }
    if (gr_minima_rank(options->permutations, options->alpha) == 0) {
        return GR_FAIL(error, GR_ERR_USAGE,
                       "with %u permutations no adjusted p-value can reach %g: give "
                       "--permutations %.0f or, better, many more",
                       options->permutations, options->alpha,
                       ceil(1 / options->alpha - 1 - GR_LOG_SLACK));
    }
    return GR_OK;
}

static int check_selection(const gr_family_t *family, gr_error_t *error)
{
    if (family->selection == GR_SELECTION_BY_CLASS) {
        return GR_FAIL(error, GR_ERR_DATA,
                       "these patterns were chosen with the help of these records' classes (mined "
                       "from some classes alone, or already filtered by a test), so Fisher's test "
                       "on the same records would be invalid: mine all the classes together, or "
                       "match the patterns in other records");
    }
    if (family->selection == GR_SELECTION_UNVERIFIED) {
        return GR_FAIL(error, GR_ERR_DATA,
                       "these patterns may have been chosen with the help of these records' "
                       "classes (gr-match's closing line says why), and Fisher's "
                       "test is invalid if they were mined from one class alone or already "
                       "filtered by a test on these records: if neither is so, say it with "
                       "gr-match --independent");
    }
    return GR_OK;
}

/* Most patterns that are closed within a size limit lie inside larger ones without it. */
static int check_limit(const gr_family_t *family, uint32_t cap, gr_error_t *error)
{
    if (family->closed && (family->parts & GR_HAS_GRAPH) && cap > 0 &&
        (family->max_vertices == 0 || cap < family->max_vertices)) {
        return GR_FAIL(error, GR_ERR_DATA,
                       "the stream's closed subgraphs lack those that are closed within "
                       "--max-vertices %u: give that limit to gr-mine instead",
                       cap);
    }
    return GR_OK;
}

int gr_correction_allocate(gr_correction_t **self, gr_dataset_t *dataset,
                           const gr_correction_options_t *options)
{
    GR_TRY(GR_ALLOC(*self, 1));
    **self = (gr_correction_t){
        .dataset = dataset, .options = *options, .histogram_lock = PTHREAD_MUTEX_INITIALIZER};
    (*self)->options.threads = GR_MAX(options->threads, 1);
    return GR_ALLOC((*self)->observers, (*self)->options.threads);
}

int gr_correction_prepare(gr_correction_t *self)
{
    const gr_correction_options_t *options = &self->options;
    self->fisher =
        (gr_fisher_t){self->split.positives, self->split.negatives, options->alternative};

    self->log_alpha = log(options->alpha);

    /* Among m tests the threshold is alpha / m; or at most alpha / (1 + 1/2 + ... + 1/m), and
     * that sum is at least 1 + k/2 where m is at least 2^k. */
    for (unsigned k = 0; k < GR_LENGTH(self->log_cutoffs); k++) {
        self->log_cutoffs[k] =
            self->log_alpha - (options->method == GR_METHOD_FDR ? log1p(k / 2.0) : k * M_LN2);
    }
    uint32_t records = self->dataset->database.record_count;
    GR_TRY(GR_ALLOC(self->record_hashes, records));
    for (uint32_t record = 0; record < records; record++) {
        self->record_hashes[record] = gr_hash_mix(0, record);
    }
    if (options->method == GR_METHOD_WESTFALL_YOUNG) {
        GR_TRY(gr_minima_init(&self->minima, options->permutations, options->alpha));
    }
    return GR_OK;
}

/* The patterns get p-values and tables now, and their correction at the conclusion. */
static int describe_family(gr_correction_t *self)
{
    gr_family_t *family = &self->dataset->family;
    uint32_t cap = self->options.max_vertices;
    if (!self->given) {
        bool vectors = gr_database_has_vectors(&self->dataset->database);
        family->parts = vectors ? GR_HAS_VECTOR : GR_HAS_GRAPH;
        family->closed = vectors;
    }
    if ((family->parts & GR_HAS_GRAPH) && cap > 0) {
        family->max_vertices = family->max_vertices > 0 ? GR_MIN(family->max_vertices, cap) : cap;
    }
    /* After an earlier test these cover only the records that had a class then. */
    if (family->parts & GR_HAS_POSITIVES) {
        family->parts &= ~(unsigned)(GR_HAS_OCCURRENCES | GR_HAS_EMBEDDINGS);
    }
    /* Sub-vectors that were closed among all the records may not be among those with a class. */
    self->options.closed |= self->given && family->closed && !(family->parts & GR_HAS_GRAPH) &&
                            self->split.unclassified > 0;
    self->needs_closing = self->given && self->options.closed &&
                          (!family->closed || family->supplied || self->split.unclassified > 0);
    family->closed |= self->options.closed;
    gr_family_rescore(family, GR_SCORE_FISHER);
    const gr_u32s_t *classes = &self->split.positive_classes;
    return GR_APPEND(&family->positive_classes, classes->items, classes->count);
}

int gr_correction_new(gr_correction_t **self, gr_dataset_t *dataset,
                      const gr_correction_options_t *options, gr_error_t *error)
{
    *self = NULL;
    GR_TRY(gr_correction_check(options, error));
    GR_TRY(check_selection(&dataset->family, error));
    GR_TRY(check_limit(&dataset->family, options->max_vertices, error));
    GR_TRY(gr_correction_allocate(self, dataset, options));
    const gr_family_t *family = &dataset->family;
    (*self)->given = gr_dataset_has_patterns(dataset);
    (*self)->given_incomplete = family->partial || family->supplied;
    (*self)->given_by_background = family->partial && gr_dataset_had_background(dataset);
    GR_TRY(gr_split_init(&(*self)->split, &dataset->database, options->positive, error));
    GR_TRY(gr_correction_prepare(*self));
    return describe_family(*self);
}

int gr_correction_restart(gr_correction_t *self, uint32_t floor)
{
    const gr_dataset_t *dataset = self->dataset;
    gr_candidates_free(&self->candidates);
    self->candidates.parts = dataset->family.parts;
    self->thinned_size = 0;

    /* A closed sub-vector is the floor of its records, so no two have the same. */
    bool distinct = self->options.closed && (self->given || (dataset->family.parts & GR_HAS_GRAPH));
    bool tabled = self->options.method == GR_METHOD_FDR || (dataset->shard.count > 0 && !distinct);
    gr_histogram_free(&self->histogram);
    return gr_histogram_init(&self->histogram, gr_fisher_records(&self->fisher), floor, distinct,
                             tabled);
}

int gr_correction_permute(gr_correction_t *self)
{
    const gr_correction_options_t *options = &self->options;
    if (options->method != GR_METHOD_WESTFALL_YOUNG) {
        return GR_OK;
    }
    return gr_permuter_new(&self->permuter, &self->split, &self->fisher, &self->minima,
                           options->permutations, options->seed, options->threads);
}

static int reach_verdict(gr_correction_t *self)
{
    const gr_correction_options_t *options = &self->options;
    switch (options->method) {
    case GR_METHOD_FDR:
        return gr_verdict_step_up(&self->verdict, &self->histogram, &self->fisher, options->alpha);
    case GR_METHOD_WESTFALL_YOUNG:
        return gr_verdict_permute(&self->verdict, &self->histogram, &self->fisher, &self->minima,
                                  options->permutations, options->alpha);
    default:
        gr_verdict_divide(&self->verdict, &self->histogram, options->alpha);
        return GR_OK;
    }
}

/* The results may need all the room that the search had. */
static void release_counts(gr_correction_t *self)
{
    bool large = self->histogram.distinct && self->histogram.count > MANY_TESTS;
    gr_histogram_free(&self->histogram);
    gr_permuter_free(self->permuter);
    self->permuter = NULL;
    if (large) {
        malloc_trim(0); /* the set of tests was many blocks, which free() alone would keep */
    }
}

static void describe_result(const gr_correction_t *self)
{
    gr_family_t *family = &self->dataset->family;
    family->parts |= GR_HAS_CORRECTION;
    family->ranked = true;
    if (!self->given) {
        family->min_support = self->verdict.root;
    }
    /* The root depends on the sizes of the classes alone, so --all stays blind. */
    if (!self->options.all) {
        family->partial = true;
        family->selection = GR_SELECTION_BY_CLASS;
    }
}

typedef struct {
    gr_correction_t *correction;
    gr_ranking_t *ranking;
} judging_t;

static int judge(void *context, gr_pattern_t *pattern)
{
    const judging_t *judging = context;
    gr_correction_t *self = judging->correction;
    gr_verdict_apply(&self->verdict, pattern);
    self->significant += pattern->significant;
    bool tested = self->given || pattern->support >= self->verdict.root;
    bool reported = self->options.all ? tested : pattern->significant;
    return reported ? gr_ranking_add(judging->ranking, pattern) : GR_OK;
}

int gr_correction_conclude(gr_correction_t *self, gr_ranking_t **ranking)
{
    const gr_dataset_t *dataset = self->dataset;
    *ranking = NULL;
    GR_TRY(reach_verdict(self));
    if (self->needs_closing) {
        GR_TRY(gr_correction_thin(self));
        GR_TRY(gr_keep_maximal(&self->candidates, &dataset->database));
    }
    release_counts(self);
    describe_result(self);
    GR_TRY(gr_ranking_new(ranking, &dataset->database, dataset->family.parts, 0));
    GR_TRY(gr_candidates_drain(&self->candidates, judge, &(judging_t){self, *ranking}));
    return gr_correction_record_outcome(self);
}

void gr_correction_free(gr_correction_t *self)
{
    if (self == NULL) {
        return;
    }
    gr_split_free(&self->split);
    free(self->record_hashes);
    free(self->observers);
    gr_histogram_free(&self->histogram);
    gr_minima_free(&self->minima);
    gr_permuter_free(self->permuter);
    gr_candidates_free(&self->candidates);
    gr_verdict_free(&self->verdict);
    free(self);
}
