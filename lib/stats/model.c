#include "stats/model.h"

#include "stats/binomial.h"
#include "stats/logmath.h"
#include "stats/memo.h"
#include "stats/multinomial.h"
#include "stats/tables.h"

enum {
    MOST_TABULATED = 1024 /* numbers of draws for which a feature's tail is remembered */
};

/* Many subgraphs share a vector, and many of those a support, hence the memos. */
typedef struct {
    gr_memo_t tails;   /* by feature and count: log Pr(it is drawn that often), by draws */
    gr_memo_t chances; /* by vector: the exact log P(x; l), by size */
    gr_memo_t scores;  /* by vector, support and model: log_p and log_expected */
    gr_entries_t key;
    gr_doubles_t bounds; /* of log P(x; l), by size */
    gr_multinomial_t multinomial;
    gr_binomial_sum_t support;
    char padding[64]; /* workers must not share a cache line */
} worker_t;

struct gr_model {
    gr_tables_t tables;
    unsigned threads;
    worker_t *workers;
};

int gr_model_new(gr_model_t **self, const gr_priors_t *priors, const gr_vectors_t *records,
                 unsigned threads, gr_error_t *error)
{
    *self = NULL;
    if (priors->records == 0 || gr_vectors_count(records) == 0) {
        return GR_FAIL(error, GR_ERR_DATA, "a model needs priors and records that have vectors");
    }
    int status = GR_OK;
    gr_model_t *model;
    GR_CHECK(GR_ALLOC(model, 1));
    GR_CHECK(gr_tables_build(&model->tables, priors, records));
    GR_CHECK(GR_ALLOC(model->workers, threads));
    model->threads = threads;
    const gr_u64s_t *sizes = &model->tables.sizes;
    for (unsigned i = 0; i < threads; i++) {
        model->workers[i].tails.width = GR_MIN(sizes->items[sizes->count - 1] + 1, MOST_TABULATED);
        model->workers[i].chances.width = sizes->count;
        model->workers[i].scores.width = 2;
    }
    *self = model;
    model = NULL;
out:
    gr_model_free(model);
    return status;
}

void gr_model_free(gr_model_t *self)
{
    if (self == NULL) {
        return;
    }
    for (unsigned i = 0; i < self->threads; i++) {
        worker_t *worker = &self->workers[i];
        gr_memo_free(&worker->tails);
        gr_memo_free(&worker->chances);
        gr_memo_free(&worker->scores);
        GR_RELEASE(&worker->key);
        GR_RELEASE(&worker->bounds);
        gr_multinomial_free(&worker->multinomial);
        gr_binomial_sum_free(&worker->support);
    }
    free(self->workers);
    gr_tables_free(&self->tables);
    free(self);
}

typedef enum {
    UPPER_BOUND,
    LOWER_BOUND,
    ROUGH_LOWER_BOUND, /* beyond the table, a tail also stands for slightly more draws */
} bound_t;

/* Multiplies each size's bound by the chance of one entry in that many draws, less `reserved`. */
static int bound_entry(const gr_tables_t *tables, worker_t *worker, gr_entry_t entry,
                       uint64_t reserved, bound_t bound)
{
    double *tails;
    size_t width = worker->tails.width;
    double log_share = log(tables->shares.items[entry.feature]);
    GR_TRY(gr_memo_find(&worker->tails, &entry, sizeof entry, &tails));
    if (isnan(tails[0])) {
        gr_log_binomial_tails(entry.count, log_share, tails, width);
    }
    const uint64_t *sizes = tables->sizes.items;
    double *bounds = worker->bounds.items;
    size_t i = 0;
    for (; i < tables->sizes.count && sizes[i] < reserved + width; i++) {
        bounds[i] += sizes[i] >= reserved ? tails[sizes[i] - reserved] : -INFINITY;
    }
    while (i < tables->sizes.count) {
        uint64_t draws = sizes[i] - reserved;
        uint64_t last_served = sizes[i] + (bound == ROUGH_LOWER_BOUND ? draws / 16 : 0);
        double tail = gr_log_binomial_tail(entry.count, draws, log_share);
        for (; i < tables->sizes.count && sizes[i] <= last_served; i++) {
            bounds[i] += tail;
        }
    }
    return GR_OK;
}

/* Both bounds on P(x; l) treat the features as independent. Theorem 3 gives each all l draws, which
 * can only help, as the features compete for them. Theorem 2 withholds from each the draws that
 * the features before it need. */
static int bound_chances(const gr_tables_t *tables, worker_t *worker, const gr_vector_t *vector,
                         bound_t bound)
{
    GR_TRY(GR_RESIZE(&worker->bounds, tables->sizes.count));
    memset(worker->bounds.items, 0, worker->bounds.count * sizeof(double));
    uint64_t reserved = 0;
    for (uint32_t i = 0; i < vector->length; i++) {
        GR_TRY(bound_entry(tables, worker, vector->entries[i], reserved, bound));
        reserved += bound != UPPER_BOUND ? vector->entries[i].count : 0;
    }
    return GR_OK;
}

static int exact_chances(const gr_tables_t *tables, worker_t *worker, const gr_vector_t *vector,
                         double **log_chances)
{
    GR_TRY(gr_memo_find(&worker->chances, vector->entries, vector->length * sizeof(gr_entry_t),
                        log_chances));
    if (!isnan((*log_chances)[tables->sizes.count - 1])) {
        return GR_OK;
    }
    int status = gr_multinomial_contain(&worker->multinomial, tables->shares.items, vector,
                                        tables->sizes.items, tables->sizes.count, *log_chances);
    if (status < 0) {
        gr_memo_free(&worker->chances);
    }
    return status;
}

