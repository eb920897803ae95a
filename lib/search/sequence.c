#include "search/sequence.h"

#include <errno.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 16,
    DEFAULT_BUDGET = 16 << 20,
};

/* Encoded patterns: in memory, or else at an offset in the temporary file. */
typedef struct {
    char *bytes;
    size_t size, offset;
} chunk_t;

struct gr_segment {
    gr_segment_t *next;
    bool finished;
    bool leads;  /* all earlier output is out; set by the previous segment's thread */
    bool direct; /* and so is what this one held back */
    GR_ARRAY(chunk_t) chunks;
    gr_pattern_list_t latest;
};

static gr_segment_t *new_segment(const gr_sequence_t *self)
{
    gr_segment_t *segment = calloc(1, sizeof *segment);
    if (segment != NULL) {
        segment->latest.parts = self->search->output_parts;
    }
    return segment;
}

static void empty_segment(gr_segment_t *segment)
{
    for (size_t i = 0; i < segment->chunks.count; i++) {
        free(segment->chunks.items[i].bytes);
    }
    GR_RELEASE(&segment->chunks);
    gr_pattern_list_free(&segment->latest);
}

static void drop_first(gr_sequence_t *self)
{
    gr_segment_t *segment = self->first;
    self->first = segment->next;
    empty_segment(segment);
    free(segment);
}

int gr_sequence_init(gr_sequence_t *self, const gr_search_t *search)
{
    *self = (gr_sequence_t){
        .search = search,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .budget = search->output_budget > 0 ? search->output_budget : DEFAULT_BUDGET,
    };
    self->first = new_segment(self);
    if (self->first == NULL) {
        return GR_ERR_MEMORY;
    }
    self->first->leads = true;
    return GR_OK;
}

void gr_sequence_free(gr_sequence_t *self)
{
    while (self->first != NULL) {
        drop_first(self);
    }
    if (self->spill != NULL) {
        fclose(self->spill);
    }
}

gr_segment_t *gr_sequence_split(gr_sequence_t *self, gr_segment_t *segment)
{
    gr_segment_t *later = new_segment(self);
    if (later != NULL) {
        pthread_mutex_lock(&self->lock);
        later->next = segment->next;
        segment->next = later;
        pthread_mutex_unlock(&self->lock);
    }
    return later;
}

static int spill_failed(gr_error_t *error)
{
    return GR_FAIL(error, GR_ERR_IO,
                   "cannot use a temporary file in /tmp: %s; --threads 1 needs none",
                   strerror(errno));
}

static int spill(gr_sequence_t *self, chunk_t *chunk, const char *bytes, gr_error_t *error)
{
    pthread_mutex_lock(&self->lock);
    if (self->spill == NULL) {
        self->spill = tmpfile();
    }
    bool written = self->spill != NULL &&
                   fwrite(bytes, 1, chunk->size, self->spill) == chunk->size &&
                   fflush(self->spill) == 0;
    int status = written ? GR_OK : spill_failed(error);
    chunk->offset = self->spill_size;
    self->spill_size += chunk->size;
    pthread_mutex_unlock(&self->lock);
    return status;
}

static int hold_latest(gr_sequence_t *self, gr_segment_t *segment, gr_error_t *error)
{
    gr_buffer_t *bytes = &segment->latest.bytes;
    GR_TRY(GR_PUSH(&segment->chunks, (chunk_t){.size = bytes->count}));
    chunk_t *chunk = &segment->chunks.items[segment->chunks.count - 1];
    if (GR_LOAD(&self->held_bytes) + chunk->size > self->budget) {
        GR_TRY(spill(self, chunk, bytes->items, error));
    } else {
        GR_TRY(GR_ALLOC(chunk->bytes, chunk->size));
        memcpy(chunk->bytes, bytes->items, chunk->size);
        GR_FETCH_ADD(&self->held_bytes, chunk->size);
    }
    gr_pattern_list_clear(&segment->latest);
    return GR_OK;
}

static int release_chunk(gr_sequence_t *self, chunk_t *chunk, gr_pattern_cursor_t *cursor,
                         gr_error_t *error)
{
    if (chunk->bytes != NULL) {
        GR_FETCH_ADD(&self->held_bytes, -chunk->size);
    } else {
        GR_TRY(GR_ALLOC(chunk->bytes, chunk->size));
        if (pread(fileno(self->spill), chunk->bytes, chunk->size, (off_t)chunk->offset) !=
            (ssize_t)chunk->size) {
            return spill_failed(error);
        }
    }
    gr_pattern_list_t list = {.parts = self->search->output_parts,
                              .bytes = {.items = chunk->bytes, .count = chunk->size}};
    gr_pattern_cursor_start(cursor, &list, 0);
    gr_pattern_t pattern;
    int status;
    while ((status = gr_pattern_cursor_next(cursor, &pattern)) > 0) {
        GR_TRY(self->search->output(self->search->context, &pattern, error));
    }
    free(chunk->bytes);
    chunk->bytes = NULL;
    return status;
}

/* Writes out what the leading segment held back. */
static int release(gr_sequence_t *self, gr_segment_t *segment, gr_error_t *error)
{
    int status = GR_OK;
    gr_pattern_cursor_t cursor = {0};
    if (segment->latest.count > 0) {
        GR_CHECK(hold_latest(self, segment, error));
    }
    for (size_t i = 0; i < segment->chunks.count; i++) {
        GR_CHECK(release_chunk(self, &segment->chunks.items[i], &cursor, error));
    }
    empty_segment(segment);
    segment->direct = true;
out:
    gr_pattern_cursor_free(&cursor);
    return status;
}

int gr_sequence_add(gr_sequence_t *self, gr_segment_t *segment, const gr_pattern_t *pattern,
                    gr_error_t *error)
{
    if (!segment->direct && __atomic_load_n(&segment->leads, __ATOMIC_ACQUIRE)) {
        GR_TRY(release(self, segment, error));
    }
    if (segment->direct) {
        return self->search->output(self->search->context, pattern, error);
    }
    GR_TRY(gr_pattern_list_add(&segment->latest, pattern));
    return segment->latest.bytes.count >= CHUNK_BYTES ? hold_latest(self, segment, error) : GR_OK;
}

int gr_sequence_finish(gr_sequence_t *self, gr_segment_t *segment, gr_error_t *error)
{
    pthread_mutex_lock(&self->lock);
    segment->finished = true;
    bool our_turn = GR_LOAD(&segment->leads);
    pthread_mutex_unlock(&self->lock);

    /* The thread that finishes the leading segment also writes the finished ones after it. */
    while (our_turn) {
        GR_TRY(release(self, segment, error));
        pthread_mutex_lock(&self->lock);
        drop_first(self);
        segment = self->first;
        our_turn = segment != NULL && segment->finished;
        if (segment != NULL) {
            __atomic_store_n(&segment->leads, true, __ATOMIC_RELEASE);
        }
        pthread_mutex_unlock(&self->lock);
    }
    return GR_OK;
}
