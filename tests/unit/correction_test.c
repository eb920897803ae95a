/* Every method against a plain implementation: list all patterns, then follow the definitions. */
#include <math.h>
#include <stdio.h>

#include "core/hash.h"
#include "correct/permutations.h"
#include "correct/tally.h"
#include "formats/input.h"
#include "support/exact_fisher.h"
#include "support/oracle.h"
#include "support/suite.h"

#define SLACK (1 + 1e-9)

enum {
    BATCHES = 4,
    TRIALS = 100, /* in a batch */
    MOST_PERMUTATIONS = 300,
};

typedef struct {
    uint64_t seed;
    bool vectors;
    gr_correction_options_t options;
    gr_dataset_t dataset;
    bool left_out[EXACT_FISHER_RECORDS];
    uint64_t positive_records;
    gr_fisher_t fisher;
    exact_fisher_t exact;
    oracle_t oracle;
    gr_u64s_t tests; /* each as its records */
    double minima[MOST_PERMUTATIONS];
    uint32_t root;
    uint64_t testable;
} trial_t;

/* Classes follow one pattern, with some noise, so that there is something to find. */
static void make_dataset(const trial_t *trial, gr_dataset_t *dataset)
{
    gr_database_t *database = &dataset->database;
    gr_random_t random = gr_random_seeded(trial->seed, 1);
    uint64_t seed = trial->seed << 8;
    do {
        gr_dataset_free(dataset);
        (trial->vectors ? random_vector_database : random_graph_database)(database, seed++);
    } while (database->record_count < (trial->seed % 8 == 0 ? 2 : 12));
    oracle_t common = {0};
    gr_bounds_t bounds = {.min_support = database->record_count / 3 + 1, .max_edges = 2};
    (trial->vectors ? oracle_subvectors : oracle_subgraphs)(&common, database, &bounds);
    uint32_t count = (uint32_t)common.patterns.count;
    uint64_t cause = count > 0 ? common.patterns.items[gr_random_below(&random, count)].records : 0;
    bool gaps = gr_random_below(&random, 3) == 0;
    for (uint32_t record = 0; record < database->record_count; record++) {
        uint32_t id = (cause >> record & 1) ^ (gr_random_below(&random, 10) == 0);
        id = gaps && gr_random_below(&random, 6) == 0 ? GR_NONE : id;
        database->classes.items[record] = record < 2 ? record : id;
    }
    oracle_free(&common);
}

static gr_correction_options_t draw_options(uint64_t seed, gr_method_t method, bool vectors)
{
    static const double alphas[] = {0.05, 0.1, 0.5};
    static const uint32_t caps[] = {0, 0, 3, 5};
    gr_random_t random = gr_random_seeded(seed, 2);
    gr_correction_options_t options = {.method = method, .seed = seed};
    options.alternative = gr_random_below(&random, 3);
    options.alpha = alphas[gr_random_below(&random, GR_LENGTH(alphas))];
    options.closed = gr_random_below(&random, 2);
    options.all = gr_random_below(&random, 3) == 0;
    options.max_vertices = vectors ? 0 : caps[gr_random_below(&random, GR_LENGTH(caps))];
    options.permutations = 19 + gr_random_below(&random, MOST_PERMUTATIONS - 19);
    options.threads = 1 + 2 * gr_random_below(&random, 2);
    return options;
}

static uint32_t support_of(uint64_t records)
{
    return (uint32_t)__builtin_popcountll(records);
}

static double p_value(const trial_t *self, uint64_t records, uint64_t positive_records)
{
    return self->exact.p[support_of(records)][support_of(records & positive_records)];
}

static uint64_t count_reaching(const trial_t *self, uint32_t support)
{
    uint64_t count = 0;
    for (size_t i = 0; i < self->tests.count; i++) {
        count += support_of(self->tests.items[i]) >= support;
    }
    return count;
}

