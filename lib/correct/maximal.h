/* Closedness among patterns that no search vouches for. */
#ifndef GR_CORRECT_MAXIMAL_H
#define GR_CORRECT_MAXIMAL_H

#include "correct/candidates.h"

/* Drops each pattern that lies within a larger one of the list with the same support and positives,
 * and so with the same records. In a complete family that leaves the closed patterns. The order
 * changes. */
int gr_keep_maximal(gr_candidates_t *list, const gr_database_t *database);

#endif
