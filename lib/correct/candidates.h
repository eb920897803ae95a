/* Patterns that wait for a verdict. There may be tens of millions, so they are held encoded, in
 * chunks that are freed as they are read: passing them on never needs room for two copies. */
#ifndef GR_CORRECT_CANDIDATES_H
#define GR_CORRECT_CANDIDATES_H

#include "stream/pattern_list.h"

/* `(gr_candidates_t){.parts = ...}` is a valid empty one. */
typedef struct {
    unsigned parts;
    size_t size; /* in bytes */
    GR_ARRAY(gr_pattern_list_t) chunks;
} gr_candidates_t;

int gr_candidates_add(gr_candidates_t *self, const gr_pattern_t *pattern);

/* Returns a status. The pattern is its to change, and valid during the call. */
typedef int (*gr_take_t)(void *context, gr_pattern_t *pattern);

/* Removes them all, and hands each in order to `take`, which may add it again. */
int gr_candidates_drain(gr_candidates_t *self, gr_take_t take, void *context);

/* Leaves it empty, with its parts. */
void gr_candidates_free(gr_candidates_t *self);

#endif
