/* The frequent edge types of a database, and the order of labels and types in DFS codes.
 *
 * An edge's type is its label with those of its ends. Everything is ranked commonest first, so the
 * greatest code starts from a pattern's rarest parts, which have the fewest embeddings. */
#ifndef GR_MINE_FREQUENT_TYPES_H
#define GR_MINE_FREQUENT_TYPES_H

#include "search/tree.h"

typedef struct {
    uint32_t ends[2];  /* ranks of vertex labels */
    uint32_t slots[2]; /* its place among the types of each of those labels */
    uint32_t edge;     /* the rank of its label */
    uint32_t support;
} gr_edge_type_t;

typedef struct {
    GR_ARRAY(gr_edge_type_t) list;
    gr_u32s_t vertex_labels, edge_labels; /* by rank: the database's id */
    uint32_t *vertex_ranks;               /* by the database's id */

    /* The types with an end of rank r are by_label[first[r]] up to by_label[first[r + 1]]. */
    size_t *first;
    uint32_t *by_label;

    uint32_t *of_edges; /* for each edge of the database, its type or GR_NONE */
} gr_edge_types_t;

/* The caller frees it even after a failure. */
int gr_edge_types_init(gr_edge_types_t *self, const gr_database_t *database,
                       const gr_bounds_t *bounds);
void gr_edge_types_free(gr_edge_types_t *self);

/* The label at one end, given that at the other. */
static inline uint32_t gr_edge_type_across(const gr_edge_type_t *self, uint32_t label)
{
    return self->ends[0] ^ self->ends[1] ^ label;
}

static inline uint32_t gr_edge_type_slot(const gr_edge_type_t *self, uint32_t label)
{
    return self->slots[self->ends[0] != label];
}

static inline uint32_t gr_edge_types_count_at(const gr_edge_types_t *self, uint32_t label)
{
    return (uint32_t)(self->first[label + 1] - self->first[label]);
}

#endif
