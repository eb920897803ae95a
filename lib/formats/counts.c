#include "formats/counts.h"

#include <math.h>
#include <stdio.h>

#include "core/limits.h"
#include "formats/classes.h"
#include "formats/records.h"
#include "formats/values.h"

enum {
    ROWS_COMPARED = 32
};

/* Whether a first column with this heading names the rows. */
static bool is_id_heading(gr_span_t heading)
{
    return gr_span_is_any(heading,
                          "id|name|sample|record|patient|subject|participant|Unnamed: 0") ||
           gr_span_ends(heading, "_id") || gr_span_ends(heading, " id") ||
           gr_span_ends(heading, ".id");
}

static bool is_named(const char *column)
{
    return column != NULL && gr_span_index(gr_span_of(column)) == GR_NONE;
}

static int take_header(gr_rows_t *rows, const gr_counts_options_t *options)
{
    const char *names[] = {options->class_column, options->name_column};
    for (size_t i = 0; i < GR_LENGTH(names); i++) {
        GR_TRY(is_named(names[i]) ? gr_rows_find_header(rows, names[i]) : GR_OK);
    }
    GR_TRY(gr_rows_guess_header(rows));
    if (rows->header_line > 0 || rows->next == rows->ahead.count) {
        return GR_OK;
    }
    /* Features may be named by numbers, as in "name,2023,2024" or "#gene,1,2". */
    gr_span_t first = gr_rows_cell_of(rows, &rows->ahead.items[rows->next], 0);
    bool marked = gr_span_starts(first, "#") && gr_value_is_word(gr_span_after(first, 1));
    return marked || is_id_heading(first) || gr_span_is(first, "class")
               ? gr_rows_take_header(rows, rows->next)
               : GR_OK;
}

static gr_span_t heading(const gr_rows_t *rows, uint32_t column)
{
    bool headed = column < gr_texts_count(&rows->header);
    return headed ? gr_span_at(&rows->header, column) : gr_span_of("");
}

/* Such as "3 kg", "12%" or "$5". */
static bool has_unit(gr_span_t cell)
{
    size_t sign = strspn(cell.text, "$\u20ac\u00a3\u00a5 ");
    size_t digits = strspn(cell.text + sign, "0123456789.,");
    const char *unit = cell.text + sign + digits;
    return digits > 0 && (unit[0] == ' ' ? strchr(unit + 1, ' ') == NULL
                                         : unit[0] == '\0' || strcmp(unit, "%") == 0);
}

/* Whether the first rows have words in the column and nothing like a number, not even "1 200".
 * Nor is it text if every word is a unit. */
static bool holds_text(const gr_rows_t *rows, uint32_t column)
{
    bool words = false;
    for (size_t index = rows->next; index < rows->ahead.count; index++) {
        const gr_row_t *row = &rows->ahead.items[index];
        gr_span_t cell = gr_rows_cell_of(rows, row, column);
        if (gr_rows_is_comment(rows, row) || gr_value_is_missing(cell)) {
            continue;
        }
        if (gr_value_is_number(cell) ||
            strspn(cell.text, "0123456789 .,'\u00a0\u202f") == cell.length) {
            return false;
        }
        words |= !has_unit(cell);
    }
    return words;
}

/* Under a heading, text that mostly repeats, such as yes and no, is not names. */
static bool holds_names(const gr_rows_t *rows, uint32_t column)
{
    const gr_row_t *first = rows->ahead.items + rows->next;
    size_t count = GR_MIN(rows->ahead.count - rows->next, ROWS_COMPARED), repeats = 0;
    for (size_t i = 1; i < count && rows->header_line > 0; i++) {
        size_t other = 0;
        while (strcmp(gr_rows_cell_of(rows, &first[other], column).text,
                      gr_rows_cell_of(rows, &first[i], column).text) != 0) {
            other++;
        }
        repeats += other < i;
    }
    return 3 * repeats < GR_MAX(count, 1) && holds_text(rows, column);
}

/* The names are in the first column if it is called so or holds text; else in one called id; else
 * in the first with text; else in a first one with no heading, as pandas and R write it. */
static uint32_t find_name_column(const gr_counts_t *self)
{
    const gr_rows_t *rows = self->rows;
    uint32_t first = 0;
    while (first < rows->width && (first == self->class_column || !gr_rows_is_used(rows, first))) {
        first++;
    }
    if (first == rows->width) {
        return GR_NONE;
    }
    if (is_id_heading(heading(rows, first)) || holds_names(rows, first)) {
        return first;
    }
    uint32_t column = gr_rows_column(rows, "id");
    for (uint32_t other = first; other < rows->width && column == GR_NONE; other++) {
        column = other != self->class_column && holds_names(rows, other) ? other : GR_NONE;
    }
    bool blank = rows->header_line > 0 && heading(rows, first).length == 0;
    return column == GR_NONE && blank ? first : column;
}

