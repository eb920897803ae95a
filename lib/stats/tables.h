/* What the models need of a database and its priors. Read-only once built. */
#ifndef GR_STATS_TABLES_H
#define GR_STATS_TABLES_H

#include "data/priors.h"

/* All-zero is safe to free. */
typedef struct {
    const gr_priors_t *priors;
    uint32_t record_count;
    gr_u64s_t sizes;     /* the distinct sizes of the records, ascending */
    gr_u32s_t records;   /* how many have each of those sizes */
    gr_doubles_t shares; /* by feature: the exact model's prior, never 0 */

    /* By entry of the priors' histograms: log Pr(the feature occurs at least that often). */
    gr_doubles_t log_at_least;
    double log_unseen; /* of occurring more often than in any background record */
} gr_tables_t;

int gr_tables_build(gr_tables_t *self, const gr_priors_t *priors, const gr_vectors_t *records);
void gr_tables_free(gr_tables_t *self);

/* The simplified model's chance that a random vector contains this one (Eq. 11). */
double gr_tables_log_chance(const gr_tables_t *self, const gr_vector_t *vector);

#endif
