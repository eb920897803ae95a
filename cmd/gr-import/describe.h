/* The line with which gr-import says what it read. */
#ifndef GR_IMPORT_DESCRIBE_H
#define GR_IMPORT_DESCRIBE_H

#include "chem/import.h"

/* As in "188 graphs, 3371 vertices, 3721 edges; 2 classes: 1 (125), 0 (63)". */
int describe_database(gr_buffer_t *text, const gr_database_t *database);

/* As in "; 3 duplicate structures": whatever was left out or repeated. */
void describe_molecules(gr_buffer_t *text, const gr_molecules_t *molecules);

uint32_t count_unclassified(const gr_database_t *database);

/* As in "1 edge" or "2 edges". */
void add_amount(gr_buffer_t *text, uint64_t amount, const char *one, const char *many);

#endif
