/* Random permutations of the classes, and counting a pattern's positives under all at once. */
#ifndef GR_CORRECT_PERMUTATIONS_H
#define GR_CORRECT_PERMUTATIONS_H

#include "correct/classes.h"
#include "correct/fisher.h"

/* A row for each record, with a bit for each permutation: whether the record is positive in it.
 * All-zero is safe to free. */
typedef struct {
    uint32_t count, records;
    size_t row_words;
    uint64_t *rows; /* with one more, of zeros */
    bool use_avx2;
} gr_permutations_t;

/* A permutation depends on the seed, its number, the sizes of the classes and which records have
 * one: not on the classes that were observed, nor on the threads. */
int gr_permutations_init(gr_permutations_t *self, const gr_split_t *split, uint32_t count,
                         uint64_t seed, unsigned threads);
void gr_permutations_free(gr_permutations_t *self);

static inline bool gr_permutations_is_positive(const gr_permutations_t *self, uint32_t permutation,
                                               uint32_t record)
{
    return self->rows[record * self->row_words + permutation / 64] >> permutation % 64 & 1;
}

typedef struct {
    uint32_t permutation, positives;
} gr_outlier_t;

/* One thread's scratch space. All-zero is valid. */
typedef struct {
    GR_ARRAY(gr_outlier_t) outliers;
    uint64_t *counters;
    size_t counter_words;
} gr_permuted_counts_t;

/* Lists in `counts->outliers` the permutations under which the number of positives among these
 * records lies outside the range, which ends at support + 1 or before. */
int gr_permutations_count(const gr_permutations_t *self, const uint32_t *records, uint32_t support,
                          gr_range_t range, gr_permuted_counts_t *counts);

void gr_permuted_counts_free(gr_permuted_counts_t *self);

#endif
