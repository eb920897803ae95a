/* Lines whose fields are parted by white space. A field in double quotes may hold anything, with
 * \" \\ \n \r and \t standing for those characters. */
#ifndef GR_FORMATS_WORDS_H
#define GR_FORMATS_WORDS_H

#include "formats/lines.h"

typedef struct {
    gr_span_t text;
    bool quoted;
} gr_word_t;

/* Takes the next field off the front of a line: 1, or 0 at its end. A quoted one is decoded into
 * `scratch`, which must have room for the rest of the line, so that earlier fields stay put. */
int gr_word_take(gr_span_t *line, gr_word_t *word, gr_buffer_t *scratch, gr_lines_t *lines);

static inline bool gr_word_is_comment(gr_word_t self)
{
    return !self.quoted && gr_span_is_comment(self.text);
}

/* Appends text as one field, in quotes only if it would not read back without them. */
void gr_buffer_add_word(gr_buffer_t *self, gr_span_t text);

#endif
