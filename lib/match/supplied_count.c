#include "match/supplied.h"

#include "core/hash.h"
#include "graph/canonical.h"

/* Of a canonical form. Two of 2^32 distinct patterns share one with a chance of 2^-65. */
typedef struct {
    uint64_t halves[2];
} digest_t;

typedef struct {
    gr_canon_t *canon;
    gr_pattern_cursor_t cursor;
    bool claims_hold;
    char apart[64]; /* from the next worker's cache line */
} worker_t;

typedef struct {
    gr_supplied_t *supplied;
    gr_matcher_t *matcher;
    gr_progress_t *progress;
    worker_t *workers;
    digest_t *digests; /* by pattern */
} recount_t;

static void digest_bytes(digest_t *digest, const void *bytes, size_t size)
{
    for (size_t i = 0; i < GR_LENGTH(digest->halves); i++) {
        digest->halves[i] = gr_hash_bytes(bytes, size, digest->halves[i] + i);
    }
}

static int identify(const recount_t *self, worker_t *worker, const gr_pattern_t *pattern,
                    size_t index, gr_error_t *error)
{
    const gr_supplied_t *supplied = self->supplied;
    digest_t *digest = &self->digests[index];
    if (!(supplied->list.parts & GR_HAS_GRAPH)) {
        digest_bytes(digest, pattern->vector.entries, pattern->vector.length * sizeof(gr_entry_t));
        return GR_OK;
    }
    gr_canonical_t form;
    GR_TRY(gr_canon_run(worker->canon, &pattern->graph, &form));
    if (!gr_canon_was_connected(worker->canon)) {
        return GR_FAIL_AT(error, supplied->file,
                          supplied->lines.count > 0 ? supplied->lines.items[index] : 0,
                          "the pattern '%.80s' is not connected: join its parts with edges, or "
                          "list each by itself",
                          pattern->name);
    }
    digest_bytes(digest, form.graph.labels, form.graph.vertex_count * sizeof(uint32_t));
    digest_bytes(digest, form.graph.edges, form.graph.edge_count * sizeof(gr_edge_t));
    return GR_OK;
}

static int count_run(void *context, unsigned index, size_t run, gr_error_t *error)
{
    recount_t *self = context;
    gr_supplied_t *supplied = self->supplied;
    worker_t *worker = &self->workers[index];
    gr_pattern_cursor_start(&worker->cursor, &supplied->list, supplied->starts.items[run]);
    size_t first = run * GR_MATCHER_QUEUE;
    size_t end = GR_MIN(first + GR_MATCHER_QUEUE, supplied->list.count);
    for (size_t i = first; i < end; i++) {
        gr_pattern_t pattern;
        GR_TRY(gr_pattern_cursor_next(&worker->cursor, &pattern));
        GR_TRY(identify(self, worker, &pattern, i, error));
        GR_TRY(gr_matcher_queue(self->matcher, index, &pattern));
        supplied->supports.items[i] = pattern.support; /* as claimed */
    }
    int status;
    gr_pattern_t found;
    for (size_t i = first; (status = gr_matcher_next(self->matcher, index, &found)) > 0; i++) {
        worker->claims_hold &= supplied->supports.items[i] == found.support;
        supplied->supports.items[i] = found.support;
    }
    if (self->progress != NULL) {
        GR_FETCH_ADD(&self->progress->patterns, end - first);
    }
    return status;
}

static int drop_repeats(gr_supplied_t *self, const digest_t *digests)
{
    int status = GR_OK;
    gr_dictionary_t seen = {0};
    for (size_t i = 0; i < self->list.count; i++) {
        uint32_t *support = &self->supports.items[i];
        uint32_t known = gr_dictionary_count(&seen);
        uint32_t id;
        GR_CHECK(gr_dictionary_intern(&seen, &digests[i], sizeof *digests, &id));
        self->lowest_support = i > 0 ? GR_MIN(self->lowest_support, *support) : *support;
        *support = id == known ? *support : GR_NONE;
        self->repeated += *support == GR_NONE;
        self->absent += *support == 0;
    }
out:
    gr_dictionary_free(&seen);
    return status;
}

int gr_supplied_count(gr_supplied_t *self, const gr_database_t *database, gr_matcher_t *matcher,
                      unsigned threads, gr_progress_t *progress, gr_error_t *error)
{
    int status;
    recount_t recount = {.supplied = self, .matcher = matcher, .progress = progress};
    GR_CHECK(GR_RESIZE(&self->supports, self->list.count));
    GR_CHECK(GR_ALLOC(recount.digests, self->list.count));
    GR_CHECK(GR_ALLOC(recount.workers, threads));
    for (unsigned w = 0; w < threads; w++) {
        recount.workers[w].claims_hold = true;
        GR_CHECK(gr_canon_new(&recount.workers[w].canon, &database->labels));
    }
    GR_CHECK(gr_parallel_for(threads, self->starts.count, count_run, &recount, error));
    status = drop_repeats(self, recount.digests);
out:
    self->claims_hold = true;
    for (unsigned w = 0; recount.workers != NULL && w < threads; w++) {
        self->claims_hold &= recount.workers[w].claims_hold;
        gr_canon_free(recount.workers[w].canon);
        gr_pattern_cursor_free(&recount.workers[w].cursor);
    }
    free(recount.workers);
    free(recount.digests);
    return status;
}
