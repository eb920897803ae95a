#include "features/greedy.h"

#include <math.h>

#include "features/featurize.h"
#include "features/tally.h"

typedef struct {
    double holders, sum, sum_of_squares; /* over the records */
    double benefit;
    double penalty; /* summed over the features chosen so far */
    double product; /* of its counts with the latest one's, summed over the records */
    size_t first_type, type_end;
} candidate_t;

typedef struct {
    const gr_database_t *database;
    const gr_weights_t *weights;
    uint32_t count;
    candidate_t *candidates;
    uint32_t *ranks; /* by feature: its place in the order of choice, or GR_NONE */
    gr_dictionary_t type_ids;
    gr_u32s_t types; /* each feature's distinct edge types, ascending */
} selection_t;

static int list_types(selection_t *self, const gr_graph_t *feature, candidate_t *candidate)
{
    size_t first = self->types.count;
    GR_TRY(GR_RESERVE(&self->types, first + feature->edge_count));
    uint32_t *types = self->types.items + first;
    for (uint32_t e = 0; e < feature->edge_count; e++) {
        uint32_t from = feature->labels[feature->edges[e].from];
        uint32_t to = feature->labels[feature->edges[e].to];
        uint32_t type[] = {GR_MIN(from, to), GR_MAX(from, to), feature->edges[e].label};
        GR_TRY(gr_dictionary_intern(&self->type_ids, type, sizeof type, &types[e]));
    }
    gr_sort_u32(types, feature->edge_count);
    for (uint32_t e = 0; e < feature->edge_count; e++) {
        if (e == 0 || types[e] != self->types.items[self->types.count - 1]) {
            self->types.items[self->types.count++] = types[e];
        }
    }
    candidate->first_type = first;
    candidate->type_end = self->types.count;
    return GR_OK;
}

static int rate_candidates(selection_t *self)
{
    const gr_database_t *database = self->database;
    double most_holders = 1;
    uint32_t most_edges = 1;
    for (size_t i = 0; i < database->vectors.entries.count; i++) {
        gr_entry_t entry = database->vectors.entries.items[i];
        candidate_t *candidate = &self->candidates[entry.feature];
        candidate->holders++;
        candidate->sum += entry.count;
        candidate->sum_of_squares += (double)entry.count * entry.count;
        most_holders = GR_MAX(most_holders, candidate->holders);
    }
    for (uint32_t f = 0; f < self->count; f++) {
        gr_graph_t feature = gr_graphs_get(&database->basis.graphs, f);
        most_edges = GR_MAX(most_edges, feature.edge_count);
        GR_TRY(list_types(self, &feature, &self->candidates[f]));
    }
    for (uint32_t f = 0; f < self->count; f++) {
        uint32_t edges = gr_graphs_get(&database->basis.graphs, f).edge_count;
        self->candidates[f].benefit =
            self->weights->frequency * (self->candidates[f].holders / most_holders) +
            self->weights->size * ((double)edges / most_edges);
        self->ranks[f] = GR_NONE;
    }
    return GR_OK;
}

static double overlap(const selection_t *self, const candidate_t *one, const candidate_t *other)
{
    size_t common = 0;
    size_t total = one->type_end - one->first_type + other->type_end - other->first_type;
    for (size_t i = one->first_type, j = other->first_type;
         i < one->type_end && j < other->type_end;) {
        int order = GR_COMPARE(self->types.items[i], self->types.items[j]);
        common += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return total > 0 ? (double)common / (double)(total - common) : 0;
}

/* A count that never varies is taken as uncorrelated. */
static double correlation(double records, const candidate_t *chosen, const candidate_t *other)
{
    double spread = (records * chosen->sum_of_squares - chosen->sum * chosen->sum) *
                    (records * other->sum_of_squares - other->sum * other->sum);
    double together = fabs(records * other->product - chosen->sum * other->sum);
    return spread > 0 ? fmin(together / sqrt(spread), 1) : 0;
}

static uint32_t count_of(const gr_vector_t *vector, uint32_t feature)
{
    uint32_t low = 0;
    for (uint32_t length = vector->length; length > 0; length /= 2) {
        low += vector->entries[low + length / 2].feature < feature ? length - length / 2 : 0;
    }
    bool held = low < vector->length && vector->entries[low].feature == feature;
    return held ? vector->entries[low].count : 0;
}

static void add_penalties(selection_t *self, uint32_t chosen)
{
    uint32_t records = self->database->record_count;
    for (uint32_t record = 0; record < records && self->weights->covariance > 0; record++) {
        gr_vector_t vector = gr_vectors_get(&self->database->vectors, record);
        double count = count_of(&vector, chosen);
        for (uint32_t i = 0; i < vector.length && count > 0; i++) {
            self->candidates[vector.entries[i].feature].product += count * vector.entries[i].count;
        }
    }
    const candidate_t *latest = &self->candidates[chosen];
    for (uint32_t f = 0; f < self->count; f++) {
        candidate_t *candidate = &self->candidates[f];
        candidate->penalty += self->weights->overlap * overlap(self, latest, candidate) +
                              self->weights->covariance * correlation(records, latest, candidate);
        candidate->product = 0;
    }
}

static uint32_t find_best(const selection_t *self, uint32_t chosen_count)
{
    uint32_t best = GR_NONE;
    double best_score = 0;
    for (uint32_t f = 0; f < self->count; f++) {
        const candidate_t *candidate = &self->candidates[f];
        double score = candidate->benefit - candidate->penalty / GR_MAX(chosen_count, 1);
        if (self->ranks[f] == GR_NONE && (best == GR_NONE || score > best_score)) {
            best = f;
            best_score = score;
        }
    }
    return best;
}

int gr_basis_select(gr_database_t *database, uint32_t count, const gr_weights_t *weights)
{
    int status;
    selection_t self = {database, weights, .count = gr_basis_count(&database->basis)};
    gr_basis_t basis = {.kind = database->basis.kind};
    gr_vectors_t vectors = {0};
    GR_CHECK(GR_ALLOC(self.candidates, self.count));
    GR_CHECK(GR_ALLOC(self.ranks, self.count));
    GR_CHECK(rate_candidates(&self));
    for (uint32_t rank = 0; rank < GR_MIN(count, self.count); rank++) {
        uint32_t best = find_best(&self, rank);
        self.ranks[best] = rank;
        GR_CHECK(gr_basis_copy_feature(&basis, &database->basis, best));
        add_penalties(&self, best);
    }
    status = gr_vectors_add_mapped(&vectors, &database->vectors, self.ranks);
out:
    gr_basis_free(status < 0 ? &basis : &database->basis);
    gr_vectors_free(status < 0 ? &vectors : &database->vectors);
    if (status >= 0) {
        database->basis = basis;
        database->vectors = vectors;
    }
    free(self.candidates);
    free(self.ranks);
    gr_dictionary_free(&self.type_ids);
    GR_RELEASE(&self.types);
    return status;
}
