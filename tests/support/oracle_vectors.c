/* The oracle's sub-vectors: the records, and the floors of all their combinations. */
#include "support/oracle.h"
#include "support/suite.h"

static uint32_t count_of(const gr_vector_t *vector, uint32_t feature)
{
    for (uint32_t i = 0; i < vector->length; i++) {
        if (vector->entries[i].feature == feature) {
            return vector->entries[i].count;
        }
    }
    return 0;
}

static bool dominates(const gr_vector_t *record, const gr_vector_t *pattern)
{
    for (uint32_t i = 0; i < pattern->length; i++) {
        if (count_of(record, pattern->entries[i].feature) < pattern->entries[i].count) {
            return false;
        }
    }
    return true;
}

static bool is_counted(const gr_bounds_t *bounds, uint32_t record)
{
    return bounds->left_out == NULL || !bounds->left_out[record];
}

/* Adds the floor of two vectors, unless it is zero or known. */
static void add_floor(oracle_t *all, gr_entries_t *scratch, gr_vector_t a, gr_vector_t b)
{
    scratch->count = 0;
    for (uint32_t i = 0; i < a.length; i++) {
        gr_entry_t entry = a.entries[i];
        entry.count = GR_MIN(entry.count, count_of(&b, entry.feature));
        if (entry.count > 0) {
            REQUIRE_OK(GR_PUSH(scratch, entry));
        }
    }
    if (scratch->count == 0) {
        return;
    }
    uint32_t id;
    gr_vector_t floor = {(uint32_t)scratch->count, scratch->items};
    REQUIRE_OK(
        gr_dictionary_intern(&all->keys, floor.entries, floor.length * sizeof(gr_entry_t), &id));
    if (id == gr_vectors_count(&all->vectors)) {
        REQUIRE_OK(gr_vectors_add(&all->vectors, &floor));
    }
}

static void list_floors(oracle_t *all, const gr_database_t *database, const gr_bounds_t *bounds)
{
    gr_entries_t scratch = {0};
    for (uint32_t record = 0; record < database->record_count; record++) {
        if (is_counted(bounds, record)) {
            gr_vector_t row = gr_vectors_get(&database->vectors, record);
            uint32_t known = gr_vectors_count(&all->vectors);
            add_floor(all, &scratch, row, row);
            for (uint32_t i = 0; i < known; i++) {
                add_floor(all, &scratch, row, gr_vectors_get(&all->vectors, i));
            }
        }
    }
    GR_RELEASE(&scratch);
}

void oracle_subvectors(oracle_t *self, const gr_database_t *database, const gr_bounds_t *bounds)
{
    REQUIRE(database->record_count <= 64);
    oracle_t all = {0};
    list_floors(&all, database, bounds);
    *self = (oracle_t){0};
    for (uint32_t i = 0; i < gr_vectors_count(&all.vectors); i++) {
        gr_vector_t vector = gr_vectors_get(&all.vectors, i);
        oracle_pattern_t pattern = {.closed = true};
        for (uint32_t record = 0; record < database->record_count; record++) {
            gr_vector_t row = gr_vectors_get(&database->vectors, record);
            if (is_counted(bounds, record) && dominates(&row, &vector)) {
                pattern.records |= UINT64_C(1) << record;
                pattern.support++;
            }
        }
        if (pattern.support >= bounds->min_support) {
            uint32_t id;
            REQUIRE_OK(GR_PUSH(&self->patterns, pattern));
            REQUIRE_OK(gr_vectors_add(&self->vectors, &vector));
            REQUIRE_OK(gr_dictionary_intern(&self->keys, vector.entries,
                                            vector.length * sizeof(gr_entry_t), &id));
        }
    }
    oracle_free(&all);
}
