/* What a cell of a table means: nothing, a number or a word. */
#ifndef GR_FORMATS_VALUES_H
#define GR_FORMATS_VALUES_H

#include "formats/span.h"

/* The cell without a comment after it. "Group #2" has none; "1 #why" and "yes # why" have. */
gr_span_t gr_value_bare(gr_span_t cell);

/* Empty, NA, NaN, #N/A and the like. */
bool gr_value_is_missing(gr_span_t cell);

/* A number with a decimal point or comma, or TRUE or FALSE as 1 or 0. */
bool gr_value_number(gr_span_t cell, double *value);

static inline bool gr_value_is_number(gr_span_t cell)
{
    double value;
    return gr_value_number(cell, &value);
}

static inline bool gr_value_is_word(gr_span_t cell)
{
    return !gr_value_is_missing(cell) && !gr_value_is_number(cell);
}

enum {
    GR_VALUE_ROOM = 24
};

/* One spelling for a whole number: 1.0, +1 and 1.000e+00 all give "1", written in `room`. Other
 * text comes back as it is, and so do codes that only look like numbers, such as 007 and 2E1. */
gr_span_t gr_value_normal(gr_span_t cell, char room[GR_VALUE_ROOM]);

#endif
