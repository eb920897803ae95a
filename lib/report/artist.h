/* Drawings of a subgraph: alone, and highlighted inside a record. */
#ifndef GR_REPORT_ARTIST_H
#define GR_REPORT_ARTIST_H

#include "chem/rdkit.h"
#include "match/matcher.h"
#include "report/sketch.h"

/* The caller zeroes it and sets the first two fields. */
typedef struct {
    const gr_database_t *database;
    gr_matcher_t *matcher;

    gr_layout_t layout;
    gr_sketch_t sketch;
    gr_molecule_t molecule;
    gr_u32s_t images; /* by the pattern's vertex: the record's */
    gr_u32s_t shown;  /* the record's vertices that are in the sketch, in its order */
    gr_u32s_t places; /* by the record's vertex: its place in `shown`, or GR_NONE */
    gr_adjacency_t adjacency;
} gr_artist_t;

/* Draws the pattern alone. A fragment takes its shape from `record`, a molecule that holds it (or
 * GR_NONE), so that part of a ring looks like one. A bond is `pixels` long. */
int gr_artist_draw_pattern(gr_artist_t *self, const gr_graph_t *pattern, uint32_t record,
                           double pixels, gr_buffer_t *svg, gr_error_t *error);

/* Draws a record that holds the pattern; of a large graph, only the pattern's surroundings.
 * Afterwards shown.count says how many of its vertices were drawn. */
int gr_artist_draw_record(gr_artist_t *self, const gr_graph_t *pattern, uint32_t record,
                          double pixels, gr_buffer_t *svg, gr_error_t *error);

void gr_artist_free(gr_artist_t *self);

#endif