/* With one feature both bounds are exact. */
static bool needs_multinomial(gr_score_t score, const gr_vector_t *vector)
{
    return score == GR_SCORE_EXACT && vector->length > 1;
}

/* Whether the p-value from these chances, or from any higher ones, surely exceeds the cutoff.
 *
 * Leaving out the smaller records lowers the support. Trials with unequal chances then reach any
 * number of successes at least as often as trials that all have the geometric mean: replacing two
 * chances by their geometric mean keeps Pr(both) and lowers Pr(either). So each set of largest
 * records gives a lower bound that is a single binomial tail. */
static bool exceeds_cutoff(const gr_tables_t *tables, const double *log_chances, uint32_t support,
                           double log_cutoff)
{
    double beyond_rounding = log_cutoff * (1 - 1e-6) + 1e-5;
    double log_product = 0;
    uint64_t records = 0;
    uint64_t next_try = support;
    for (size_t i = tables->sizes.count; i-- > 0 && log_chances[i] > -INFINITY;) {
        records += tables->records.items[i];
        log_product += tables->records.items[i] * log_chances[i];
        if (records >= next_try || i == 0) {
            double log_mean = log_product / (double)records;
            if (gr_log_binomial_tail(support, records, log_mean) > beyond_rounding) {
                return true;
            }
            next_try = records + records / 2;
        }
    }
    return false;
}

/* Eq. 4 and 5: the support is a sum of binomials, one for each size. Returns 1 with the scores, or
 * 0 if a lower bound (Algorithm 2) shows that they are not wanted. */
static int compute_scores(const gr_tables_t *tables, worker_t *worker, gr_score_t score,
                          double log_cutoff, const gr_pattern_t *pattern, double scores[2])
{
    double *log_chances;
    const gr_vector_t *vector = &pattern->vector;
    if (needs_multinomial(score, vector)) {
        if (log_cutoff < 0) {
            GR_TRY(bound_chances(tables, worker, vector, ROUGH_LOWER_BOUND));
            if (exceeds_cutoff(tables, worker->bounds.items, pattern->support, log_cutoff)) {
                return 0;
            }
        }
        GR_TRY(exact_chances(tables, worker, vector, &log_chances));
    } else {
        GR_TRY(bound_chances(tables, worker, vector,
                             score == GR_SCORE_LOWER_BOUND ? LOWER_BOUND : UPPER_BOUND));
        log_chances = worker->bounds.items;
    }
    if (log_cutoff < 0 && exceeds_cutoff(tables, log_chances, pattern->support, log_cutoff)) {
        return 0;
    }
    GR_TRY(gr_binomial_sum_set(&worker->support, tables->records.items, log_chances,
                               tables->sizes.count));
    scores[0] = gr_binomial_sum_log_tail(&worker->support, pattern->support);
    scores[1] = gr_binomial_sum_log_mean(&worker->support);
    return 1;
}

/* The three scores that take the records' sizes into account. Returns 0 if the filter sufficed. */
static int score_by_size(const gr_tables_t *tables, worker_t *worker, gr_score_t score,
                         double log_cutoff, gr_pattern_t *pattern)
{
    if (needs_multinomial(score, &pattern->vector) &&
        gr_vector_size(&pattern->vector) > GR_MAX_EXACT_SIZE) {
        return GR_ERR_DATA;
    }
    gr_entries_t *key = &worker->key;
    double *scores;
    key->count = 0;
    GR_TRY(GR_APPEND(key, pattern->vector.entries, pattern->vector.length));
    GR_TRY(GR_PUSH(key, (gr_entry_t){score, pattern->support}));
    GR_TRY(gr_memo_find(&worker->scores, key->items, key->count * sizeof *key->items, &scores));
    if (isnan(scores[0])) {
        int scored = compute_scores(tables, worker, score, log_cutoff, pattern, scores);
        if (scored <= 0) {
            return scored;
        }
    }
    pattern->log_p = scores[0];
    pattern->log_expected = scores[1];
    return 1;
}

int gr_model_score_within(gr_model_t *self, unsigned worker, gr_score_t score, double log_cutoff,
                          gr_pattern_t *pattern)
{
    const gr_tables_t *tables = &self->tables;
    if (score == GR_SCORE_SIMPLIFIED) {
        double log_chance = gr_tables_log_chance(tables, &pattern->vector);
        pattern->log_p = gr_log_binomial_tail(pattern->support, tables->record_count, log_chance);
        pattern->log_expected = log(tables->record_count) + log_chance;
    } else {
        int scored = score_by_size(tables, &self->workers[worker], score, log_cutoff, pattern);
        if (scored <= 0) {
            return scored;
        }
    }
    pattern->log_p += 0.0; /* a logarithm of -0 would print with its sign */
    return pattern->log_p <= log_cutoff;
}

int gr_model_score(gr_model_t *self, unsigned worker, gr_score_t score, gr_pattern_t *pattern)
{
    GR_TRY(gr_model_score_within(self, worker, score, INFINITY, pattern));
    return GR_OK;
}

int gr_model_explain(int status, gr_error_t *error)
{
    if (status != GR_ERR_DATA) {
        return status;
    }
    return GR_FAIL(error, status,
                   "a pattern's counts add up to more than %d, the exact model's limit: "
                   "use --model upper-bound, lower-bound or simplified",
                   GR_MAX_EXACT_SIZE);
}
