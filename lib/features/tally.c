#include "features/tally.h"

#include "graph/sort.h"

int gr_tally_add(gr_tally_t *self, const gr_vector_t *entries, const uint32_t *map)
{
    GR_TRY(GR_RESERVE(&self->keys, self->keys.count + entries->length));
    for (uint32_t i = 0; i < entries->length; i++) {
        gr_entry_t entry = entries->entries[i];
        uint32_t feature = map != NULL ? map[entry.feature] : entry.feature;
        self->keys.items[self->keys.count] = gr_key_pack(feature, entry.count);
        self->keys.count += feature != GR_NONE;
    }
    return GR_OK;
}

int gr_tally_take(gr_tally_t *self, gr_vector_t *vector)
{
    size_t count = self->keys.count;
    self->keys.count = 0;
    return gr_keys_to_vector(self->keys.items, count, &self->entries, vector);
}

void gr_tally_free(gr_tally_t *self)
{
    GR_RELEASE(&self->keys);
    GR_RELEASE(&self->entries);
}

int gr_vectors_add_mapped(gr_vectors_t *self, const gr_vectors_t *source, const uint32_t *map)
{
    int status = GR_OK;
    gr_tally_t tally = {0};
    for (uint32_t i = 0; i < gr_vectors_count(source); i++) {
        gr_vector_t vector = gr_vectors_get(source, i);
        GR_CHECK(gr_tally_add(&tally, &vector, map));
        GR_CHECK(gr_tally_take(&tally, &vector));
        GR_CHECK(gr_vectors_add(self, &vector));
    }
out:
    gr_tally_free(&tally);
    return status;
}
