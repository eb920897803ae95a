/* Testing the patterns of a search as it goes, and raising its support as the method allows. */
#include "correct/state.h"

#include <math.h>

#include "mine/subgraphs.h"
#include "search/search.h"
#include "subvector/tree.h"

typedef struct {
    gr_correction_t *correction;
    bool shuffles; /* patterns lower the permutations' minima */
    bool counts;   /* patterns are counted, and may be reported */
    bool shallow;  /* only the top of the tree, where the supports are highest, and all of that */
    uint32_t highest_support;
} pass_t;

static int offer(gr_correction_t *self, const gr_visit_t *visit, gr_test_t test)
{
    double log_p = gr_correction_log_p(self, visit->worker, test);
    if (!gr_correction_wants(self, test.support, log_p)) {
        return GR_OK;
    }
    int closed = self->options.closed ? gr_visit_is_closed(visit) : 1;
    if (closed <= 0) {
        return closed;
    }
    gr_pattern_t pattern;
    GR_TRY(gr_visit_describe(visit, &pattern));
    pattern.positives = test.positives;
    pattern.log_p = log_p;
    return gr_visit_emit(visit, &pattern);
}

static int visit_pattern(void *context, const gr_visit_t *visit)
{
    pass_t *pass = context;
    gr_correction_t *self = pass->correction;
    const uint32_t *records;
    GR_TRY(gr_visit_records(visit, &records));
    gr_test_t test = gr_correction_tabulate(self, records, visit->support);
    if (pass->shuffles) {
        GR_TRY(gr_correction_shuffle(self, visit->worker, test, records));
    }
    if (pass->counts) {
        GR_TRY(gr_correction_count(self, visit->worker, (gr_sighting_t){test, visit->foreign}));
        GR_TRY(visit->foreign ? GR_OK : offer(self, visit, test));
    }
    if (pass->shallow) {
        pass->highest_support = GR_MAX(pass->highest_support, visit->support);
        return GR_PRUNE;
    }
    gr_visit_raise(visit, gr_correction_floor(self));
    return GR_OK;
}

static int keep_candidate(void *context, const gr_pattern_t *pattern, gr_error_t *error)
{
    (void)error;
    return gr_correction_keep(((pass_t *)context)->correction, pattern);
}

static int plant_tree(const gr_correction_t *self, gr_tree_t *tree, gr_bounds_t bounds)
{
    const gr_dataset_t *dataset = self->dataset;
    bounds.left_out = self->split.left_out;
    bounds.max_vertices = dataset->family.max_vertices;
    return (dataset->family.parts & GR_HAS_GRAPH ? gr_subgraph_tree : gr_subvector_tree)(
        tree, &dataset->database, &bounds);
}

static int walk(pass_t *pass, const gr_tree_t *tree, gr_error_t *error)
{
    gr_correction_t *self = pass->correction;
    gr_search_t search = {.threads = 1, .visit = visit_pattern, .context = pass};
    if (!pass->shallow) {
        search.threads = self->options.threads;
        search.progress = self->options.progress;
        search.shard = self->dataset->shard;
        search.visit_foreign = self->options.method != GR_METHOD_BONFERRONI;
        search.output = keep_candidate;
        search.output_parts = self->candidates.parts;
    }
    GR_TRY(gr_search_run(&search, tree, NULL, error));
    return gr_correction_settle(self);
}

static int run_pass(pass_t *pass, gr_bounds_t bounds, gr_error_t *error)
{
    if (bounds.min_support > gr_fisher_records(&pass->correction->fisher)) {
        return GR_OK;
    }
    gr_tree_t tree = {0};
    int status = plant_tree(pass->correction, &tree, bounds);
    if (status == GR_OK) {
        tree.min_support =
            GR_MAX(tree.min_support, pass->shallow ? 1 : gr_correction_floor(pass->correction));
        status = walk(pass, &tree, error);
    }
    gr_tree_free(&tree);
    return status;
}

/* The pruned search for closed subgraphs meets every occurrence set, but cannot have a size cap. */
static bool can_search_closed(const gr_correction_t *self)
{
    const gr_family_t *family = &self->dataset->family;
    return (family->parts & GR_HAS_GRAPH) && family->max_vertices == 0;
}