/* Whether a column holds something other than counts: text, ids, or the numbers of the rows. */
static bool is_aside(const gr_rows_t *rows, uint32_t column)
{
    gr_span_t name = heading(rows, column);
    bool numbering = column == 0 && (name.length == 0 || is_id_heading(name));
    return rows->header_line > 0 &&
           (numbering || gr_span_is(name, "id") || holds_text(rows, column));
}

static void note_ignored(gr_buffer_t *list, gr_span_t name)
{
    if (list != NULL && name.length > 0) {
        gr_buffer_printf(list, "%s%.*s", list->count > 0 ? ", " : "", GR_SHOW(name));
    }
}

static int add_feature(gr_counts_t *self, uint32_t column)
{
    gr_rows_t *rows = self->rows;
    gr_span_t name = heading(rows, column);
    char number[16];
    if (rows->header_line == 0 && gr_rows_is_used(rows, column)) {
        snprintf(number, sizeof number, "f%zu", self->columns.count + 1);
        name = gr_span_of(number);
    } else if (name.length == 0) {
        return GR_PUSH(&self->unnamed, column);
    }
    uint32_t feature;
    GR_TRY(gr_dictionary_intern(&self->features, name.text, name.length, &feature));
    if (feature < self->columns.count) {
        return GR_FAIL_AT(rows->lines.error, rows->lines.name, rows->header_line,
                          "columns %u and %u are both named '%.*s': rename one",
                          self->columns.items[feature] + 1, column + 1, GR_SHOW(name));
    }
    return GR_PUSH(&self->columns, column);
}

int gr_counts_open(gr_counts_t *self, gr_rows_t *rows, const gr_counts_options_t *options,
                   const char *reserved)
{
    *self = (gr_counts_t){.rows = rows};
    GR_TRY(take_header(rows, options));
    self->class_column = gr_rows_column(rows, "class");
    if (options->class_column != NULL) {
        GR_TRY(gr_rows_require_column(rows, options->class_column, "--class-column",
                                      &self->class_column));
    }
    self->name_column = find_name_column(self);
    if (options->name_column != NULL) {
        GR_TRY(gr_rows_require_column(rows, options->name_column, "--name-column",
                                      &self->name_column));
    }
    size_t width = rows->header_line > 0 ? gr_texts_count(&rows->header) : rows->width;
    for (uint32_t column = 0; column < width; column++) {
        gr_span_t name = heading(rows, column);
        if (column == self->name_column || column == self->class_column ||
            (name.length > 0 && gr_span_is_any(name, reserved))) {
            continue;
        }
        if (is_aside(rows, column)) {
            note_ignored(options->ignored, name);
        } else {
            GR_TRY(add_feature(self, column));
        }
    }
    return GR_OK;
}

/* 1,000 may be a thousand or one, and so may 1.000 where semicolons hint at decimal commas. */
static bool is_ambiguous(gr_span_t cell, char delimiter)
{
    if (cell.length < 5 || cell.length > 7 || cell.text[0] == '0') {
        return false;
    }
    char mark = cell.text[cell.length - 4];
    return mark == ',' || (mark == '.' && delimiter == ';');
}

static const char *find_fault(gr_span_t cell, char delimiter, double *value)
{
    if (gr_value_is_missing(cell)) {
        return "is a missing value: write 0, or remove the row";
    }
    if (!gr_value_number(cell, value)) {
        return "is not a count: if the column holds classes or names, give it to gr-import "
               "--class-column or --name-column";
    }
    if (is_ambiguous(cell, delimiter)) {
        return "may have a decimal mark or a thousands separator: write the digits alone";
    }
    if (*value < 0) {
        return "is negative: a count is a whole number from 0; classes need --class-column";
    }
    if (*value > GR_MAX_COUNT) {
        return "is above the limit of 1000000000 for a count";
    }
    return *value != trunc(*value) ? "is fractional: a count is a whole number; round it" : NULL;
}

int gr_counts_cell(gr_counts_t *self, uint32_t column, uint32_t *count)
{
    gr_rows_t *rows = self->rows;
    gr_span_t cell = gr_rows_cell(rows, column);
    *count = gr_span_index(cell);
    if (*count != GR_NONE) {
        return GR_OK;
    }
    double value = 0;
    const char *fault = cell.length > 0 ? find_fault(cell, rows->delimiter, &value) : NULL;
    if (fault != NULL) {
        gr_span_t name = heading(rows, column);
        return GR_ROWS_FAIL(rows, "'%.*s' in column %u%s%.*s%s %s", GR_SHOW(cell), column + 1,
                            name.length > 0 ? " (" : "", GR_SHOW(name), name.length > 0 ? ")" : "",
                            fault);
    }
    *count = (uint32_t)value;
    return GR_OK;
}

