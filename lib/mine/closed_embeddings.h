/* The embeddings of the patterns on a cursor's path, and the ways in which they can grow.
 *
 * An extension is an edge that could be added to a pattern. An opening is a place where one
 * embedding has one extension. A child's embedding is an opening taken: it inherits the other
 * openings of its parent, and gains those of its new vertex. Everything lives on three stacks. */
#ifndef GR_MINE_CLOSED_EMBEDDINGS_H
#define GR_MINE_CLOSED_EMBEDDINGS_H

#include "mine/closed_hosts.h"

typedef struct {
    uint32_t from, to; /* `to` is GR_NONE for a forward edge, which brings a new vertex */
    uint32_t type;
    uint32_t support, last_record;
    uint32_t last_opening; /* the head of its list of openings; GR_NONE ends that */
    uint32_t becomes[2];   /* in the child being built; [1] where it led to the new vertex */
    uint32_t kept;         /* 1, or 0 once it cannot be frequent: its list is then void */
    bool dead;             /* the pattern with it belongs to an earlier part of the tree */
} gr_extension_t;

typedef struct {
    uint32_t extension, target, embedding;
    uint32_t previous; /* of the same extension, in the same embedding or an earlier one */
} gr_opening_t;

typedef struct {
    uint64_t used; /* the bits of its sites */
    uint32_t record;
    uint32_t target; /* the site that it gained; after a backward edge, one that it had */
    uint32_t parent;
    uint32_t first_opening, end_opening;
} gr_embedding_t;

/* One pattern's part of the stacks. Its embeddings are grouped by record. */
typedef struct {
    uint32_t first_extension, end_extension;
    uint32_t first_embedding, end_embedding;
    uint32_t first_opening;
    uint32_t support;
    uint32_t unbuilt; /* the first of the parent's openings that it has not taken, or GR_NONE */
    bool closed;
    bool barren; /* it has no children; its embeddings may have been left incomplete */
} gr_layer_t;

/* All-zero is safe to free. */
typedef struct {
    const gr_hosts_t *hosts;
    GR_ARRAY(gr_extension_t) extensions;
    GR_ARRAY(gr_embedding_t) embeddings;
    GR_ARRAY(gr_opening_t) openings;
    uint32_t first_live_rank; /* a vertex with a label ranked lower is dead */
    uint32_t *newest;         /* by type: the extension at the vertex being added, or 0 */

    /* In a large host, the sites of embedding `marked` are those whose mark equals `stamp`. */
    uint64_t *marks, stamp;
    uint32_t mark_mask, marked;
} gr_embeddings_t;

int gr_embeddings_init(gr_embeddings_t *self, const gr_hosts_t *hosts);
void gr_embeddings_free(gr_embeddings_t *self);

/* Pushes the layer of a lone vertex. */
int gr_embeddings_start(gr_embeddings_t *self, uint32_t rank, uint32_t min_support,
                        gr_layer_t *layer);

/* Pushes the layer of the top one's pattern with an extension. A new vertex gets this number. */
int gr_embeddings_extend(gr_embeddings_t *self, const gr_layer_t *parent, uint32_t extension,
                         uint32_t new_vertex, uint32_t min_support, gr_layer_t *layer);

void gr_embeddings_pop(gr_embeddings_t *self, const gr_layer_t *layer);

void gr_embeddings_list_records(const gr_embeddings_t *self, const gr_layer_t *layer,
                                uint32_t *records);

/* Whether an embedding uses the target's site, which must be in the same host. */
bool gr_embeddings_uses(gr_embeddings_t *self, uint32_t embedding, uint32_t target);

#endif
