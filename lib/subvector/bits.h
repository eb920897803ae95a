/* Kernels on sets of rows, each a run of 64-bit words whose length is a whole number of blocks. */
#ifndef GR_SUBVECTOR_BITS_H
#define GR_SUBVECTOR_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GR_BLOCK_WORDS = 4
};

typedef struct {
    void (*intersect)(uint64_t *target, const uint64_t *a, const uint64_t *b, size_t words);

    /* The number of bits in both sets. */
    uint32_t (*count_common)(const uint64_t *a, const uint64_t *b, size_t words);

    /* Packs the bits of `source` that `mask` selects at the start of `target`, which is zeroed
     * and has one word to spare. */
    void (*squeeze)(uint64_t *target, const uint64_t *source, const uint64_t *mask, size_t words);

    /* Whether any of `count` chosen sets, among those stored end to end, has all the bits that are
     * in both `a` and `b`. */
    bool (*any_covers)(const uint64_t *sets, const uint32_t *chosen, size_t count,
                       const uint64_t *a, const uint64_t *b, size_t words);
} gr_bit_kernels_t;

typedef enum {
    GR_KERNELS_PLAIN,
    GR_KERNELS_AVX2,
    GR_KERNELS_AVX512,
    GR_KERNELS_BEST = GR_KERNELS_AVX512,
} gr_kernel_tier_t;

/* The fastest, up to some tier, that this processor runs. */
gr_bit_kernels_t gr_bit_kernels(gr_kernel_tier_t highest);

static inline uint32_t gr_bits_words(size_t bits)
{
    size_t block = 64 * GR_BLOCK_WORDS;
    return (uint32_t)((bits + block - 1) / block * GR_BLOCK_WORDS);
}

static inline void gr_bits_set(uint64_t *set, size_t bit)
{
    set[bit / 64] |= UINT64_C(1) << bit % 64;
}

#endif
