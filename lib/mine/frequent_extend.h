/* The inner loops: trying one edge on a group's rows, for each layout of host. */
#ifndef GR_MINE_FREQUENT_EXTEND_H
#define GR_MINE_FREQUENT_EXTEND_H

#include "mine/frequent_cursor.h"

enum {
    GR_SPARE_WORDS = 4 /* copying a row may touch this many words beyond it */
};

/* Extends the parent's unread rows by the level's edge, until they end or the group is full. A
 * group that is already full first gets room for as many again. */
int gr_group_extend(gr_group_t *self, gr_level_t *level, const gr_index_t *index);

/* Does that for each of these groups that is untouched, and in a host that can be probed. */
int gr_groups_start(gr_group_t *groups, uint64_t batch, gr_level_t *level, const gr_index_t *index);

/* Whether any of its rows from `first_row` on takes the extension. */
bool gr_group_takes(const gr_group_t *self, uint32_t first_row, const gr_extension_t *extension,
                    const gr_level_t *level, const gr_index_t *index);

#endif
