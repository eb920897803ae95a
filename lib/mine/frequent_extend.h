/* The inner loops: trying one edge on a group's rows, for each layout of host. */
#ifndef GR_MINE_FREQUENT_EXTEND_H
#define GR_MINE_FREQUENT_EXTEND_H

#include "mine/frequent_cursor.h"

enum {
    GR_SPARE_WORDS = 4 /* copying a row may touch this many words beyond it */
};

/* Extends the parent's unread rows by the level's edge, until they end or the group is full. */
void gr_group_extend(gr_group_t *self, const gr_group_t *parent, const gr_level_t *level,
                     const gr_index_t *index);

/* Whether any of its rows from `first_row` on takes the extension. */
bool gr_group_takes(const gr_group_t *self, uint32_t first_row, const gr_extension_t *extension,
                    const gr_level_t *level, const gr_index_t *index);

/* A question about all of a group's rows: what do they reach from one vertex of the pattern? */
typedef struct {
    uint32_t from;
    uint32_t edge; /* the rank of the edge label; hosts with outlines ignore it */
    uint32_t to;   /* the last vertex, for a backward edge; else GR_NONE */
} gr_probe_t;

/* Answers each probe: in a host with one-word masks, by the vertices that the edge could lead to,
 * and in one with outlines, by the gr_slot_bit of the types that it could have. */
void gr_group_probe(const gr_group_t *self, const gr_probe_t *probes, size_t count,
                    const gr_level_t *level, const gr_index_t *index, uint64_t *answers);

/* Starts to fetch what extending the parent's first row will read. */
void gr_group_prefetch(const gr_group_t *parent, const gr_level_t *level, const gr_index_t *index);

#endif
