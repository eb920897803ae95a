/* Priors as YAML that a person can read and edit. docs/graphrank-model.md describes it. */
#ifndef GR_FEATURES_PRIORS_FILE_H
#define GR_FEATURES_PRIORS_FILE_H

#include "data/database.h"
#include "data/priors.h"

/* Appends the YAML for priors over the database's basis. */
int gr_priors_save(const gr_priors_t *self, const gr_database_t *database, gr_buffer_t *text,
                   gr_error_t *error);

/* Fills empty priors, which the caller frees even after a failure. The file must list exactly the
 * features of the database's basis, in any order, and must fit the database as a background must.
 */
int gr_priors_load(gr_priors_t *self, const gr_database_t *database, const char *path,
                   gr_error_t *error);

#endif
