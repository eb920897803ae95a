/* Testing the patterns that a stream already holds. */
#include "correct/state.h"

#include "match/matcher.h"
#include "stream/relay.h"

typedef struct {
    gr_u32s_t occurrences, embeddings;
    gr_candidates_t wanted;
    uint32_t least_support;
    char apart[64]; /* from the next worker's cache line */
} worker_t;

typedef struct {
    gr_correction_t *correction;
    gr_matcher_t *matcher; /* NULL where the patterns list their records */
    bool recounts_fall;    /* the stated supports count every record */
    worker_t *workers;
} reading_t;

/* Copies the rows whose first number is a record with a class. */
static int copy_classified(gr_u32s_t *kept, const uint32_t *rows, size_t count, size_t width,
                           const bool *left_out)
{
    kept->count = 0;
    for (; count > 0; count--, rows += width) {
        GR_TRY(left_out[rows[0]] ? GR_OK : GR_APPEND(kept, rows, width));
    }
    return GR_OK;
}

/* Makes the pattern's support, occurrences and embeddings those among the records with a class. */
static int recount(reading_t *reading, unsigned index, gr_pattern_t *pattern)
{
    worker_t *worker = &reading->workers[index];
    const bool *left_out = reading->correction->split.left_out;
    if (left_out != NULL && reading->matcher == NULL) {
        GR_TRY(copy_classified(&worker->occurrences, pattern->occurrences, pattern->support, 1,
                               left_out));
        pattern->occurrences = worker->occurrences.items;
        pattern->support = (uint32_t)worker->occurrences.count;
    }
    if (left_out != NULL && (worker->wanted.parts & GR_HAS_EMBEDDINGS)) {
        size_t width = (size_t)pattern->graph.vertex_count + 1;
        GR_TRY(copy_classified(&worker->embeddings, pattern->embeddings, pattern->embedding_count,
                               width, left_out));
        pattern->embeddings = worker->embeddings.items;
        pattern->embedding_count = (uint32_t)(worker->embeddings.count / width);
    }
    return GR_OK;
}

static int test_pattern(reading_t *reading, unsigned index, gr_pattern_t *pattern)
{
    gr_correction_t *self = reading->correction;
    worker_t *worker = &reading->workers[index];
    GR_TRY(recount(reading, index, pattern));
    gr_test_t test = gr_correction_tabulate(self, pattern->occurrences, pattern->support);
    GR_TRY(gr_correction_shuffle(self, index, test, pattern->occurrences));
    GR_TRY(gr_correction_count(self, index, (gr_sighting_t){.test = test}));
    pattern->positives = test.positives;
    pattern->log_p = gr_correction_log_p(self, index, test);
    return gr_correction_wants(self, test.support, pattern->log_p)
               ? gr_candidates_add(&worker->wanted, pattern)
               : GR_OK;
}

static int take_pattern(void *context, unsigned index, uint64_t serial, gr_pattern_t *pattern,
                        gr_error_t *error)
{
    (void)serial, (void)error;
    reading_t *reading = context;
    gr_correction_t *self = reading->correction;
    worker_t *worker = &reading->workers[index];
    uint32_t cap = self->options.max_vertices;
    worker->least_support = GR_MIN(worker->least_support, pattern->support);
    if ((cap > 0 && pattern->graph.vertex_count > cap) ||
        (reading->recounts_fall && !self->options.all &&
         pattern->support < gr_correction_floor(self))) {
        return GR_OK;
    }
    return reading->matcher != NULL ? gr_matcher_queue(reading->matcher, index, pattern)
                                    : test_pattern(reading, index, pattern);
}

static int test_queued(void *context, unsigned index)
{
    int status;
    reading_t *reading = context;
    for (gr_pattern_t pattern; (status = gr_matcher_next(reading->matcher, index, &pattern)) > 0;) {
        GR_TRY(test_pattern(reading, index, &pattern));
    }
    return status;
}

static int keep(void *correction, gr_pattern_t *pattern)
{
    return gr_correction_keep(correction, pattern);
}

static int keep_wanted(void *context, unsigned index, gr_error_t *error)
{
    (void)error;
    reading_t *reading = context;
    return gr_candidates_drain(&reading->workers[index].wanted, keep, reading->correction);
}

static int test_all(reading_t *reading, gr_reader_t *reader, gr_error_t *error)
{
    gr_correction_t *self = reading->correction;
    const gr_family_t *family = &self->dataset->family;
    unsigned threads = self->options.threads;
    if (!(family->parts & GR_HAS_OCCURRENCES)) {
        GR_TRY(gr_matcher_new(&reading->matcher, &self->dataset->database, family, threads));
    }
    for (unsigned i = 0; i < threads; i++) {
        reading->workers[i] = (worker_t){.wanted.parts = family->parts, .least_support = GR_NONE};
    }
    gr_relay_t relay = {threads,      self->options.progress,
                        take_pattern, keep_wanted,
                        reading,      reading->matcher != NULL ? test_queued : NULL};
    GR_TRY(gr_relay_run(&relay, reader, error));

    /* Another miner's minimum support shows only in its rarest pattern. */
    uint32_t least = GR_NONE;
    for (unsigned i = 0; i < threads; i++) {
        least = GR_MIN(least, reading->workers[i].least_support);
    }
    self->given_support = family->supplied && least != GR_NONE ? least : family->min_support;
    return gr_correction_settle(self);
}

int gr_correction_read(gr_correction_t *self, gr_reader_t *reader, gr_error_t *error)
{
    int status;
    reading_t reading = {.correction = self,
                         .recounts_fall = !(reader->cursor.parts & GR_HAS_POSITIVES)};
    GR_TRY(gr_correction_restart(self, 1));
    GR_TRY(gr_correction_permute(self));
    GR_TRY(GR_ALLOC(reading.workers, self->options.threads));
    GR_CHECK(test_all(&reading, reader, error));
    GR_CHECK(gr_correction_record_settings(self));
out:
    for (unsigned i = 0; i < self->options.threads; i++) {
        GR_RELEASE(&reading.workers[i].occurrences);
        GR_RELEASE(&reading.workers[i].embeddings);
        gr_candidates_free(&reading.workers[i].wanted);
    }
    free(reading.workers);
    gr_matcher_free(reading.matcher);
    return status;
}
