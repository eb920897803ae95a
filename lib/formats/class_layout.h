/* Where a class file keeps its ids and its classes. */
#ifndef GR_FORMATS_CLASS_LAYOUT_H
#define GR_FORMATS_CLASS_LAYOUT_H

#include "data/database.h"
#include "formats/rows.h"

#define GR_CLASS_HEADINGS                                                                          \
    "class|classes|label|labels|activity|target|outcome|response|group|category|y"

typedef struct {
    uint32_t id_column;    /* GR_NONE where the order alone ties classes to records */
    uint32_t class_column; /* GR_NONE where the whole row is the class */
} gr_class_layout_t;

/* Judges by the first rows, and takes their header. `wanted` is the user's column, or NULL. The
 * header of a single column is left in place: "target" or "y" may as well be a class, and only the
 * whole file can tell. */
int gr_class_layout_find(gr_class_layout_t *self, gr_rows_t *rows, const gr_database_t *database,
                         const char *wanted);

#endif
