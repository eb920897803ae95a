/* Sorting packed keys, which in graph work are nearly always a handful. */
#ifndef GR_GRAPH_SORT_H
#define GR_GRAPH_SORT_H

#include "data/vector.h"

static inline uint64_t gr_key_pack(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

static inline uint32_t gr_key_high(uint64_t key)
{
    return (uint32_t)(key >> 32);
}

static inline int gr_key_compare(const void *a, const void *b)
{
    return GR_COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}

static inline void gr_keys_sort(uint64_t *keys, size_t count)
{
    if (count > 64) {
        qsort(keys, count, sizeof *keys, gr_key_compare);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
        }
        keys[at] = key;
    }
}

/* Sorts keys of feature and count into a vector, whose entries `room` then holds. */
static inline int gr_keys_to_vector(uint64_t *keys, size_t count, gr_entries_t *room,
                                    gr_vector_t *vector)
{
    GR_TRY(GR_RESERVE(room, count));
    gr_keys_sort(keys, count);
    for (size_t i = 0; i < count; i++) {
        room->items[i] = (gr_entry_t){gr_key_high(keys[i]), (uint32_t)keys[i]};
    }
    *vector = (gr_vector_t){(uint32_t)count, room->items};
    return GR_OK;
}

#endif
