/* The database as the closed search reads it.
 *
 * A host is a connected graph that some record has as a component, stored once however many have
 * it. A site is a vertex of a host; they are numbered end to end. Nothing here depends on the
 * minimum support, because the shape of the tree must not. */
#ifndef GR_MINE_CLOSED_HOSTS_H
#define GR_MINE_CLOSED_HOSTS_H

#include "graph/symmetry.h"
#include "search/tree.h"

/* A target is a site, shifted, with these flags for the edge that leads to it. */
enum {
    GR_TARGET_BRIDGE = 1 << 0, /* it lies on no ring */
    GR_TARGET_LARGE = 1 << 1,  /* the host has more than 64 vertices */
    GR_TARGET_HUGE = 1 << 2,   /* and more than 64 times GR_LARGE_WORDS */
    GR_TARGET_SHIFT = 3,
    GR_LARGE_WORDS = 4,
};

/* What an edge looks like from one end. */
typedef struct {
    uint32_t edge_label, far_label;
} gr_arc_type_t;

typedef struct {
    uint32_t type, target;
} gr_host_arc_t;

enum {
    GR_LANES = 4
};

/* A site is packed if its arcs have at most four types, and lead to sites from `window` to
 * `window` + 63, whose bits then differ. That is true of nearly every atom of a molecule. */
typedef struct {
    uint64_t moved;      /* the bits of the sites that its swap moves; all if it has none */
    uint64_t neighbours; /* their bits; 0 unless it is packed */
    uint16_t lane_types[GR_LANES];
    uint64_t lanes[GR_LANES]; /* the neighbours by type; a spare lane is empty, with type 0 */
    uint32_t window;          /* in a small host, its first site */
    uint32_t first_arc;
} gr_site_t;

typedef struct {
    uint64_t neighbours; /* the bits of the sites that its ring edges lead to */
    uint32_t system;     /* the same for all sites that ring edges connect */
    uint32_t host;
} gr_ring_site_t;

/* An embedding of a lone vertex. */
typedef struct {
    uint32_t record, target;
} gr_seed_t;

/* All-zero is safe to free. */
typedef struct {
    gr_graphs_t graphs;             /* by host; each edge touches an earlier one */
    GR_ARRAY(gr_site_t) sites;      /* and one more, to end the arcs */
    GR_ARRAY(gr_ring_site_t) rings; /* by site */
    GR_ARRAY(gr_host_arc_t) arcs;
    GR_ARRAY(gr_arc_type_t) types;
    GR_ARRAY(bool) dead_ends;  /* by type: whether every such arc leads to a leaf, as to hydrogen */
    GR_ARRAY(gr_swap_t) swaps; /* by site, into `moved` */
    gr_u32s_t moved;
    size_t copies;                     /* of hosts, in all records */
    uint32_t most_vertices, most_arcs; /* of a host, and of a site */

    /* The labels are ranked rarest first. A label's seeds are grouped by record, and leave out
     * the sites that have a swap. */
    GR_ARRAY(gr_child_t) roots; /* by rank: the label as a key, and its support */
    uint32_t *ranks;            /* by label */
    size_t *first_seeds;        /* by label, and one more */
    gr_seed_t *seeds;
} gr_closed_hosts_t;

int gr_closed_hosts_init(gr_closed_hosts_t *self, const gr_database_t *database,
                         const bool *left_out);
void gr_closed_hosts_free(gr_closed_hosts_t *self);

static inline uint32_t gr_closed_hosts_first_site(const gr_closed_hosts_t *self, uint32_t host)
{
    return host > 0 ? (uint32_t)self->graphs.label_ends.items[host - 1] : 0;
}

static inline uint32_t gr_target_site(uint32_t target)
{
    return target >> GR_TARGET_SHIFT;
}

/* The sites of a host with up to 64 vertices all have different bits. */
static inline uint64_t gr_site_bit(uint32_t site)
{
    return UINT64_C(1) << (site & 63);
}

/* The site within the window that the lowest of these bits stands for. */
static inline uint32_t gr_site_in_window(uint32_t window, uint64_t bits)
{
    return window + ((uint32_t)__builtin_ctzll(bits) - window) % 64;
}

#endif
