/* A depth-first walk writes the atoms; the edges that it does not follow become ring closures. */
#include "notation/smarts.h"

#include "notation/elements.h"

typedef struct {
    bool seen;
    uint32_t parent, parent_edge, last_child; /* in the walk; GR_NONE where there is none */
    uint32_t next_arc;
    uint32_t next; /* the atom written after this one */
} atom_t;

typedef struct {
    gr_buffer_t *text;
    const gr_labels_t *labels;
    const gr_graph_t *graph;
    gr_adjacency_t adjacency;
    atom_t *atoms;
    uint32_t first, last; /* of the atoms in the order of the walk */
    uint32_t *closures;   /* by edge: its ring number while it is open, else 0 */
    gr_u32s_t spare;      /* ring numbers that are free again */
    uint32_t numbers_used;
} writer_t;

static void enter(writer_t *self, uint32_t vertex, uint32_t parent, uint32_t edge)
{
    self->atoms[vertex] =
        (atom_t){true, parent, edge, GR_NONE, self->adjacency.first.items[vertex], GR_NONE};
    *(self->last == GR_NONE ? &self->first : &self->atoms[self->last].next) = vertex;
    self->last = vertex;
}

static void walk_from(writer_t *self, uint32_t root)
{
    enter(self, root, GR_NONE, GR_NONE);
    for (uint32_t vertex = root; vertex != GR_NONE;) {
        atom_t *atom = &self->atoms[vertex];
        if (atom->next_arc == self->adjacency.first.items[vertex + 1]) {
            vertex = atom->parent;
            continue;
        }
        gr_arc_t arc = self->adjacency.arcs.items[atom->next_arc++];
        if (!self->atoms[arc.vertex].seen) {
            atom->last_child = arc.vertex;
            enter(self, arc.vertex, vertex, arc.edge);
            vertex = arc.vertex;
        }
    }
}

/* A component that has a terminal atom starts there, which saves a branch. */
static void walk(writer_t *self)
{
    const uint32_t *first = self->adjacency.first.items;
    for (int any_start = 0; any_start < 2; any_start++) {
        for (uint32_t v = 0; v < self->graph->vertex_count; v++) {
            if (!self->atoms[v].seen && (any_start || first[v + 1] - first[v] == 1)) {
                walk_from(self, v);
            }
        }
    }
}

static void add_bond(writer_t *self, uint32_t edge)
{
    gr_bond_t kind =
        gr_bond_kind(gr_dictionary_text(&self->labels->edge, self->graph->edges[edge].label));
    if (kind == GR_BOND_OTHER) {
        gr_buffer_add_text(self->text, "!-!=!#!:");
    } else {
        gr_buffer_add_char(self->text, "-=#:"[kind]);
    }
}

static void add_ring_number(gr_buffer_t *text, uint32_t number)
{
    if (number < 10) {
        gr_buffer_add_char(text, (char)('0' + number));
    } else {
        gr_buffer_printf(text, number < 100 ? "%%%u" : "%%(%u)", number);
    }
}

/* Opens the rings to atoms yet to be written, then closes the others: so no number is closed and
 * opened again on one atom. */
static int add_closures(writer_t *self, uint32_t vertex)
{
    const gr_arc_t *begin = self->adjacency.arcs.items + self->adjacency.first.items[vertex];
    const gr_arc_t *end = self->adjacency.arcs.items + self->adjacency.first.items[vertex + 1];
    for (const gr_arc_t *arc = begin; arc < end; arc++) {
        const atom_t *other = &self->atoms[arc->vertex];
        if (other->seen && other->parent_edge != arc->edge) {
            self->closures[arc->edge] = self->spare.count > 0
                                            ? self->spare.items[--self->spare.count]
                                            : ++self->numbers_used;
            add_ring_number(self->text, self->closures[arc->edge]);
        }
    }
    for (const gr_arc_t *arc = begin; arc < end; arc++) {
        if (!self->atoms[arc->vertex].seen && self->closures[arc->edge] != 0) {
            add_bond(self, arc->edge);
            add_ring_number(self->text, self->closures[arc->edge]);
            GR_TRY(GR_PUSH(&self->spare, self->closures[arc->edge]));
        }
    }
    return GR_OK;
}

/* Every child but the last starts a branch, and each leaf ends the innermost one. */
static int add_atoms(writer_t *self)
{
    uint32_t branches = 0;
    for (uint32_t v = self->first; v != GR_NONE; v = self->atoms[v].next) {
        atom_t *atom = &self->atoms[v];
        if (atom->parent != GR_NONE) {
            if (self->atoms[atom->parent].last_child != v) {
                gr_buffer_add_char(self->text, '(');
                branches++;
            }
            add_bond(self, atom->parent_edge);
        } else if (v != self->first) {
            gr_buffer_add_char(self->text, '.');
        }
        const char *symbol = gr_dictionary_text(&self->labels->vertex, self->graph->labels[v]);
        gr_buffer_add_text(self->text, "[#");
        gr_buffer_add_number(self->text, gr_element_number(symbol));
        gr_buffer_add_char(self->text, ']');
        atom->seen = false; /* from here on, `seen` marks the atoms yet to be written */
        GR_TRY(add_closures(self, v));
        if (atom->last_child == GR_NONE && branches > 0) {
            gr_buffer_add_char(self->text, ')');
            branches--;
        }
    }
    return gr_buffer_status(self->text);
}

int gr_smarts_add(gr_buffer_t *text, const gr_labels_t *labels, const gr_graph_t *graph)
{
    writer_t writer = {
        .text = text, .labels = labels, .graph = graph, .first = GR_NONE, .last = GR_NONE};
    int status;
    GR_CHECK(gr_adjacency_build(&writer.adjacency, graph));
    GR_CHECK(GR_ALLOC(writer.atoms, graph->vertex_count));
    GR_CHECK(GR_ALLOC(writer.closures, graph->edge_count));
    walk(&writer);
    status = add_atoms(&writer);
out:
    gr_adjacency_free(&writer.adjacency);
    free(writer.atoms);
    free(writer.closures);
    GR_RELEASE(&writer.spare);
    return status;
}
