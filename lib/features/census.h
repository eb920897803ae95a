/* Counting all the connected subgraphs of one size in a graph, by shape. */
#ifndef GR_FEATURES_CENSUS_H
#define GR_FEATURES_CENSUS_H

#include "data/database.h"
#include "graph/canonical.h"

/* One thread's census, which learns shapes as it meets them. */
typedef struct gr_census gr_census_t;

/* Size 0 counts vertices. The labels must outlive it. The caller frees it even after a failure. */
int gr_census_new(gr_census_t **self, const gr_labels_t *labels, uint32_t edge_count);
void gr_census_free(gr_census_t *self);

/* The number of distinct edge sets of each shape, in no order, valid until the next call. More
 * steps than gr_listing_limit give GR_ERR_DATA, which the caller explains. */
int gr_census_take(gr_census_t *self, const gr_graph_t *graph, gr_vector_t *counts);

/* The shapes so far, canonical and named by their lines. */
const gr_basis_t *gr_census_shapes(const gr_census_t *self);

#endif
