#include "match/postings.h"

#include "graph/sort.h"
#include "match/record_set.h"

/* Leaves ends[f] at the end of feature f's postings. */
static void distribute(gr_postings_t *self, const gr_database_t *database, size_t *ends)
{
    const gr_entries_t *entries = &database->vectors.entries;
    for (size_t i = 0; i < entries->count; i++) {
        ends[entries->items[i].feature + 1]++;
    }
    for (uint32_t f = 0; f < gr_basis_count(&database->basis); f++) {
        ends[f + 1] += ends[f];
    }
    for (uint32_t record = 0; record < database->record_count; record++) {
        gr_vector_t vector = gr_vectors_get(&database->vectors, record);
        for (uint32_t i = 0; i < vector.length; i++) {
            gr_entry_t entry = vector.entries[i];
            self->postings[ends[entry.feature]++] = gr_key_pack(~entry.count, record);
        }
    }
}

static void expand(const gr_postings_t *self, const gr_threshold_t *threshold, uint64_t *set)
{
    memcpy(set, self->sets.items + threshold->set, self->words * sizeof *set);
    for (size_t i = threshold->begin; i < threshold->end; i++) {
        gr_record_set_add(set, (uint32_t)self->postings[i]);
    }
}

/* A set is stored whenever the list since the last one has grown as long as a set. */
static int add_thresholds(gr_postings_t *self, size_t begin, size_t end)
{
    gr_keys_sort(self->postings + begin, end - begin);
    gr_threshold_t threshold = {0, 0, begin, begin};
    while (threshold.end < end) {
        threshold.count = ~gr_key_high(self->postings[threshold.end]);
        while (threshold.end < end &&
               ~gr_key_high(self->postings[threshold.end]) == threshold.count) {
            threshold.end++;
        }
        if (threshold.end - threshold.begin >= self->words) {
            GR_TRY(GR_RESERVE(&self->sets, self->sets.count + self->words));
            expand(self, &threshold, self->sets.items + self->sets.count);
            threshold.set = self->sets.count;
            threshold.begin = threshold.end;
            self->sets.count += self->words;
        }
        GR_TRY(GR_PUSH(&self->thresholds, threshold));
    }
    return GR_OK;
}

int gr_postings_init(gr_postings_t *self, const gr_database_t *database)
{
    uint32_t features = gr_basis_count(&database->basis);
    self->words = gr_record_set_words(database->record_count);
    GR_TRY(GR_ALLOC(self->postings, database->vectors.entries.count));
    GR_TRY(GR_ALLOC(self->first_thresholds, (size_t)features + 1));
    GR_TRY(GR_RESIZE(&self->sets, self->words));
    memset(self->sets.items, 0, self->words * sizeof *self->sets.items);
    distribute(self, database, self->first_thresholds);
    size_t begin = 0;
    for (uint32_t f = 0; f < features; f++) {
        size_t end = self->first_thresholds[f];
        self->first_thresholds[f] = self->thresholds.count;
        GR_TRY(add_thresholds(self, begin, end));
        begin = end;
    }
    self->first_thresholds[features] = self->thresholds.count;
    return GR_OK;
}

void gr_postings_free(gr_postings_t *self)
{
    free(self->postings);
    free(self->first_thresholds);
    GR_RELEASE(&self->thresholds);
    GR_RELEASE(&self->sets);
}

/* The lowest threshold that reaches the entry's count; an empty one if none does. */
static gr_threshold_t find_threshold(const gr_postings_t *self, gr_entry_t entry)
{
    size_t first = self->first_thresholds[entry.feature];
    size_t low = first;
    for (size_t length = self->first_thresholds[entry.feature + 1] - low; length > 0; length /= 2) {
        bool reaches = self->thresholds.items[low + length / 2].count >= entry.count;
        low += reaches ? length - length / 2 : 0;
    }
    return low > first ? self->thresholds.items[low - 1] : (gr_threshold_t){0};
}

void gr_postings_apply(const gr_postings_t *self, const gr_vector_t *vector, uint64_t *records,
                       uint64_t *scratch)
{
    for (uint32_t i = 0; i < vector->length; i++) {
        gr_threshold_t threshold = find_threshold(self, vector->entries[i]);
        const uint64_t *set = self->sets.items + threshold.set;
        if (threshold.begin < threshold.end) {
            expand(self, &threshold, scratch);
            set = scratch;
        }
        gr_record_set_intersect(records, set, self->words);
    }
}
