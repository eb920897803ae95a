/* A graph with a place for each vertex, and its drawing as SVG. A drawing carries its own colours
 * and fonts, so it looks the same when it is saved from the page. */
#ifndef GR_REPORT_SKETCH_H
#define GR_REPORT_SKETCH_H

#include "core/buffer.h"
#include "notation/elements.h"
#include "report/layout.h"

enum {
    GR_SKETCH_UNIT = 100 /* an edge's length in a drawing, so that whole coordinates will do */
};

typedef struct {
    gr_point_t at;
    const char *label;
    uint32_t colour; /* of a plain graph's vertex: its label's id */
    uint32_t hydrogens;
    int charge;
    bool marked;
} gr_sketch_vertex_t;

typedef struct {
    uint32_t from, to;
    const char *label; /* of a plain graph's edge; "" for none */
    gr_bond_t bond;
    int side; /* of a bond's second line: 1 right of from-to, -1 left, 0 for no ring to be in */
    bool marked;
} gr_sketch_edge_t;

/* All-zero is a valid empty sketch. Either a pattern alone, or a record with a pattern marked. */
typedef struct {
    bool molecule, pattern_alone;
    GR_ARRAY(gr_sketch_vertex_t) vertices;
    GR_ARRAY(gr_sketch_edge_t) edges;
} gr_sketch_t;

/* Appends an <svg> in which a bond is `pixels` long, and an edge between discs twice that. The
 * sketch is turned and moved to fit. */
int gr_sketch_draw(gr_sketch_t *self, double pixels, gr_buffer_t *svg);

void gr_sketch_free(gr_sketch_t *self);

/* Opens an <svg> of this size in its own units, shown at `zoom` pixels to the unit. */
void gr_svg_open(gr_buffer_t *svg, double width, double height, double zoom, const char *subject);

/* A stretch of a path's data. */
void gr_svg_add_line(gr_buffer_t *svg, gr_point_t from, gr_point_t to);

/* The bonds and atoms of a fitted sketch, in the manner of a skeletal formula. */
int gr_skeleton_draw(const gr_sketch_t *sketch, gr_buffer_t *svg);

#endif
