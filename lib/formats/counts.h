/* Count tables: a row a record, a column a feature. */
#ifndef GR_FORMATS_COUNTS_H
#define GR_FORMATS_COUNTS_H

#include "data/database.h"
#include "formats/rows.h"

/* Each column is given by its name, or its position from 1. NULL asks for the default. */
typedef struct {
    const char *name_column;  /* else one that is called id or holds words */
    const char *class_column; /* else one called class */
    gr_buffer_t *ignored;     /* if not NULL, receives the names of other columns of text */
} gr_counts_options_t;

/* Reads all rows into an empty database. */
int gr_counts_read(gr_database_t *database, gr_rows_t *rows, const gr_counts_options_t *options);

/* The parts of gr_counts_read, for tables whose rows are not records. All-zero is safe to free. */
typedef struct {
    gr_rows_t *rows;
    uint32_t name_column, class_column; /* or GR_NONE */
    gr_dictionary_t features;
    gr_u32s_t columns; /* by feature */
    gr_u32s_t unnamed; /* columns that must stay empty */
} gr_counts_t;

/* Takes the header. Columns named in `reserved`, which is parted by '|', are not features. */
int gr_counts_open(gr_counts_t *self, gr_rows_t *rows, const gr_counts_options_t *options,
                   const char *reserved);

/* Appends the counts of the current row that are not 0. */
int gr_counts_add_row(gr_counts_t *self, gr_entries_t *entries);

/* One cell of the current row as a count. */
int gr_counts_cell(gr_counts_t *self, uint32_t column, uint32_t *count);

void gr_counts_free(gr_counts_t *self);

#endif
