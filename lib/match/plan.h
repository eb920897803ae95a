/* The order in which a search places a pattern's vertices, and what it asks of each. */
#ifndef GR_MATCH_PLAN_H
#define GR_MATCH_PLAN_H

#include "match/hosts.h"

/* Roughly how often each type of edge occurs in the hosts. All-zero says nothing. */
typedef struct {
    uint32_t counts[1024];
} gr_rarity_t;

void gr_rarity_add(gr_rarity_t *self, const gr_host_t *host);

typedef struct {
    uint32_t vertex, label, signature, degree;
    uint32_t parent, edge_label; /* the earlier step that it is joined to, or GR_NONE */
    uint32_t first_ring, ring_end;

    /* To break symmetry: an earlier step whose image must be lower, or GR_NONE; and how many
     * later steps, all like this one, must have higher images. */
    uint32_t above, followers;
} gr_step_t;

/* All-zero is valid, and planning again reuses the memory. */
typedef struct {
    GR_ARRAY(gr_step_t) steps;
    gr_u64s_t rings;     /* the other edges to earlier steps: edge label, step */
    gr_u32s_t step_of;   /* by vertex */
    gr_u64s_t urgencies; /* by vertex */
    gr_u32s_t frontier;
} gr_plan_t;

/* `rarity` may be NULL. */
int gr_plan_make(gr_plan_t *self, const gr_host_t *pattern, const gr_rarity_t *rarity);
void gr_plan_free(gr_plan_t *self);

#endif
