/* Count tables: a row a record, a column a feature. */
#ifndef GR_FORMATS_TABLE_H
#define GR_FORMATS_TABLE_H

#include "data/database.h"
#include "formats/rows.h"

/* Each column is given by its name, or its position from 1. NULL asks for the default. */
typedef struct {
    const char *name_column;  /* else a first column that is called id or name, or holds words */
    const char *class_column; /* else one called class */
} gr_table_options_t;

/* Reads all rows into an empty database. */
int gr_table_read(gr_database_t *database, gr_rows_t *rows, const gr_table_options_t *options);

/* The parts of gr_table_read, for tables whose rows are not records. All-zero is safe to free. */
typedef struct {
    gr_rows_t *rows;
    uint32_t name_column, class_column; /* or GR_NONE */
    gr_dictionary_t features;
    gr_u32s_t columns; /* by feature */
    gr_u32s_t unnamed; /* columns that must stay empty */
} gr_table_t;

/* Takes the header. Columns named in `reserved`, which is parted by '|', are not features. */
int gr_table_open(gr_table_t *self, gr_rows_t *rows, const gr_table_options_t *options,
                  const char *reserved);

/* Appends the counts of the current row that are not 0. */
int gr_table_add_counts(gr_table_t *self, gr_entries_t *entries);

/* One cell of the current row as a count. */
int gr_table_count(gr_table_t *self, uint32_t column, uint32_t *count);

void gr_table_free(gr_table_t *self);

#endif
