/* The records under study: each a graph, a count vector or both, with a name and a class. */
#ifndef GR_DATA_DATABASE_H
#define GR_DATA_DATABASE_H

#include "core/buffer.h"
#include "data/graph.h"
#include "data/vector.h"

/* How molecules became graphs. Vertex labels are then element symbols, and edge labels are
 * "single", "double", "triple", "aromatic" or the name of a rarer bond. */
enum {
    GR_CHEMISTRY_MOLECULES = 1 << 0,
    GR_CHEMISTRY_KEKULE = 1 << 1,
    GR_CHEMISTRY_HYDROGENS = 1 << 2,
    GR_CHEMISTRY_LARGEST_FRAGMENT = 1 << 3,
};

typedef enum {
    GR_BASIS_NONE,     /* the records have no vectors */
    GR_BASIS_COUNTS,   /* imported as counts: the features are names alone */
    GR_BASIS_VERTICES, /* in the remaining kinds each feature is also a graph */
    GR_BASIS_EDGES,
    GR_BASIS_SUBGRAPHS,
    GR_BASIS_SUPPLIED,
} gr_basis_kind_t;

typedef struct {
    gr_basis_kind_t kind;
    gr_dictionary_t names; /* a name's id is its feature's number */
    gr_graphs_t graphs;    /* by feature, with the database's labels; none for GR_BASIS_COUNTS */
} gr_basis_t;

/* All-zero is a valid empty database. Each list marked "by record" is either empty, where no
 * record has such a thing, or has `record_count` items. */
typedef struct {
    uint32_t record_count;
    unsigned chemistry; /* 0 for other graphs */
    gr_labels_t labels; /* also of patterns and features, so some may be in no record */
    gr_dictionary_t class_names;
    gr_u32s_t classes; /* by record: an id in class_names, or GR_NONE */
    gr_texts_t names;  /* by record; where absent, a record is known by its 0-based number */
    bool renumbered;   /* the names are the numbers that the records had before some were dropped */
    gr_graphs_t graphs;    /* by record */
    gr_texts_t sources;    /* by record: a SMILES */
    gr_texts_t vertex_ids; /* by record: the input's ids joined by spaces; "" for 0, 1, 2, ... */
    gr_basis_t basis;
    gr_vectors_t vectors; /* by record */
} gr_database_t;

void gr_database_free(gr_database_t *self);
void gr_basis_free(gr_basis_t *self);

/* Drops the records that `keep` does not mark. Labels, class names and the basis stay. */
int gr_database_keep(gr_database_t *self, const bool *keep);

/* Appends the record's name, or its number. */
void gr_database_add_name(const gr_database_t *self, uint32_t record, gr_buffer_t *text);

/* Appends "feature=count" joined by ';'. A backslash precedes ';', '=' and itself in a name. */
void gr_basis_add_vector(const gr_basis_t *self, const gr_vector_t *vector, gr_buffer_t *text);

static inline bool gr_database_has_graphs(const gr_database_t *self)
{
    return gr_graphs_count(&self->graphs) > 0;
}

static inline bool gr_database_has_vectors(const gr_database_t *self)
{
    return self->basis.kind != GR_BASIS_NONE;
}

static inline uint32_t gr_database_class(const gr_database_t *self, uint32_t record)
{
    return self->classes.count > 0 ? self->classes.items[record] : GR_NONE;
}

/* Empty for a record without a class. */
static inline const char *gr_database_class_name(const gr_database_t *self, uint32_t record)
{
    uint32_t id = gr_database_class(self, record);
    return id != GR_NONE ? gr_dictionary_text(&self->class_names, id) : "";
}

static inline uint32_t gr_basis_count(const gr_basis_t *self)
{
    return gr_dictionary_count(&self->names);
}

#endif
