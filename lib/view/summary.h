/* What a stream holds and how it was made, as YAML. */
#ifndef GR_VIEW_SUMMARY_H
#define GR_VIEW_SUMMARY_H

#include "data/dataset.h"

/* For a dataset that was read to its end. */
int gr_summary_add(const gr_dataset_t *dataset, uint64_t pattern_count, gr_buffer_t *text,
                   gr_error_t *error);

#endif
