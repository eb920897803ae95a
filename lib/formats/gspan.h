/* Databases in the text format of gSpan and Gaston. */
#ifndef GR_FORMATS_GSPAN_H
#define GR_FORMATS_GSPAN_H

#include "data/database.h"
#include "formats/lines.h"

/* Reads the whole source into an empty database. Text with no records is an error. Loops and
 * parallel edges are errors too, unless `simplified` is given: it then counts those dropped. */
int gr_gspan_read(gr_database_t *database, gr_source_t *source, uint64_t *simplified,
                  gr_error_t *error);

/* The same from lines that are already open. */
int gr_gspan_read_lines(gr_database_t *database, gr_lines_t *lines, uint64_t *simplified);

#endif
