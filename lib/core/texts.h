/* Lists and dictionaries of text. All-zero is a valid empty one of either. */
#ifndef GR_CORE_TEXTS_H
#define GR_CORE_TEXTS_H

#include "core/array.h"

/* Byte strings by index, each stored with a NUL after it. Adding one may move the others. */
typedef struct {
    GR_ARRAY(char) bytes;
    gr_offsets_t ends;
} gr_texts_t;

int gr_texts_add(gr_texts_t *self, const void *text, size_t length);
void gr_texts_free(gr_texts_t *self);

static inline uint32_t gr_texts_count(const gr_texts_t *self)
{
    return (uint32_t)self->ends.count;
}

static inline const char *gr_texts_get(const gr_texts_t *self, size_t index)
{
    return self->bytes.items + (index > 0 ? self->ends.items[index - 1] : 0);
}

static inline size_t gr_texts_length(const gr_texts_t *self, size_t index)
{
    return self->ends.items[index] - (index > 0 ? self->ends.items[index - 1] : 0) - 1;
}

/* Distinct byte strings, numbered from 0 in order of first appearance. Keys may be binary. */
typedef struct {
    gr_texts_t texts;
    uint32_t *slots; /* open addressing; id + 1, or 0 for a free slot */
    size_t slot_count;
} gr_dictionary_t;

/* Finds or adds the text. */
int gr_dictionary_intern(gr_dictionary_t *self, const void *text, size_t length, uint32_t *id);

/* The id, or GR_NONE. */
uint32_t gr_dictionary_find(const gr_dictionary_t *self, const void *text, size_t length);

void gr_dictionary_free(gr_dictionary_t *self);

static inline uint32_t gr_dictionary_count(const gr_dictionary_t *self)
{
    return gr_texts_count(&self->texts);
}

static inline const char *gr_dictionary_text(const gr_dictionary_t *self, uint32_t id)
{
    return gr_texts_get(&self->texts, id);
}

#endif
