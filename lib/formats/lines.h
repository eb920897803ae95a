/* A source as lines of UTF-8 text, whatever its line ends and byte order mark. */
#ifndef GR_FORMATS_LINES_H
#define GR_FORMATS_LINES_H

#include <iconv.h>

#include "core/source.h"
#include "formats/span.h"

/* All-zero is safe to free. */
typedef struct {
    const char *name;
    size_t number;     /* of the last line handed out, from 1 */
    gr_error_t *error; /* receives the message of every failure */

    /* Set this to be given lines that are not UTF-8, and call gr_lines_check on what you keep. */
    bool unchecked;

    gr_source_t *source;
    gr_buffer_t text, raw; /* UTF-8, followed by NULs; UTF-16 that awaits decoding */
    size_t used;           /* of `text` */
    bool ended;
    iconv_t decoder, checker;
} gr_lines_t;

/* The source must outlive the reader. */
int gr_lines_open(gr_lines_t *self, gr_source_t *source, gr_error_t *error);
void gr_lines_free(gr_lines_t *self);

/* 1 with the next line, or 0 at the end. The line lacks its line end, holds no NUL but is followed
 * by one, and lasts until the next call. */
int gr_lines_next(gr_lines_t *self, gr_span_t *line);

/* The same, but trimmed, and passing over blank lines and comments. */
int gr_lines_next_filled(gr_lines_t *self, gr_span_t *line);

/* Fails at the current line unless the text is UTF-8. */
int gr_lines_check(gr_lines_t *self, gr_span_t text);

/* Fails with a message at the current line. */
#define GR_LINES_FAIL(self, ...)                                                                   \
    GR_FAIL_AT((self)->error, (self)->name, (self)->number, __VA_ARGS__)

/* For a parser's fast path: the bytes that are at hand after the last line, unchecked and ended by
 * a NUL. Having recognised a whole line there, the parser passes over it and its line end. */
static inline const char *gr_lines_ahead(const gr_lines_t *self)
{
    return self->text.items + self->used;
}

/* For judging a format by those bytes: takes their first line that is neither blank nor a comment
 * off the front, trimmed. Empty at their end. */
gr_span_t gr_lines_peek(gr_span_t *ahead);

static inline void gr_lines_pass(gr_lines_t *self, const char *next_line)
{
    self->used = (size_t)(next_line - self->text.items);
    self->number++;
}

#endif
