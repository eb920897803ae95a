#include "formats/words.h"

static const char ESCAPED[] = "\"\\\n\r\t";
static const char ESCAPES[] = "\"\\nrt";

static int take_quoted(gr_span_t *line, gr_word_t *word, gr_buffer_t *scratch, gr_lines_t *lines)
{
    char *decoded = scratch->items + scratch->count;
    size_t length = 0;
    size_t at = 1;
    for (; at < line->length && line->text[at] != '"'; at++) {
        char byte = line->text[at];
        const char *escape = NULL;
        if (byte == '\\' && at + 1 < line->length) {
            escape = strchr(ESCAPES, line->text[at + 1]);
        }
        if (escape != NULL) {
            byte = ESCAPED[escape - ESCAPES];
            at++;
        }
        decoded[length++] = byte;
    }
    if (at == line->length) {
        return GR_LINES_FAIL(lines, "the quote in %.*s is never closed", GR_SHOW(*line));
    }
    scratch->count += length;
    *word = (gr_word_t){{decoded, length}, true};
    *line = gr_span_after(*line, at + 1);
    return 1;
}

int gr_word_take(gr_span_t *line, gr_word_t *word, gr_buffer_t *scratch, gr_lines_t *lines)
{
    *line = gr_span_trim(*line);
    if (line->length > 0 && line->text[0] == '"') {
        return take_quoted(line, word, scratch, lines);
    }
    *word = (gr_word_t){gr_span_word(line), false};
    return word->text.length > 0;
}

void gr_buffer_add_word(gr_buffer_t *self, gr_span_t text)
{
    gr_span_t rest = text;
    if (text.length > 0 && text.text[0] != '"' && gr_span_word(&rest).length == text.length) {
        gr_buffer_add(self, text.text, text.length);
        return;
    }
    gr_buffer_add_char(self, '"');
    for (size_t i = 0; i < text.length; i++) {
        const char *special = memchr(ESCAPED, text.text[i], sizeof ESCAPED - 1);
        gr_buffer_add(self, "\\", special != NULL);
        gr_buffer_add(self, special != NULL ? &ESCAPES[special - ESCAPED] : &text.text[i], 1);
    }
    gr_buffer_add_char(self, '"');
}
