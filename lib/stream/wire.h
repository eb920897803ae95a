/* The stream's primitive values: variable-length integers, 64-bit words, reals and text. */
#ifndef GR_STREAM_WIRE_H
#define GR_STREAM_WIRE_H

#include <endian.h>

#include "core/buffer.h"

enum {
    GR_WIRE_MAX_NUMBER = 10 /* bytes */
};

/* Stores a number where there is known to be room, and returns the place after it. */
static inline char *gr_wire_store(char *at, uint64_t number)
{
    for (; number >= 0x80; number >>= 7) {
        *at++ = (char)(number | 0x80);
    }
    *at++ = (char)number;
    return at;
}

static inline void gr_wire_put(gr_buffer_t *buffer, uint64_t number)
{
    char *room = gr_buffer_room(buffer, GR_WIRE_MAX_NUMBER);
    if (room != NULL) {
        buffer->count += (size_t)(gr_wire_store(room, number) - room);
    }
}

static inline void gr_wire_put_word(gr_buffer_t *buffer, uint64_t word)
{
    word = htole64(word);
    gr_buffer_add(buffer, &word, sizeof word);
}

static inline void gr_wire_put_real(gr_buffer_t *buffer, double real)
{
    uint64_t word;
    memcpy(&word, &real, sizeof word);
    gr_wire_put_word(buffer, word);
}

static inline void gr_wire_put_text(gr_buffer_t *buffer, const char *text, size_t length)
{
    gr_wire_put(buffer, length);
    gr_buffer_add(buffer, text, length);
}

/* Bytes being decoded. Reading past the end or out of range sets `bad` and yields 0, so a
 * decoder reads freely and looks at `bad` before it relies on what it read. */
typedef struct {
    const unsigned char *at, *end;
    bool bad;
} gr_wire_t;

static inline gr_wire_t gr_wire_over(const void *bytes, size_t size)
{
    const unsigned char *start = (const unsigned char *)(size > 0 ? bytes : "");
    gr_wire_t wire = {start, start + size, false};
    return wire;
}

static inline size_t gr_wire_left(const gr_wire_t *self)
{
    return (size_t)(self->end - self->at);
}

static inline uint64_t gr_wire_get(gr_wire_t *self)
{
    if (__builtin_expect(self->at < self->end && *self->at < 0x80, 1)) {
        return *self->at++;
    }
    uint64_t number = 0;
    for (unsigned shift = 0; self->at < self->end && shift < 64; shift += 7) {
        unsigned byte = *self->at++;
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
    self->bad = true;
    return 0;
}

/* A number below `bound`. */
static inline uint32_t gr_wire_get_below(gr_wire_t *self, uint64_t bound)
{
    uint64_t number = gr_wire_get(self);
    if (number >= bound || number > UINT32_MAX) {
        self->bad = true;
        return 0;
    }
    return (uint32_t)number;
}

/* A count of items that follow. Each takes at least a byte, so it is safe to allocate for. */
static inline uint32_t gr_wire_get_count(gr_wire_t *self)
{
    return gr_wire_get_below(self, gr_wire_left(self));
}

static inline uint64_t gr_wire_get_word(gr_wire_t *self)
{
    uint64_t word = 0;
    if (gr_wire_left(self) < sizeof word) {
        self->bad = true;
        return 0;
    }
    memcpy(&word, self->at, sizeof word);
    self->at += sizeof word;
    return le64toh(word);
}

static inline double gr_wire_get_real(gr_wire_t *self)
{
    uint64_t word = gr_wire_get_word(self);
    double real;
    memcpy(&real, &word, sizeof real);
    return real;
}

/* Text without a NUL in it or after it. */
static inline const char *gr_wire_get_text(gr_wire_t *self, size_t *length)
{
    *length = gr_wire_get_count(self);
    if (*length > gr_wire_left(self) || memchr(self->at, 0, *length) != NULL) {
        self->bad = true;
        *length = 0;
    }
    self->at += *length;
    return (const char *)self->at - *length;
}

#endif
