/* A database's vectors as the sub-vector search wants them.
 *
 * An item is a feature with a count that some record has. Counts are clipped to the highest that
 * is frequent, which changes no frequent floor. A row lists one item for each of its features,
 * and stands for the records that then look alike. */
#ifndef GR_SUBVECTOR_ITEM_ROWS_H
#define GR_SUBVECTOR_ITEM_ROWS_H

#include "search/tree.h"

/* All-zero is safe to free. Rows are numbered from the one with the most records down. */
typedef struct {
    uint32_t count;
    uint32_t feature_count;
    gr_entries_t items; /* ascending by feature, then by count */

    /* Row r has cells[first_cell[r]] up to cells[first_cell[r + 1]]: its items, ascending. */
    gr_u32s_t cells;
    size_t *first_cell;

    uint32_t *records, *first_record; /* likewise */
} gr_item_rows_t;

int gr_item_rows_init(gr_item_rows_t *self, const gr_database_t *database,
                      const gr_bounds_t *bounds);
void gr_item_rows_free(gr_item_rows_t *self);

static inline uint32_t gr_item_rows_weight(const gr_item_rows_t *self, uint32_t row)
{
    return self->first_record[row + 1] - self->first_record[row];
}

#endif
