/* Candidates that leave the same vertex share a probe: one pass over a group's rows that gathers
 * all that is within reach of that vertex. In a host with one-word masks that is the vertices that
 * the edge could lead to; in one with outlines, the gr_slot_bit of the types that it could have.
 * Hosts with wider masks are not probed. */
#ifndef GR_MINE_FREQUENT_PROBE_H
#define GR_MINE_FREQUENT_PROBE_H

#include "mine/frequent_cursor.h"

enum {
    GR_MOST_PROBES = 64 /* at a time */
};

typedef struct {
    uint32_t from, to; /* as in an extension */
    uint32_t edge;     /* the rank of the edge label; hosts with outlines ignore it */
    uint64_t bearers;  /* of all the labels that it is for */
} gr_probe_t;

typedef struct {
    gr_probe_t list[GR_MOST_PROBES + 1]; /* the last may be repeated, to make a pair */
    uint32_t count;

    /* The answers, by a group's bit in the batch. */
    uint64_t reach[64][GR_MOST_PROBES];
    const uint64_t *labelled[64]; /* its host's masks */
    uint32_t rows[64];            /* how many were probed */
    uint64_t masked, outlined;    /* the groups that were, by their host's layout */
    uint64_t done;                /* those of them that have no other rows */
} gr_probes_t;

/* Finds or adds the probe for an extension, and returns its number. They come in order of key. */
static inline uint32_t gr_probes_add(gr_probes_t *self, const gr_extension_t *extension)
{
    gr_probe_t probe = {extension->from, extension->to,
                        extension->edge < GR_MASK_EDGE_LABELS ? extension->edge : 0,
                        extension->bearers};
    for (uint32_t p = self->count;
         p > 0 && self->list[p - 1].from == probe.from && self->list[p - 1].to == probe.to; p--) {
        if (self->list[p - 1].edge == probe.edge) {
            self->list[p - 1].bearers |= probe.bearers;
            return p - 1;
        }
    }
    self->list[self->count] = probe;
    return self->count++;
}

/* Probes the groups that `batch` marks, after giving them their first rows. */
int gr_probes_run(gr_probes_t *self, gr_group_t *groups, uint64_t batch, gr_level_t *level,
                  const gr_index_t *index);

/* Those of the `asked` groups in which a probe reached what the extension needs. */
GR_SPECIALISED uint64_t gr_probes_read(const gr_probes_t *self, uint32_t probe,
                                       const gr_extension_t *extension, uint64_t asked)
{
    uint64_t reached = 0;
    if (extension->label < GR_MASK_LABELS && extension->edge < GR_MASK_EDGE_LABELS) {
        for (uint64_t rest = asked & self->masked; rest != 0; rest &= rest - 1) {
            int bit = __builtin_ctzll(rest);
            uint64_t targets = self->reach[bit][probe] & self->labelled[bit][extension->label];
            reached |= rest & -rest & -(uint64_t)(targets != 0);
        }
    }
    for (uint64_t rest = asked & self->outlined; rest != 0; rest &= rest - 1) {
        uint64_t slots = self->reach[__builtin_ctzll(rest)][probe] & gr_slot_bit(extension->slot);
        reached |= rest & -rest & -(uint64_t)(slots != 0);
    }
    return reached;
}

#endif
