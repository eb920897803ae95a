#include "data/vector.h"

int gr_vectors_add(gr_vectors_t *self, const gr_vector_t *vector)
{
    GR_TRY(GR_APPEND(&self->entries, vector->entries, vector->length));
    return gr_vectors_close(self);
}

int gr_vectors_close(gr_vectors_t *self)
{
    /* Even an empty vector's view points somewhere. */
    GR_TRY(GR_RESERVE(&self->entries, 0));
    return GR_PUSH(&self->ends, self->entries.count);
}

void gr_vectors_free(gr_vectors_t *self)
{
    GR_RELEASE(&self->entries);
    GR_RELEASE(&self->ends);
}