static void list_tests(trial_t *self)
{
    const gr_database_t *database = &self->dataset.database;
    for (uint32_t record = 0; record < database->record_count; record++) {
        uint32_t id = database->classes.items[record];
        self->left_out[record] = id == GR_NONE;
        self->positive_records |= (uint64_t)(id == 1) << record;
        self->fisher.positives += id == 1;
        self->fisher.negatives += id == 0;
    }
    self->fisher.alternative = self->options.alternative;
    exact_fisher_fill(&self->exact, &self->fisher);
    gr_bounds_t bounds = {1, self->options.max_vertices, .left_out = self->left_out};
    (self->vectors ? oracle_subvectors : oracle_subgraphs)(&self->oracle, database, &bounds);
    for (size_t i = 0; i < self->oracle.patterns.count; i++) {
        uint64_t records = self->oracle.patterns.items[i].records;
        bool repeated = false;
        for (size_t k = 0; k < self->tests.count && self->options.closed; k++) {
            repeated |= self->tests.items[k] == records;
        }
        REQUIRE_OK(repeated ? GR_OK : GR_PUSH(&self->tests, records));
    }
}

static void find_minima(trial_t *self)
{
    gr_split_t split;
    gr_error_t error;
    gr_permutations_t permutations;
    REQUIRE_OK(gr_split_init(&split, &self->dataset.database, NULL, &error));
    REQUIRE_OK(gr_permutations_init(&permutations, &split, self->options.permutations,
                                    self->options.seed, 1));
    for (uint32_t j = 0; j < permutations.count; j++) {
        uint64_t positive = 0;
        for (uint32_t record = 0; record < permutations.records; record++) {
            positive |= (uint64_t)gr_permutations_is_positive(&permutations, j, record) << record;
        }
        self->minima[j] = 1;
        for (size_t i = 0; i < self->tests.count; i++) {
            self->minima[j] = fmin(self->minima[j], p_value(self, self->tests.items[i], positive));
        }
    }
    gr_permutations_free(&permutations);
    gr_split_free(&split);
}

static double adjust_by_minima(const trial_t *self, double p)
{
    double count = 1;
    for (uint32_t j = 0; j < self->options.permutations; j++) {
        count += self->minima[j] <= p * SLACK;
    }
    double adjusted = count / (self->options.permutations + 1);
    return adjusted <= self->options.alpha * SLACK ? adjusted : NAN;
}

static double adjust_by_rank(const trial_t *self, double p)
{
    double factor = 0;
    for (uint64_t i = 1; i <= self->testable; i++) {
        factor += (double)self->testable / (double)i;
    }
    gr_doubles_t values = {0};
    for (size_t i = 0; i < self->tests.count; i++) {
        if (support_of(self->tests.items[i]) >= self->root) {
            REQUIRE_OK(
                GR_PUSH(&values, p_value(self, self->tests.items[i], self->positive_records)));
        }
    }
    double adjusted = 1;
    for (size_t i = 0; i < values.count; i++) {
        double rank = 0;
        for (size_t k = 0; k < values.count && values.items[i] >= p; k++) {
            rank += values.items[k] <= values.items[i];
        }
        adjusted = rank > 0 ? fmin(adjusted, values.items[i] * factor / rank) : adjusted;
    }
    GR_RELEASE(&values);
    return adjusted;
}

static double adjust(const trial_t *self, uint64_t records)
{
    double p = p_value(self, records, self->positive_records);
    if (self->options.method == GR_METHOD_WESTFALL_YOUNG) {
        return adjust_by_minima(self, p);
    }
    if (support_of(records) < self->root) {
        return 1;
    }
    return self->options.method == GR_METHOD_FDR ? adjust_by_rank(self, p)
                                                 : fmin(1, p * (double)self->testable);
}

