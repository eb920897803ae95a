/* Skeletal formulas. A pattern may hold only part of a ring, which has no Kekulé form, so an
 * aromatic bond is a solid line beside a dashed one. */
#include <math.h>

#include "report/html.h"
#include "report/sketch.h"

/* In hundredths of a bond. */
enum {
    LINE_GAP = 18,   /* between the lines of a multiple bond */
    LINE_INSET = 14, /* by which an inner line is shorter at each end */
    LABEL_RADIUS = 30,
    LETTER_WIDTH = 36,
};

typedef struct {
    uint32_t degree;
    gr_point_t pull; /* the sum of the ways to its neighbours */
    bool labelled;
} atom_t;

static gr_point_t moved(gr_point_t from, gr_point_t way, double distance)
{
    return (gr_point_t){from.x + way.x * distance, from.y + way.y * distance};
}

static gr_point_t way_along(const gr_sketch_t *sketch, const gr_sketch_edge_t *edge)
{
    gr_point_t from = sketch->vertices.items[edge->from].at;
    gr_point_t to = sketch->vertices.items[edge->to].at;
    double length = fmax(hypot(to.x - from.x, to.y - from.y), 1);
    return (gr_point_t){(to.x - from.x) / length, (to.y - from.y) / length};
}

static void survey(const gr_sketch_t *sketch, atom_t *atoms)
{
    for (size_t e = 0; e < sketch->edges.count; e++) {
        const gr_sketch_edge_t *edge = &sketch->edges.items[e];
        gr_point_t way = way_along(sketch, edge);
        atoms[edge->from].degree++;
        atoms[edge->to].degree++;
        atoms[edge->from].pull = moved(atoms[edge->from].pull, way, 1);
        atoms[edge->to].pull = moved(atoms[edge->to].pull, way, -1);
    }
    for (size_t v = 0; v < sketch->vertices.count; v++) {
        const gr_sketch_vertex_t *vertex = &sketch->vertices.items[v];
        /* A carbon needs its letter where no corner or line end would show it. */
        bool straight = atoms[v].degree != 1 && atoms[v].degree < 3 &&
                        hypot(atoms[v].pull.x, atoms[v].pull.y) < 0.1;
        atoms[v].labelled = strcmp(vertex->label, "C") != 0 || vertex->charge != 0 || straight ||
                            sketch->vertices.count < 3;
    }
}

/* One line of a bond, `offset` to its right. */
static void add_stroke(const gr_sketch_t *sketch, const atom_t *atoms, const gr_sketch_edge_t *edge,
                       double offset, double inset, gr_buffer_t *path)
{
    gr_point_t way = way_along(sketch, edge), right = {-way.y, way.x};
    gr_point_t from = moved(sketch->vertices.items[edge->from].at, right, offset);
    gr_point_t to = moved(sketch->vertices.items[edge->to].at, right, offset);
    gr_svg_add_line(path, moved(from, way, atoms[edge->from].labelled ? LABEL_RADIUS : inset),
                    moved(to, way, -(atoms[edge->to].labelled ? LABEL_RADIUS : inset)));
}

/* Outside a ring a second line goes toward the neighbours, or at the end of a chain astride. */
static int side_of(const gr_sketch_t *sketch, const atom_t *atoms, const gr_sketch_edge_t *edge)
{
    const atom_t *from = &atoms[edge->from], *to = &atoms[edge->to];
    if (edge->side != 0 ||
        (edge->bond == GR_BOND_DOUBLE && GR_MIN(from->degree, to->degree) == 1)) {
        return edge->side;
    }
    gr_point_t way = way_along(sketch, edge), pull = moved(from->pull, to->pull, 1);
    return way.x * pull.y - way.y * pull.x < -0.01 ? -1 : 1;
}

static void add_bond(const gr_sketch_t *sketch, const atom_t *atoms, const gr_sketch_edge_t *edge,
                     gr_buffer_t *solid, gr_buffer_t *dashed)
{
    int side = side_of(sketch, atoms, edge);
    if (edge->bond == GR_BOND_DOUBLE && side == 0) {
        add_stroke(sketch, atoms, edge, LINE_GAP / 2.0, 0, solid);
        add_stroke(sketch, atoms, edge, -LINE_GAP / 2.0, 0, solid);
        return;
    }
    add_stroke(sketch, atoms, edge, 0, 0, edge->bond == GR_BOND_OTHER ? dashed : solid);
    if (edge->bond != GR_BOND_SINGLE && edge->bond != GR_BOND_OTHER) {
        add_stroke(sketch, atoms, edge, side * LINE_GAP, LINE_INSET,
                   edge->bond == GR_BOND_AROMATIC ? dashed : solid);
    }
    if (edge->bond == GR_BOND_TRIPLE) {
        add_stroke(sketch, atoms, edge, -side * LINE_GAP, LINE_INSET, solid);
    }
}

