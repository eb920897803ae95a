/* Pieces of a line of text, and the numbers and words that they spell. */
#ifndef GR_FORMATS_SPAN_H
#define GR_FORMATS_SPAN_H

#include "core/texts.h"

/* A view: it owns nothing, and need not end in a NUL. */
typedef struct {
    const char *text;
    size_t length;
} gr_span_t;

typedef GR_ARRAY(gr_span_t) gr_spans_t;

/* The arguments for "%.*s" in a message: the start of the text, cut between characters. */
#define GR_SHOW(span) gr_span_shown(span), (span).text
int gr_span_shown(gr_span_t self);

static inline gr_span_t gr_span_of(const char *text)
{
    return (gr_span_t){text, strlen(text)};
}

static inline gr_span_t gr_span_at(const gr_texts_t *texts, size_t index)
{
    return (gr_span_t){gr_texts_get(texts, index), gr_texts_length(texts, index)};
}

/* What follows the first `skipped` bytes. */
static inline gr_span_t gr_span_after(gr_span_t self, size_t skipped)
{
    return (gr_span_t){self.text + skipped, self.length - skipped};
}

static inline bool gr_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* Without white space at either end. The no-break space of pasted text counts as such. */
gr_span_t gr_span_trim(gr_span_t self);

/* Takes the first run of bytes that are not white space off the front; empty at the end. */
gr_span_t gr_span_word(gr_span_t *self);

/* These compare in any letter case. `words` are parted by '|'. */
bool gr_span_is(gr_span_t self, const char *word);
bool gr_span_is_any(gr_span_t self, const char *words);
bool gr_span_starts(gr_span_t self, const char *prefix);
bool gr_span_ends(gr_span_t self, const char *suffix);

/* Whether it starts with #, % or //. */
bool gr_span_is_comment(gr_span_t self);

/* The value of up to nine digits with no leading zero, else GR_NONE. So two such texts are equal
 * exactly when their values are. */
uint32_t gr_span_index(gr_span_t self);

/* Whether it is a decimal number, such as 3, -1.0, +2 or 1e3. */
bool gr_span_real(gr_span_t self, double *value);

#endif
