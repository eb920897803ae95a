/* Bases of graphs in files: saved as YAML, and loaded from that or from gSpan text. */
#ifndef GR_FEATURES_BASIS_FILE_H
#define GR_FEATURES_BASIS_FILE_H

#include "data/database.h"

/* Appends the database's basis as YAML. */
int gr_basis_write(gr_buffer_t *text, const gr_database_t *database, gr_error_t *error);

/* Gives a database without a basis the file's features, in its order, and adds their labels. A
 * feature that the file does not name is named by its line. The records get no vectors yet. */
int gr_basis_load(gr_database_t *database, const char *path, gr_error_t *error);

#endif
