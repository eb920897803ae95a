/* Fisher's exact test of a pattern's support in the two classes, in natural logarithms. */
#ifndef GR_CORRECT_FISHER_H
#define GR_CORRECT_FISHER_H

#include "core/array.h"

/* Logarithms this close are one value that was rounded in two ways. */
#define GR_LOG_SLACK 1e-9

typedef enum {
    GR_TWO_SIDED,
    GR_GREATER, /* commoner among the positives */
    GR_LESS,
} gr_alternative_t;

/* The margins that all patterns share. Neither is 0. */
typedef struct {
    uint32_t positives, negatives;
    gr_alternative_t alternative;
} gr_fisher_t;

static inline uint32_t gr_fisher_records(const gr_fisher_t *self)
{
    return self->positives + self->negatives;
}

/* Whether a pattern could have these counts. The functions below assume so. */
static inline bool gr_fisher_is_table(const gr_fisher_t *self, uint32_t support, uint32_t positives)
{
    return positives <= GR_MIN(support, self->positives) && support - positives <= self->negatives;
}

/* Never below gr_fisher_log_psi, to the bit. It takes O(sqrt(support)) time. */
double gr_fisher_log_p(const gr_fisher_t *self, uint32_t support, uint32_t positives);

/* Tarone's psi: the smallest p-value at any support up to this one. */
double gr_fisher_log_psi(const gr_fisher_t *self, uint32_t support);

/* The least support whose psi is below the bound, or one more than the records. */
uint32_t gr_fisher_least_support(const gr_fisher_t *self, double log_bound);

/* Counts of positives from `low` up to, but without, `high`. */
typedef struct {
    uint32_t low, high;
} gr_range_t;

/* A range in which no p-value at this support is below the bound; nearly the widest such. */
gr_range_t gr_fisher_unremarkable(const gr_fisher_t *self, uint32_t support, double log_bound);

enum {
    GR_FISHER_CACHE_BITS = 16
};

/* One thread's recent p-values under one gr_fisher_t. All-zero is empty. */
typedef struct {
    struct {
        uint64_t table;
        double log_p;
    } slots[1 << GR_FISHER_CACHE_BITS];
} gr_fisher_cache_t;

static inline double gr_fisher_cached(const gr_fisher_t *self, gr_fisher_cache_t *cache,
                                      uint32_t support, uint32_t positives)
{
    /* A support's tables lie side by side, and an empty slot is right for support 0. */
    uint64_t table = (uint64_t)support << 32 | positives;
    uint32_t row = (support * UINT32_C(0x9e3779b1)) >> (32 - GR_FISHER_CACHE_BITS);
    size_t slot = (row + positives) % GR_LENGTH(cache->slots);
    if (cache->slots[slot].table != table) {
        cache->slots[slot].table = table;
        cache->slots[slot].log_p = gr_fisher_log_p(self, support, positives);
    }
    return cache->slots[slot].log_p;
}

#endif
