#include "correct/histogram.h"

#include <math.h>

int gr_histogram_init(gr_histogram_t *self, uint32_t records, uint32_t floor, bool distinct,
                      bool tabled)
{
    *self = (gr_histogram_t){
        .records = records, .distinct = distinct, .tabled = tabled, .floor = floor};
    GR_TRY(GR_ALLOC(self->by_support, (size_t)records + 1));
    return GR_ALLOC(self->magnitudes, (size_t)records + 1);
}

void gr_histogram_free(gr_histogram_t *self)
{
    free(self->by_support);
    free(self->magnitudes);
    gr_test_set_free(&self->sets);
    gr_dictionary_free(&self->tables);
    GR_RELEASE(&self->table_counts);
    *self = (gr_histogram_t){0};
}

void gr_histogram_measure(gr_histogram_t *self)
{
    uint64_t reaching = 0;
    for (uint32_t support = self->records; support >= self->floor; support--) {
        reaching += self->by_support[support];
        GR_STORE(&self->magnitudes[support], (uint8_t)(63 - __builtin_clzll(reaching | 1)));
    }
    self->unmeasured = 0;
}

static int add_to_table(gr_histogram_t *self, gr_test_t test, uint64_t count)
{
    uint32_t id;
    uint32_t key[2] = {test.support, test.positives};
    GR_TRY(gr_dictionary_intern(&self->tables, key, sizeof key, &id));
    GR_TRY(id == self->table_counts.count ? GR_PUSH(&self->table_counts, 0) : GR_OK);
    self->table_counts.items[id] += count;
    return GR_OK;
}

int gr_histogram_add(gr_histogram_t *self, gr_test_t test, uint64_t count, bool foreign)
{
    if (test.support < self->floor) {
        return GR_OK;
    }
    int is_new = self->distinct ? gr_test_set_add(&self->sets, test, self->floor) : 1;
    if (is_new <= 0) {
        return is_new;
    }
    self->by_support[test.support] += count;
    self->count += count;

    /* Measuring takes a step a record, so this spreads it at a few steps a test. */
    if (++self->unmeasured > self->count / 8 + self->records / 4) {
        gr_histogram_measure(self);
    }
    return self->tabled && !foreign ? add_to_table(self, test, count) : GR_OK;
}

void gr_histogram_raise(gr_histogram_t *self, uint32_t floor)
{
    for (uint32_t support = self->floor; support < floor; support++) {
        self->count -= self->by_support[support];
        GR_STORE(&self->floor, support + 1);
    }
}

void gr_histogram_raise_to_root(gr_histogram_t *self, const gr_fisher_t *fisher, double log_alpha)
{
    while (self->floor <= self->records && self->count > 0 &&
           log((double)self->count) + gr_fisher_log_psi(fisher, self->floor) >
               log_alpha + GR_LOG_SLACK) {
        gr_histogram_raise(self, self->floor + 1);
    }
}

int gr_histogram_list_tables(const gr_histogram_t *self, gr_tests_t *tables)
{
    tables->count = 0;
    for (uint32_t id = 0; id < gr_dictionary_count(&self->tables); id++) {
        uint32_t key[2];
        memcpy(key, gr_dictionary_text(&self->tables, id), sizeof key);
        GR_TRY(key[0] >= self->floor ? GR_PUSH(tables, (gr_test_t){0, key[0], key[1]}) : GR_OK);
    }
    gr_tests_sort(tables);
    return GR_OK;
}

uint64_t gr_histogram_table_count(const gr_histogram_t *self, gr_test_t table)
{
    uint32_t key[2] = {table.support, table.positives};
    return self->table_counts.items[gr_dictionary_find(&self->tables, key, sizeof key)];
}
