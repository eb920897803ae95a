#include "report/html.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "core/logp.h"

static void add_escaped(gr_buffer_t *page, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (strchr("&<>\"'\t\n", byte) != NULL) {
            gr_buffer_printf(page, "&#%d;", byte);
        } else if (byte < ' ') {
            gr_buffer_add_text(page, "&#xfffd;"); /* XML, so a saved SVG, cannot hold these */
        } else {
            gr_buffer_add_char(page, text[i]);
        }
    }
}

void gr_html_text(gr_buffer_t *page, const char *text)
{
    add_escaped(page, text, strlen(text));
}

size_t gr_html_short_text(gr_buffer_t *page, const char *text, size_t most)
{
    size_t characters = 0, last_start = 0;
    for (size_t i = 0; text[i] != '\0'; i++) {
        if ((text[i] & 0xc0) == 0x80) {
            continue;
        }
        if (characters == most) {
            add_escaped(page, text, last_start);
            gr_buffer_add_text(page, "…");
            return most;
        }
        characters++;
        last_start = i;
    }
    gr_html_text(page, text);
    return characters;
}

gr_numeral_t gr_html_count(uint64_t count)
{
    char digits[24];
    gr_numeral_t numeral = {""};
    char *end = numeral.text;
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0) {
            *end++ = ',';
        }
        *end++ = digits[i];
    }
    return numeral;
}

gr_numeral_t gr_html_counted(uint64_t count, const char *noun)
{
    gr_numeral_t numeral = gr_html_count(count);
    size_t length = strlen(numeral.text);
    snprintf(numeral.text + length, sizeof numeral.text - length, " %s%s", noun,
             count == 1 ? "" : "s");
    return numeral;
}

gr_numeral_t gr_html_percent(uint64_t part, uint64_t whole)
{
    double percent = whole > 0 ? 100.0 * (double)part / (double)whole : 0;
    if (percent >= 99.5) {
        return part < whole ? (gr_numeral_t){"&gt;99%"} : (gr_numeral_t){"100%"};
    }
    gr_numeral_t numeral = {"&lt;0.01%"};
    if (percent >= 0.01 || part == 0) {
        snprintf(numeral.text, sizeof numeral.text, "%.2g%%", percent);
    }
    return numeral;
}

void gr_html_exp(gr_buffer_t *page, double log_value)
{
    if (log_value == INFINITY) {
        gr_buffer_add_text(page, "∞");
        return;
    }
    if (log_value > log(99.5) && log_value < log(1e9)) {
        gr_buffer_add_text(page, gr_html_count((uint64_t)llround(exp(log_value))).text);
        return;
    }
    size_t start = page->count;
    gr_buffer_add_exp(page, log_value, log_value > 0 ? 3 : 2);
    const char *mark = page->failed ? NULL : strchr(gr_buffer_text(page) + start, 'e');
    if (mark != NULL && !page->failed) {
        long long power = strtoll(mark + 1, NULL, 10);
        page->count = (size_t)(mark - page->items);
        gr_buffer_printf(page, "×10<sup>%s%lld</sup>", power < 0 ? "−" : "", llabs(power));
    }
}
