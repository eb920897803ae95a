/* Hashes and seeded random numbers. Their values are the same on every machine. */
#ifndef GR_CORE_HASH_H
#define GR_CORE_HASH_H

#include <stddef.h>
#include <stdint.h>

/* XXH3, 64 bits. */
uint64_t gr_hash_bytes(const void *bytes, size_t size, uint64_t seed);

/* Folds a number into a hash; the order of folding matters. This is SplitMix64's output step. */
static inline uint64_t gr_hash_mix(uint64_t hash, uint64_t value)
{
    uint64_t mixed = hash + (value + 1) * UINT64_C(0x9e3779b97f4a7c15);
    mixed = (mixed ^ (mixed >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    mixed = (mixed ^ (mixed >> 27)) * UINT64_C(0x94d049bb133111eb);
    return mixed ^ (mixed >> 31);
}

typedef struct {
    uint64_t seed, drawn;
} gr_random_t;

/* The `stream`th independent sequence of a seed. */
static inline gr_random_t gr_random_seeded(uint64_t seed, uint64_t stream)
{
    gr_random_t random = {gr_hash_mix(gr_hash_mix(0, seed), stream), 0};
    return random;
}

static inline uint64_t gr_random_next(gr_random_t *self)
{
    return gr_hash_mix(self->seed, self->drawn++);
}

/* Uniform in [0, bound), to within 2^-32 of each probability. */
static inline uint32_t gr_random_below(gr_random_t *self, uint32_t bound)
{
    uint64_t bits = gr_random_next(self);
    return (uint32_t)(((bits >> 32) * bound + (((bits & UINT32_MAX) * bound) >> 32)) >> 32);
}

/* Uniform in [0, 1). */
static inline double gr_random_unit(gr_random_t *self)
{
    return (double)(gr_random_next(self) >> 11) * 0x1p-53;
}

#endif
