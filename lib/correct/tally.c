/* A shard sees part of the family, so its floor is at most the whole's root, and its bound on the
 * permutations' minima is at least the whole's. Above those it knows its part exactly. */
#include "correct/tally.h"

#include "correct/state.h"

#define MOST_TESTS (UINT64_C(1) << 60)

enum {
    TALLY_VERSION = 1
};

static void put_settings(gr_buffer_t *tally, const gr_correction_options_t *options)
{
    gr_wire_put(tally, TALLY_VERSION);
    gr_wire_put(tally, options->method);
    gr_wire_put(tally, options->alternative);
    gr_wire_put(tally, options->closed);
    gr_wire_put(tally, options->all);
    gr_wire_put(tally, options->permutations);
    gr_wire_put_real(tally, options->alpha);
}

static gr_correction_options_t get_settings(gr_wire_t *wire)
{
    gr_correction_options_t options = {0};
    bool known = gr_wire_get(wire) == TALLY_VERSION;
    options.method = gr_wire_get_below(wire, GR_METHOD_FDR + 1);
    options.alternative = gr_wire_get_below(wire, GR_LESS + 1);
    options.closed = gr_wire_get_below(wire, 2);
    options.all = gr_wire_get_below(wire, 2);
    options.permutations = gr_wire_get_below(wire, UINT64_MAX);
    options.alpha = gr_wire_get_real(wire);
    gr_error_t ignored;
    wire->bad |= !known || gr_correction_check(&options, &ignored) < 0;
    return options;
}

static bool same_settings(const gr_correction_options_t *a, const gr_correction_options_t *b)
{
    return a->method == b->method && a->alternative == b->alternative && a->closed == b->closed &&
           a->all == b->all && a->permutations == b->permutations && a->alpha == b->alpha;
}

static void put_minima(gr_buffer_t *tally, const gr_minima_t *minima, uint32_t permutations)
{
    gr_wire_put_real(tally, gr_minima_bound(minima));
    for (uint32_t permutation = 0; permutation < permutations; permutation++) {
        uint32_t place = minima->places[permutation];
        if (place > 0 && minima->heap[place - 1].log_p < gr_minima_bound(minima)) {
            gr_wire_put(tally, permutation + 1);
            gr_wire_put_real(tally, minima->heap[place - 1].log_p);
        }
    }
    gr_wire_put(tally, 0);
}

static double get_log_p(gr_wire_t *wire)
{
    double log_p = gr_wire_get_real(wire);
    wire->bad |= !(log_p <= 0);
    return wire->bad ? 0 : log_p;
}

static void get_minima(gr_wire_t *wire, gr_minima_t *minima, uint32_t permutations)
{
    gr_minima_limit(minima, get_log_p(wire));
    for (uint32_t number; (number = gr_wire_get_below(wire, permutations + 1)) > 0;) {
        gr_minima_offer(minima, number - 1, get_log_p(wire));
    }
}

static int put_tests(gr_buffer_t *tally, const gr_histogram_t *histogram)
{
    int status = GR_OK;
    gr_tests_t tests = {0};
    for (size_t part = 0; part < (histogram->distinct ? GR_TEST_SET_PARTS : 1); part++) {
        GR_CHECK(histogram->distinct
                     ? gr_test_set_list(&histogram->sets, part, histogram->floor, &tests)
                     : gr_histogram_list_tables(histogram, &tests));
        for (size_t i = 0; i < tests.count; i++) {
            gr_test_t test = tests.items[i];
            gr_wire_put(tally, test.support);
            gr_wire_put(tally, test.positives);
            if (histogram->distinct) {
                gr_wire_put_word(tally, test.hash);
            } else {
                gr_wire_put(tally, gr_histogram_table_count(histogram, test));
            }
        }
    }
out:
    GR_RELEASE(&tests);
    return status;
}

