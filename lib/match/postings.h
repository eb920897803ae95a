/* Finding the records whose vectors dominate a given one. */
#ifndef GR_MATCH_POSTINGS_H
#define GR_MATCH_POSTINGS_H

#include "data/database.h"

/* The records that have at least some count of a feature: a stored set, and a short list more. */
typedef struct {
    uint32_t count;
    size_t set;        /* offset in `sets`; the one at 0 is empty */
    size_t begin, end; /* in `postings` */
} gr_threshold_t;

/* All-zero is safe to free. It takes at most about 16 bytes for each entry of the vectors. */
typedef struct {
    size_t words;
    uint64_t *postings; /* feature by feature, highest counts first: inverted count, record */
    GR_ARRAY(gr_threshold_t) thresholds;
    size_t *first_thresholds; /* by feature, and one more */
    gr_u64s_t sets;
} gr_postings_t;

int gr_postings_init(gr_postings_t *self, const gr_database_t *database);
void gr_postings_free(gr_postings_t *self);

/* Keeps in the set only the records that dominate the vector. `scratch` is as large as a set. */
void gr_postings_apply(const gr_postings_t *self, const gr_vector_t *vector, uint64_t *records,
                       uint64_t *scratch);

#endif
