#include "correct/candidates.h"

enum {
    CHUNK_SIZE = 32 << 20 /* malloc gives blocks this large straight back to the system */
};

int gr_candidates_add(gr_candidates_t *self, const gr_pattern_t *pattern)
{
    size_t count = self->chunks.count;
    if (count == 0 || self->chunks.items[count - 1].bytes.count >= CHUNK_SIZE) {
        GR_TRY(GR_PUSH(&self->chunks, (gr_pattern_list_t){.parts = self->parts}));
    }
    gr_pattern_list_t *chunk = &self->chunks.items[self->chunks.count - 1];
    size_t before = chunk->bytes.count;
    GR_TRY(gr_pattern_list_add(chunk, pattern));
    self->size += chunk->bytes.count - before;
    return GR_OK;
}

int gr_candidates_drain(gr_candidates_t *self, gr_take_t take, void *context)
{
    int status = GR_OK;
    gr_pattern_cursor_t cursor = {0};
    gr_candidates_t old = *self;
    *self = (gr_candidates_t){.parts = old.parts};
    for (size_t i = 0; i < old.chunks.count; i++) {
        gr_pattern_list_t *chunk = &old.chunks.items[i];
        gr_pattern_cursor_start(&cursor, chunk, 0);
        for (size_t left = chunk->count; left > 0; left--) {
            gr_pattern_t pattern;
            GR_CHECK(gr_pattern_cursor_next(&cursor, &pattern));
            GR_CHECK(take(context, &pattern));
        }
        gr_pattern_list_free(chunk);
    }
out:
    gr_pattern_cursor_free(&cursor);
    gr_candidates_free(&old);
    return status;
}

void gr_candidates_free(gr_candidates_t *self)
{
    for (size_t i = 0; i < self->chunks.count; i++) {
        gr_pattern_list_free(&self->chunks.items[i]);
    }
    GR_RELEASE(&self->chunks);
    self->size = 0;
}
