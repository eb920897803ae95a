/* Counters are bit-sliced: plane k holds bit k of the count of every permutation, so one logical
 * operation on a tile advances 256 counters. */
#include "correct/permutations.h"

#include "core/hash.h"
#include "core/parallel.h"

enum {
    TILE_WORDS = 4,
    GROUP = 8, /* rows added at a time */
    GROUP_PLANES = 3,
    CACHE_LINE = 64,
};

typedef uint64_t tile_t __attribute__((vector_size(TILE_WORDS * sizeof(uint64_t)), may_alias));

#define KERNEL static inline __attribute__((always_inline))

static int allocate_words(uint64_t **words, size_t count)
{
    size_t lines = count * sizeof **words / CACHE_LINE + 1;
    free(*words);
    *words = aligned_alloc(CACHE_LINE, lines * CACHE_LINE);
    return *words != NULL ? GR_OK : GR_ERR_MEMORY;
}

typedef struct {
    gr_permutations_t *permutations;
    const gr_split_t *split;
    uint64_t seed;
} shuffle_t;

/* Floyd's sampling: sets the bit in `chosen` of `total` words, each subset being equally likely. */
static void choose(uint64_t *words, uint32_t total, uint32_t chosen, uint64_t bit,
                   gr_random_t random)
{
    for (uint32_t last = total - chosen; last < total; last++) {
        uint32_t drawn = gr_random_below(&random, last + 1);
        words[last] |= words[drawn] & bit;
        words[drawn] |= bit;
    }
}

/* Draws the 64 permutations of one word of each row, by placing the smaller class. */
static int shuffle_word(void *context, unsigned worker, size_t word, gr_error_t *error)
{
    (void)worker, (void)error;
    const shuffle_t *shuffle = context;
    const gr_split_t *split = shuffle->split;
    gr_permutations_t *self = shuffle->permutations;
    uint32_t total = split->positives + split->negatives;
    uint64_t *column;
    GR_TRY(GR_ALLOC(column, total));
    for (size_t bit = 0; bit < 64 && word * 64 + bit < self->count; bit++) {
        choose(column, total, GR_MIN(split->positives, split->negatives), UINT64_C(1) << bit,
               gr_random_seeded(shuffle->seed, word * 64 + bit));
    }
    uint64_t flip = split->negatives < split->positives ? UINT64_MAX : 0;
    for (uint32_t record = 0, next = 0; record <= self->records; record++) {
        bool counts = record < self->records && !(split->left_out && split->left_out[record]);
        self->rows[record * self->row_words + word] = counts ? column[next++] ^ flip : 0;
    }
    free(column);
    return GR_OK;
}

int gr_permutations_init(gr_permutations_t *self, const gr_split_t *split, uint32_t count,
                         uint64_t seed, unsigned threads)
{
    size_t tile_bits = 64 * TILE_WORDS;
    *self = (gr_permutations_t){
        .count = count,
        .records = split->positives + split->negatives + split->unclassified,
        .row_words = (count + tile_bits - 1) / tile_bits * TILE_WORDS,
    };
#ifdef __x86_64__
    self->use_avx2 = __builtin_cpu_supports("avx2");
#endif
    GR_TRY(allocate_words(&self->rows, (self->records + (size_t)1) * self->row_words));
    shuffle_t shuffle = {self, split, seed};
    return gr_parallel_for(threads, self->row_words, shuffle_word, &shuffle, NULL);
}

void gr_permutations_free(gr_permutations_t *self)
{
    free(self->rows);
    *self = (gr_permutations_t){0};
}

static unsigned bit_length(uint32_t number)
{
    return 32 - (unsigned)__builtin_clz(number | 1);
}

/* A full adder on every bit: the sum of *plane, *a and *b is left as *plane + 2 * *carry. */
KERNEL void add_pair(tile_t *carry, tile_t *plane, const tile_t *a, const tile_t *b)
{
    tile_t odd = *a ^ *b;
    tile_t both = *a & *b;
    *carry = both | (*plane & odd);
    *plane ^= odd;
}

