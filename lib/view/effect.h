/* How strongly a tested pattern goes with the positive class. */
#ifndef GR_VIEW_EFFECT_H
#define GR_VIEW_EFFECT_H

#include "data/dataset.h"

typedef struct {
    uint32_t positives, negatives;
} gr_class_totals_t;

/* For a family with GR_HAS_POSITIVES. */
bool gr_family_is_positive(const gr_family_t *family, uint32_t class_id);
gr_class_totals_t gr_class_totals(const gr_dataset_t *dataset);

typedef struct {
    double odds_ratio, low, high;
} gr_effect_t;

/* The sample odds ratio with Woolf's 95% interval. Where a cell of the table is 0, one half is
 * added to all four (Haldane and Anscombe), so all three figures are finite. */
gr_effect_t gr_effect_of(const gr_pattern_t *pattern, gr_class_totals_t totals);

/* Whether a larger share of the positives than of the negatives hold it. */
static inline bool gr_is_enriched(const gr_pattern_t *pattern, gr_class_totals_t totals)
{
    return (uint64_t)pattern->positives * totals.negatives >
           (uint64_t)(pattern->support - pattern->positives) * totals.positives;
}

#endif
