/* Turning the graphs of a database into vectors. */
#ifndef GR_FEATURES_FEATURIZE_H
#define GR_FEATURES_FEATURIZE_H

#include "data/database.h"

/* Gives a database without a basis the one of all its connected subgraphs of this many edges (for
 * 0, its vertices), in the order of their names, and the records' vectors. */
int gr_featurize_by_size(gr_database_t *database, uint32_t edge_count, unsigned threads,
                         gr_error_t *error);

/* Gives a database whose basis has graphs the records' vectors, which it must lack. */
int gr_featurize_by_basis(gr_database_t *database, unsigned threads, gr_error_t *error);

/* Fills the empty `vectors` with those of the foreign records in the database's basis. Graphs are
 * matched by the text of their labels; counts by feature name, dropping what the basis lacks. */
int gr_featurize_foreign(gr_vectors_t *vectors, const gr_database_t *database,
                         const gr_database_t *foreign, unsigned threads, gr_error_t *error);

/* Appends a feature of another basis over the same labels, unless its name is taken. */
int gr_basis_copy_feature(gr_basis_t *self, const gr_basis_t *source, uint32_t feature);

#endif
