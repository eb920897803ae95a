#include "mine/frequent_code.h"

static int grow(void *items_address, size_t capacity, size_t item_size)
{
    size_t granted = 0;
    return gr_array_grow(items_address, &granted, capacity, item_size);
}

int gr_code_reserve(gr_code_t *self)
{
    if (self->edge_count + 2 <= self->capacity) {
        return GR_OK;
    }
    size_t capacity = 2 * self->capacity + 8;
    GR_TRY(grow(&self->vertices, capacity, sizeof *self->vertices));
    GR_TRY(grow(&self->arcs, 2 * capacity, sizeof *self->arcs));
    GR_TRY(grow(&self->keys, capacity, sizeof *self->keys));
    GR_TRY(grow(&self->ranks, capacity, sizeof *self->ranks));
    GR_TRY(grow(&self->labels, capacity, sizeof *self->labels));
    GR_TRY(grow(&self->typed_edges, capacity, sizeof *self->typed_edges));
    GR_TRY(grow(&self->edges, capacity, sizeof *self->edges));
    self->capacity = capacity;
    return GR_OK;
}

int gr_code_start(gr_code_t *self, uint32_t label)
{
    if (self->bearers == NULL) {
        GR_TRY(GR_ALLOC(self->bearers, self->types->vertex_labels.count));
    }
    if (self->vertex_count > 0) {
        self->bearers[self->ranks[0]] = 0;
    }
    self->vertex_count = self->edge_count = 0;
    GR_TRY(gr_code_reserve(self));
    gr_code_add_vertex(self, label, GR_NONE, GR_NONE);
    return GR_OK;
}

void gr_code_free(gr_code_t *self)
{
    free(self->vertices);
    free(self->arcs);
    free(self->keys);
    free(self->ranks);
    free(self->labels);
    free(self->typed_edges);
    free(self->edges);
    free(self->bearers);
}
