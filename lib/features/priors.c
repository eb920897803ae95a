#include "features/priors.h"

#include "features/featurize.h"

enum {
    MOST_UNSEEN_PERCENT = 5
};

const char *gr_chemistry_name(unsigned bit)
{
    static const char *const names[] = {"molecules", "kekule", "hydrogens", "largest-fragment"};
    return bit < GR_LENGTH(names) ? names[bit] : NULL;
}

/* Adds the next feature's priors from its nonzero counts, which it sorts. */
static int add_feature(gr_priors_t *self, uint32_t *counts, size_t length)
{
    uint64_t total = 0;
    gr_entries_t *entries = &self->histograms.entries;
    gr_sort_u32(counts, length);
    for (size_t i = 0; i < length; i++) {
        if (i == 0 || counts[i] != counts[i - 1]) {
            GR_TRY(GR_PUSH(entries, (gr_entry_t){counts[i], 0}));
        }
        entries->items[entries->count - 1].count++;
        total += counts[i];
    }
    GR_TRY(GR_PUSH(&self->weights, (double)total));
    return gr_vectors_close(&self->histograms);
}

int gr_priors_count(gr_priors_t *self, const gr_vectors_t *records, uint32_t feature_count)
{
    int status;
    const gr_entries_t *entries = &records->entries;
    size_t *ends = NULL;
    uint32_t *counts = NULL; /* grouped by feature */
    GR_CHECK(GR_ALLOC(ends, (size_t)feature_count + 1));
    GR_CHECK(GR_ALLOC(counts, entries->count));
    for (size_t i = 0; i < entries->count; i++) {
        ends[entries->items[i].feature + 1]++;
    }
    for (uint32_t feature = 1; feature < feature_count; feature++) {
        ends[feature] += ends[feature - 1];
    }
    for (size_t i = 0; i < entries->count; i++) {
        counts[ends[entries->items[i].feature]++] = entries->items[i].count;
    }
    self->records = gr_vectors_count(records);
    for (size_t feature = 0, start = 0; feature < feature_count; start = ends[feature++]) {
        GR_CHECK(add_feature(self, counts + start, ends[feature] - start));
    }
out:
    free(ends);
    free(counts);
    return status;
}

int gr_priors_check_chemistry(const gr_database_t *database, unsigned background_chemistry,
                              const char *name, gr_error_t *error)
{
    unsigned differing = database->chemistry ^ background_chemistry;
    if (database->chemistry == 0 || background_chemistry == 0 || differing == 0) {
        return GR_OK;
    }
    unsigned bit = (unsigned)__builtin_ctz(differing);
    bool ours = (database->chemistry >> bit) & 1;
    return GR_FAIL_AT(error, name, 0,
                      "the background was imported %s --%s, and the database %s it: import both "
                      "with the same chemistry options",
                      ours ? "without" : "with", gr_chemistry_name(bit), ours ? "with" : "without");
}

static int check_coverage(const gr_priors_t *self, const gr_priors_t *own, const gr_basis_t *basis,
                          const char *name, gr_error_t *error)
{
    double total = 0;
    double unseen = 0;
    uint32_t commonest = GR_NONE;
    const double *counts = own->weights.items;
    for (uint32_t i = 0; i < own->weights.count; i++) {
        total += counts[i];
        if (self->weights.items[i] == 0 || gr_vectors_get(&self->histograms, i).length == 0) {
            unseen += counts[i];
            commonest = commonest == GR_NONE || counts[i] > counts[commonest] ? i : commonest;
        }
    }
    if (100 * unseen <= MOST_UNSEEN_PERCENT * total) {
        return GR_OK;
    }
    return GR_FAIL_AT(error, name, 0,
                      "the background does not fit: it lacks the features behind %.3g%% of the "
                      "database's counts (at most %d%% may be missing), above all '%.200s': check "
                      "that both use the same labels, or choose a broader background",
                      100 * unseen / total, MOST_UNSEEN_PERCENT,
                      gr_dictionary_text(&basis->names, commonest));
}

static bool are_equal(const gr_priors_t *a, const gr_priors_t *b)
{
    bool equal = a->records == b->records;
    for (size_t i = 0; equal && i < a->weights.count; i++) {
        gr_vector_t first = gr_vectors_get(&a->histograms, i);
        gr_vector_t second = gr_vectors_get(&b->histograms, i);
        equal = a->weights.items[i] == b->weights.items[i] && first.length == second.length &&
                memcmp(first.entries, second.entries, first.length * sizeof(gr_entry_t)) == 0;
    }
    return equal;
}

int gr_priors_adopt(gr_priors_t *self, const gr_database_t *database, const char *name,
                    gr_error_t *error)
{
    int status;
    gr_priors_t own = {0};
    GR_CHECK(gr_priors_count(&own, &database->vectors, gr_basis_count(&database->basis)));
    GR_CHECK(check_coverage(self, &own, &database->basis, name, error));
    self->separate = !are_equal(self, &own);
out:
    gr_priors_free(&own);
    return status;
}

int gr_priors_from_background(gr_priors_t *self, const gr_database_t *database,
                              const gr_database_t *background, const char *name, unsigned threads,
                              gr_error_t *error)
{
    int status;
    gr_vectors_t vectors = {0};
    GR_CHECK(gr_priors_check_chemistry(database, background->chemistry, name, error));
    GR_CHECK(gr_featurize_foreign(&vectors, database, background, threads, error));
    GR_CHECK(gr_priors_count(self, &vectors, gr_basis_count(&database->basis)));
    GR_CHECK(gr_priors_adopt(self, database, name, error));
out:
    gr_vectors_free(&vectors);
    return status;
}