/* From the floor that the correction has reached. */
static gr_bounds_t family_bounds(const gr_correction_t *self)
{
    return (gr_bounds_t){.min_support = gr_correction_floor(self),
                         .closed = self->options.closed && can_search_closed(self)};
}

static int search_westfall_young(gr_correction_t *self, gr_error_t *error)
{
    GR_TRY(gr_correction_permute(self));
    if (can_search_closed(self)) {
        /* Single edges lift the floor first: at support 1, closed patterns are whole graphs. */
        pass_t edges = {.correction = self, .shuffles = true, .shallow = true};
        GR_TRY(run_pass(&edges, (gr_bounds_t){.min_support = 1, .max_edges = 1}, error));
    }
    /* All shards must plant alike, and this is the last floor that they have in common. */
    gr_bounds_t bounds = family_bounds(self);
    pass_t pass = {.correction = self, .shuffles = true, .counts = true};
    if (can_search_closed(self) && !self->options.closed) {
        /* The closed patterns settle the threshold; the rest are then listed at its root. */
        pass_t closed = {.correction = self, .shuffles = true};
        GR_TRY(run_pass(&closed, (gr_bounds_t){.min_support = bounds.min_support, .closed = true},
                        error));
        pass.shuffles = false;
    }
    return run_pass(&pass, bounds, error);
}

/* A search at each support, from one where no count could be too large down to the first that has
 * too many patterns. That one stops counting there as soon as it knows, and so ends at the root. */
static int search_downwards(gr_correction_t *self, gr_error_t *error)
{
    int status;
    gr_tree_t tree = {0};
    pass_t pass = {.correction = self, .counts = true};
    uint32_t lowest = gr_correction_floor(self);
    uint32_t records = gr_fisher_records(&self->fisher);
    double log_safe = fmax(self->log_alpha - 64 * M_LN2,
                           gr_fisher_log_psi(&self->fisher, records) + GR_LOG_SLACK);
    GR_CHECK(plant_tree(self, &tree, family_bounds(self)));
    uint32_t support = GR_MAX(gr_fisher_least_support(&self->fisher, log_safe), lowest);
    for (; support >= lowest; support--) {
        tree.min_support = support;
        GR_CHECK(gr_correction_restart(self, support));
        GR_CHECK(walk(&pass, &tree, error));
        if (gr_correction_floor(self) > support) {
            break;
        }
    }
out:
    gr_tree_free(&tree);
    return status;
}

/* One pattern is already too many at a support whose psi exceeds alpha, so the search starts above
 * those. If that finds nothing, the root is the first support that no pattern has. */
static int search_for_root(gr_correction_t *self, gr_error_t *error)
{
    uint32_t start = gr_fisher_least_support(&self->fisher, self->log_alpha + GR_LOG_SLACK);
    gr_histogram_raise(&self->histogram, start);
    pass_t pass = {.correction = self, .counts = true};
    if (self->options.search == GR_SEARCH_DECREMENTAL && start <= self->histogram.records) {
        GR_TRY(search_downwards(self, error));
    } else {
        GR_TRY(run_pass(&pass, family_bounds(self), error));
    }
    if (self->histogram.count > 0 || self->histogram.floor > start) {
        return GR_OK;
    }
    pass = (pass_t){.correction = self, .shallow = true};
    GR_TRY(run_pass(&pass, (gr_bounds_t){.min_support = 1, .max_edges = 1}, error));
    return gr_correction_restart(self, GR_MIN(start, pass.highest_support + 1));
}

int gr_correction_mine(gr_correction_t *self, gr_error_t *error)
{
    GR_TRY(gr_correction_restart(self, 1));
    if (gr_method_has_root(self->options.method)) {
        GR_TRY(search_for_root(self, error));
    } else if (self->options.method == GR_METHOD_WESTFALL_YOUNG) {
        GR_TRY(search_westfall_young(self, error));
    } else {
        pass_t pass = {.correction = self, .counts = true};
        GR_TRY(run_pass(&pass, family_bounds(self), error));
    }
    return gr_correction_record_settings(self);
}