/* Adds one tile of a group's rows to its counters, of which `used` planes can be affected. */
KERNEL void add_group(tile_t *planes, unsigned used, const tile_t *const *rows, size_t tile)
{
    tile_t low[GROUP_PLANES] = {planes[0], planes[1], planes[2]};
    tile_t twos[2];
    tile_t fours[2];
    tile_t carry;
    for (size_t half = 0; half < 2; half++, rows += GROUP / 2) {
        add_pair(&twos[0], &low[0], &rows[0][tile], &rows[1][tile]);
        add_pair(&twos[1], &low[0], &rows[2][tile], &rows[3][tile]);
        add_pair(&fours[half], &low[1], &twos[0], &twos[1]);
    }
    add_pair(&carry, &low[2], &fours[0], &fours[1]);
    for (unsigned plane = 0; plane < GROUP_PLANES; plane++) {
        planes[plane] = low[plane];
    }
    for (unsigned plane = GROUP_PLANES; plane < used; plane++) {
        tile_t before = planes[plane];
        planes[plane] = before ^ carry;
        carry &= before;
    }
}

/* Writes, after a tile's planes, the mask of the counters that lie outside the range. */
KERNEL void mark_outliers(tile_t *planes, unsigned depth, gr_range_t range)
{
    tile_t reaches_low = ~(tile_t){0};
    tile_t reaches_high = reaches_low;
    for (unsigned plane = 0; plane < depth; plane++) {
        tile_t bits = planes[plane];
        reaches_low = range.low >> plane & 1 ? reaches_low & bits : reaches_low | bits;
        reaches_high = range.high >> plane & 1 ? reaches_high & bits : reaches_high | bits;
    }
    planes[depth] = ~reaches_low | reaches_high;
}

typedef struct {
    const gr_permutations_t *permutations;
    const uint32_t *records;
    uint32_t support;
    gr_range_t range;
    unsigned depth;     /* planes in a counter */
    uint64_t *counters; /* by tile: its planes, then its mask */
} count_t;

KERNEL void count_tiles(const count_t count)
{
    const gr_permutations_t *self = count.permutations;
    size_t tiles = self->row_words / TILE_WORDS;
    tile_t *counters = (tile_t *)count.counters;
    for (uint32_t first = 0; first < count.support; first += GROUP) {
        const tile_t *rows[GROUP];
        for (uint32_t i = 0; i < GROUP; i++) {
            uint32_t record = first + i < count.support ? count.records[first + i] : self->records;
            rows[i] = (const tile_t *)self->rows + record * tiles;
        }
        unsigned used = bit_length(GR_MIN(first + GROUP, count.support));
        for (size_t tile = 0; tile < tiles; tile++) {
            add_group(counters + tile * (count.depth + 1), used, rows, tile);
        }
    }
    for (size_t tile = 0; tile < tiles; tile++) {
        mark_outliers(counters + tile * (count.depth + 1), count.depth, count.range);
    }
}

static void count_plain(const count_t *count)
{
    count_tiles(*count);
}

#ifdef __x86_64__
__attribute__((target("avx2")))
#endif
static void
count_avx2(const count_t *count)
{
    count_tiles(*count);
}

static int list_outliers(const count_t *count, gr_permuted_counts_t *counts)
{
    uint32_t permutations = count->permutations->count;
    counts->outliers.count = 0;
    for (uint32_t word = 0; word * 64 < permutations; word++) {
        const uint64_t *planes = count->counters + word % TILE_WORDS +
                                 word / TILE_WORDS * (count->depth + 1) * TILE_WORDS;
        for (uint64_t mask = planes[count->depth * TILE_WORDS]; mask != 0; mask &= mask - 1) {
            unsigned bit = (unsigned)__builtin_ctzll(mask);
            gr_outlier_t outlier = {word * 64 + bit, 0};
            for (unsigned plane = 0; plane < count->depth; plane++) {
                outlier.positives |= (uint32_t)(planes[plane * TILE_WORDS] >> bit & 1) << plane;
            }
            GR_TRY(outlier.permutation < permutations ? GR_PUSH(&counts->outliers, outlier)
                                                      : GR_OK);
        }
    }
    return GR_OK;
}

int gr_permutations_count(const gr_permutations_t *self, const uint32_t *records, uint32_t support,
                          gr_range_t range, gr_permuted_counts_t *counts)
{
    unsigned depth = GR_MAX(bit_length(support + 1), GROUP_PLANES);
    size_t words = self->row_words * (depth + 1);
    if (counts->counter_words < words) {
        counts->counter_words = 0;
        GR_TRY(allocate_words(&counts->counters, words));
        counts->counter_words = words;
    }
    memset(counts->counters, 0, words * sizeof *counts->counters);
    count_t count = {self, records, support, range, depth, counts->counters};
    (self->use_avx2 ? count_avx2 : count_plain)(&count);
    return list_outliers(&count, counts);
}

void gr_permuted_counts_free(gr_permuted_counts_t *self)
{
    GR_RELEASE(&self->outliers);
    free(self->counters);
    *self = (gr_permuted_counts_t){0};
}
