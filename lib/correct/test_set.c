#include "correct/test_set.h"

#include "core/hash.h"

static int compare_tests(const void *first, const void *second)
{
    const gr_test_t *a = first;
    const gr_test_t *b = second;
    if (a->support != b->support) {
        return GR_COMPARE(a->support, b->support);
    }
    return a->positives != b->positives ? GR_COMPARE(a->positives, b->positives)
                                        : GR_COMPARE(a->hash, b->hash);
}

void gr_tests_sort(gr_tests_t *tests)
{
    if (tests->count > 0) {
        qsort(tests->items, tests->count, sizeof *tests->items, compare_tests);
    }
}

/* The slot that holds the test, or the free one where it belongs. Salting the place by the capacity
 * keeps tests that arrive in order of hash, as a shard's do, from piling up in a small table. */
static gr_test_t *find_slot(const gr_test_part_t *part, gr_test_t test)
{
    size_t at = (gr_hash_mix(test.hash, part->capacity) >> 32) * part->capacity >> 32;
    while (part->slots[at].support != 0 && compare_tests(&part->slots[at], &test) != 0) {
        at = at + 1 < part->capacity ? at + 1 : 0;
    }
    return &part->slots[at];
}

static int rebuild(gr_test_part_t *part, uint32_t min_support)
{
    gr_test_part_t rebuilt = {0};
    for (size_t i = 0; i < part->capacity; i++) {
        rebuilt.count += part->slots[i].support >= min_support;
    }
    rebuilt.capacity = rebuilt.count * 8 / 5 + 16;
    GR_TRY(GR_ALLOC(rebuilt.slots, rebuilt.capacity));
    for (size_t i = 0; i < part->capacity; i++) {
        if (part->slots[i].support >= min_support) {
            *find_slot(&rebuilt, part->slots[i]) = part->slots[i];
        }
    }
    free(part->slots);
    *part = rebuilt;
    return GR_OK;
}

int gr_test_set_add(gr_test_set_t *self, gr_test_t test, uint32_t min_support)
{
    gr_test_part_t *part = &self->parts[test.hash % GR_TEST_SET_PARTS];
    if (part->count * 7 >= part->capacity * 6) {
        GR_TRY(rebuild(part, min_support));
    }
    gr_test_t *slot = find_slot(part, test);
    bool is_new = slot->support == 0;
    *slot = test;
    part->count += is_new;
    return is_new;
}

int gr_test_set_list(const gr_test_set_t *self, size_t part, uint32_t min_support,
                     gr_tests_t *tests)
{
    tests->count = 0;
    for (size_t i = 0; i < self->parts[part].capacity; i++) {
        gr_test_t test = self->parts[part].slots[i];
        GR_TRY(test.support >= min_support ? GR_PUSH(tests, test) : GR_OK);
    }
    gr_tests_sort(tests);
    return GR_OK;
}

void gr_test_set_free(gr_test_set_t *self)
{
    for (size_t part = 0; part < GR_TEST_SET_PARTS; part++) {
        free(self->parts[part].slots);
        self->parts[part] = (gr_test_part_t){0};
    }
}
