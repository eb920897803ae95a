/* Checked allocation and growable arrays. All-zero is a valid empty array. */
#ifndef GR_CORE_ARRAY_H
#define GR_CORE_ARRAY_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "core/error.h"

#define GR_NONE UINT32_MAX /* no such index */
#define GR_LENGTH(fixed) (sizeof(fixed) / sizeof((fixed)[0]))
#define GR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GR_MAX(a, b) ((a) > (b) ? (a) : (b))
#define GR_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Points `pointer` at `count` zeroed items, to be released with free(); yields a status. */
#define GR_ALLOC(pointer, count)                                                                   \
    (((pointer) = gr_allocate(count, sizeof *(pointer))) != NULL ? GR_OK : GR_ERR_MEMORY)

#define GR_ARRAY(type)                                                                             \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

/* These yield a status, and may evaluate their arguments more than once. */

/* Makes room for `total` items; `items` is then never NULL. */
#define GR_RESERVE(array, total)                                                                   \
    ((size_t)(total) < (array)->capacity                                                           \
         ? GR_OK                                                                                   \
         : gr_array_grow(&(array)->items, &(array)->capacity, total, sizeof *(array)->items))

/* Sets the count; new items are not initialised. */
#define GR_RESIZE(array, total)                                                                    \
    (GR_RESERVE(array, total) < 0 ? GR_ERR_MEMORY : ((array)->count = (total), GR_OK))

#define GR_PUSH(array, ...)                                                                        \
    (GR_RESERVE(array, (array)->count + 1) < 0                                                     \
         ? GR_ERR_MEMORY                                                                           \
         : ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, GR_OK))

#define GR_APPEND(array, source, length)                                                           \
    (GR_RESERVE(array, (array)->count + (length)) < 0                                              \
         ? GR_ERR_MEMORY                                                                           \
         : (gr_copy((array)->items + (array)->count, source, (length) * sizeof *(array)->items),   \
            (array)->count += (length), GR_OK))

#define GR_RELEASE(array) (free((array)->items), (void)memset(array, 0, sizeof *(array)))

typedef GR_ARRAY(uint32_t) gr_u32s_t;
typedef GR_ARRAY(uint64_t) gr_u64s_t;
typedef GR_ARRAY(size_t) gr_offsets_t;
typedef GR_ARRAY(double) gr_doubles_t;

static inline void *gr_allocate(size_t count, size_t size)
{
    return calloc(count > 0 ? count : 1, size);
}

/* memcpy that accepts NULL with a size of 0. */
static inline void gr_copy(void *target, const void *source, size_t size)
{
    if (size > 0) {
        memcpy(target, source, size);
    }
}

int gr_array_grow(void *items_address, size_t *capacity, size_t total, size_t item_size);

/* Sorts ascending, in O(count) for large counts. */
void gr_sort_u32(uint32_t *values, size_t count);

/* The index of the first of some ascending values that is at least `least`, or their count. */
static inline size_t gr_first_at_least(const uint32_t *values, size_t count, uint32_t least)
{
    size_t low = 0;
    for (size_t span = count + 1; span > 1; span -= span / 2) {
        low += values[low + span / 2 - 1] < least ? span / 2 : 0;
    }
    return low;
}

#endif
