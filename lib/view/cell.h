/* Users' text in a tab-separated table. */
#ifndef GR_VIEW_CELL_H
#define GR_VIEW_CELL_H

#include "core/buffer.h"

/* Rewrites the text from `start` on so that it stays one cell, and stays text: tabs and line ends
 * become \t, \n and \r, other control characters \xNN; a cell with a double quote is quoted as in
 * CSV; and an apostrophe precedes what a spreadsheet would take for a formula. */
void gr_cell_protect(gr_buffer_t *text, size_t start);

static inline void gr_cell_add(gr_buffer_t *text, const char *cell)
{
    size_t start = text->count;
    gr_buffer_add_text(text, cell);
    gr_cell_protect(text, start);
}

#endif
