#include "formats/lines.h"

#include <endian.h>
#include <errno.h>

#include "core/limits.h"
#include "stream/stream.h"

enum {
    CHUNK = 1 << 16,
    PADDING = 8,      /* NULs after the text, so that it can be scanned a word at a time */
    LONGEST_END = 3,  /* CR CR LF, which Windows makes of a CR LF written in text mode */
    END_OF_FILE = 26, /* Ctrl-Z, with which DOS tools close a file */
};

static int open_converter(gr_lines_t *self, iconv_t *converter, const char *to, const char *from)
{
    iconv_t opened = iconv_open(to, from);
    if ((intptr_t)opened == -1) {
        return GR_FAIL(self->error, GR_ERR_IO, "%s: cannot decode %s: %s", self->name, from,
                       strerror(errno));
    }
    *converter = opened;
    return GR_OK;
}

static int read_chunk(gr_lines_t *self, gr_buffer_t *buffer)
{
    size_t got;
    GR_TRY(GR_RESERVE(buffer, buffer->count + CHUNK));
    GR_TRY(gr_source_read(self->source, buffer->items + buffer->count, CHUNK, &got, self->error));
    buffer->count += got;
    self->ended = got < CHUNK;
    return GR_OK;
}

static int decode_chunk(gr_lines_t *self)
{
    GR_TRY(read_chunk(self, &self->raw));
    size_t room = self->raw.count * 2;
    GR_TRY(GR_RESERVE(&self->text, self->text.count + room));
    char *in = self->raw.items;
    char *out = self->text.items + self->text.count;
    if (iconv(self->decoder, &in, &self->raw.count, &out, &room) == (size_t)-1 &&
        (errno != EINVAL || self->ended)) {
        return GR_FAIL_AT(self->error, self->name, 0,
                          "the UTF-16 text is cut short or corrupt: save the file as UTF-8");
    }
    memmove(self->raw.items, in, self->raw.count);
    self->text.count = (size_t)(out - self->text.items);
    return GR_OK;
}

/* Drops the lines that were handed out, and reads on. */
static int refill(gr_lines_t *self)
{
    gr_buffer_t *text = &self->text;
    if (self->used > 0) {
        text->count -= self->used;
        memmove(text->items, text->items + self->used, text->count);
        self->used = 0;
    }
    GR_TRY(self->decoder != NULL ? decode_chunk(self) : read_chunk(self, text));
    if (self->ended && text->count > 0 && text->items[text->count - 1] == END_OF_FILE) {
        text->count--;
    }
    GR_TRY(GR_RESERVE(text, text->count + PADDING));
    memset(text->items + text->count, 0, PADDING);
    return GR_OK;
}

int gr_lines_open(gr_lines_t *self, gr_source_t *source, gr_error_t *error)
{
    *self = (gr_lines_t){.name = source->name, .error = error, .source = source};
    int is_stream = gr_source_is_stream(source, error);
    if (is_stream != 0) {
        return is_stream < 0
                   ? is_stream
                   : GR_FAIL_AT(
                         error, self->name, 0,
                         "this is a stream, but text is needed here: gr-view writes one as text");
    }
    int marked = gr_source_starts_with(source, "\xff\xfe", 2, error);
    if (marked == 0) {
        marked = gr_source_starts_with(source, "\xfe\xff", 2, error);
    }
    GR_TRY(marked);
    if (marked > 0) {
        GR_TRY(open_converter(self, &self->decoder, "UTF-8", "UTF-16"));
    }
    return refill(self);
}

void gr_lines_free(gr_lines_t *self)
{
    if (self->decoder != NULL) {
        iconv_close(self->decoder);
    }
    if (self->checker != NULL) {
        iconv_close(self->checker);
    }
    gr_buffer_free(&self->text);
    gr_buffer_free(&self->raw);
    *self = (gr_lines_t){0};
}

