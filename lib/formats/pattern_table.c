#include "formats/pattern_table.h"

#include <ctype.h>

#include "data/pattern.h"
#include "formats/counts.h"
#include "formats/records.h"

typedef struct {
    gr_pattern_file_t *file;
    const gr_basis_t *basis;
    gr_rows_t rows;
    gr_counts_t table;
    gr_dictionary_t folded; /* the basis's names in lower case */
    gr_u32s_t unfolded; /* by those: the feature, or GR_NONE where several differ only in case */
    gr_u32s_t features; /* by the table's feature: the basis's, or GR_NONE */
    uint32_t support_column;
    gr_buffer_t text, reserved;
} reader_t;

static gr_span_t fold(reader_t *self, gr_span_t name)
{
    self->text.count = 0;
    for (size_t i = 0; i < name.length; i++) {
        gr_buffer_add_char(&self->text, (char)tolower((unsigned char)name.text[i]));
    }
    return (gr_span_t){self->text.items, self->text.count};
}

static int index_basis(reader_t *self)
{
    for (uint32_t feature = 0, id; feature < gr_basis_count(self->basis); feature++) {
        gr_span_t name = fold(self, gr_span_at(&self->basis->names.texts, feature));
        GR_TRY(gr_dictionary_intern(&self->folded, name.text, name.length, &id));
        if (id < self->unfolded.count) {
            self->unfolded.items[id] = GR_NONE;
        } else {
            GR_TRY(GR_PUSH(&self->unfolded, feature));
        }
    }
    return gr_buffer_status(&self->text);
}

static uint32_t find_feature(reader_t *self, gr_span_t name)
{
    uint32_t exact = gr_dictionary_find(&self->basis->names, name.text, name.length);
    name = fold(self, name);
    uint32_t id = gr_dictionary_find(&self->folded, name.text, name.length);
    return exact != GR_NONE || id == GR_NONE ? exact : self->unfolded.items[id];
}

/* Lists the headings that tell about a pattern, except any that a feature has too. */
static const char *list_reserved(reader_t *self)
{
    for (const char *names = "support|" GR_SCORE_WORDS "|"; *names != '\0';) {
        size_t length = strcspn(names, "|");
        bool taken = gr_dictionary_find(&self->folded, names, length) != GR_NONE;
        gr_buffer_add(&self->reserved, names, taken ? 0 : length + 1);
        names += length + 1;
    }
    return gr_buffer_text(&self->reserved);
}

static int open_table(reader_t *self)
{
    gr_rows_t *rows = &self->rows;
    const char *reserved = list_reserved(self);
    GR_TRY(gr_buffer_status(&self->reserved));
    GR_TRY(gr_counts_open(&self->table, rows, &(gr_counts_options_t){0}, reserved));
    const gr_dictionary_t *counted = &self->table.features;
    for (uint32_t feature = 0; feature < gr_dictionary_count(counted); feature++) {
        GR_TRY(GR_PUSH(&self->features, find_feature(self, gr_span_at(&counted->texts, feature))));
    }
    for (uint32_t column = 0; column < gr_texts_count(&rows->header); column++) {
        gr_span_t name = gr_span_at(&rows->header, column);
        if (name.length > 0 && gr_span_is_any(name, reserved)) {
            self->support_column = gr_span_is(name, "support") ? column : self->support_column;
            self->file->scored |= self->support_column != column;
        } else if (gr_dictionary_find(counted, name.text, name.length) == GR_NONE &&
                   find_feature(self, name) != GR_NONE && !gr_span_is(name, "name")) {
            return GR_FAIL_AT(rows->lines.error, rows->lines.name, rows->header_line,
                              "the column of the feature '%.*s' holds text, not counts",
                              GR_SHOW(name));
        }
    }
    return gr_buffer_status(&self->text);
}

static int compare_entries(const void *a, const void *b)
{
    return GR_COMPARE(((const gr_entry_t *)a)->feature, ((const gr_entry_t *)b)->feature);
}

/* Turns counts over the table's columns into a vector over the basis. */
static int translate(reader_t *self, gr_entry_t *entries, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        gr_span_t name = gr_span_at(&self->table.features.texts, entries[i].feature);
        entries[i].feature = self->features.items[entries[i].feature];
        if (entries[i].feature == GR_NONE) {
            return GR_ROWS_FAIL(&self->rows,
                                "this pattern counts '%.*s', which is no feature of the database: "
                                "name the columns as the database does",
                                GR_SHOW(name));
        }
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t i = 1; i < count; i++) {
        if (entries[i - 1].feature == entries[i].feature) {
            return GR_ROWS_FAIL(&self->rows,
                                "this pattern counts '%.*s' in two columns: remove one",
                                GR_SHOW(gr_span_at(&self->basis->names.texts, entries[i].feature)));
        }
    }
    return GR_OK;
}

static int add_pattern(reader_t *self)
{
    gr_rows_t *rows = &self->rows;
    gr_entries_t *entries = &self->file->vectors.entries;
    size_t first = entries->count;
    GR_TRY(gr_counts_add_row(&self->table, entries));
    if (entries->count == first) {
        self->file->passed_over++;
        return GR_OK;
    }
    GR_TRY(translate(self, entries->items + first, entries->count - first));
    GR_TRY(gr_vectors_close(&self->file->vectors));
    uint32_t support = GR_NONE;
    if (self->support_column != GR_NONE) {
        GR_TRY(gr_counts_cell(&self->table, self->support_column, &support));
    }
    return gr_pattern_file_add(self->file, &rows->lines,
                               gr_rows_cell(rows, self->table.name_column), support,
                               rows->row.line);
}

int gr_pattern_table_read(gr_pattern_file_t *self, const gr_basis_t *basis, gr_lines_t *lines)
{
    int status;
    reader_t reader = {.file = self, .basis = basis, .support_column = GR_NONE};
    self->parts = GR_HAS_VECTOR;
    GR_CHECK(gr_rows_adopt(&reader.rows, lines, GR_DELIMITER_FIND));
    GR_CHECK(index_basis(&reader));
    GR_CHECK(open_table(&reader));
    while ((status = gr_rows_next(&reader.rows)) > 0) {
        GR_CHECK(add_pattern(&reader));
    }
    GR_CHECK(status);
    status = gr_records_require((size_t)self->count + self->passed_over, &reader.rows.lines);
out:
    gr_counts_free(&reader.table);
    gr_rows_free(&reader.rows);
    gr_dictionary_free(&reader.folded);
    GR_RELEASE(&reader.unfolded);
    GR_RELEASE(&reader.features);
    gr_buffer_free(&reader.text);
    gr_buffer_free(&reader.reserved);
    return status;
}
