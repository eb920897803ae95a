#include "subvector/query.h"

#include <math.h>
#include <pthread.h>

#include "stats/tables.h"
#include "subvector/pruning.h"

typedef struct {
    gr_pruner_t pruner;
    uint64_t answers;
    char padding[64]; /* workers must not share a cache line */
} worker_t;

typedef struct {
    const gr_subvector_query_t *query;
    gr_score_t score;
    gr_model_t *model;
    gr_tables_t tables;
    worker_t *workers;
    double log_cutoff; /* atomic: the query's, or the p-value of the last of the best so far */
    bool refused;      /* atomic: by the model */

    pthread_mutex_t lock; /* of the rest */
    gr_ranking_t *ranking;
    uint32_t *by_support;    /* without a score: how many were ranked at each support */
    uint32_t least_support;  /* that can still be among the best */
    uint64_t reaching_least; /* how many were ranked at that or more */
} finder_t;

/* Once `top` patterns exceed a support, no pattern that has it can be among the most frequent. */
static void raise_support(finder_t *self, const gr_visit_t *visit)
{
    self->by_support[visit->support]++;
    self->reaching_least += visit->support >= self->least_support;
    while (self->reaching_least - self->by_support[self->least_support] >= self->query->top) {
        self->reaching_least -= self->by_support[self->least_support++];
    }
    gr_visit_raise(visit, self->least_support);
}

static int rank(finder_t *self, const gr_visit_t *visit, const gr_pattern_t *pattern)
{
    pthread_mutex_lock(&self->lock);
    int status = gr_ranking_add(self->ranking, pattern);
    if (self->score == GR_SCORE_NONE) {
        raise_support(self, visit);
    } else {
        double log_cutoff = fmin(self->query->log_max_p, gr_ranking_cutoff(self->ranking));
        __atomic_store(&self->log_cutoff, &log_cutoff, __ATOMIC_RELAXED);
    }
    pthread_mutex_unlock(&self->lock);
    return status;
}

static int accept(finder_t *self, const gr_visit_t *visit, const gr_pattern_t *pattern)
{
    self->workers[visit->worker].answers++;
    return self->ranking != NULL ? rank(self, visit, pattern) : gr_visit_emit(visit, pattern);
}

static int visit_unscored(void *context, const gr_visit_t *visit)
{
    gr_pattern_t pattern;
    GR_TRY(gr_visit_describe(visit, &pattern));
    return accept(context, visit, &pattern);
}

/* Another shard's pattern is not scored, but this shard may have work to prune beneath it. */
static int visit_scored(void *context, const gr_visit_t *visit)
{
    finder_t *self = context;
    gr_pattern_t pattern;
    GR_TRY(gr_visit_describe(visit, &pattern));
    double log_cutoff;
    __atomic_load(&self->log_cutoff, &log_cutoff, __ATOMIC_RELAXED);
    int within = visit->foreign ? 0
                                : gr_model_score_within(self->model, visit->worker, self->score,
                                                        log_cutoff, &pattern);
    if (within == GR_ERR_DATA) {
        GR_STORE(&self->refused, true);
    }
    GR_TRY(within);
    if (within) {
        return accept(self, visit, &pattern);
    }
    gr_pruner_t *pruner = &self->workers[visit->worker].pruner;
    int excluded = gr_pruner_excludes(pruner, visit, &pattern.vector, log_cutoff);
    return excluded > 0 ? GR_PRUNE : excluded;
}

static int forward(void *context, const gr_pattern_t *pattern, gr_error_t *error)
{
    const gr_subvector_query_t *query = ((const finder_t *)context)->query;
    return query->output(query->context, pattern, error);
}

gr_family_t gr_subvector_family(const gr_subvector_query_t *self)
{
    gr_family_t family = {.parts = GR_HAS_VECTOR, .min_support = self->min_support, .closed = true};
    gr_family_rescore(&family, self->score);
    family.ranked = self->top > 0;
    family.partial = self->top > 0 || self->log_max_p < 0;
    return family;
}

