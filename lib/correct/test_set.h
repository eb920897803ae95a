/* Tests, and the set of those with distinct occurrences. */
#ifndef GR_CORRECT_TEST_SET_H
#define GR_CORRECT_TEST_SET_H

#include "core/array.h"

/* All that a correction needs of a pattern. Two sets of records are taken to be equal when they
 * have the same table and the same 64-bit hash. */
typedef struct {
    uint64_t hash;
    uint32_t support, positives;
} gr_test_t;

typedef GR_ARRAY(gr_test_t) gr_tests_t;

enum {
    GR_TEST_SET_PARTS = 256
};

/* Open addressing; a free slot has support 0. */
typedef struct {
    gr_test_t *slots;
    size_t count, capacity;
} gr_test_part_t;

/* The parts grow one at a time, so memory never doubles: at most 26 bytes a test. All-zero is a
 * valid empty set. */
typedef struct {
    gr_test_part_t parts[GR_TEST_SET_PARTS];
} gr_test_set_t;

/* 1 if the test is new, else 0. Tests below `min_support` may be forgotten. */
int gr_test_set_add(gr_test_set_t *self, gr_test_t test, uint32_t min_support);

/* Replaces `tests` with one part's that reach `min_support`, in an order of their own. */
int gr_test_set_list(const gr_test_set_t *self, size_t part, uint32_t min_support,
                     gr_tests_t *tests);

/* By support, then positives, then hash. */
void gr_tests_sort(gr_tests_t *tests);

void gr_test_set_free(gr_test_set_t *self);

#endif
