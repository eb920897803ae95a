/* Patterns stay encoded, and only small keys are sorted. Canonical forms are costly, so they are
 * computed on the way out, a window of ranks at a time, and serve there to break ties. */
#include "rank/ranking.h"

#include <math.h>

#include "core/parallel.h"
#include "rank/batch.h"

enum {
    BATCH_LENGTH = 2048,
    SPARE_KEYS = 4096, /* kept beyond twice the limit before the surplus is thrown out */
    ROUNDED_BITS = 12,
};

struct gr_ranking {
    gr_rank_store_t store;
    size_t limit;
    GR_ARRAY(gr_rank_key_t) keys;
    GR_ARRAY(gr_rank_key_t) best; /* a heap of the best `limit` keys, the worst on top */
    GR_ARRAY(gr_rank_batch_t) window;
    size_t window_length; /* the batches in use */
    gr_pattern_cursor_t cursor;
};

int gr_ranking_new(gr_ranking_t **self, const gr_database_t *database, unsigned parts, size_t limit)
{
    GR_TRY(GR_ALLOC(*self, 1));
    (*self)->store = (gr_rank_store_t){.database = database, .patterns.parts = parts};
    (*self)->limit = limit;
    return GR_OK;
}

void gr_ranking_free(gr_ranking_t *self)
{
    if (self == NULL) {
        return;
    }
    for (size_t i = 0; i < self->window.count; i++) {
        gr_rank_batch_free(&self->window.items[i]);
    }
    GR_RELEASE(&self->window);
    GR_RELEASE(&self->keys);
    GR_RELEASE(&self->best);
    gr_rank_store_free(&self->store);
    gr_pattern_cursor_free(&self->cursor);
    free(self);
}

/* p-values that are equal but were summed in another order must tie, so the last bits go. */
static double rounded(double log_p)
{
    uint64_t bits;
    memcpy(&bits, &log_p, sizeof bits);
    bits = (bits + (1U << (ROUNDED_BITS - 1))) >> ROUNDED_BITS << ROUNDED_BITS;
    memcpy(&log_p, &bits, sizeof bits);
    return log_p;
}

static gr_rank_key_t key_of(unsigned parts, const gr_pattern_t *pattern)
{
    uint64_t size =
        parts & GR_HAS_VECTOR ? gr_vector_size(&pattern->vector) : pattern->graph.edge_count;
    return (gr_rank_key_t){.log_p = parts & GR_HAS_PVALUE ? rounded(pattern->log_p) : 0,
                           .support = pattern->support,
                           .size = (uint32_t)GR_MIN(size, UINT32_MAX)};
}

static bool is_full(const gr_ranking_t *self)
{
    return self->limit > 0 && self->best.count == self->limit;
}

static int add_to_best(gr_ranking_t *self, gr_rank_key_t key)
{
    size_t at = 0;
    if (is_full(self)) {
        gr_rank_key_t *heap = self->best.items;
        for (size_t child; (child = 2 * at + 1) < self->limit; at = child) {
            child += child + 1 < self->limit && gr_rank_compare(&heap[child + 1], &heap[child]) > 0;
            if (gr_rank_compare(&heap[child], &key) <= 0) {
                break;
            }
            heap[at] = heap[child];
        }
    } else {
        at = self->best.count;
        GR_TRY(GR_PUSH(&self->best, key));
        gr_rank_key_t *heap = self->best.items;
        for (; at > 0 && gr_rank_compare(&heap[(at - 1) / 2], &key) < 0; at = (at - 1) / 2) {
            heap[at] = heap[(at - 1) / 2];
        }
    }
    self->best.items[at] = key;
    return GR_OK;
}

