#include "view/effect.h"

#include <math.h>

static const double NORMAL_QUANTILE_975 = 1.959963984540054;

static int compare_ids(const void *a, const void *b)
{
    return GR_COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

bool gr_family_is_positive(const gr_family_t *family, uint32_t class_id)
{
    const gr_u32s_t *ids = &family->positive_classes;
    return ids->count > 0 &&
           bsearch(&class_id, ids->items, ids->count, sizeof class_id, compare_ids) != NULL;
}

gr_class_totals_t gr_class_totals(const gr_dataset_t *dataset)
{
    gr_class_totals_t totals = {0};
    const gr_u32s_t *classes = &dataset->database.classes;
    for (size_t record = 0; record < classes->count; record++) {
        if (gr_family_is_positive(&dataset->family, classes->items[record])) {
            totals.positives++;
        } else if (classes->items[record] != GR_NONE) {
            totals.negatives++;
        }
    }
    return totals;
}

gr_effect_t gr_effect_of(const gr_pattern_t *pattern, gr_class_totals_t totals)
{
    double positives = pattern->positives;
    double negatives = pattern->support - pattern->positives;
    double cells[4] = {positives, negatives, totals.positives - positives,
                       totals.negatives - negatives};
    double padding = cells[0] * cells[1] * cells[2] * cells[3] == 0 ? 0.5 : 0;
    double variance = 0;
    for (size_t i = 0; i < GR_LENGTH(cells); i++) {
        cells[i] += padding;
        variance += 1 / cells[i];
    }
    double ratio = cells[0] * cells[3] / (cells[1] * cells[2]);
    double spread = exp(NORMAL_QUANTILE_975 * sqrt(variance));
    return (gr_effect_t){ratio, ratio / spread, ratio * spread};
}
