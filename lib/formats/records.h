/* What every reader does to add a record to a database. */
#ifndef GR_FORMATS_RECORDS_H
#define GR_FORMATS_RECORDS_H

#include "data/database.h"
#include "formats/lines.h"

/* Counts one more record, whose graph or vector the caller adds. One with an empty name is known by
 * its number, and names are stored only once some record's is not its number. */
int gr_records_add(gr_database_t *database, gr_span_t name, const gr_lines_t *lines);

/* Fails if a file that was read to its end gave no records. */
int gr_records_require(size_t count, const gr_lines_t *lines);

#endif
