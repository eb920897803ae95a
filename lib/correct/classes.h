/* Naming classes, and splitting the records into positives and negatives. */
#ifndef GR_CORRECT_CLASSES_H
#define GR_CORRECT_CLASSES_H

#include "data/database.h"

/* Sets marked[id], for each id in class_names, to whether the expression names that class. It is
 * one class's name, a list ("CA,CM") or a cut-off for numeric classes (">=7", ">7", "<=7", "<7").
 * Numbers match by value, and words in any letter case where none matches exactly. A name that no
 * record has is an error, and so is a database without classes. */
int gr_classes_mark(const gr_database_t *database, const char *expression, bool *marked,
                    gr_error_t *error);

/* The two sides of a test. All-zero is safe to free. */
typedef struct {
    uint32_t positives, negatives, unclassified;
    bool *positive;             /* by record */
    bool *left_out;             /* by record: it has no class. NULL where all have one */
    gr_u32s_t positive_classes; /* ids, ascending */
} gr_split_t;

/* A NULL expression picks the 1, true, yes or active of such a pair. A side without records is an
 * error. */
int gr_split_init(gr_split_t *self, const gr_database_t *database, const char *expression,
                  gr_error_t *error);

/* The same, from the ids of the positive classes. */
int gr_split_by_ids(gr_split_t *self, const gr_database_t *database, const gr_u32s_t *ids,
                    gr_error_t *error);

void gr_split_free(gr_split_t *self);

#endif
