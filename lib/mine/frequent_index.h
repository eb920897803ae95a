/* The database as the frequent search reads it: prepared once, and shared by all threads.
 *
 * Each record with a frequent edge becomes a host, without its other edges. In a host a vertex's
 * label is a rank and an edge's label is its type. Hosts are ordered cheapest first, so a candidate
 * that fails does so before it reaches the costly ones. Twins, which are vertices that an
 * automorphism exchanges while it fixes all others, have consecutive numbers. */
#ifndef GR_MINE_FREQUENT_INDEX_H
#define GR_MINE_FREQUENT_INDEX_H

#include "match/hosts.h"
#include "mine/frequent_types.h"

/* A host has masks if it has few enough vertices, and all its labels rank below these. */
enum {
    GR_MASK_WORDS = 4,
    GR_MASK_LABELS = 32,
    GR_MASK_EDGE_LABELS = 4,
};

enum {
    GR_LANES = 8,
    GR_RARE_SLOT = 62, /* stands for all from this one on */
    GR_NO_SLOT = 63,
    GR_IRREGULAR = 255,
};

/* A vertex's arcs, in their order, packed to be compared all at once. A full outline goes on in a
 * second one. If they do not fit in two, the first slot is GR_IRREGULAR. */
typedef struct {
    uint8_t slots[GR_LANES];
    uint16_t neighbours[GR_LANES];
} gr_outline_t;

typedef struct {
    /* Sets of vertices: those of each label, then for each edge label and vertex its neighbours. */
    const uint64_t *masks;
    const gr_outline_t
        *outlines;  /* instead of masks: each vertex's first, then each one's second */
    uint32_t width; /* words in a mask: 1, 2 or 4; 0 without masks */
    uint32_t record;
    const uint64_t *followers; /* the set of the vertices that are twins of the one before */
    gr_host_t graph;
} gr_indexed_host_t;

typedef struct {
    gr_edge_types_t types;
    uint32_t max_vertices, max_edges; /* UINT32_MAX for no limit */
    bool closed;

    gr_indexed_host_t *hosts;
    uint32_t host_count;
    bool exceeds_cache;
    uint32_t label_masks, edge_masks; /* in a host: how many in all, and for each vertex */

    /* The vertices of label r, as ascending keys (host, vertex), are seeds[first_seed[r]] up to
     * seeds[first_seed[r + 1]]. Those that have a twin are left out. */
    size_t *first_seed;
    uint64_t *seeds;
    uint32_t *label_supports;

    /* Sets of the hosts that hold each path of two edges. Paths share sets where there are too
     * many, so a set may hold more hosts than it should. */
    uint64_t *first_path; /* by the label in the middle */
    uint64_t *path_sets;
    uint32_t *path_supports;
    size_t path_set_count; /* a power of two */

    gr_hosts_t graphs;
    uint64_t *masks;
    gr_outline_t *outlines;
} gr_index_t;

/* The caller frees it even after a failure. */
int gr_index_init(gr_index_t *self, const gr_database_t *database, const gr_bounds_t *bounds);
void gr_index_free(gr_index_t *self);

/* The last step of gr_index_init. */
int gr_index_list_paths(gr_index_t *self);

/* The number of the set for the path through a vertex of this label, by its types' slots. */
static inline size_t gr_index_path(const gr_index_t *self, uint32_t label, uint64_t one,
                                   uint64_t other)
{
    uint64_t high = GR_MAX(one, other);
    return (self->first_path[label] + high * (high + 1) / 2 + GR_MIN(one, other)) &
           (self->path_set_count - 1);
}

static inline uint64_t gr_vertex_bit(uint32_t vertex)
{
    return UINT64_C(1) << vertex % 64;
}

static inline bool gr_host_follows(const gr_indexed_host_t *self, uint32_t vertex)
{
    return self->followers[vertex / 64] & gr_vertex_bit(vertex);
}

static inline bool gr_outline_is_full(const gr_outline_t *self)
{
    return self->slots[GR_LANES - 1] != GR_NO_SLOT;
}

static inline uint64_t gr_slot_bit(uint32_t slot)
{
    return UINT64_C(1) << GR_MIN(slot, GR_RARE_SLOT);
}

#endif
