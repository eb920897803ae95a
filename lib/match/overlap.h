/* How far two databases hold the same records, judged by their content. */
#ifndef GR_MATCH_OVERLAP_H
#define GR_MATCH_OVERLAP_H

#include "data/database.h"

/* Records are paired off one to one. Graphs are alike when isomorphic, and vectors when equal in
 * the features that both databases have. Molecules that were imported with other options are alike
 * when their heavy atoms are bonded alike. */
typedef struct {
    uint32_t shared;

    /* Most of the smaller database lies in the other. Unrelated records often have equal counts,
     * so for vectors their names must agree too. */
    bool same_source;

    /* Of the target's records that have a class, or of all where none has: */
    bool covers;        /* all are shared */
    bool whole_classes; /* the shared ones are some of the classes, entire */
    bool uneven;        /* some class is shared far more often than chance would have it */
} gr_overlap_t;

/* Both have graphs, or both have vectors. */
int gr_overlap_measure(gr_overlap_t *self, const gr_database_t *target,
                       const gr_database_t *foreign);

#endif