static int drop_surplus(gr_ranking_t *self)
{
    int status;
    gr_rank_store_t kept = {.database = self->store.database,
                            .patterns.parts = self->store.patterns.parts};
    GR_CHECK(gr_ranking_sort(self, 1));
    for (size_t rank = 0; rank < self->limit; rank++) {
        gr_pattern_t pattern;
        GR_CHECK(gr_ranking_get(self, rank, &pattern));
        GR_CHECK(gr_rank_store_add(&kept, &pattern));
    }
    for (size_t rank = 0; rank < self->limit; rank++) {
        self->keys.items[rank].serial = rank;
    }
    self->keys.count = self->limit;
    gr_rank_store_t old = self->store;
    self->store = kept;
    kept = old;
out:
    gr_rank_store_free(&kept);
    return status;
}

int gr_ranking_add(gr_ranking_t *self, const gr_pattern_t *pattern)
{
    gr_rank_key_t key = key_of(self->store.patterns.parts, pattern);
    if (is_full(self) && gr_rank_compare(&key, &self->best.items[0]) > 0) {
        return GR_OK;
    }
    key.serial = self->store.patterns.count;
    GR_TRY(gr_rank_store_add(&self->store, pattern));
    GR_TRY(GR_PUSH(&self->keys, key));
    if (self->limit == 0) {
        return GR_OK;
    }
    GR_TRY(add_to_best(self, key));
    return self->keys.count >= 2 * self->limit + SPARE_KEYS ? drop_surplus(self) : GR_OK;
}

double gr_ranking_cutoff(const gr_ranking_t *self)
{
    /* The margin covers the rounding of the keys. */
    return is_full(self) ? self->best.items[0].log_p * (1 - 1e-11) : INFINITY;
}

static int compare_keys(const void *first, const void *second)
{
    const gr_rank_key_t *a = first;
    const gr_rank_key_t *b = second;
    int order = gr_rank_compare(a, b);
    return order != 0 ? order : GR_COMPARE(a->serial, b->serial);
}

int gr_ranking_sort(gr_ranking_t *self, unsigned threads)
{
    if (self->keys.count > 0) {
        qsort(self->keys.items, self->keys.count, sizeof *self->keys.items, compare_keys);
    }
    while (self->window.count < GR_MAX(threads, 1)) {
        GR_TRY(GR_PUSH(&self->window, (gr_rank_batch_t){0}));
    }
    self->window_length = 0;
    return GR_OK;
}

size_t gr_ranking_count(const gr_ranking_t *self)
{
    return self->limit > 0 ? GR_MIN(self->limit, self->keys.count) : self->keys.count;
}

static bool ties_with_previous(const gr_ranking_t *self, size_t rank)
{
    return rank > 0 && rank < self->keys.count &&
           gr_rank_compare(&self->keys.items[rank - 1], &self->keys.items[rank]) == 0;
}

static int fill_batch(void *context, unsigned worker, size_t index, gr_error_t *error)
{
    (void)worker, (void)error;
    gr_ranking_t *self = context;
    return gr_rank_batch_fill(&self->window.items[index], &self->store, self->keys.items);
}

/* Batches start and end between ties. */
static int move_window(gr_ranking_t *self, size_t rank)
{
    while (ties_with_previous(self, rank)) {
        rank--;
    }
    size_t length = 0;
    for (; length < self->window.count && rank < gr_ranking_count(self); length++) {
        self->window.items[length].first = rank;
        rank = GR_MIN(rank + BATCH_LENGTH, gr_ranking_count(self));
        while (ties_with_previous(self, rank)) {
            rank++;
        }
        self->window.items[length].end = rank;
    }
    self->window_length = 0;
    GR_TRY(gr_parallel_for((unsigned)length, length, fill_batch, self, NULL));
    self->window_length = length;
    return GR_OK;
}

int gr_ranking_get(gr_ranking_t *self, size_t rank, gr_pattern_t *pattern)
{
    const gr_rank_batch_t *batch = self->window.items;
    if (self->window_length == 0 || rank < batch->first ||
        rank >= batch[self->window_length - 1].end) {
        GR_TRY(move_window(self, rank));
    }
    while (rank >= batch->end) {
        batch++;
    }
    gr_pattern_cursor_start(&self->cursor, &batch->patterns,
                            batch->places.items[rank - batch->first].offset);
    GR_TRY(gr_pattern_cursor_next(&self->cursor, pattern));
    return GR_OK;
}
