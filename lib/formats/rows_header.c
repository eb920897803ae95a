/* Finding the header among a table's first rows, and columns in the header. */
#include "formats/rows.h"

#include "formats/records.h"
#include "formats/values.h"

/* A header may be written as a comment: "#gene,TF1,TF2". */
static gr_span_t column_name(const gr_rows_t *self, const gr_row_t *row, size_t column)
{
    gr_span_t name = gr_rows_cell_of(self, row, column);
    bool marked = column == 0 && gr_span_starts(name, "#");
    return marked ? gr_span_trim(gr_span_after(name, 1)) : name;
}

int gr_rows_take_header(gr_rows_t *self, size_t index)
{
    const gr_row_t *row = &self->ahead.items[index];
    bool spaced_mark = self->delimiter == GR_DELIMITER_SPACES && row->count > self->width &&
                       gr_span_is(gr_rows_cell_of(self, row, 0), "#");
    /* R leaves the column of row names out of its header. */
    if (row->count + 1 == self->width && index + 1 < self->ahead.count &&
        gr_rows_cell_of(self, row + 1, row->count).length > 0) {
        GR_TRY(gr_texts_add(&self->header, "", 0));
    }
    for (size_t column = spaced_mark ? 1 : 0; column < row->count; column++) {
        gr_span_t name = column_name(self, row, column);
        GR_TRY(gr_texts_add(&self->header, name.text, name.length));
    }
    self->header_line = row->line;
    self->next = index + 1;
    return 1;
}

int gr_rows_find_header(gr_rows_t *self, const char *names)
{
    if (self->header_line > 0) {
        return gr_rows_column(self, names) != GR_NONE;
    }
    for (size_t index = self->next; index < self->ahead.count; index++) {
        const gr_row_t *row = &self->ahead.items[index];
        bool fits = gr_rows_is_comment(self, row) ? row->count <= self->width + 1 : true;
        for (size_t column = 0; fits && row->count + 1 >= self->width && column < row->count;
             column++) {
            gr_span_t name = column_name(self, row, column);
            if (gr_span_is(name, names) || gr_span_is_any(name, names)) {
                return gr_rows_take_header(self, index);
            }
        }
    }
    return 0;
}

static size_t count_filled(const gr_rows_t *self, const gr_row_t *row)
{
    size_t filled = 0;
    for (size_t column = 0; column < row->count; column++) {
        filled += gr_rows_cell_of(self, row, column).length > 0;
    }
    return filled;
}

bool gr_rows_is_used(const gr_rows_t *self, size_t column)
{
    for (size_t index = self->next; index < self->ahead.count; index++) {
        const gr_row_t *row = &self->ahead.items[index];
        if (gr_rows_cell_of(self, row, column).length > 0 && !gr_rows_is_comment(self, row)) {
            return true;
        }
    }
    return false;
}

bool gr_rows_holds_numbers(const gr_rows_t *self, size_t from, size_t column)
{
    size_t numbers = 0;
    size_t words = 0;
    for (size_t index = from; index < self->ahead.count; index++) {
        const gr_row_t *row = &self->ahead.items[index];
        gr_span_t cell = gr_rows_cell_of(self, row, column);
        if (!gr_rows_is_comment(self, row)) {
            numbers += gr_value_is_number(cell);
            words += gr_value_is_word(cell);
        }
    }
    return numbers > words;
}

/* Whether the row has a word above a column of numbers, or, as pandas writes it, nothing above
 * the first column and the other columns' numbers from 0. */
static bool is_header(const gr_rows_t *self, size_t index)
{
    const gr_row_t *row = &self->ahead.items[index];
    size_t shift = row->count + 1 == self->width;
    bool numbered = row->count > 1 && gr_rows_cell_of(self, row, 0).length == 0;
    for (size_t column = 0; column < row->count; column++) {
        gr_span_t cell = gr_rows_cell_of(self, row, column);
        if (gr_value_is_word(cell) && gr_rows_holds_numbers(self, index + 1, column + shift)) {
            return true;
        }
        numbered &= column == 0 || gr_span_index(cell) == column - 1;
    }
    return numbered;
}

