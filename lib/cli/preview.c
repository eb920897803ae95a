#include <inttypes.h>

#include "cli/private.h"

enum {
    PREVIEW_ROWS = 20,
    MAX_COLUMNS = 32,
    MAX_CELL_WIDTH = 60,
};

int gr_preview_begin(gr_preview_t *self, const gr_dataset_t *dataset, gr_error_t *error)
{
    gr_table_options_t options = {.records = !gr_dataset_has_patterns(dataset), .brief = true};
    GR_TRY(gr_table_new(&self->table, dataset, &options, error));
    gr_table_add_header(self->table, &self->rows);
    self->row_count = options.records ? dataset->database.record_count : 0;
    for (uint32_t record = 0; record < GR_MIN(self->row_count, PREVIEW_ROWS); record++) {
        GR_TRY(gr_table_add_record(self->table, 0, record, &self->rows));
    }
    return GR_OK;
}

int gr_preview_add(gr_preview_t *self, const gr_pattern_t *pattern)
{
    uint64_t serial = self->row_count++;
    return serial < PREVIEW_ROWS
               ? gr_table_add_pattern(self->table, 0, serial, pattern, &self->rows)
               : GR_OK;
}

/* Appends at most `width` characters of a cell, marking a cut, and returns how many. */
static size_t add_cell(gr_buffer_t *text, const char *cell, size_t length, size_t width)
{
    size_t characters = 0;
    for (size_t i = 0; i < length; i++) {
        bool starts_character = ((unsigned char)cell[i] & 0xc0) != 0x80;
        if (starts_character && ++characters == width && i + 1 < length) {
            gr_buffer_add_char(text, '>');
            break;
        }
        gr_buffer_add_char(text, cell[i]);
    }
    return characters;
}

static void align(const char *rows, gr_buffer_t *text)
{
    size_t widths[MAX_COLUMNS] = {0};
    for (int writing = 0; writing < 2; writing++) {
        size_t column = 0;
        for (const char *cell = rows; *cell != '\0';) {
            size_t length = strcspn(cell, "\t\n");
            bool last = cell[length] == '\n';
            widths[column] = GR_MAX(widths[column], GR_MIN(length, MAX_CELL_WIDTH));
            if (writing) {
                size_t used = add_cell(text, cell, length, widths[column]);
                gr_buffer_printf(text, "%*s", last ? 0 : (int)(widths[column] + 2 - used),
                                 last ? "\n" : "");
            }
            column = last ? 0 : column + 1;
            cell += length + 1;
        }
    }
}

int gr_preview_show(gr_preview_t *self, gr_sink_t *terminal, gr_error_t *error)
{
    gr_buffer_t text = {.failed = self->rows.failed};
    if (self->row_count > 0 && !text.failed) {
        align(gr_buffer_text(&self->rows), &text);
    }
    if (self->row_count > PREVIEW_ROWS) {
        gr_buffer_printf(&text, "... and %" PRIu64 " more: pipe to gr-view, or save with -o FILE\n",
                         self->row_count - PREVIEW_ROWS);
    }
    int status = gr_sink_drain(terminal, &text, error);
    gr_buffer_free(&text);
    return status;
}

void gr_preview_free(gr_preview_t *self)
{
    gr_table_free(self->table);
    gr_buffer_free(&self->rows);
}
