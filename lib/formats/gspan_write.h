/* Records and patterns as gSpan text. With `coded`, labels are written as their ids and records
 * are named by their numbers, as gSpan, Gaston and gBolt need; formats/legend.h saves the key. */
#ifndef GR_FORMATS_GSPAN_WRITE_H
#define GR_FORMATS_GSPAN_WRITE_H

#include "data/database.h"
#include "data/pattern.h"

void gr_gspan_add_record(gr_buffer_t *text, const gr_database_t *database, uint32_t record,
                         bool coded);

/* `number` names a pattern that has no name. Each pattern carries its support, and a comment if it
 * has a p-value or was not chosen blindly, so no part of the file passes for an untested family. */
void gr_gspan_add_pattern(gr_buffer_t *text, const gr_labels_t *labels, const gr_family_t *family,
                          const gr_pattern_t *pattern, uint64_t number, bool coded);

#endif
