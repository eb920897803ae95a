/* Baskets and sequences: a line a record, listing items. Order is ignored and repeats counted. */
#ifndef GR_FORMATS_BASKETS_H
#define GR_FORMATS_BASKETS_H

#include "data/database.h"
#include "formats/lines.h"

/* Reads all lines into an empty database. Items are parted by commas, semicolons or white space. A
 * first line of words above lines of numbers names the items 1, 2, 3, ... */
int gr_baskets_read(gr_database_t *database, gr_lines_t *lines);

#endif
