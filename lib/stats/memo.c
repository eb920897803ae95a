#include "stats/memo.h"

#include <math.h>

enum {
    BUDGET = 3 << 20, /* bytes */
    KEY_OVERHEAD = 24,
};

static bool is_full(const gr_memo_t *self)
{
    size_t keys = self->keys.texts.bytes.count + self->keys.texts.ends.count * KEY_OVERHEAD;
    return keys + self->rows.count * sizeof(double) > BUDGET;
}

int gr_memo_find(gr_memo_t *self, const void *key, size_t length, double **row)
{
    if (is_full(self)) {
        gr_dictionary_free(&self->keys);
        self->keys = (gr_dictionary_t){0};
        self->rows.count = 0;
    }
    uint32_t id;
    GR_TRY(GR_RESERVE(&self->rows, self->rows.count + self->width));
    GR_TRY(gr_dictionary_intern(&self->keys, key, length, &id));
    *row = self->rows.items + id * self->width;
    if (id * self->width == self->rows.count) {
        for (size_t i = 0; i < self->width; i++) {
            (*row)[i] = NAN;
        }
        self->rows.count += self->width;
    }
    return GR_OK;
}

void gr_memo_free(gr_memo_t *self)
{
    gr_dictionary_free(&self->keys);
    GR_RELEASE(&self->rows);
    *self = (gr_memo_t){.width = self->width};
}