static bool is_root(const trial_t *self, uint32_t support)
{
    double psi = self->exact.psi[support];
    switch (self->options.method) {
    case GR_METHOD_BONFERRONI:
        return true;
    case GR_METHOD_WESTFALL_YOUNG:
        return support > gr_fisher_records(&self->fisher) || !isnan(adjust_by_minima(self, psi));
    default:
        return (double)count_reaching(self, support) * psi <= self->options.alpha * SLACK;
    }
}

static void start_trial(trial_t *self, uint64_t seed, gr_method_t method)
{
    *self = (trial_t){.seed = seed, .vectors = seed % 3 == 0, .root = 1};
    self->options = draw_options(seed, method, self->vectors);
    make_dataset(self, &self->dataset);
    list_tests(self);
    if (method == GR_METHOD_WESTFALL_YOUNG) {
        find_minima(self);
    }
    while (!is_root(self, self->root)) {
        self->root++;
    }
    self->testable = count_reaching(self, self->root);
}

static void end_trial(trial_t *self)
{
    gr_dataset_free(&self->dataset);
    oracle_free(&self->oracle);
    GR_RELEASE(&self->tests);
}

static double fact(const gr_dataset_t *dataset, const char *key)
{
    const char *text = gr_facts_get(&dataset->summary, key);
    REQUIRE(text != NULL);
    return strtod(text, NULL);
}

static void check_pattern(const trial_t *self, const gr_pattern_t *pattern, double threshold)
{
    uint32_t index = oracle_find(&self->oracle, pattern);
    REQUIRE(index < self->oracle.patterns.count);
    const oracle_pattern_t *known = &self->oracle.patterns.items[index];
    double p = p_value(self, known->records, self->positive_records);
    double adjusted = adjust(self, known->records);
    REQUIRE(known->closed || !self->options.closed);
    REQUIRE(pattern->support == known->support);
    REQUIRE(pattern->positives == support_of(known->records & self->positive_records));
    REQUIRE(fabs(pattern->log_p - log(p)) < 1e-11);
    REQUIRE(isnan(adjusted) ? isnan(pattern->log_adjusted)
                            : fabs(pattern->log_adjusted - log(adjusted)) < 1e-11);
    REQUIRE(pattern->significant == (adjusted <= self->options.alpha * SLACK));
    REQUIRE(pattern->significant == (known->support >= self->root && p <= threshold * (1 + 1e-10)));
    REQUIRE(pattern->significant || self->options.all);
}

/* Concludes and frees the correction, and returns how many patterns were significant. */
static size_t check_result(const trial_t *self, gr_correction_t *correction,
                           const gr_dataset_t *dataset, bool given)
{
    size_t significant = 0;
    size_t tested = 0;
    for (size_t i = 0; i < self->oracle.patterns.count; i++) {
        const oracle_pattern_t *known = &self->oracle.patterns.items[i];
        if (known->closed || !self->options.closed) {
            tested += given || known->support >= self->root;
            significant += adjust(self, known->records) <= self->options.alpha * SLACK;
        }
    }
    gr_ranking_t *ranking;
    REQUIRE_OK(gr_correction_conclude(correction, &ranking));
    REQUIRE(fact(dataset, "root_support") == self->root);
    REQUIRE(fact(dataset, "testable") == (double)self->testable);
    REQUIRE(fact(dataset, "significant") == (double)significant);
    REQUIRE((fact(dataset, "threshold") == 0) == (self->testable == 0));
    REQUIRE(gr_ranking_count(ranking) == (self->options.all ? tested : significant));
    REQUIRE_OK(gr_ranking_sort(ranking, 1));
    for (size_t rank = 0; rank < gr_ranking_count(ranking); rank++) {
        gr_pattern_t pattern;
        REQUIRE_OK(gr_ranking_get(ranking, rank, &pattern));
        check_pattern(self, &pattern, fact(dataset, "threshold"));
    }
    gr_ranking_free(ranking);
    gr_correction_free(correction);
    return significant;
}

