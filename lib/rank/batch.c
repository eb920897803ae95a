#include "rank/batch.h"

enum {
    RESTART_INTERVAL = 8
};

int gr_rank_store_add(gr_rank_store_t *self, const gr_pattern_t *pattern)
{
    if (self->patterns.count % RESTART_INTERVAL == 0) {
        gr_pattern_list_restart(&self->patterns);
        GR_TRY(GR_PUSH(&self->restarts, self->patterns.bytes.count));
    }
    return gr_pattern_list_add(&self->patterns, pattern);
}

void gr_rank_store_free(gr_rank_store_t *self)
{
    gr_pattern_list_free(&self->patterns);
    GR_RELEASE(&self->restarts);
}

static int fetch(gr_rank_batch_t *self, const gr_rank_store_t *store, size_t serial,
                 gr_pattern_t *pattern)
{
    gr_pattern_cursor_start(&self->cursor, &store->patterns,
                            store->restarts.items[serial / RESTART_INTERVAL]);
    for (size_t skipped = 0; skipped < serial % RESTART_INTERVAL; skipped++) {
        GR_TRY(gr_pattern_cursor_next(&self->cursor, pattern));
    }
    return gr_pattern_cursor_next(&self->cursor, pattern);
}

static int add_pattern(gr_rank_batch_t *self, const gr_rank_store_t *store, size_t serial,
                       bool tied)
{
    unsigned parts = store->patterns.parts;
    gr_pattern_t pattern;
    GR_TRY(fetch(self, store, serial, &pattern));
    GR_TRY(
        GR_PUSH(&self->places, (gr_rank_place_t){self->patterns.bytes.count, self->texts.count}));
    if (parts & GR_HAS_GRAPH) {
        gr_canonical_t canonical;
        GR_TRY(gr_canon_run(self->canon, &pattern.graph, &canonical));
        if (tied) {
            GR_TRY(gr_canon_add_text(self->canon, &canonical.graph, &self->texts));
        }
        if (!(parts & GR_HAS_EMBEDDINGS)) {
            pattern.graph = canonical.graph;
        }
    } else if (tied) {
        gr_basis_add_vector(&store->database->basis, &pattern.vector, &self->texts);
    }
    gr_buffer_add_char(&self->texts, '\0');
    GR_TRY(gr_buffer_status(&self->texts));
    gr_pattern_list_restart(&self->patterns);
    return gr_pattern_list_add(&self->patterns, &pattern);
}

static int compare_places(const void *first, const void *second, void *texts)
{
    const gr_rank_place_t *a = first;
    const gr_rank_place_t *b = second;
    int order = strcmp((const char *)texts + a->text, (const char *)texts + b->text);
    return order != 0 ? order : GR_COMPARE(a->offset, b->offset);
}

int gr_rank_batch_fill(gr_rank_batch_t *self, const gr_rank_store_t *store,
                       const gr_rank_key_t *keys)
{
    if (self->canon == NULL && (store->patterns.parts & GR_HAS_GRAPH)) {
        GR_TRY(gr_canon_new(&self->canon, &store->database->labels));
    }
    gr_pattern_list_clear(&self->patterns);
    self->patterns.parts = store->patterns.parts;
    self->places.count = 0;
    for (size_t start = self->first, end = start; start < self->end; start = end) {
        while (end < self->end && gr_rank_compare(&keys[start], &keys[end]) == 0) {
            end++;
        }
        self->texts.count = 0;
        for (size_t rank = start; rank < end; rank++) {
            GR_TRY(add_pattern(self, store, keys[rank].serial, end - start > 1));
        }
        qsort_r(self->places.items + (start - self->first), end - start, sizeof(gr_rank_place_t),
                compare_places, self->texts.items);
    }
    return GR_OK;
}

void gr_rank_batch_free(gr_rank_batch_t *self)
{
    gr_pattern_list_free(&self->patterns);
    GR_RELEASE(&self->places);
    gr_buffer_free(&self->texts);
    gr_pattern_cursor_free(&self->cursor);
    gr_canon_free(self->canon);
}
