/* Sparse vectors of counts over the features of a basis. */
#ifndef GR_DATA_VECTOR_H
#define GR_DATA_VECTOR_H

#include "core/array.h"

typedef struct {
    uint32_t feature, count;
} gr_entry_t;

/* A view: it owns nothing. Features ascend, and no count is 0. */
typedef struct {
    uint32_t length;
    const gr_entry_t *entries;
} gr_vector_t;

typedef GR_ARRAY(gr_entry_t) gr_entries_t;

/* Vectors stored end to end. All-zero is a valid empty list. Adding may move earlier views. */
typedef struct {
    gr_entries_t entries;
    gr_offsets_t ends;
} gr_vectors_t;

int gr_vectors_add(gr_vectors_t *self, const gr_vector_t *vector);

/* Makes a vector of the entries that were pushed since the last one. */
int gr_vectors_close(gr_vectors_t *self);

void gr_vectors_free(gr_vectors_t *self);

static inline uint32_t gr_vectors_count(const gr_vectors_t *self)
{
    return (uint32_t)self->ends.count;
}

static inline gr_vector_t gr_vectors_get(const gr_vectors_t *self, size_t index)
{
    size_t first = index > 0 ? self->ends.items[index - 1] : 0;
    gr_vector_t vector = {(uint32_t)(self->ends.items[index] - first), self->entries.items + first};
    return vector;
}

/* The sum of the counts. */
static inline uint64_t gr_vector_size(const gr_vector_t *self)
{
    uint64_t size = 0;
    for (uint32_t i = 0; i < self->length; i++) {
        size += self->entries[i].count;
    }
    return size;
}

#endif
