/* The best p-value often goes to a bare motif, such as N=O, where a reader knows the group that it
 * nearly always belongs to, such as an aromatic nitro group. This finds that group. */
#ifndef GR_REPORT_WIDER_H
#define GR_REPORT_WIDER_H

#include "report/page.h"

/* The records that hold the pattern, on the side of a test where `leader` is commoner. */
uint32_t gr_page_explained(const gr_page_t *self, const gr_pattern_t *leader,
                           const gr_pattern_t *pattern);

/* Sets the card's `wider`: the rank of the largest subgraph that contains the card's own and
 * explains at least three quarters of its records. */
int gr_card_find_wider(gr_card_t *self, const gr_page_t *page);

#endif
