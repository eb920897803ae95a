#include "formats/values.h"

#include <math.h>
#include <stdio.h>

static bool spells_number(gr_span_t cell, double *value)
{
    if (gr_span_starts(cell, "\u2212")) { /* the typographer's minus */
        bool number = gr_span_real(gr_span_after(cell, strlen("\u2212")), value);
        *value = number ? -*value : 0;
        return number;
    }
    char text[64];
    const char *comma = cell.length > 0 ? memchr(cell.text, ',', cell.length) : NULL;
    if (comma != NULL && cell.length <= sizeof text) {
        memcpy(text, cell.text, cell.length);
        text[comma - cell.text] = '.';
        cell.text = text;
    }
    return gr_span_real(cell, value);
}

gr_span_t gr_value_bare(gr_span_t cell)
{
    for (size_t at = 1; at < cell.length; at++) {
        if (cell.text[at] == '#' && (cell.text[at - 1] == ' ' || cell.text[at - 1] == '\t')) {
            gr_span_t before = gr_span_trim((gr_span_t){cell.text, at});
            double value;
            bool spaced = at + 1 == cell.length || cell.text[at + 1] == ' ';
            return spaced || spells_number(before, &value) ? before : cell;
        }
    }
    return cell;
}

bool gr_value_is_missing(gr_span_t cell)
{
    /* "Na" is sodium. */
    return gr_span_is_any(cell, "|N/A|#N/A|<NA>|NaN|NULL|?") ||
           (gr_span_is(cell, "NA") && memcmp(cell.text, "Na", 2) != 0);
}

bool gr_value_number(gr_span_t cell, double *value)
{
    cell = gr_value_bare(cell);
    if (spells_number(cell, value)) {
        return true;
    }
    *value = gr_span_is(cell, "true");
    return gr_span_is_any(cell, "true|false");
}

gr_span_t gr_value_normal(gr_span_t cell, char room[GR_VALUE_ROOM])
{
    double value;
    if (gr_span_index(cell) != GR_NONE || !spells_number(cell, &value) || value != trunc(value) ||
        fabs(value) >= 1e15) {
        return cell;
    }
    bool marked = !gr_is_digit(cell.text[0]) || memchr(cell.text, '.', cell.length) != NULL ||
                  memchr(cell.text, ',', cell.length) != NULL ||
                  memchr(cell.text, '+', cell.length) != NULL;
    if (!marked) {
        return cell;
    }
    return (gr_span_t){room, (size_t)snprintf(room, GR_VALUE_ROOM, "%lld", (long long)value)};
}
