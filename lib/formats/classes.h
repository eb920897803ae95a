/* The classes of records: from a cell beside each record, or from a file of their own. */
#ifndef GR_FORMATS_CLASSES_H
#define GR_FORMATS_CLASSES_H

#include "core/source.h"
#include "data/database.h"
#include "formats/lines.h"

/* Appends the class that a cell spells to database->classes; GR_NONE where it is empty or NA.
 * 1, 1.0 and +1 are one class, named 1; so are TRUE and true, named as first spelt.
 * Other words that are so alike are an error at this line of the file. */
int gr_classes_add(gr_database_t *database, gr_span_t cell, const gr_lines_t *file, size_t line);

/* The class that a user means by this text, or GR_NONE. */
uint32_t gr_classes_find(const gr_database_t *database, gr_span_t text);

/* All-zero gives the defaults. */
typedef struct {
    const char *class_column; /* a name or a position from 1; else one named so, or the last */
    bool allow_extra;         /* the file may also have ids that are no record's */
} gr_class_options_t;

/* Replaces the classes with those of a file, which must account for every record: one class a line
 * in the records' order, or rows that start with a record's name. `options` may be NULL. */
int gr_classes_read(gr_database_t *database, const char *path, const gr_class_options_t *options,
                    gr_error_t *error);

/* The same from an open source. */
int gr_classes_read_source(gr_database_t *database, gr_source_t *source,
                           const gr_class_options_t *options, gr_error_t *error);

#endif
