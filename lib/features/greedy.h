/* Choosing a few representative features, by Eq. 1 of the GraphRank paper. */
#ifndef GR_FEATURES_GREEDY_H
#define GR_FEATURES_GREEDY_H

#include "data/database.h"

/* Each weighs a term that lies in [0, 1]. */
typedef struct {
    double frequency;  /* records that hold the feature, over the most that hold any */
    double size;       /* its edges, over the most that any has */
    double overlap;    /* with a chosen feature: the share of their edge types that both have */
    double covariance; /* with a chosen feature: the absolute correlation of their counts */
} gr_weights_t;

/* Cuts a basis of graphs, and the records' vectors, down to `count` features in the order of their
 * choice. A tie goes to the earlier feature. */
int gr_basis_select(gr_database_t *database, uint32_t count, const gr_weights_t *weights);

#endif