/* Whether a later row names the columns better than this one, with only thinner rows between. */
static bool is_title(const gr_rows_t *self, size_t index)
{
    const gr_row_t *row = &self->ahead.items[index];
    size_t filled = count_filled(self, row);
    for (size_t later = index + 1; later < self->ahead.count; later++) {
        const gr_row_t *other = &self->ahead.items[later];
        if (gr_rows_is_comment(self, other)) {
            continue;
        }
        size_t words = 0;
        size_t numbers = 0;
        for (size_t column = 0; column < other->count; column++) {
            words += gr_value_is_word(gr_rows_cell_of(self, other, column));
            numbers += gr_value_is_number(gr_rows_cell_of(self, other, column));
        }
        if (numbers == 0 && is_header(self, later) &&
            (words > filled || row->count != self->width || gr_rows_is_comment(self, row))) {
            return true;
        }
        if (numbers > 0 && other->count >= self->width && (words + numbers) * 2 > self->width) {
            break;
        }
    }
    if (gr_rows_is_comment(self, row)) {
        size_t spaced_mark = self->delimiter == GR_DELIMITER_SPACES;
        return self->width == 1 || row->count != self->width + spaced_mark;
    }
    return row->count == 1 && self->width > 2 && gr_value_is_word(gr_rows_cell_of(self, row, 0));
}

int gr_rows_guess_header(gr_rows_t *self)
{
    if (self->header_line > 0) {
        return 1;
    }
    while (self->next < self->ahead.count && is_title(self, self->next)) {
        self->next++;
    }
    bool found = self->next < self->ahead.count && is_header(self, self->next);
    return found ? gr_rows_take_header(self, self->next) : 0;
}

/* How many columns have the name, and the first. Its exact spelling beats another letter case. */
static uint32_t count_named(const gr_rows_t *self, gr_span_t name, uint32_t *first)
{
    uint32_t found = 0;
    *first = GR_NONE;
    for (int pass = 0; pass < 2 && found == 0; pass++) {
        for (uint32_t column = gr_texts_count(&self->header); column-- > 0;) {
            gr_span_t other = gr_span_at(&self->header, column);
            if (other.length == name.length &&
                (pass == 0 ? strncmp : strncasecmp)(other.text, name.text, name.length) == 0) {
                *first = column;
                found++;
            }
        }
    }
    return found;
}

uint32_t gr_rows_column(const gr_rows_t *self, const char *names)
{
    uint32_t column;
    count_named(self, gr_span_of(names), &column);
    while (column == GR_NONE && *names != '\0') {
        gr_span_t name = {names, strcspn(names, "|")};
        count_named(self, name, &column);
        names += name.length + (names[name.length] != '\0');
    }
    return column;
}

int gr_rows_require_column(gr_rows_t *self, const char *name, const char *option, uint32_t *column)
{
    gr_lines_t *lines = &self->lines;
    GR_TRY(gr_records_require(self->ahead.count, lines));
    uint32_t columns = gr_texts_count(&self->header);
    uint32_t found = count_named(self, gr_span_trim(gr_span_of(name)), column);
    uint32_t position = gr_span_index(gr_span_of(name));
    if (found == 0 && position >= 1 && position <= (columns > 0 ? columns : self->width)) {
        *column = position - 1;
        return GR_OK;
    }
    if (found == 1) {
        return GR_OK;
    }
    if (found > 1 || columns == 0) {
        return GR_FAIL_AT(lines->error, lines->name, self->header_line,
                          "%s named '%s': give %s the column's position, from 1",
                          found > 1 ? "several columns are" : "no header has a column", name,
                          option);
    }
    gr_buffer_t *list = &self->scratch;
    list->count = 0;
    for (uint32_t i = 0; i < GR_MIN(columns, 20U); i++) {
        gr_buffer_printf(list, "%s%.*s", i > 0 ? ", " : "", GR_SHOW(gr_span_at(&self->header, i)));
    }
    return GR_FAIL_AT(lines->error, lines->name, self->header_line,
                      "no column is named '%s': give %s one of %s%s", name, option,
                      gr_buffer_text(list), columns > 20 ? ", ..." : "");
}
