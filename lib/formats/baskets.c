#include "formats/baskets.h"

#include "formats/records.h"
#include "formats/rows.h"
#include "formats/values.h"

enum {
    SMALL_ITEMS = 1 << 16
};

typedef struct {
    gr_database_t *database;
    gr_rows_t rows;
    size_t names_line; /* of the items' names; 0 where items are their own names */
    uint32_t *small;   /* for an item that is a small number, its feature + 1 once seen */
    gr_u32s_t counts;  /* in this record, by feature */
    gr_u32s_t present; /* the features whose count is not 0 */
} reader_t;

static bool has_letter(gr_span_t line)
{
    for (size_t i = 0; i < line.length; i++) {
        if ((unsigned char)line.text[i] >= 'A') {
            return true;
        }
    }
    return false;
}

/* Baskets differ in length and many hold one item, so the separator is the one on the most lines,
 * however few. Tabs differ from spaces only where they part names. Where more lines have spaces
 * alone, either may be what parts the items. */
static int find_delimiter(const gr_lines_t *lines, char *delimiter)
{
    static const char separators[] = " \t;,";
    size_t votes[sizeof separators - 1] = {0};
    gr_span_t ahead = gr_span_of(gr_lines_ahead(lines));
    for (gr_span_t line; (line = gr_lines_peek(&ahead)).length > 0;) {
        line = gr_span_trim(gr_value_bare(line));
        bool parted = false;
        for (size_t i = 1; i < GR_LENGTH(votes); i++) {
            bool found = memchr(line.text, separators[i], line.length) != NULL;
            votes[i] += found && (separators[i] != '\t' || has_letter(line));
            parted |= found;
        }
        votes[0] += !parted && line.text[0] != '"' && memchr(line.text, ' ', line.length) != NULL;
    }
    size_t best = 1;
    for (size_t i = 2; i < GR_LENGTH(votes); i++) {
        best = votes[i] > votes[best] ? i : best;
    }
    *delimiter = separators[votes[best] > 0 ? best : 0];
    if (votes[best] == 0 || votes[0] <= votes[best]) {
        return GR_OK;
    }
    return GR_FAIL_AT(lines->error, lines->name, 0,
                      "most lines part their words by spaces alone, but some have %s: part all "
                      "the items in one way, and quote an item that has a space",
                      best == 1   ? "a tab"
                      : best == 2 ? "a semicolon"
                                  : "a comma");
}

static int find_feature(reader_t *self, gr_span_t item, uint32_t *feature)
{
    gr_dictionary_t *names = &self->database->basis.names;
    char room[GR_VALUE_ROOM];
    item = gr_value_normal(item, room);
    if (self->names_line == 0) {
        return gr_dictionary_intern(names, item.text, item.length, feature);
    }
    *feature = gr_span_index(item) - 1;
    if (*feature >= gr_dictionary_count(names)) {
        return GR_ROWS_FAIL(&self->rows,
                            "'%.*s' is not a number from 1 to %u, but line %zu names that many "
                            "items; if that line is a title, start it with #",
                            GR_SHOW(item), gr_dictionary_count(names), self->names_line);
    }
    return GR_OK;
}

static int add_item(reader_t *self, gr_span_t item)
{
    uint32_t number = gr_span_index(item);
    uint32_t feature = number < SMALL_ITEMS ? self->small[number] - 1 : GR_NONE;
    if (feature == GR_NONE) {
        GR_TRY(find_feature(self, item, &feature));
        while (self->counts.count <= feature) {
            GR_TRY(GR_PUSH(&self->counts, 0));
        }
        if (number < SMALL_ITEMS) {
            self->small[number] = feature + 1;
        }
    }
    return self->counts.items[feature]++ == 0 ? GR_PUSH(&self->present, feature) : GR_OK;
}

static int add_record(reader_t *self)
{
    gr_rows_t *rows = &self->rows;
    /* SPMF ends each set of a sequence with -1, and the sequence with -2. */
    bool marked = gr_span_is(gr_rows_cell(rows, rows->row.count - 1), "-2") &&
                  gr_span_is(gr_rows_cell(rows, rows->row.count - 2), "-1");
    for (size_t column = 0; column < rows->row.count; column++) {
        gr_span_t item = gr_rows_cell(rows, column);
        item = column + 1 == rows->row.count ? gr_value_bare(item) : item;
        if (item.length > 0 && !(marked && gr_span_is_any(item, "-1|-2"))) {
            GR_TRY(add_item(self, item));
        }
    }
    gr_vectors_t *vectors = &self->database->vectors;
    gr_sort_u32(self->present.items, self->present.count);
    for (size_t i = 0; i < self->present.count; i++) {
        uint32_t feature = self->present.items[i];
        GR_TRY(GR_PUSH(&vectors->entries, (gr_entry_t){feature, self->counts.items[feature]}));
        self->counts.items[feature] = 0;
    }
    self->present.count = 0;
    GR_TRY(gr_vectors_close(vectors));
    return gr_records_add(self->database, gr_span_of(""), &rows->lines);
}

/* Whether the current row, which is the first, is words alone and those below it numbers alone. */
static bool names_items(const gr_rows_t *rows)
{
    if (rows->next == rows->ahead.count) {
        return false; /* no row below it is at hand */
    }
    bool below = false;
    for (size_t index = rows->next - 1; index < rows->ahead.count; index++) {
        const gr_row_t *row = &rows->ahead.items[index];
        if (gr_rows_is_comment(rows, row)) {
            continue;
        }
        for (size_t column = 0; column < row->count; column++) {
            gr_span_t item = gr_rows_cell_of(rows, row, column);
            if (item.length > 0 && gr_value_is_number(item) != (index >= rows->next)) {
                return false;
            }
        }
        below |= index >= rows->next;
    }
    return below;
}

static int read_names(reader_t *self)
{
    gr_rows_t *rows = &self->rows;
    self->names_line = rows->row.line;
    for (size_t column = 0; column < rows->row.count; column++) {
        gr_span_t name = gr_rows_cell(rows, column);
        uint32_t feature = (uint32_t)column;
        GR_TRY(name.length == 0 ? GR_OK
                                : gr_dictionary_intern(&self->database->basis.names, name.text,
                                                       name.length, &feature));
        if (feature != column) {
            return GR_ROWS_FAIL(rows, "item %zu, '%.*s', follows an empty name or repeats one",
                                column + 1, GR_SHOW(name));
        }
    }
    return GR_OK;
}

int gr_baskets_read(gr_database_t *database, gr_lines_t *lines)
{
    int status;
    reader_t self = {.database = database};
    char delimiter;
    GR_TRY(find_delimiter(lines, &delimiter));
    GR_CHECK(gr_rows_adopt(&self.rows, lines, delimiter));
    GR_CHECK(GR_ALLOC(self.small, SMALL_ITEMS));
    self.rows.width = 0; /* none, so every row that starts as a comment is one */
    database->basis.kind = GR_BASIS_COUNTS;
    for (bool first = true; (status = gr_rows_next(&self.rows)) > 0; first = false) {
        GR_CHECK(first && names_items(&self.rows) ? read_names(&self) : add_record(&self));
    }
    GR_CHECK(status);
    status = gr_records_require(database->record_count, &self.rows.lines);
out:
    gr_rows_free(&self.rows);
    free(self.small);
    GR_RELEASE(&self.counts);
    GR_RELEASE(&self.present);
    return status;
}
