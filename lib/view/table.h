/* Patterns or records as tab-separated rows. */
#ifndef GR_VIEW_TABLE_H
#define GR_VIEW_TABLE_H

#include "data/dataset.h"

typedef struct gr_table gr_table_t;

typedef struct {
    bool records;        /* rather than patterns */
    const char *columns; /* names joined by commas; NULL for those that apply */
    bool brief;          /* then only the main ones */
    unsigned threads;
} gr_table_options_t;

/* The dataset must outlive the table. The caller frees it even after a failure. */
int gr_table_new(gr_table_t **self, const gr_dataset_t *dataset, const gr_table_options_t *options,
                 gr_error_t *error);
void gr_table_free(gr_table_t *self);

/* Each appends one line. `worker` is below the number of threads; `serial` counts from 0. */
void gr_table_add_header(const gr_table_t *self, gr_buffer_t *text);
int gr_table_add_record(gr_table_t *self, unsigned worker, uint32_t record, gr_buffer_t *text);
int gr_table_add_pattern(gr_table_t *self, unsigned worker, uint64_t serial,
                         const gr_pattern_t *pattern, gr_buffer_t *text);

#endif
