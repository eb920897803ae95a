/* What a background says of each feature: the counts behind the priors of both models. */
#ifndef GR_DATA_PRIORS_H
#define GR_DATA_PRIORS_H

#include "data/vector.h"

/* All-zero means that there are no priors. */
typedef struct {
    uint32_t records; /* in the background */
    bool separate;    /* the background is not the database itself */

    /* Exact model, by feature: its total count in the background. Zero stays zero here. */
    gr_doubles_t weights;

    /* Simplified model, by feature: a histogram, stored as a sparse vector. An entry says that
     * `count` background records hold the feature exactly `feature` (at least 1) times. */
    gr_vectors_t histograms;
} gr_priors_t;

static inline void gr_priors_free(gr_priors_t *self)
{
    self->records = 0;
    self->separate = false;
    GR_RELEASE(&self->weights);
    gr_vectors_free(&self->histograms);
}

#endif
