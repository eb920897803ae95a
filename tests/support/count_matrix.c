#include "support/count_matrix.h"

#include <stdio.h>

#include "core/hash.h"
#include "support/suite.h"

void count_matrix_make(count_matrix_t *self, count_shape_t shape, uint64_t seed)
{
    *self = (count_matrix_t){.shape = shape, .database.record_count = shape.records};
    self->database.basis.kind = GR_BASIS_COUNTS;
    REQUIRE_OK(GR_ALLOC(self->counts, (size_t)shape.records * shape.features));
    gr_random_t random = gr_random_seeded(seed, 0);
    for (uint32_t feature = 0, id; feature < shape.features; feature++) {
        char name[16];
        int length = snprintf(name, sizeof name, "f%u", feature);
        REQUIRE_OK(gr_dictionary_intern(&self->database.basis.names, name, (size_t)length, &id));
    }
    gr_vectors_t *vectors = &self->database.vectors;
    for (uint32_t record = 0; record < shape.records; record++) {
        uint32_t *row = self->counts + (size_t)record * shape.features;
        for (uint32_t draws = gr_random_below(&random, shape.draws + 1); draws > 0; draws--) {
            uint32_t reach = 1 + gr_random_below(&random, shape.features);
            row[gr_random_below(&random, reach)] += 1 + gr_random_below(&random, shape.top_step);
        }
        for (uint32_t feature = 0; feature < shape.features; feature++) {
            if (row[feature] > 0) {
                REQUIRE_OK(GR_PUSH(&vectors->entries, (gr_entry_t){feature, row[feature]}));
            }
        }
        REQUIRE_OK(gr_vectors_close(vectors));
    }
}

void count_matrix_free(count_matrix_t *self)
{
    free(self->counts);
    gr_database_free(&self->database);
}