static int check_shape(gr_counts_t *self)
{
    gr_rows_t *rows = self->rows;
    if (self->columns.count == 0) {
        return GR_ROWS_FAIL(
            rows,
            "the table has no column of counts; gr-import --format reads other kinds of file");
    }
    size_t last = self->columns.items[self->columns.count - 1];
    if (rows->row.count <= last || (rows->header_line == 0 && rows->row.count > rows->width)) {
        return GR_ROWS_FAIL(rows,
                            "this row ends at column %zu, but the table has %zu; for lists of "
                            "items use gr-import --format baskets",
                            rows->row.count, GR_MAX(rows->width, last + 1));
    }
    for (size_t i = 0; i < self->unnamed.count; i++) {
        if (gr_rows_cell(rows, self->unnamed.items[i]).length > 0) {
            return GR_ROWS_FAIL(rows, "column %u has a value here but no name: add one in a header",
                                self->unnamed.items[i] + 1);
        }
    }
    return GR_OK;
}

int gr_counts_add_row(gr_counts_t *self, gr_entries_t *entries)
{
    GR_TRY(check_shape(self));
    for (uint32_t feature = 0; feature < self->columns.count; feature++) {
        uint32_t count;
        GR_TRY(gr_counts_cell(self, self->columns.items[feature], &count));
        GR_TRY(count > 0 ? GR_PUSH(entries, (gr_entry_t){feature, count}) : GR_OK);
    }
    return GR_OK;
}

/* A spreadsheet's totals would pass for one more record or feature. They are known by their name,
 * and by making up exactly half of all counts. */
static int refuse_totals(const gr_database_t *database, const gr_rows_t *rows, size_t last_line)
{
    const char *const names = "total|totals|sum|grand total|all";
    const gr_texts_t *features = &database->basis.names.texts;
    const gr_entries_t *entries = &database->vectors.entries;
    uint32_t record = database->record_count - 1;
    uint32_t feature = gr_texts_count(features) - 1;
    uint64_t all = 0;
    uint64_t last_column = 0;
    for (size_t i = 0; i < entries->count; i++) {
        all += entries->items[i].count;
        last_column += entries->items[i].feature == feature ? entries->items[i].count : 0;
    }
    gr_vector_t last_row = gr_vectors_get(&database->vectors, record);
    bool row = record > 1 && gr_vector_size(&last_row) * 2 == all &&
               gr_texts_count(&database->names) > 0 &&
               gr_span_is_any(gr_span_at(&database->names, record), names);
    bool column = feature > 1 && last_column * 2 == all &&
                  gr_span_is_any(gr_span_at(features, feature), names);
    if (all == 0 || (!row && !column)) {
        return GR_OK;
    }
    return GR_FAIL_AT(rows->lines.error, rows->lines.name, row ? last_line : rows->header_line,
                      "the last %s is the total of the others: remove it", row ? "row" : "column");
}

int gr_counts_read(gr_database_t *database, gr_rows_t *rows, const gr_counts_options_t *options)
{
    int status;
    gr_counts_t table;
    size_t last_line = 0;
    GR_CHECK(gr_counts_open(&table, rows, options, ""));
    while ((status = gr_rows_next(rows)) > 0) {
        last_line = rows->row.line;
        GR_CHECK(gr_counts_add_row(&table, &database->vectors.entries));
        GR_CHECK(gr_vectors_close(&database->vectors));
        GR_CHECK(gr_records_add(database, gr_rows_cell(rows, table.name_column), &rows->lines));
        if (table.class_column != GR_NONE) {
            GR_CHECK(gr_classes_add(database, gr_rows_cell(rows, table.class_column), &rows->lines,
                                    last_line));
        }
    }
    GR_CHECK(status);
    database->basis = (gr_basis_t){.kind = GR_BASIS_COUNTS, .names = table.features};
    table.features = (gr_dictionary_t){0};
    GR_CHECK(gr_records_require(database->record_count, &rows->lines));
    status = refuse_totals(database, rows, last_line);
out:
    gr_counts_free(&table);
    return status;
}

void gr_counts_free(gr_counts_t *self)
{
    gr_dictionary_free(&self->features);
    GR_RELEASE(&self->columns);
    GR_RELEASE(&self->unnamed);
}
