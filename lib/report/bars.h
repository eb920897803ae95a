/* Sub-vectors as bar charts. */
#ifndef GR_REPORT_BARS_H
#define GR_REPORT_BARS_H

#include "data/database.h"

/* A bar for each feature of the vector, with its name and count. */
void gr_bars_draw_pattern(const gr_basis_t *basis, const gr_vector_t *vector, gr_buffer_t *svg);

/* For the same features, the mean count in some records, above the mean in all. */
void gr_bars_draw_means(const gr_database_t *database, const gr_vector_t *vector,
                        const uint32_t *records, uint32_t record_count, gr_buffer_t *svg);

#endif
