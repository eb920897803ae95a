#include "subvector/bits.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

static void intersect_plain(uint64_t *target, const uint64_t *a, const uint64_t *b, size_t words)
{
    for (size_t i = 0; i < words; i++) {
        target[i] = a[i] & b[i];
    }
}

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

static bool any_covers_plain(const uint64_t *sets, const uint32_t *chosen, size_t count,
                             const uint64_t *a, const uint64_t *b, size_t words)
{
    while (count-- > 0) {
        const uint64_t *set = sets + chosen[count] * words;
        size_t i = 0;
        while (i < words && (a[i] & b[i] & ~set[i]) == 0) {
            i++;
        }
        if (i == words) {
            return true;
        }
    }
    return false;
}

#ifdef __x86_64__

#define AVX2 __attribute__((target("avx2,bmi2,popcnt")))

AVX2 static __m256i load(const uint64_t *block)
{
    return _mm256_loadu_si256((const void *)block);
}

AVX2 static __m256i common(const uint64_t *a, const uint64_t *b)
{
    return _mm256_and_si256(load(a), load(b));
}

AVX2 static inline uint32_t add_up(__m256i sums)
{
    __m128i half = _mm_add_epi64(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi64(half, _mm_unpackhi_epi64(half, half)));
}

AVX2 static void intersect_avx2(uint64_t *target, const uint64_t *a, const uint64_t *b,
                                size_t words)
{
    for (size_t i = 0; i < words; i += GR_BLOCK_WORDS) {
        _mm256_storeu_si256((void *)(target + i), common(a + i, b + i));
    }
}

/* The first block nearly always settles it. */
AVX2 static bool any_covers_avx2(const uint64_t *sets, const uint32_t *chosen, size_t count,
                                 const uint64_t *a, const uint64_t *b, size_t words)
{
    __m256i first = common(a, b);
    while (count-- > 0) {
        const uint64_t *set = sets + chosen[count] * words;
        if (_mm256_testc_si256(load(set), first)) {
            size_t i = GR_BLOCK_WORDS;
            while (i < words && _mm256_testc_si256(load(set + i), common(a + i, b + i))) {
                i += GR_BLOCK_WORDS;
            }
            if (i == words) {
                return true;
            }
        }
    }
    return false;
}

/* Looks up the bits of each half byte in a register, and sums the bytes. */
AVX2 static uint32_t count_common_avx2(const uint64_t *a, const uint64_t *b, size_t words)
{
    const __m256i bits_of =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i nibble = _mm256_set1_epi8(15);
    const __m256i zero = _mm256_setzero_si256();
    __m256i sums = zero;
    for (size_t i = 0; i < words; i += GR_BLOCK_WORDS) {
        __m256i both = common(a + i, b + i);
        __m256i low = _mm256_and_si256(both, nibble);
        __m256i high = _mm256_and_si256(_mm256_srli_epi16(both, 4), nibble);
        __m256i bytes =
            _mm256_add_epi8(_mm256_shuffle_epi8(bits_of, low), _mm256_shuffle_epi8(bits_of, high));
        sums = _mm256_add_epi64(sums, _mm256_sad_epu8(bytes, zero));
    }
    return add_up(sums);
}

__attribute__((target("avx2,bmi2,popcnt,avx512vl,avx512vpopcntdq"))) static uint32_t
count_common_avx512(const uint64_t *a, const uint64_t *b, size_t words)
{
    __m256i sums = _mm256_setzero_si256();
    for (size_t i = 0; i < words; i += GR_BLOCK_WORDS) {
        sums = _mm256_add_epi64(sums, _mm256_popcnt_epi64(common(a + i, b + i)));
    }
    return add_up(sums);
}

AVX2 static void squeeze_avx2(uint64_t *target, const uint64_t *source, const uint64_t *mask,
                              size_t words)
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

gr_bit_kernels_t gr_bit_kernels(gr_kernel_tier_t highest)
{
    gr_bit_kernels_t kernels = {intersect_plain, count_common_plain, squeeze_plain,
                                any_covers_plain};
#ifdef __x86_64__
    if (highest >= GR_KERNELS_AVX2 && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("bmi2")) {
        kernels =
            (gr_bit_kernels_t){intersect_avx2, count_common_avx2, squeeze_avx2, any_covers_avx2};
    }
    if (highest >= GR_KERNELS_AVX512 && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512vpopcntdq")) {
        kernels.count_common = count_common_avx512;
    }
#else
    (void)highest;
#endif
    return kernels;
}
