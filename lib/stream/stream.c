#include "stream/stream.h"

#include "stream/sections.h"

int gr_source_is_stream(gr_source_t *source, gr_error_t *error)
{
    /* No UTF-8 text starts with this byte, so even a stream cut after it is known for one. */
    return gr_source_starts_with(source, GR_STREAM_MAGIC, 1, error);
}

/* Makes the present block the cursor's, or reads the tail if the patterns are over. */
static int start_block(gr_reader_t *self, gr_error_t *error)
{
    self->among_patterns = self->cursor.parts != 0 && self->blocks.tag == GR_TAG_PATTERNS;
    if (!self->among_patterns) {
        return gr_sections_read_tail(&self->blocks, self->dataset, self->pattern_count, error);
    }
    gr_pattern_list_t block = {.parts = self->cursor.parts, .bytes = self->blocks.payload};
    gr_pattern_cursor_start(&self->cursor, &block, 0);
    return GR_OK;
}

int gr_reader_open(gr_reader_t *self, gr_source_t *source, gr_dataset_t *dataset, gr_error_t *error)
{
    *self = (gr_reader_t){.dataset = dataset};
    GR_TRY(gr_block_reader_open(&self->blocks, source, error));
    GR_TRY(gr_sections_read_head(&self->blocks, dataset, &self->fingerprint, error));
    const gr_database_t *database = &dataset->database;
    self->cursor = (gr_pattern_cursor_t){
        .parts = dataset->family.parts,
        .database = database,
        .vertex_label_count = gr_dictionary_count(&database->labels.vertex),
        .edge_label_count = gr_dictionary_count(&database->labels.edge),
        .feature_count = gr_basis_count(&database->basis),
    };
    return start_block(self, error);
}

int gr_reader_next(gr_reader_t *self, gr_pattern_t *pattern, gr_error_t *error)
{
    while (self->among_patterns) {
        int status = gr_pattern_cursor_next(&self->cursor, pattern);
        if (status != 0) {
            self->pattern_count += status > 0;
            return status == GR_ERR_DATA ? gr_block_reject(&self->blocks, error) : status;
        }
        GR_TRY(gr_sections_advance(&self->blocks, &self->dataset->unknown_after, error));
        GR_TRY(start_block(self, error));
    }
    return 0;
}

int gr_reader_finish(gr_reader_t *self, gr_error_t *error)
{
    int status;
    gr_pattern_t pattern;
    do {
        status = gr_reader_next(self, &pattern, error);
    } while (status > 0);
    return status;
}

void gr_reader_free(gr_reader_t *self)
{
    gr_block_reader_free(&self->blocks);
    gr_pattern_cursor_free(&self->cursor);
    *self = (gr_reader_t){0};
}

int gr_writer_open(gr_writer_t *self, gr_sink_t *sink, const gr_dataset_t *dataset,
                   gr_error_t *error)
{
    *self = (gr_writer_t){.dataset = dataset, .pending.parts = dataset->family.parts};
    GR_TRY(gr_block_writer_open(&self->blocks, sink, error));
    return gr_sections_write_head(&self->blocks, dataset, error);
}

static int flush_patterns(gr_writer_t *self, gr_error_t *error)
{
    GR_TRY(gr_block_write(&self->blocks, GR_TAG_PATTERNS, &self->pending.bytes, error));
    gr_pattern_list_clear(&self->pending);
    return GR_OK;
}

int gr_writer_add(gr_writer_t *self, const gr_pattern_t *pattern, gr_error_t *error)
{
    GR_TRY(gr_pattern_list_add(&self->pending, pattern));
    self->pattern_count++;
    return self->pending.bytes.count >= GR_BLOCK_TARGET ? flush_patterns(self, error) : GR_OK;
}

int gr_writer_finish(gr_writer_t *self, gr_error_t *error)
{
    if (self->pending.count > 0) {
        GR_TRY(flush_patterns(self, error));
    }
    return gr_sections_write_tail(&self->blocks, self->dataset, self->pattern_count, error);
}

void gr_writer_free(gr_writer_t *self)
{
    gr_block_writer_free(&self->blocks);
    gr_pattern_list_free(&self->pending);
    *self = (gr_writer_t){0};
}