static int prepare(finder_t *self, const gr_dataset_t *dataset, unsigned threads, gr_error_t *error)
{
    const gr_subvector_query_t *query = self->query;
    const gr_database_t *database = &dataset->database;
    GR_TRY(GR_ALLOC(self->workers, threads));
    if (query->top > 0 && query->output != NULL) {
        GR_TRY(
            gr_ranking_new(&self->ranking, database, gr_subvector_family(query).parts, query->top));
        GR_TRY(GR_ALLOC(self->by_support, (size_t)database->record_count + 1));
    }
    if (self->score == GR_SCORE_NONE) {
        return GR_OK;
    }
    GR_TRY(gr_model_new(&self->model, &dataset->priors, &database->vectors, threads, error));
    if (self->score == GR_SCORE_EXACT) {
        GR_TRY(gr_tables_build(&self->tables, &dataset->priors, &database->vectors));
    }
    for (unsigned i = 0; i < threads; i++) {
        self->workers[i].pruner = (gr_pruner_t){.model = self->model,
                                                .worker = i,
                                                .score = self->score,
                                                .records = &database->vectors,
                                                .shares = self->tables.shares.items};
    }
    return GR_OK;
}

static int search(finder_t *self, const gr_tree_t *tree, unsigned threads,
                  gr_subvector_counts_t *counts, gr_error_t *error)
{
    const gr_subvector_query_t *query = self->query;
    bool scored = self->score != GR_SCORE_NONE;
    gr_search_t search = {.threads = threads,
                          .shard = query->shard,
                          .progress = query->progress,
                          .visit = scored                  ? visit_scored
                                   : query->output != NULL ? visit_unscored
                                                           : NULL,
                          .visit_foreign = scored,
                          .output = query->output != NULL ? forward : NULL,
                          .output_parts = gr_subvector_family(query).parts,
                          .context = self};
    int status = gr_search_run(&search, tree, &counts->visited, error);
    GR_TRY(self->refused ? gr_model_explain(status, error) : status);
    uint64_t answers = search.visit == NULL ? counts->visited : 0;
    for (unsigned i = 0; i < threads; i++) {
        answers += self->workers[i].answers;
        counts->pruned_by_ceiling += self->workers[i].pruner.pruned[GR_BOUND_CEILING];
        counts->pruned_by_skew += self->workers[i].pruner.pruned[GR_BOUND_SKEW];
    }
    counts->answers = query->top > 0 ? GR_MIN(answers, query->top) : answers;
    return GR_OK;
}

static int output_ranking(finder_t *self, unsigned threads, gr_error_t *error)
{
    GR_TRY(gr_ranking_sort(self->ranking, threads));
    for (size_t i = 0; i < gr_ranking_count(self->ranking); i++) {
        gr_pattern_t pattern;
        GR_TRY(gr_ranking_get(self->ranking, i, &pattern));
        GR_TRY(forward(self, &pattern, error));
    }
    return GR_OK;
}

int gr_subvector_find(const gr_subvector_query_t *self, const gr_dataset_t *dataset,
                      gr_subvector_counts_t *counts, gr_error_t *error)
{
    int status;
    unsigned threads = GR_MAX(self->threads, 1);
    bool needs_scores = self->output != NULL || self->log_max_p < 0;
    finder_t finder = {.query = self,
                       .score = needs_scores ? self->score : GR_SCORE_NONE,
                       .log_cutoff = self->log_max_p < 0 ? self->log_max_p : INFINITY,
                       .lock = PTHREAD_MUTEX_INITIALIZER};
    gr_tree_t tree = {0};
    *counts = (gr_subvector_counts_t){0};
    GR_CHECK(prepare(&finder, dataset, threads, error));
    GR_CHECK(gr_subvector_tree(&tree, &dataset->database,
                               &(gr_bounds_t){.min_support = self->min_support}));
    GR_CHECK(search(&finder, &tree, threads, counts, error));
    if (finder.ranking != NULL) {
        GR_CHECK(output_ranking(&finder, threads, error));
    }
out:
    for (unsigned i = 0; finder.workers != NULL && i < threads; i++) {
        gr_pruner_free(&finder.workers[i].pruner);
    }
    free(finder.workers);
    free(finder.by_support);
    gr_ranking_free(finder.ranking);
    gr_tables_free(&finder.tables);
    gr_model_free(finder.model);
    gr_tree_free(&tree);
    return status;
}