static gr_correction_t *mine(const trial_t *self, gr_dataset_t *dataset, gr_shard_t shard)
{
    gr_error_t error;
    gr_correction_t *correction;
    make_dataset(self, dataset);
    dataset->shard = shard;
    REQUIRE_OK(gr_correction_new(&correction, dataset, &self->options, &error));
    REQUIRE_OK(gr_correction_mine(correction, &error));
    return correction;
}

static size_t check_mined(const trial_t *self)
{
    gr_dataset_t dataset = {0};
    size_t found = check_result(self, mine(self, &dataset, (gr_shard_t){0}), &dataset, false);
    gr_dataset_free(&dataset);
    return found;
}

static int write_pattern(void *writer, gr_pattern_t *pattern)
{
    gr_error_t error;
    return gr_writer_add(writer, pattern, &error);
}

/* Moves the patterns to a stream in a scratch file, and opens that. */
static void pass_through(gr_input_t *input, const gr_dataset_t *dataset, gr_candidates_t *list)
{
    static const char path[] = "correction_test.grs";
    gr_error_t error;
    gr_sink_t sink;
    gr_writer_t writer;
    REQUIRE_OK(gr_sink_open(&sink, path, &error));
    REQUIRE_OK(gr_writer_open(&writer, &sink, dataset, &error));
    REQUIRE_OK(gr_candidates_drain(list, write_pattern, &writer));
    REQUIRE_OK(gr_writer_finish(&writer, &error));
    REQUIRE_OK(gr_sink_commit(&sink, &error));
    gr_writer_free(&writer);
    gr_sink_free(&sink);
    *input = (gr_input_t){0};
    REQUIRE_OK(gr_input_open(input, path, &error));
    REQUIRE(remove(path) == 0);
}

static void check_given(trial_t *self)
{
    gr_candidates_t list = {.parts = self->vectors ? GR_HAS_VECTOR : GR_HAS_GRAPH};
    for (size_t i = 0; i < self->oracle.patterns.count; i++) {
        gr_pattern_t pattern = {.support = self->oracle.patterns.items[i].support};
        if (self->vectors) {
            pattern.vector = gr_vectors_get(&self->oracle.vectors, i);
        } else {
            pattern.graph = gr_graphs_get(&self->oracle.graphs, i);
        }
        REQUIRE_OK(gr_candidates_add(&list, &pattern));
    }
    gr_error_t error;
    gr_input_t input;
    gr_correction_t *correction;
    self->dataset.family.parts = list.parts;
    pass_through(&input, &self->dataset, &list);
    REQUIRE_OK(gr_correction_new(&correction, &input.dataset, &self->options, &error));
    REQUIRE_OK(gr_correction_read(correction, &input.reader, &error));
    check_result(self, correction, &input.dataset, true);
    gr_input_free(&input);
}

/* Runs a shard, lets `damage` (which may be NULL) at its tally, and opens its stream. */
static void open_shard(const trial_t *self, gr_shard_t shard, gr_input_t *input,
                       gr_random_t *damage)
{
    gr_dataset_t dataset = {0};
    gr_candidates_t *candidates;
    gr_correction_t *correction = mine(self, &dataset, shard);
    REQUIRE_OK(gr_correction_save(correction, &candidates));
    if (damage != NULL) {
        uint32_t at = gr_random_below(damage, (uint32_t)dataset.tally.count);
        dataset.tally.items[at] = (char)gr_random_next(damage);
        dataset.tally.count = gr_random_below(damage, 4) == 0 ? at : dataset.tally.count;
    }
    pass_through(input, &dataset, candidates);
    input->dataset.shard = (gr_shard_t){0};
    gr_correction_free(correction);
    gr_dataset_free(&dataset);
}

