/* Counts that arrive in any order of features, on their way to a vector. */
#ifndef GR_FEATURES_TALLY_H
#define GR_FEATURES_TALLY_H

#include "data/vector.h"

/* All-zero is a valid empty tally. */
typedef struct {
    gr_u64s_t keys;
    gr_entries_t entries;
} gr_tally_t;

/* Adds entries under the feature numbers that `map` gives them (NULL for their own), dropping
 * those that it sends to GR_NONE. No feature may come twice. */
int gr_tally_add(gr_tally_t *self, const gr_vector_t *entries, const uint32_t *map);

/* Empties the tally into a vector, valid until the next call. */
int gr_tally_take(gr_tally_t *self, gr_vector_t *vector);

void gr_tally_free(gr_tally_t *self);

/* Appends all of `source`, renumbered as by gr_tally_add. */
int gr_vectors_add_mapped(gr_vectors_t *self, const gr_vectors_t *source, const uint32_t *map);

#endif
