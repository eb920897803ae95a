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

/* These hashes depend on no database's ids, nor on its order of features. */

static uint64_t hash_graph(const gr_graph_t *canonical, const gr_labels_t *labels, bool bonds)
{
    uint64_t hash = 0;
    for (uint32_t v = 0; v < canonical->vertex_count; v++) {
        hash = hash_text(gr_dictionary_text(&labels->vertex, canonical->labels[v]), hash);
    }
    for (uint32_t e = 0; e < canonical->edge_count; e++) {
        gr_edge_t edge = canonical->edges[e];
        hash = gr_hash_mix(gr_hash_mix(hash, edge.from), edge.to);
        hash = bonds ? hash_text(gr_dictionary_text(&labels->edge, edge.label), hash) : hash;
    }
    return hash;
}

/* What no option of the import changes in a molecule: its heavy atoms, and which are bonded. */
typedef struct {
    gr_u32s_t numbers, labels;
    gr_edges_t edges;
} skeleton_t;

static int strip(skeleton_t *self, gr_graph_t *graph, uint32_t hydrogen)
{
    GR_TRY(GR_RESERVE(&self->numbers, graph->vertex_count));
    self->labels.count = self->edges.count = 0;
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        self->numbers.items[v] = (uint32_t)self->labels.count;
        GR_TRY(graph->labels[v] != hydrogen ? GR_PUSH(&self->labels, graph->labels[v]) : GR_OK);
    }
    for (const gr_edge_t *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++) {
        if (graph->labels[edge->from] != hydrogen && graph->labels[edge->to] != hydrogen) {
            const uint32_t *numbers = self->numbers.items;
            GR_TRY(GR_PUSH(&self->edges, (gr_edge_t){numbers[edge->from], numbers[edge->to], 0}));
        }
    }
    *graph = (gr_graph_t){(uint32_t)self->labels.count, (uint32_t)self->edges.count,
                          self->labels.items, self->edges.items};
    return GR_OK;
}

static int hash_graphs(const gr_database_t *database, const gr_database_t *other, gr_u64s_t *hashes)
{
    int status;
    gr_canon_t *canon;
    skeleton_t skeleton = {0};
    bool stripped = ((database->chemistry ^ other->chemistry) &
                     (GR_CHEMISTRY_KEKULE | GR_CHEMISTRY_HYDROGENS)) != 0;
    uint32_t hydrogen = gr_dictionary_find(&database->labels.vertex, "H", 1);
    GR_CHECK(gr_canon_new(&canon, &database->labels));
    for (uint32_t record = 0; record < database->record_count; record++) {
        gr_graph_t graph = gr_graphs_get(&database->graphs, record);
        gr_canonical_t form;
        GR_CHECK(stripped ? strip(&skeleton, &graph, hydrogen) : GR_OK);
        GR_CHECK(gr_canon_run(canon, &graph, &form));
        GR_CHECK(GR_PUSH(hashes, hash_graph(&form.graph, &database->labels, !stripped)));
    }
out:
    gr_canon_free(canon);
    GR_RELEASE(&skeleton.numbers);
    GR_RELEASE(&skeleton.labels);
    GR_RELEASE(&skeleton.edges);
    return status;
}

/* Only the features of both count, so that a table is known again with a column more or less. */
static int hash_vectors(const gr_database_t *database, const gr_database_t *other,
                        gr_u64s_t *hashes)
{
    for (uint32_t record = 0; record < database->record_count; record++) {
        uint64_t hash = 0;
        gr_vector_t vector = gr_vectors_get(&database->vectors, record);
        for (uint32_t i = 0; i < vector.length; i++) {
            const char *name =
                gr_dictionary_text(&database->basis.names, vector.entries[i].feature);
            if (gr_dictionary_find(&other->basis.names, name, strlen(name)) != GR_NONE) {
                hash += hash_text(name, vector.entries[i].count);
            }
        }
        GR_TRY(GR_PUSH(hashes, hash));
    }
    return GR_OK;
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
    GR_CHECK((of_graphs ? hash_graphs : hash_vectors)(target, foreign, &ours));
    GR_CHECK((of_graphs ? hash_graphs : hash_vectors)(foreign, target, &theirs));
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
