#include "match/overlap.h"

#include "core/hash.h"
#include "graph/canonical.h"

enum {
    UNEVEN_DEVIATIONS = 5
};

/* A bag of hashes, from which they are taken out one by one. */
typedef struct {
    gr_dictionary_t ids;
    gr_u32s_t counts;
} bag_t;

static int bag_add(bag_t *self, uint64_t hash)
{
    uint32_t id;
    GR_TRY(gr_dictionary_intern(&self->ids, &hash, sizeof hash, &id));
    GR_TRY(id == self->counts.count ? GR_PUSH(&self->counts, 0) : GR_OK);
    self->counts.items[id]++;
    return GR_OK;
}

static bool bag_take(bag_t *self, uint64_t hash)
{
    uint32_t id = gr_dictionary_find(&self->ids, &hash, sizeof hash);
    if (id >= self->counts.count || self->counts.items[id] == 0) {
        return false;
    }
    self->counts.items[id]--;
    return true;
}

static uint64_t hash_text(const char *text, uint64_t seed)
{
    return gr_hash_bytes(text, strlen(text), seed);
}

/* Hashes that depend on no database's ids, nor on its order of features. */
static int hash_contents(const gr_database_t *database, bool of_graphs, gr_u64s_t *hashes)
{
    int status;
    gr_canon_t *canon;
    gr_buffer_t line = {0};
    GR_CHECK(gr_canon_new(&canon, &database->labels));
    for (uint32_t record = 0; record < database->record_count; record++) {
        uint64_t hash = 0;
        if (of_graphs) {
            gr_graph_t graph = gr_graphs_get(&database->graphs, record);
            gr_canonical_t form;
            GR_CHECK(gr_canon_describe(canon, &graph, &form, &line));
            hash = hash_text(gr_buffer_text(&line), 0);
        } else {
            gr_vector_t vector = gr_vectors_get(&database->vectors, record);
            for (uint32_t i = 0; i < vector.length; i++) {
                gr_entry_t entry = vector.entries[i];
                hash += hash_text(gr_dictionary_text(&database->basis.names, entry.feature),
                                  entry.count);
            }
        }
        GR_CHECK(GR_PUSH(hashes, hash));
    }
out:
    gr_canon_free(canon);
    gr_buffer_free(&line);
    return status;
}

static int add_names(const gr_database_t *database, gr_u64s_t *hashes)
{
    gr_buffer_t name = {0};
    for (uint32_t record = 0; record < hashes->count; record++) {
        name.count = 0;
        gr_database_add_name(database, record, &name);
        hashes->items[record] = hash_text(gr_buffer_text(&name), hashes->items[record]);
    }
    int status = gr_buffer_status(&name);
    gr_buffer_free(&name);
    return status;
}

typedef struct {
    double size, shared;
    bool lacking; /* some record of the class is like no foreign one */
} class_share_t;

/* `shares` has an item for each class, and a last one for records without. */
static int pair_off(const gr_database_t *target, const gr_u64s_t *ours, const gr_u64s_t *theirs,
                    class_share_t *shares, uint32_t *shared)
{
    int status = GR_OK;
    bag_t bag = {0};
    for (size_t i = 0; i < theirs->count; i++) {
        GR_CHECK(bag_add(&bag, theirs->items[i]));
    }
    *shared = 0;
    for (uint32_t record = 0; record < ours->count; record++) {
        const uint64_t *hash = &ours->items[record];
        bool taken = bag_take(&bag, *hash);
        *shared += taken;
        if (shares != NULL) {
            class_share_t *share = &shares[GR_MIN(gr_database_class(target, record),
                                                  gr_dictionary_count(&target->class_names))];
            share->size++;
            share->shared += taken;
            share->lacking |= gr_dictionary_find(&bag.ids, hash, sizeof *hash) == GR_NONE;
        }
    }
out:
    gr_dictionary_free(&bag.ids);
    GR_RELEASE(&bag.counts);
    return status;
}

/* A record may have a double in another class, and either may be the one paired off; so a class
 * counts as entire if each of its records is like some foreign one. */
static void weigh_classes(gr_overlap_t *self, const class_share_t *shares, uint32_t count)
{
    double size = 0;
    double shared = 0;
    double entire = 0;
    for (uint32_t c = 0; c < count; c++) {
        size += shares[c].size;
        shared += shares[c].shared;
        entire += shares[c].lacking ? 0 : shares[c].size;
    }
    self->covers = size > 0 ? shared == size : shares[count].shared == shares[count].size;
    self->whole_classes = shared > 0 && entire >= shared && entire < size;
    for (uint32_t c = 0; c < count && size > 1; c++) {
        /* The mean and variance are those of the hypergeometric distribution. */
        double mean = shares[c].size * shared / size;
        double variance = mean * (1 - shared / size) * (size - shares[c].size) / (size - 1);
        double excess = shares[c].shared - mean;
        self->uneven |= excess * excess > UNEVEN_DEVIATIONS * UNEVEN_DEVIATIONS * variance + 1;
    }
}

int gr_overlap_measure(gr_overlap_t *self, const gr_database_t *target,
                       const gr_database_t *foreign)
{
    bool of_graphs = gr_database_has_graphs(target) && gr_database_has_graphs(foreign);
    *self = (gr_overlap_t){0};
    int status;
    gr_u64s_t ours = {0};
    gr_u64s_t theirs = {0};
    class_share_t *shares;
    uint32_t class_count = gr_dictionary_count(&target->class_names);
    GR_CHECK(GR_ALLOC(shares, (size_t)class_count + 1));
    GR_CHECK(hash_contents(target, of_graphs, &ours));
    GR_CHECK(hash_contents(foreign, of_graphs, &theirs));
    GR_CHECK(pair_off(target, &ours, &theirs, shares, &self->shared));
    weigh_classes(self, shares, class_count);
    uint32_t identical = self->shared;
    if (!of_graphs) {
        GR_CHECK(add_names(target, &ours));
        GR_CHECK(add_names(foreign, &theirs));
        GR_CHECK(pair_off(target, &ours, &theirs, NULL, &identical));
    }
    self->same_source = identical > GR_MIN(target->record_count, foreign->record_count) / 2;
out:
    GR_RELEASE(&ours);
    GR_RELEASE(&theirs);
    free(shares);
    return status;
}
