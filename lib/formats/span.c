#include "formats/span.h"

#include <strings.h>

enum {
    MOST_SHOWN = 60,
    LONGEST_NUMBER = 63,
};

int gr_span_shown(gr_span_t self)
{
    size_t length = GR_MIN(self.length, (size_t)MOST_SHOWN);
    while (length > 0 && length < self.length && (self.text[length] & 0xc0) == 0x80) {
        length--;
    }
    return (int)length;
}

static bool is_plain_space(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* Most bytes are, which settles that they are no part of a space. */
static bool is_visible(char byte)
{
    return byte > ' ' && byte <= '~';
}

/* The bytes of the white space character at the front, or 0. */
static size_t space_length(gr_span_t self)
{
    if (self.length > 0 && is_plain_space(self.text[0])) {
        return 1;
    }
    return self.length > 1 && self.text[0] == '\xc2' && self.text[1] == '\xa0' ? 2 : 0;
}

static gr_span_t trim_front(gr_span_t self)
{
    for (size_t space; (space = space_length(self)) > 0;) {
        self = gr_span_after(self, space);
    }
    return self;
}

gr_span_t gr_span_trim(gr_span_t self)
{
    if (self.length > 0 && is_visible(self.text[0]) && is_visible(self.text[self.length - 1])) {
        return self;
    }
    self = trim_front(self);
    for (;;) {
        if (self.length > 0 && is_plain_space(self.text[self.length - 1])) {
            self.length--;
        } else if (self.length > 1 && space_length(gr_span_after(self, self.length - 2)) == 2) {
            self.length -= 2;
        } else {
            return self;
        }
    }
}

gr_span_t gr_span_word(gr_span_t *self)
{
    gr_span_t rest = trim_front(*self);
    gr_span_t word = {rest.text, 0};
    while (word.length < rest.length && (is_visible(rest.text[word.length]) ||
                                         space_length(gr_span_after(rest, word.length)) == 0)) {
        word.length++;
    }
    *self = gr_span_after(rest, word.length);
    return word;
}

bool gr_span_starts(gr_span_t self, const char *prefix)
{
    size_t length = strlen(prefix);
    return self.length >= length && (length == 0 || strncasecmp(self.text, prefix, length) == 0);
}

bool gr_span_ends(gr_span_t self, const char *suffix)
{
    size_t length = strlen(suffix);
    return self.length >= length &&
           gr_span_starts(gr_span_after(self, self.length - length), suffix);
}

bool gr_span_is(gr_span_t self, const char *word)
{
    return self.length == strlen(word) && gr_span_starts(self, word);
}

bool gr_span_is_any(gr_span_t self, const char *words)
{
    for (;;) {
        size_t length = strcspn(words, "|");
        if (length == self.length && (length == 0 || strncasecmp(self.text, words, length) == 0)) {
            return true;
        }
        if (words[length] == '\0') {
            return false;
        }
        words += length + 1;
    }
}

bool gr_span_is_comment(gr_span_t self)
{
    return self.length > 0 && (self.text[0] == '#' || self.text[0] == '%' ||
                               (self.length > 1 && self.text[0] == '/' && self.text[1] == '/'));
}

uint32_t gr_span_index(gr_span_t self)
{
    if (self.length == 0 || self.length > 9 || (self.text[0] == '0' && self.length > 1)) {
        return GR_NONE;
    }
    uint32_t value = 0;
    for (size_t i = 0; i < self.length; i++) {
        if (!gr_is_digit(self.text[i])) {
            return GR_NONE;
        }
        value = value * 10 + (uint32_t)(self.text[i] - '0');
    }
    return value;
}

bool gr_span_real(gr_span_t self, double *value)
{
    uint32_t index = gr_span_index(self);
    if (index != GR_NONE) {
        *value = index;
        return true;
    }
    if (self.length == 0 || self.length > LONGEST_NUMBER) {
        return false;
    }
    char text[LONGEST_NUMBER + 1];
    memcpy(text, self.text, self.length);
    text[self.length] = '\0';
    if (strspn(text, "0123456789+-.eE") < self.length) {
        return false; /* strtod would also take "inf", "nan" and hexadecimal */
    }
    char *end;
    *value = strtod(text, &end);
    return *end == '\0';
}
