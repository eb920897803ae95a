#include "formats/input.h"

#include "formats/gspan.h"

int gr_input_open(gr_input_t *self, const char *path, gr_error_t *error)
{
    *self = (gr_input_t){0};
    GR_TRY(gr_source_open(&self->source, path, error));
    int is_stream = gr_source_is_stream(&self->source, error);
    GR_TRY(is_stream);
    if (is_stream) {
        return gr_reader_open(&self->reader, &self->source, &self->dataset, error);
    }
    if (self->source.ahead.count == 0) {
        return GR_FAIL_AT(error, self->source.name, 0,
                          "the input is empty: did the stage before this one fail?");
    }
    return gr_gspan_read(&self->dataset.database, &self->source, NULL, error);
}

void gr_input_free(gr_input_t *self)
{
    gr_reader_free(&self->reader);
    gr_dataset_free(&self->dataset);
    gr_source_free(&self->source);
}