static int get_tests(gr_wire_t *wire, gr_correction_t *self)
{
    gr_histogram_t *histogram = &self->histogram;
    while (gr_wire_left(wire) > 0 && !wire->bad) {
        gr_test_t test = {0};
        test.support = gr_wire_get_below(wire, UINT64_MAX);
        test.positives = gr_wire_get_below(wire, UINT64_MAX);
        test.hash = histogram->distinct ? gr_wire_get_word(wire) : 0;
        uint64_t count = histogram->distinct ? 1 : gr_wire_get(wire);
        wire->bad |= !gr_fisher_is_table(&self->fisher, test.support, test.positives) ||
                     count == 0 || count > MOST_TESTS - histogram->count;
        GR_TRY(wire->bad ? GR_OK : gr_histogram_add(histogram, test, count, false));
    }
    return GR_OK;
}

int gr_correction_save(gr_correction_t *self, gr_candidates_t **candidates)
{
    /* What is left does not depend on how the threads ran. */
    GR_TRY(gr_correction_settle(self));
    GR_TRY(gr_correction_thin(self));
    *candidates = &self->candidates;

    gr_buffer_t *tally = &self->dataset->tally;
    put_settings(tally, &self->options);
    gr_wire_put(tally, self->histogram.floor - 1);
    if (self->options.method == GR_METHOD_WESTFALL_YOUNG) {
        put_minima(tally, &self->minima, self->options.permutations);
    }
    GR_TRY(put_tests(tally, &self->histogram));
    return gr_buffer_status(tally);
}

static int start_joining(gr_correction_t **self, gr_dataset_t *whole,
                         const gr_correction_options_t *options, gr_error_t *error)
{
    GR_TRY(gr_correction_allocate(self, whole, options));
    GR_TRY(
        gr_split_by_ids(&(*self)->split, &whole->database, &whole->family.positive_classes, error));
    GR_TRY(gr_correction_prepare(*self));
    return gr_correction_restart(*self, 1);
}

static int join_counts(gr_correction_t *self, gr_wire_t *wire)
{
    gr_histogram_raise(&self->histogram, gr_wire_get_below(wire, self->histogram.records + 1) + 1);
    if (self->options.method == GR_METHOD_WESTFALL_YOUNG) {
        get_minima(wire, &self->minima, self->options.permutations);
    }
    GR_TRY(get_tests(wire, self));
    return gr_correction_settle(self);
}

typedef struct {
    gr_correction_t *correction;
    gr_wire_t *wire;
} joining_t;

static int join_candidate(void *context, gr_pattern_t *pattern)
{
    const joining_t *joining = context;
    gr_correction_t *self = joining->correction;
    joining->wire->bad |= !gr_fisher_is_table(&self->fisher, pattern->support, pattern->positives);
    return !joining->wire->bad && gr_correction_wants(self, pattern->support, pattern->log_p)
               ? gr_correction_keep(self, pattern)
               : GR_OK;
}

int gr_correction_join(gr_correction_t **self, gr_dataset_t *whole, gr_reader_t *reader,
                       gr_error_t *error)
{
    int status;
    gr_pattern_t pattern;
    gr_candidates_t candidates = {.parts = whole->family.parts};
    while ((status = gr_reader_next(reader, &pattern, error)) > 0) {
        GR_CHECK(gr_candidates_add(&candidates, &pattern));
    }
    GR_CHECK(status);
    gr_wire_t wire = gr_wire_over(reader->dataset->tally.items, reader->dataset->tally.count);
    gr_correction_options_t options = get_settings(&wire);
    if (!wire.bad && *self == NULL) {
        GR_CHECK(start_joining(self, whole, &options, error));
    }
    wire.bad = wire.bad || !same_settings(&options, &(*self)->options);
    GR_CHECK(wire.bad ? GR_OK : join_counts(*self, &wire));
    GR_CHECK(wire.bad
                 ? GR_OK
                 : gr_candidates_drain(&candidates, join_candidate, &(joining_t){*self, &wire}));
    if (wire.bad) {
        status =
            GR_FAIL_AT(error, reader->blocks.source->name, 0,
                       "the shard's counts are damaged, or from another release: run it again");
    }
out:
    gr_buffer_free(&reader->dataset->tally);
    gr_candidates_free(&candidates);
    return status;
}