int gr_lines_check(gr_lines_t *self, gr_span_t text)
{
    if (self->checker == NULL) {
        GR_TRY(open_converter(self, &self->checker, "UTF-32LE", "UTF-8"));
    }
    char *in; /* iconv only reads through it, but is not declared so */
    memcpy(&in, &text.text, sizeof in);
    while (text.length > 0) {
        char scratch[1024];
        char *out = scratch;
        size_t room = sizeof scratch;
        if (iconv(self->checker, &in, &text.length, &out, &room) == (size_t)-1 && errno != E2BIG) {
            return GR_LINES_FAIL(self,
                                 "byte 0x%02X is not UTF-8 text: save the file as UTF-8, or "
                                 "convert it, as with iconv -f WINDOWS-1252 -t UTF-8",
                                 (unsigned char)*in);
        }
    }
    return GR_OK;
}

/* The offset of the first CR, LF or NUL from `at` on. Notes whether it passed non-ASCII bytes. */
static size_t find_end(const char *text, size_t at, bool *foreign)
{
    const uint64_t ones = UINT64_MAX / 0xff;
    for (;;) {
        uint64_t word;
        memcpy(&word, text + at, sizeof word);
        word = le64toh(word);
        /* The lowest mark is at the first byte up to CR or above 127; borrows spoil later ones. */
        uint64_t marks = ((word - ones * ('\r' + 1)) | word) & (ones * 0x80);
        if (marks == 0) {
            at += sizeof word;
            continue;
        }
        at += (size_t)__builtin_ctzll(marks) / 8;
        if (text[at] == '\n' || text[at] == '\r' || text[at] == '\0') {
            return at;
        }
        *foreign |= (text[at++] & 0x80) != 0;
    }
}

static size_t end_length(const char *end)
{
    if (end[0] != '\r') {
        return end[0] == '\n' ? 1 : 0;
    }
    if (end[1] == '\r' && end[2] == '\n') {
        return 3;
    }
    return end[1] == '\n' ? 2 : 1;
}

/* A byte order mark may start any line, since files get joined with cat. */
static gr_span_t drop_mark(gr_span_t line)
{
    return gr_span_after(line, gr_span_starts(line, "\xef\xbb\xbf") ? 3 : 0);
}

gr_span_t gr_lines_peek(gr_span_t *ahead)
{
    while (ahead->length > 0) {
        gr_span_t line = {ahead->text, strcspn(ahead->text, "\r\n")};
        *ahead = gr_span_after(*ahead, GR_MIN(line.length + 1, ahead->length));
        line = gr_span_trim(drop_mark(line));
        if (line.length > 0 && !gr_span_is_comment(line)) {
            return line;
        }
    }
    return *ahead;
}

int gr_lines_next(gr_lines_t *self, gr_span_t *line)
{
    bool foreign = false;
    size_t length = find_end(gr_lines_ahead(self), 0, &foreign);
    while (self->used + length + LONGEST_END > self->text.count && !self->ended &&
           length <= GR_MAX_LINE) {
        GR_TRY(refill(self));
        length = find_end(gr_lines_ahead(self), length, &foreign);
    }
    if (self->used == self->text.count) {
        return 0;
    }
    self->number++;
    char *start = self->text.items + self->used;
    if (length > GR_MAX_LINE) {
        return GR_LINES_FAIL(self, "the line is longer than the limit of %d MiB",
                             GR_MAX_LINE >> 20);
    }
    if (start[length] == '\0' && self->used + length < self->text.count) {
        return GR_LINES_FAIL(self, "a NUL byte: this is binary data, or UTF-16 without a byte "
                                   "order mark; save it as UTF-8 text");
    }
    self->used += length + end_length(start + length);
    start[length] = '\0';
    *line = (gr_span_t){start, length};
    *line = foreign ? drop_mark(*line) : *line;
    GR_TRY(foreign && !self->unchecked ? gr_lines_check(self, *line) : GR_OK);
    return 1;
}

int gr_lines_next_filled(gr_lines_t *self, gr_span_t *line)
{
    int status;
    while ((status = gr_lines_next(self, line)) > 0) {
        *line = gr_span_trim(*line);
        if (line->length > 0 && !gr_span_is_comment(*line)) {
            break;
        }
    }
    return status;
}
