#include "mine/closed_layer.h"

int gr_layers_init(gr_layers_t *self, const gr_closed_hosts_t *hosts)
{
    uint32_t words = 1;
    while (words * 64 < hosts->most_vertices) {
        words *= 2;
    }
    *self = (gr_layers_t){.hosts = hosts, .mark_mask = words - 1};
    GR_TRY(GR_ALLOC(self->marks, words));
    GR_TRY(GR_RESIZE(&self->bitsets, GR_LARGE_WORDS));
    memset(self->bitsets.items, 0, GR_LARGE_WORDS * sizeof(uint64_t));
    GR_TRY(GR_RESIZE(&self->rows, GR_ROW_HEAD));
    memset(self->rows.items, 0, sizeof(gr_layer_row_t));
    return GR_OK;
}

void gr_layers_free(gr_layers_t *self)
{
    GR_RELEASE(&self->rows);
    GR_RELEASE(&self->extensions);
    GR_RELEASE(&self->bitsets);
    free(self->marks);
    self->marks = NULL;
}

void gr_layers_pop(gr_layers_t *self, const gr_layer_t *layer)
{
    if (self->marked >= layer->first_row) {
        gr_layers_mark(self, 0);
    }
    self->rows.count = layer->first_row;
    self->extensions.count = layer->first_extension;
    self->bitsets.count = layer->first_bitset;
}

void gr_layers_list_records(const gr_layers_t *self, const gr_layer_t *layer, uint32_t bit,
                            uint32_t *records)
{
    uint32_t support =
        bit == GR_BIT_SELF ? layer->support : gr_layers_extensions(self, layer)[bit].support;
    uint32_t count = 0, last = GR_NONE;
    for (size_t at = layer->first_row; count < support; at += layer->stride) {
        const gr_layer_row_t *row = gr_layers_row(self, at);
        bool fresh = gr_layer_row_has(row, bit) & (row->record != last);
        records[count] = row->record;
        last = fresh ? row->record : last;
        count += fresh;
    }
}

/* A row comes after its parent, so the later of two rows is never their common ancestor. */
void gr_layers_mark(gr_layers_t *self, size_t row)
{
    size_t other = self->marked;
    for (self->marked = row; row != other;) {
        const gr_layer_row_t *later = gr_layers_row(self, GR_MAX(row, other));
        uint32_t site = gr_target_site(later->target);
        self->marks[site / 64 & self->mark_mask] ^= gr_site_bit(site);
        row = GR_MIN(row, other);
        other = later->parent;
    }
}
