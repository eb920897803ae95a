#include "formats/class_layout.h"

#include "formats/values.h"

static gr_span_t cell_ahead(const gr_rows_t *rows, size_t index, size_t column)
{
    const gr_row_t *row = &rows->ahead.items[index];
    return gr_rows_cell_of(rows, row, gr_rows_is_comment(rows, row) ? GR_NONE : column);
}

/* Ids do not repeat, so "class A" and "class B", line after line, are classes. */
static bool has_phrases(const gr_rows_t *rows)
{
    for (size_t i = rows->next; rows->delimiter == GR_DELIMITER_SPACES && i < rows->ahead.count;
         i++) {
        gr_span_t word = cell_ahead(rows, i, 0);
        for (size_t j = rows->next; j < i && gr_value_is_word(word); j++) {
            if (strcmp(word.text, cell_ahead(rows, j, 0).text) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* Whether most of a column's cells recur, as in a table of several kinds of class. */
static bool mostly_repeats(const gr_rows_t *rows, uint32_t column)
{
    size_t cells = 0;
    size_t repeats = 0;
    for (size_t i = rows->next; i < rows->ahead.count; i++) {
        gr_span_t cell = cell_ahead(rows, i, column);
        size_t earlier = rows->next;
        while (cell.length > 0 && strcmp(cell.text, cell_ahead(rows, earlier, column).text) != 0) {
            earlier++;
        }
        cells += cell.length > 0;
        repeats += cell.length > 0 && earlier < i;
    }
    return repeats * 2 >= cells;
}

/* The first cell, row by row, that is a word and a record's name. A number proves nothing: it may
 * be a class. Leaves `index` and `column` as they are if there is none. */
static int find_first_name(const gr_rows_t *rows, const gr_texts_t *names, size_t *index,
                           uint32_t *column)
{
    int status = GR_OK;
    gr_dictionary_t known = {0};
    for (uint32_t record = 0, id; record < gr_texts_count(names); record++) {
        gr_span_t name = gr_span_at(names, record);
        GR_CHECK(gr_dictionary_intern(&known, name.text, name.length, &id));
    }
    for (size_t i = rows->next; i < rows->ahead.count; i++) {
        for (uint32_t j = 0; j < rows->ahead.items[i].count; j++) {
            gr_span_t cell = cell_ahead(rows, i, j);
            if (gr_dictionary_find(&known, cell.text, cell.length) != GR_NONE &&
                gr_value_is_word(cell)) {
                *index = i;
                *column = j;
                goto out;
            }
        }
    }
out:
    gr_dictionary_free(&known);
    return status;
}

/* Also gives the column in which records' names were seen, if any. */
static int take_header(gr_rows_t *rows, const gr_database_t *database, uint32_t *id_column)
{
    size_t first_record = 0;
    GR_TRY(find_first_name(rows, &database->names, &first_record, id_column));
    GR_TRY(gr_rows_guess_header(rows));
    GR_TRY(gr_rows_find_header(rows, "id|name|class|label"));
    if (rows->header_line > 0 || first_record <= rows->next) {
        return GR_OK;
    }
    /* Above word classes, a header is known by standing above the first record and by having no
     * word that recurs below it. */
    size_t above = first_record - 1;
    for (size_t column = 0; column < rows->width; column++) {
        gr_span_t heading = cell_ahead(rows, above, column);
        bool recurs = false;
        for (size_t i = first_record; i < rows->ahead.count; i++) {
            recurs |= strcmp(heading.text, cell_ahead(rows, i, column).text) == 0;
        }
        if (heading.length > 0 && (recurs || !gr_value_is_word(heading))) {
            return GR_OK;
        }
    }
    return gr_rows_take_header(rows, above);
}

/* By default the last column in use that has no ids; but a header of more than two columns has to
 * say which. */
static int find_class_column(gr_class_layout_t *self, gr_rows_t *rows)
{
    self->class_column = gr_rows_column(rows, GR_CLASS_HEADINGS);
    if (self->class_column != GR_NONE) {
        return GR_OK;
    }
    uint32_t headings = 0;
    for (uint32_t column = 0; column < rows->width; column++) {
        bool headed =
            column < gr_texts_count(&rows->header) && gr_texts_length(&rows->header, column) > 0;
        if ((headed || gr_rows_is_used(rows, column)) && column != self->id_column) {
            self->class_column = column;
        }
        headings += headed;
    }
    if (headings > 2 || (self->class_column == GR_NONE && self->id_column != GR_NONE)) {
        return GR_FAIL_AT(rows->lines.error, rows->lines.name, rows->header_line,
                          "cannot tell which column holds the classes: name it 'class', or choose "
                          "it with gr-import --class-column");
    }
    return GR_OK;
}

int gr_class_layout_find(gr_class_layout_t *self, gr_rows_t *rows, const gr_database_t *database,
                         const char *wanted)
{
    *self = (gr_class_layout_t){GR_NONE, GR_NONE};
    if (wanted == NULL && has_phrases(rows)) {
        return GR_OK;
    }
    bool by_name = wanted != NULL && gr_span_index(gr_span_of(wanted)) == GR_NONE;
    GR_TRY(by_name ? gr_rows_find_header(rows, wanted) : GR_OK);
    GR_TRY(rows->width > 1 ? take_header(rows, database, &self->id_column) : GR_OK);
    self->id_column =
        self->id_column != GR_NONE ? self->id_column : gr_rows_column(rows, "id|name");
    GR_TRY(wanted != NULL
               ? gr_rows_require_column(rows, wanted, "--class-column", &self->class_column)
               : find_class_column(self, rows));
    /* Failing a sign, the ids are in the first other column, unless that is clearly no id. */
    for (uint32_t column = 0; self->id_column == GR_NONE && column < rows->width; column++) {
        if (column != self->class_column && gr_rows_is_used(rows, column)) {
            self->id_column =
                rows->header_line > 0 && mostly_repeats(rows, column) ? GR_NONE : column;
            break;
        }
    }
    return GR_OK;
}
