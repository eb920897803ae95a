/* One self-contained HTML page about a stream's patterns. Its memory does not grow with their
 * number: it keeps the best few thousand, and a histogram of the p-values of all. */
#ifndef GR_REPORT_REPORT_H
#define GR_REPORT_REPORT_H

#include "rank/ranking.h"

typedef struct {
    uint32_t top;      /* rows of the table */
    uint32_t cards;    /* patterns of the cover that are shown in full */
    const char *title; /* may be NULL */
    unsigned threads;
} gr_report_options_t;

/* All-zero is safe to free. */
typedef struct {
    const gr_dataset_t *dataset;
    gr_report_options_t options;
    gr_ranking_t *ranking;
    uint64_t pattern_count, absent_count; /* the latter are in no record */
    uint64_t *histogram;                  /* of the p-values, in the bins of gr_plot_bin */
} gr_report_t;

/* The dataset must outlive the report. Its family loses the parts that grow with the records, which
 * are found again for the few patterns that are shown. */
int gr_report_open(gr_report_t *self, gr_dataset_t *dataset, const gr_report_options_t *options);

int gr_report_add(gr_report_t *self, const gr_pattern_t *pattern);

/* Appends the page, once the dataset has its summary. */
int gr_report_write(gr_report_t *self, gr_buffer_t *html, gr_error_t *error);

void gr_report_free(gr_report_t *self);

#endif
