/* A table with a row for each record: its name, its class, and a column for each pattern (1 if the
 * record holds it, else 0) or, where there are no patterns, for each feature (its count). */
#ifndef GR_VIEW_MATRIX_H
#define GR_VIEW_MATRIX_H

#include "match/matcher.h"

/* It takes a bit of memory for each cell. All-zero is safe to free. */
typedef struct {
    const gr_database_t *database;
    gr_matcher_t *matcher; /* NULL where the columns are features */
    gr_buffer_t header;
    size_t column_count, filled_columns;
    gr_u64s_t bits; /* for each 64 patterns, a word a record */
} gr_matrix_t;

int gr_matrix_init(gr_matrix_t *self, const gr_dataset_t *dataset, bool of_features);
int gr_matrix_add_pattern(gr_matrix_t *self, const gr_pattern_t *pattern);

/* After the last pattern, each appends one line; the header comes first. */
int gr_matrix_add_header(gr_matrix_t *self, gr_buffer_t *text);
void gr_matrix_add_row(const gr_matrix_t *self, uint32_t record, gr_buffer_t *text);

void gr_matrix_free(gr_matrix_t *self);

#endif
