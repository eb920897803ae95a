#include "view/matrix.h"

#include "view/cell.h"

int gr_matrix_init(gr_matrix_t *self, const gr_dataset_t *dataset, bool of_features)
{
    const gr_database_t *database = &dataset->database;
    *self = (gr_matrix_t){.database = database};
    gr_buffer_add_text(&self->header, database->classes.count > 0 ? "name\tclass" : "name");
    if (!of_features) {
        /* Records without a class were left out of a test, but a model may well be asked about
         * them, so their rows must be true. */
        gr_family_t family = {.parts = dataset->family.parts & (GR_HAS_GRAPH | GR_HAS_VECTOR)};
        return gr_matcher_new(&self->matcher, database, &family, 1);
    }
    for (; self->column_count < gr_basis_count(&database->basis); self->column_count++) {
        gr_buffer_add_char(&self->header, '\t');
        gr_cell_add(&self->header,
                    gr_dictionary_text(&database->basis.names, (uint32_t)self->column_count));
    }
    return GR_OK;
}

static int fill_queued_columns(gr_matrix_t *self)
{
    int status;
    size_t records = self->database->record_count;
    for (gr_pattern_t pattern; (status = gr_matcher_next(self->matcher, 0, &pattern)) > 0;) {
        size_t column = self->filled_columns++;
        size_t first_word = column / 64 * records;
        if (column % 64 == 0) {
            GR_TRY(GR_RESIZE(&self->bits, first_word + records));
            memset(self->bits.items + first_word, 0, records * sizeof *self->bits.items);
        }
        for (uint32_t i = 0; i < pattern.support; i++) {
            self->bits.items[first_word + pattern.occurrences[i]] |= UINT64_C(1) << column % 64;
        }
    }
    return status;
}

int gr_matrix_add_pattern(gr_matrix_t *self, const gr_pattern_t *pattern)
{
    GR_TRY(gr_matcher_queue(self->matcher, 0, pattern));
    gr_buffer_add_char(&self->header, '\t');
    size_t start = self->header.count;
    gr_pattern_add_name(pattern, self->column_count++, &self->header);
    gr_cell_protect(&self->header, start);
    return self->column_count % GR_MATCHER_QUEUE == 0 ? fill_queued_columns(self) : GR_OK;
}

int gr_matrix_add_header(gr_matrix_t *self, gr_buffer_t *text)
{
    GR_TRY(self->matcher != NULL ? fill_queued_columns(self) : GR_OK);
    gr_buffer_add(text, self->header.items, self->header.count);
    gr_buffer_add_char(text, '\n');
    return gr_buffer_status(&self->header);
}

static void add_counts(const gr_matrix_t *self, uint32_t record, gr_buffer_t *text)
{
    gr_vector_t vector = gr_vectors_get(&self->database->vectors, record);
    for (uint32_t feature = 0, i = 0; feature < self->column_count; feature++) {
        bool held = i < vector.length && vector.entries[i].feature == feature;
        gr_buffer_add_char(text, '\t');
        gr_buffer_add_number(text, held ? vector.entries[i++].count : 0);
    }
}

static void add_bits(const gr_matrix_t *self, uint32_t record, gr_buffer_t *text)
{
    char *room = gr_buffer_room(text, 2 * self->column_count);
    if (room == NULL) {
        return;
    }
    for (size_t column = 0; column < self->column_count; column++) {
        uint64_t word = self->bits.items[column / 64 * self->database->record_count + record];
        room[2 * column] = '\t';
        room[2 * column + 1] = (char)('0' + ((word >> (column % 64)) & 1));
    }
    text->count += 2 * self->column_count;
}

void gr_matrix_add_row(const gr_matrix_t *self, uint32_t record, gr_buffer_t *text)
{
    const gr_database_t *database = self->database;
    size_t start = text->count;
    gr_database_add_name(database, record, text);
    gr_cell_protect(text, start);
    if (database->classes.count > 0) {
        gr_buffer_add_char(text, '\t');
        gr_cell_add(text, gr_database_class_name(database, record));
    }
    (self->matcher != NULL ? add_bits : add_counts)(self, record, text);
    gr_buffer_add_char(text, '\n');
}

void gr_matrix_free(gr_matrix_t *self)
{
    gr_matcher_free(self->matcher);
    gr_buffer_free(&self->header);
    GR_RELEASE(&self->bits);
    *self = (gr_matrix_t){0};
}