static void check_shards(const trial_t *self, uint32_t count)
{
    gr_error_t error;
    gr_input_t first;
    gr_correction_t *joined = NULL;
    for (uint32_t index = 1; index <= count; index++) {
        gr_input_t other = {0};
        gr_input_t *input = index == 1 ? &first : &other;
        open_shard(self, (gr_shard_t){index, count}, input, NULL);
        REQUIRE_OK(gr_correction_join(&joined, &first.dataset, &input->reader, &error));
        gr_input_free(&other);
    }
    check_result(self, joined, &first.dataset, false);
    gr_input_free(&first);
}

START_TEST(each_method_equals_its_definition)
{
    static trial_t trial;
    gr_method_t method = (gr_method_t)(_i / BATCHES);
    int fruitful = 0;
    for (int i = 0; i < TRIALS; i++) {
        start_trial(&trial, (uint64_t)_i * TRIALS + (uint64_t)i, method);
        fruitful += check_mined(&trial) > 0;
        check_given(&trial);
        if (i % 4 == 0) {
            check_shards(&trial, 1 + (uint32_t)i % 7);
        }
        if (method == GR_METHOD_TARONE || method == GR_METHOD_FDR) {
            trial.options.search = GR_SEARCH_DECREMENTAL;
            check_mined(&trial);
        }
        end_trial(&trial);
    }
    ck_assert_int_gt(fruitful, TRIALS / 10);
}
END_TEST

/* The checksums stop accidents, but a stream can be forged. */
START_TEST(a_forged_tally_is_refused_or_harmless)
{
    static trial_t trial;
    gr_random_t damage = gr_random_seeded(3, (uint64_t)_i);
    int refused = 0;
    for (uint64_t seed = 0; seed < TRIALS; seed++) {
        gr_error_t error;
        gr_input_t input;
        gr_correction_t *joined = NULL;
        gr_ranking_t *ranking = NULL;
        trial = (trial_t){.seed = seed, .options = draw_options(seed, (gr_method_t)_i, false)};
        open_shard(&trial, (gr_shard_t){1, 1}, &input, &damage);
        int status = gr_correction_join(&joined, &input.dataset, &input.reader, &error);
        REQUIRE(status == GR_ERR_DATA || gr_correction_conclude(joined, &ranking) == GR_OK);
        refused += status == GR_ERR_DATA;
        gr_ranking_free(ranking);
        gr_correction_free(joined);
        gr_input_free(&input);
    }
    ck_assert_int_gt(refused, TRIALS / 5);
}
END_TEST

static int keep_even(void *candidates, gr_pattern_t *pattern)
{
    return pattern->support % 2 == 0 ? gr_candidates_add(candidates, pattern) : GR_OK;
}

static int expect_next_even(void *context, gr_pattern_t *pattern)
{
    uint32_t *next = context;
    REQUIRE(pattern->support == *next && pattern->vector.entries[0].count == *next / 8 + 1);
    *next += 2;
    return GR_OK;
}

START_TEST(candidates_keep_their_order_across_chunks)
{
    static char name[100000];
    memset(name, 'x', sizeof name - 1);
    gr_candidates_t candidates = {.parts = GR_HAS_VECTOR | GR_HAS_NAME};
    for (uint32_t i = 0; i < 800; i++) {
        gr_pattern_t pattern = {
            .vector = {1, &(gr_entry_t){0, i / 8 + 1}}, .name = name, .support = i};
        REQUIRE_OK(gr_candidates_add(&candidates, &pattern));
    }
    REQUIRE_OK(gr_candidates_drain(&candidates, keep_even, &candidates));
    ck_assert_uint_gt(candidates.chunks.count, 1);
    uint32_t next = 0;
    REQUIRE_OK(gr_candidates_drain(&candidates, expect_next_even, &next));
    ck_assert_uint_eq(next, 800);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, candidates_keep_their_order_across_chunks);
    tcase_add_loop_test(tests, each_method_equals_its_definition, 0, (GR_METHOD_FDR + 1) * BATCHES);
    tcase_add_loop_test(tests, a_forged_tally_is_refused_or_harmless, 0, GR_METHOD_FDR + 1);
}
