#include "mine/closed_layer.h"

int gr_layers_init(gr_layers_t *self, const gr_closed_hosts_t *hosts)
{
    uint32_t marks = 64;
    while (marks < hosts->most_vertices) {
        marks *= 2;
    }
    *self = (gr_layers_t){.hosts = hosts, .mark_mask = marks - 1, .marked = SIZE_MAX};
    GR_TRY(GR_ALLOC(self->marks, marks));
    GR_TRY(GR_RESIZE(&self->rows, GR_ROW_HEAD));
    memset(self->rows.items, 0, sizeof(gr_layer_row_t));
    return GR_OK;
}

void gr_layers_free(gr_layers_t *self)
{
    GR_RELEASE(&self->rows);
    GR_RELEASE(&self->extensions);
    free(self->marks);
    self->marks = NULL;
}

void gr_layers_pop(gr_layers_t *self, const gr_layer_t *layer)
{
    self->rows.count = layer->first_row;
    self->extensions.count = layer->first_extension;
    self->marked = SIZE_MAX;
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

void gr_layers_mark(gr_layers_t *self, size_t row)
{
    self->marked = row;
    self->stamp++;
    for (; row != 0; row = gr_layers_row(self, row)->parent) {
        uint32_t site = gr_target_site(gr_layers_row(self, row)->target);
        self->marks[site & self->mark_mask] = self->stamp;
    }
}