static const char *colour_of(const char *symbol)
{
    switch (gr_element_number(symbol)) {
    case 1:
    case 6:
        return "#232a33";
    case 7:
        return "#1f4fd1";
    case 8:
        return "#d2251d";
    case 9:
    case 17:
        return "#138a3d";
    case 15:
        return "#c25e00";
    case 16:
        return "#997a00";
    case 35:
        return "#8f3a1e";
    default:
        return "#7a35a8";
    }
}

static void add_charge(int charge, double x, double y, gr_buffer_t *svg)
{
    gr_buffer_printf(svg, "<text x='%.0f' y='%.0f' font-size='36' text-anchor='start'>", x, y);
    if (abs(charge) > 1) {
        gr_buffer_printf(svg, "%d", abs(charge));
    }
    gr_buffer_printf(svg, "%s</text>", charge > 0 ? "+" : "−");
}

/* The symbol sits on the atom, and its hydrogens on the side away from the bonds. */
static void add_label(const gr_sketch_vertex_t *vertex, const atom_t *atom, gr_buffer_t *svg)
{
    double half = strlen(vertex->label) > 1 ? 0.75 * LETTER_WIDTH : 0.52 * LETTER_WIDTH;
    gr_point_t at = {vertex->at.x, vertex->at.y + 18};
    gr_buffer_printf(svg, "<g fill='%s'><text x='%.0f' y='%.0f'>", colour_of(vertex->label), at.x,
                     at.y);
    gr_html_short_text(svg, vertex->label, 3);
    gr_buffer_add_text(svg, "</text>");
    bool stacked = atom->degree > 1 && fabs(atom->pull.y) > 2 * fabs(atom->pull.x);
    bool left = !stacked && (atom->pull.x > 0.1 ||
                             (atom->degree == 0 && strstr("O S F Cl Br I", vertex->label) != NULL));
    if (vertex->hydrogens > 0) {
        gr_point_t place = stacked ? (gr_point_t){at.x - half, at.y - copysign(44, atom->pull.y)}
                                   : (gr_point_t){at.x + (left ? -half : half), at.y};
        gr_buffer_printf(svg, "<text x='%.0f' y='%.0f' text-anchor='%s'>H", place.x, place.y,
                         left ? "end" : "start");
        if (vertex->hydrogens > 1) {
            gr_buffer_printf(svg, "<tspan dy='11' font-size='34'>%u</tspan>", vertex->hydrogens);
        }
        gr_buffer_add_text(svg, "</text>");
    }
    if (vertex->charge != 0) {
        bool after_hydrogens = vertex->hydrogens > 0 && !stacked && !left;
        add_charge(vertex->charge, at.x + half + (after_hydrogens ? LETTER_WIDTH : 0), at.y - 22,
                   svg);
    }
    gr_buffer_add_text(svg, "</g>");
}

int gr_skeleton_draw(const gr_sketch_t *sketch, gr_buffer_t *svg)
{
    atom_t *atoms;
    GR_TRY(GR_ALLOC(atoms, sketch->vertices.count));
    survey(sketch, atoms);
    gr_buffer_t dashed = {0};
    gr_buffer_add_text(svg, "<g stroke='#232a33' stroke-width='5.5'><path d='");
    for (size_t e = 0; e < sketch->edges.count; e++) {
        add_bond(sketch, atoms, &sketch->edges.items[e], svg, &dashed);
    }
    if (dashed.count > 0) {
        gr_buffer_printf(svg, "'/><path stroke-dasharray='8 13' d='%s", gr_buffer_text(&dashed));
    }
    gr_buffer_add_text(svg, "'/></g><g font-size='50' text-anchor='middle'>");
    for (size_t v = 0; v < sketch->vertices.count; v++) {
        if (atoms[v].labelled) {
            add_label(&sketch->vertices.items[v], &atoms[v], svg);
        }
    }
    gr_buffer_add_text(svg, "</g>");
    int status = gr_buffer_status(&dashed);
    gr_buffer_free(&dashed);
    free(atoms);
    return status;
}
