/* Text and numbers for a page. Whatever came from a user goes through gr_html_text. */
#ifndef GR_REPORT_HTML_H
#define GR_REPORT_HTML_H

#include "core/buffer.h"

/* Escaped for an element or a quoted attribute, in HTML or SVG. */
void gr_html_text(gr_buffer_t *page, const char *text);

/* The same, cut to `most` characters, the last of them then an ellipsis. Returns how many. */
size_t gr_html_short_text(gr_buffer_t *page, const char *text, size_t most);

/* A number as text, for printf: gr_html_count(n).text lasts to the end of the statement. */
typedef struct {
    char text[64];
} gr_numeral_t;

/* "41,127" */
gr_numeral_t gr_html_count(uint64_t count);

/* "1 record", "41,127 records" */
gr_numeral_t gr_html_counted(uint64_t count, const char *noun);

/* "57%", "0.31%"; never "0%" or "100%" unless it is exactly so. */
gr_numeral_t gr_html_percent(uint64_t part, uint64_t whole);

/* exp(log_value) to two or three digits, with a raised power of ten where it needs one. */
void gr_html_exp(gr_buffer_t *page, double log_value);

#endif
