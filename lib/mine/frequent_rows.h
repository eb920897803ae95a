/* Embeddings, built only as far as a question needs them.
 *
 * Each is a row of words. In a host with masks it is the mask of the vertices that it uses, then a
 * byte for the image of each pattern vertex. In another it is one word of their gr_vertex_bit, then
 * a uint32_t for each.
 *
 * Symmetry leaves some out. Twins in a host are used in order, and twin leaves of the pattern take
 * ascending images. Permuting either kind turns an embedding into another, and the least of those,
 * compared image by image, obeys both rules, as do its prefixes. */
#ifndef GR_MINE_FREQUENT_ROWS_H
#define GR_MINE_FREQUENT_ROWS_H

#include "mine/frequent_cursor.h"

/* Gives the present level its groups, unless it has them. */
int gr_cursor_group(gr_cursor_t *self);

/* Adds rows to the present level's open group of this number, or ends its being open. */
int gr_cursor_add_rows(gr_cursor_t *self, uint32_t number);

/* 1 if the group's host holds the present pattern with this extension, else 0. The rows before
 * `first_row` are known not to take it. */
int gr_cursor_holds(gr_cursor_t *self, uint32_t number, const gr_extension_t *extension,
                    uint32_t first_row);

/* In these, `width` is the host's. */

static inline size_t gr_row_words(uint32_t vertex_count, uint32_t width)
{
    return width > 0 ? width + (vertex_count + 7) / 8 : 1 + (vertex_count + 1) / 2;
}

static inline uint64_t *gr_level_row(const gr_level_t *self, const gr_group_t *group, size_t number,
                                     uint32_t width)
{
    return self->arena.items + group->rows + number * gr_row_words(self->vertex_count, width);
}

static inline uint32_t gr_row_image(const uint64_t *row, size_t vertex, uint32_t width)
{
    if (width > 0) {
        return ((const unsigned char *)(row + width))[vertex];
    }
    uint32_t image;
    memcpy(&image, (const unsigned char *)(row + 1) + vertex * sizeof image, sizeof image);
    return image;
}

static inline void gr_row_store_image(uint64_t *row, size_t vertex, uint32_t image, uint32_t width)
{
    if (width > 0) {
        ((unsigned char *)(row + width))[vertex] = (unsigned char)image;
    } else {
        memcpy((unsigned char *)(row + 1) + vertex * sizeof image, &image, sizeof image);
    }
}

#endif
