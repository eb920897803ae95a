/* A short, non-redundant list out of many overlapping patterns.
 *
 * A pattern explains the records that hold it; if it was tested against classes, only those of the
 * class that it is commoner in. Offered best first, a pattern is chosen when more than half of the
 * records that it explains are new. A pattern found not significant is never chosen. */
#ifndef GR_VIEW_COVER_H
#define GR_VIEW_COVER_H

#include "data/dataset.h"

typedef struct gr_cover gr_cover_t;

/* For the patterns of the dataset's family. The dataset must outlive the cover. */
int gr_cover_new(gr_cover_t **self, const gr_dataset_t *dataset);
void gr_cover_free(gr_cover_t *self);

/* The number of records that the pattern newly explains if it is chosen, else 0. A chosen pattern
 * has its `occurrences` set, valid until the next call. */
int gr_cover_offer(gr_cover_t *self, gr_pattern_t *pattern);

#endif
