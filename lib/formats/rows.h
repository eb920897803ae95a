/* Delimited text as spreadsheets and programs write it, a row at a time. */
#ifndef GR_FORMATS_ROWS_H
#define GR_FORMATS_ROWS_H

#include <csv.h>

#include "formats/lines.h"

enum {
    GR_DELIMITER_FIND = 0,     /* a tab, ';', ',', '|' or spaces, judged by the first lines */
    GR_DELIMITER_SPACES = ' ', /* any run of white space */
    GR_DELIMITER_NONE = '\n',  /* each line is one cell */
};

enum {
    GR_MAX_CELLS = 10000000 /* in a row */
};

typedef struct {
    size_t line;   /* where it starts */
    size_t first;  /* its first cell in the reader's `cells` */
    size_t count;  /* of its cells */
    size_t blanks; /* empty rows just above it */
} gr_row_t;

/* All-zero is safe to free. Once opened it must stay where it is. */
typedef struct {
    gr_lines_t lines; /* its name and error are the reader's too */
    char delimiter;
    size_t width;      /* cells in most of the first rows */
    gr_texts_t header; /* the column names; none until a header is taken */
    size_t header_line;
    gr_row_t row; /* the current one */

    /* The first rows are read on opening, so a caller may look at ahead.items[next], and on. */
    GR_ARRAY(gr_row_t) ahead;
    size_t next;

    gr_texts_t cells, sample; /* the lines of `sample` await parsing from `sample_used` on */
    size_t sample_used, line;
    gr_buffer_t scratch;
    struct csv_parser parser;
    int parser_status; /* negative for a failure, 1 at the end of a row */
} gr_rows_t;

int gr_rows_open(gr_rows_t *self, gr_source_t *source, char delimiter, gr_error_t *error);

/* The same, taking over lines of which none has been read, even if it fails. */
int gr_rows_adopt(gr_rows_t *self, gr_lines_t *lines, char delimiter);

void gr_rows_free(gr_rows_t *self);

/* 1 with the next row in `row`, or 0 at the end. Passes over empty rows and comments. Under a
 * header, a row with text beyond the last column is an error. */
int gr_rows_next(gr_rows_t *self);

/* Whether gr_rows_next would pass over the row as a comment. */
bool gr_rows_is_comment(const gr_rows_t *self, const gr_row_t *row);

/* A cell without its quotes and outer spaces; empty for a column that the row lacks, such as
 * GR_NONE. It lasts until gr_rows_next. */
static inline gr_span_t gr_rows_cell_of(const gr_rows_t *self, const gr_row_t *row, size_t column)
{
    return column < row->count ? gr_span_at(&self->cells, row->first + column) : gr_span_of("");
}

static inline gr_span_t gr_rows_cell(const gr_rows_t *self, size_t column)
{
    return gr_rows_cell_of(self, &self->row, column);
}

/* Fails with a message at the current row. */
#define GR_ROWS_FAIL(self, ...)                                                                    \
    GR_FAIL_AT((self)->lines.error, (self)->lines.name, (self)->row.line, __VA_ARGS__)

/* The header, to be looked for before the first gr_rows_next. These return 1 when they have taken
 * one, and with it any title above. `names` are parted by '|' and match in any letter case. */

/* The first of the first rows that holds one of the names. Changes nothing if there is none. */
int gr_rows_find_header(gr_rows_t *self, const char *names);

/* A row with words above columns of numbers. Passes over a title even if there is none. */
int gr_rows_guess_header(gr_rows_t *self);

/* The row ahead.items[index]. */
int gr_rows_take_header(gr_rows_t *self, size_t index);

/* Whether a column has any text in the first rows below the header. */
bool gr_rows_is_used(const gr_rows_t *self, size_t column);

/* Whether a column has more numbers than words in the rows from ahead.items[from] on. */
bool gr_rows_holds_numbers(const gr_rows_t *self, size_t from, size_t column);

/* The column that has the earliest of the names, or GR_NONE. */
uint32_t gr_rows_column(const gr_rows_t *self, const char *names);

/* The column that a user's `option` gives by its name, or by its position from 1. The failure
 * lists the columns. */
int gr_rows_require_column(gr_rows_t *self, const char *name, const char *option, uint32_t *column);

#endif
