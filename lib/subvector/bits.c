#include "subvector/bits.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

static uint32_t count_common_plain(const uint64_t *a, const uint64_t *b, size_t words)
{
    uint32_t count = 0;
    for (size_t i = 0; i < words; i++) {
        count += (uint32_t)__builtin_popcountll(a[i] & b[i]);
    }
    return count;
}

static void squeeze_plain(uint64_t *target, const uint64_t *source, const uint64_t *mask,
                          size_t words)
{
    size_t filled = 0;
    for (size_t i = 0; i < words; i++) {
        for (uint64_t left = mask[i]; left != 0; left &= left - 1, filled++) {
            target[filled / 64] |= (source[i] >> __builtin_ctzll(left) & 1) << filled % 64;
        }
    }
}

gr_bit_kernels_t gr_bit_kernels_plain(void)
{
    return (gr_bit_kernels_t){count_common_plain, squeeze_plain};
}

#ifdef __x86_64__

/* Looks up the bits of each half byte in a register, and sums the bytes. */
__attribute__((target("avx2"))) static uint32_t count_common_avx2(const uint64_t *a,
                                                                  const uint64_t *b, size_t words)
{
    const __m256i bits_of =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i nibble = _mm256_set1_epi8(15);
    const __m256i zero = _mm256_setzero_si256();
    __m256i sums = zero;
    for (size_t i = 0; i < words; i += GR_BLOCK_WORDS) {
        __m256i both = _mm256_and_si256(_mm256_loadu_si256((const void *)(a + i)),
                                        _mm256_loadu_si256((const void *)(b + i)));
        __m256i low = _mm256_and_si256(both, nibble);
        __m256i high = _mm256_and_si256(_mm256_srli_epi16(both, 4), nibble);
        __m256i bytes =
            _mm256_add_epi8(_mm256_shuffle_epi8(bits_of, low), _mm256_shuffle_epi8(bits_of, high));
        sums = _mm256_add_epi64(sums, _mm256_sad_epu8(bytes, zero));
    }
    __m128i half = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi64(half, _mm_unpackhi_epi64(half, half)));
}

__attribute__((target("bmi2,popcnt"))) static void
squeeze_bmi2(uint64_t *target, const uint64_t *source, const uint64_t *mask, size_t words)
{
    uint64_t pending = 0;
    unsigned filled = 0;
    for (size_t i = 0; i < words; i++) {
        uint64_t packed = _pext_u64(source[i], mask[i]);
        uint64_t spilled = packed >> 1 >> (63 - filled);
        pending |= packed << filled;
        *target = pending;
        filled += (unsigned)__builtin_popcountll(mask[i]);
        pending = filled >= 64 ? spilled : pending;
        target += filled / 64;
        filled %= 64;
    }
    *target = pending;
}

#endif

gr_bit_kernels_t gr_bit_kernels_best(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        return (gr_bit_kernels_t){count_common_avx2, squeeze_bmi2};
    }
#endif
    return gr_bit_kernels_plain();
}
