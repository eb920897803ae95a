#include "core/array.h"

int gr_array_grow(void *items_address, size_t *capacity, size_t total, size_t item_size)
{
    if (total > SIZE_MAX / 4 / item_size) {
        return GR_ERR_MEMORY;
    }
    size_t grown = GR_MAX(total + 8, *capacity * 2);
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, grown * item_size);
    if (items == NULL) {
        return GR_ERR_MEMORY;
    }
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return GR_OK;
}

static void insertion_sort(uint32_t *values, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        uint32_t value = values[i];
        size_t at = i;
        for (; at > 0 && values[at - 1] > value; at--) {
            values[at] = values[at - 1];
        }
        values[at] = value;
    }
}

/* In-place radix sort, from the highest byte in which the values differ. */
void gr_sort_u32(uint32_t *values, size_t count)
{
    if (count <= 48) {
        insertion_sort(values, count);
        return;
    }
    uint32_t differing = 0;
    for (size_t i = 1; i < count; i++) {
        differing |= values[i] ^ values[0];
    }
    if (differing == 0) {
        return;
    }
    int shift = GR_MAX(24 - __builtin_clz(differing), 0);
    size_t next[256];
    size_t ends[256] = {0};
    for (size_t i = 0; i < count; i++) {
        ends[(values[i] >> shift) & 255]++;
    }
    for (size_t digit = 0, total = 0; digit < 256; digit++) {
        next[digit] = total;
        total += ends[digit];
        ends[digit] = total;
    }
    for (size_t digit = 0, start = 0; digit < 256; start = ends[digit++]) {
        while (next[digit] < ends[digit]) {
            size_t at = next[digit];
            uint32_t value = values[at];
            size_t target = next[(value >> shift) & 255]++;
            values[at] = values[target];
            values[target] = value;
        }
        gr_sort_u32(values + start, ends[digit] - start);
    }
}
