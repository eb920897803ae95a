/* Rows of numbers remembered by key, in bounded memory: a full memo forgets everything. */
#ifndef GR_STATS_MEMO_H
#define GR_STATS_MEMO_H

#include "core/texts.h"

/* `(gr_memo_t){.width = ...}` is a valid empty memo. */
typedef struct {
    size_t width; /* numbers in a row */
    gr_dictionary_t keys;
    gr_doubles_t rows;
} gr_memo_t;

/* The key's row, valid until the next call. A new row is all NAN, for the caller to fill. */
int gr_memo_find(gr_memo_t *self, const void *key, size_t length, double **row);

/* Empties it. */
void gr_memo_free(gr_memo_t *self);

#endif
