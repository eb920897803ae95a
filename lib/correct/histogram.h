/* Counting tests by support, above a floor that rises. */
#ifndef GR_CORRECT_HISTOGRAM_H
#define GR_CORRECT_HISTOGRAM_H

#include "core/parallel.h"
#include "core/texts.h"
#include "correct/fisher.h"
#include "correct/test_set.h"

/* One thread at a time may change it, while others read `floor` and the magnitudes atomically.
 * All-zero is safe to free. */
typedef struct {
    uint32_t records;
    bool distinct; /* tests with the same occurrences count once */
    bool tabled;   /* also count by table */

    uint32_t floor;
    uint64_t count; /* of the tests that reach the floor */
    uint64_t *by_support;
    uint8_t *magnitudes;
    uint64_t unmeasured; /* tests added since the magnitudes were set */

    gr_test_set_t sets;
    gr_dictionary_t tables; /* keys are a support and its positives */
    gr_u64s_t table_counts;
} gr_histogram_t;

int gr_histogram_init(gr_histogram_t *self, uint32_t records, uint32_t floor, bool distinct,
                      bool tabled);
void gr_histogram_free(gr_histogram_t *self);

/* Counts `count` tests like this one (1 where they are distinct). Another shard's, which that
 * shard counts too, stay out of the tables. */
int gr_histogram_add(gr_histogram_t *self, gr_test_t test, uint64_t count, bool foreign);

void gr_histogram_raise(gr_histogram_t *self, uint32_t floor);

/* Raises the floor to Tarone's root for the tests so far. More tests only raise it further. */
void gr_histogram_raise_to_root(gr_histogram_t *self, const gr_fisher_t *fisher, double log_alpha);

/* Brings the magnitudes up to date. Adding does so too, now and then. */
void gr_histogram_measure(gr_histogram_t *self);

/* At least 2 to this power of tests reach a support that is above the floor and that one has. */
static inline unsigned gr_histogram_magnitude(const gr_histogram_t *self, uint32_t support)
{
    return GR_LOAD(&self->magnitudes[support]);
}

/* Replaces `tables` with those that reach the floor, sorted, each with a hash of 0. */
int gr_histogram_list_tables(const gr_histogram_t *self, gr_tests_t *tables);

/* How many tests have a table that was listed. */
uint64_t gr_histogram_table_count(const gr_histogram_t *self, gr_test_t table);

#endif
