/* Sets of records, a bit each. */
#ifndef GR_MATCH_RECORD_SET_H
#define GR_MATCH_RECORD_SET_H

#include <stddef.h>
#include <stdint.h>

static inline size_t gr_record_set_words(uint32_t records)
{
    return ((size_t)records + 63) / 64;
}

static inline void gr_record_set_add(uint64_t *set, uint32_t record)
{
    set[record / 64] |= UINT64_C(1) << record % 64;
}

static inline void gr_record_set_intersect(uint64_t *restrict set, const uint64_t *restrict other,
                                           size_t words)
{
    for (size_t w = 0; w < words; w++) {
        set[w] &= other[w];
    }
}

#endif
