/* Embeddings, built only as far as a question needs them.
 *
 * Symmetry leaves some out. Twins in a host are used in order, and twin leaves of the pattern take
 * ascending images. Permuting either kind turns an embedding into another, and the least of those,
 * compared image by image, obeys both rules, as do its prefixes. */
#ifndef GR_MINE_FREQUENT_ROWS_H
#define GR_MINE_FREQUENT_ROWS_H

#include "mine/frequent_cursor.h"

/* Gives the present level its groups, unless it has them. */
int gr_cursor_group(gr_cursor_t *self);

/* Adds rows to one of the present level's open groups, or ends its being open. */
int gr_cursor_add_rows(gr_cursor_t *self, uint32_t group);

/* 1 if the group's host holds the present pattern with this extension, else 0. The rows before
 * `first_row` are known not to take it. */
int gr_cursor_holds(gr_cursor_t *self, uint32_t group, const gr_extension_t *extension,
                    uint32_t first_row);

static inline uint32_t gr_row_words(uint32_t vertex_count, bool large)
{
    return 1 + (large ? (vertex_count + 1) / 2 : (vertex_count + 7) / 8);
}

static inline uint32_t gr_row_image(const uint64_t *row, uint32_t vertex, bool large)
{
    const unsigned char *images = (const unsigned char *)(row + 1);
    if (!large) {
        return images[vertex];
    }
    uint32_t image;
    memcpy(&image, images + vertex * sizeof image, sizeof image);
    return image;
}

#endif
