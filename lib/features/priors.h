/* Priors for a database's basis, counted in the database itself or in a background. */
#ifndef GR_FEATURES_PRIORS_H
#define GR_FEATURES_PRIORS_H

#include "data/database.h"
#include "data/priors.h"

/* These fill empty priors, which the caller frees even after a failure. */

int gr_priors_count(gr_priors_t *self, const gr_vectors_t *records, uint32_t feature_count);

/* Features are matched by label text, or for count data by name. `name` is for messages. */
int gr_priors_from_background(gr_priors_t *self, const gr_database_t *database,
                              const gr_database_t *background, const char *name, unsigned threads,
                              gr_error_t *error);

/* Fails if both are molecules, and were imported with different options. */
int gr_priors_check_chemistry(const gr_database_t *database, unsigned background_chemistry,
                              const char *name, gr_error_t *error);

/* Takes priors from elsewhere for this database. Fails if they lack the features behind more than
 * 5% of its counts, and sets `separate` unless they are the database's own. */
int gr_priors_adopt(gr_priors_t *self, const gr_database_t *database, const char *name,
                    gr_error_t *error);

/* The name of a GR_CHEMISTRY_ flag by its bit's number, as options spell it; NULL past the last. */
const char *gr_chemistry_name(unsigned bit);

#endif
