/* Records that have the same graph. */
#ifndef GR_CHEM_DUPLICATES_H
#define GR_CHEM_DUPLICATES_H

#include "data/database.h"

typedef struct {
    uint32_t duplicates; /* records whose graph is isomorphic to an earlier one's */
    uint32_t conflicts;  /* distinct graphs whose records are of more than one class */
} gr_duplicates_t;

int gr_duplicates_count(gr_duplicates_t *self, const gr_database_t *database, unsigned threads);

#endif
