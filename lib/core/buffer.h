/* A growable run of bytes, for text and for encodings. All-zero is a valid empty buffer.
 *
 * A failed allocation is remembered and later additions are dropped, so a writer adds freely
 * and asks gr_buffer_status once at the end. */
#ifndef GR_CORE_BUFFER_H
#define GR_CORE_BUFFER_H

#include "core/array.h"

typedef struct {
    char *items;
    size_t count, capacity;
    bool failed;
} gr_buffer_t;

void gr_buffer_free(gr_buffer_t *self);

/* Where up to `size` more bytes may be written (the caller adds to `count`), or NULL. */
static inline char *gr_buffer_room(gr_buffer_t *self, size_t size)
{
    if (GR_RESERVE(self, self->count + size) < 0) {
        self->failed = true;
        return NULL;
    }
    return self->items + self->count;
}

static inline void gr_buffer_add(gr_buffer_t *self, const void *bytes, size_t size)
{
    char *room = gr_buffer_room(self, size);
    if (room != NULL) {
        gr_copy(room, bytes, size);
        self->count += size;
    }
}

static inline void gr_buffer_add_char(gr_buffer_t *self, char byte)
{
    gr_buffer_add(self, &byte, 1);
}

static inline void gr_buffer_add_text(gr_buffer_t *self, const char *text)
{
    gr_buffer_add(self, text, strlen(text));
}

void gr_buffer_add_number(gr_buffer_t *self, uint64_t number);
void gr_buffer_printf(gr_buffer_t *self, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The contents as a C string, valid until the next addition. */
const char *gr_buffer_text(gr_buffer_t *self);

static inline int gr_buffer_status(const gr_buffer_t *self)
{
    return self->failed ? GR_ERR_MEMORY : GR_OK;
}

#endif
