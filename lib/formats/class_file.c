/* Class files. Whatever could put a class on the wrong record is refused. */
#include "formats/classes.h"

#include "formats/class_layout.h"
#include "formats/values.h"

typedef struct {
    gr_database_t *database;
    gr_class_options_t options;
    gr_rows_t rows;
    gr_class_layout_t layout;
    gr_texts_t ids, classes; /* by entry, which is a row of the file */
    gr_offsets_t lines, blanks;
    uint32_t first;        /* 1 if entry 0 proved to be a header */
    gr_u32s_t entry_of;    /* by record; GR_NONE for a blank line */
    gr_dictionary_t index; /* of ids */
    gr_u32s_t entry_of_id; /* GR_NONE once a record has claimed it */
    gr_buffer_t text;
} file_t;

#define FAIL(self, line, ...)                                                                      \
    GR_FAIL_AT((self)->rows.lines.error, (self)->rows.lines.name, line, __VA_ARGS__)

static uint32_t count_entries(const file_t *self)
{
    return gr_texts_count(&self->classes) - self->first;
}

static gr_span_t whole_row(file_t *self)
{
    self->text.count = 0;
    for (size_t column = 0; column < self->rows.row.count; column++) {
        gr_buffer_add(&self->text, " ", column > 0);
        gr_buffer_add_text(&self->text, gr_rows_cell(&self->rows, column).text);
    }
    return (gr_span_t){self->text.items, self->text.count};
}

static int read_entries(file_t *self)
{
    gr_rows_t *rows = &self->rows;
    bool phrases = self->layout.class_column == GR_NONE;
    int status;
    while ((status = gr_rows_next(rows)) > 0) {
        if (!phrases && rows->header_line == 0 && rows->row.count > rows->width) {
            return GR_ROWS_FAIL(rows, "this row has %zu cells, but most have %zu", rows->row.count,
                                rows->width);
        }
        gr_span_t id = gr_rows_cell(rows, self->layout.id_column);
        gr_span_t cell = phrases ? whole_row(self) : gr_rows_cell(rows, self->layout.class_column);
        GR_TRY(gr_buffer_status(&self->text));
        GR_TRY(gr_texts_add(&self->ids, id.text, id.length));
        GR_TRY(gr_texts_add(&self->classes, cell.text, cell.length));
        GR_TRY(GR_PUSH(&self->lines, rows->row.line));
        GR_TRY(GR_PUSH(&self->blanks, rows->row.blanks));
    }
    return status;
}

/* The first entry is a header if it is a word that no record has as its class, and either is the
 * usual name of such a column, stands above numbers, or is just one row too many while every other
 * class recurs. */
static int settle_header(file_t *self)
{
    uint32_t count = count_entries(self);
    if (count < 2 || self->rows.header_line > 0 ||
        !gr_value_is_word(gr_span_at(&self->classes, 0))) {
        return GR_OK;
    }
    int status = GR_OK;
    gr_dictionary_t seen = {0};
    gr_u32s_t uses = {0};
    bool words = false;
    for (uint32_t entry = 0; entry < count; entry++) {
        gr_span_t cell = gr_span_at(&self->classes, entry);
        uint32_t id;
        GR_CHECK(gr_dictionary_intern(&seen, cell.text, cell.length, &id));
        while (id >= uses.count) {
            GR_CHECK(GR_PUSH(&uses, 0));
            words |= entry > 0 && gr_value_is_word(cell);
        }
        uses.items[id]++;
    }
    bool recur = true;
    for (size_t id = 1; id < uses.count; id++) {
        recur &= uses.items[id] > 1;
    }
    bool one_over = count == self->database->record_count + 1;
    bool usual = gr_span_is_any(gr_span_at(&self->classes, 0), GR_CLASS_HEADINGS);
    self->first = uses.count > 0 && uses.items[0] == 1 &&
                  (!words || (usual && gr_texts_length(&self->classes, 0) > 1) ||
                   (one_over && (usual || recur || self->layout.id_column != GR_NONE)));
out:
    gr_dictionary_free(&seen);
    GR_RELEASE(&uses);
    return status;
}

/* A blank line between classes stands for a record without one only if the numbers then agree. */
static int match_by_order(file_t *self)
{
    uint32_t records = self->database->record_count;
    uint32_t count = count_entries(self);
    size_t blanks = 0;
    for (size_t entry = self->first; entry < self->blanks.count; entry++) {
        blanks += self->blanks.items[entry];
    }
    if (count != records && count + blanks != records) {
        size_t last = self->first + GR_MIN(count, records + 1);
        return FAIL(self, count > 0 ? self->lines.items[last - 1] : 0,
                    "%u class%s%s for %u records: give one a line in the records' order, with NA "
                    "for none, or rows of 'name,class'",
                    count, count == 1 ? "" : "es",
                    self->first > 0 || self->rows.header_line > 0 ? " under a header" : "",
                    records);
    }
    for (uint32_t entry = self->first; entry < self->blanks.count; entry++) {
        for (size_t i = 0; count != records && i < self->blanks.items[entry]; i++) {
            GR_TRY(GR_PUSH(&self->entry_of, GR_NONE));
        }
        GR_TRY(GR_PUSH(&self->entry_of, entry));
    }
    return GR_OK;
}

static gr_span_t name_of(file_t *self, uint32_t record)
{
    self->text.count = 0;
    gr_database_add_name(self->database, record, &self->text);
    return (gr_span_t){gr_buffer_text(&self->text), self->text.count};
}

/* Whether the ids are the records' names in their order, even if some names repeat. */
static bool lists_names_in_order(file_t *self)
{
    bool same = count_entries(self) == self->database->record_count;
    for (uint32_t record = 0; same && record < self->database->record_count; record++) {
        same =
            strcmp(name_of(self, record).text, gr_texts_get(&self->ids, self->first + record)) == 0;
    }
    return same;
}

static int index_ids(file_t *self)
{
    for (uint32_t entry = self->first; entry < self->lines.count; entry++) {
        char room[GR_VALUE_ROOM];
        gr_span_t id = gr_value_normal(gr_span_at(&self->ids, entry), room);
        uint32_t number;
        GR_TRY(gr_dictionary_intern(&self->index, id.text, id.length, &number));
        if (number < self->entry_of_id.count) {
            return FAIL(self, self->lines.items[entry],
                        "the id '%.*s' is also at line %zu: give each record one row", GR_SHOW(id),
                        self->lines.items[self->entry_of_id.items[number]]);
        }
        GR_TRY(GR_PUSH(&self->entry_of_id, entry));
    }
    return GR_OK;
}

static uint32_t find_id(file_t *self, uint32_t record)
{
    char room[GR_VALUE_ROOM];
    gr_span_t name = gr_value_normal(name_of(self, record), room);
    return gr_dictionary_find(&self->index, name.text, name.length);
}

static int claim_ids(file_t *self, uint32_t shift)
{
    for (uint32_t record = 0; record < self->database->record_count; record++) {
        uint32_t number = find_id(self, record + shift);
        if (number == GR_NONE) {
            return FAIL(self, self->lines.items[self->lines.count - 1],
                        "the file ends with no row for the record '%.*s': start each row with a "
                        "record's name, and write NA for no class",
                        GR_SHOW(gr_span_of(gr_buffer_text(&self->text))));
        }
        if (self->entry_of_id.items[number] == GR_NONE) {
            return FAIL(self, 0,
                        "several records are named '%.*s': list the classes in the records' order",
                        GR_SHOW(gr_span_of(gr_buffer_text(&self->text))));
        }
        GR_TRY(GR_PUSH(&self->entry_of, self->entry_of_id.items[number]));
        self->entry_of_id.items[number] = GR_NONE;
    }
    for (size_t number = 0; !self->options.allow_extra && number < self->entry_of_id.count;
         number++) {
        uint32_t entry = self->entry_of_id.items[number];
        if (entry != GR_NONE) {
            return FAIL(self, self->lines.items[entry],
                        "no record is named '%.*s': the file has %u classes for %u records",
                        GR_SHOW(gr_span_at(&self->ids, entry)), count_entries(self),
                        self->database->record_count);
        }
    }
    return GR_OK;
}

/* Records without names go by their numbers, from 0 or, if the ids are exactly 1 to n, from 1.
 * Where no id is such a number, the ids are names that the records lack, and order decides. */
static int match_by_id(file_t *self)
{
    uint32_t records = self->database->record_count;
    if (count_entries(self) == 0 || lists_names_in_order(self)) {
        return match_by_order(self);
    }
    bool nameless = gr_texts_count(&self->database->names) == 0;
    uint32_t numbers = 0;
    uint32_t from_one = 0;
    for (uint32_t entry = self->first; entry < self->lines.count; entry++) {
        char room[GR_VALUE_ROOM];
        uint32_t number = gr_span_index(gr_value_normal(gr_span_at(&self->ids, entry), room));
        numbers += number <= records;
        from_one += number >= 1 && number <= records;
    }
    if (nameless && numbers == 0) {
        return match_by_order(self);
    }
    GR_TRY(index_ids(self));
    if (self->database->renumbered && gr_dictionary_find(&self->index, "0", 1) == GR_NONE) {
        return FAIL(self, 0,
                    "the records go by their numbers from 0 and some were dropped, but the file "
                    "has no id 0, so its ids may count from 1: give it to gr-import --classes");
    }
    return claim_ids(self, nameless && from_one == records && count_entries(self) == records);
}

static int assign(file_t *self)
{
    gr_database_t *database = self->database;
    database->classes.count = 0;
    gr_dictionary_free(&database->class_names);
    for (size_t record = 0; record < self->entry_of.count; record++) {
        uint32_t entry = self->entry_of.items[record];
        GR_TRY(entry == GR_NONE ? GR_PUSH(&database->classes, GR_NONE)
                                : gr_classes_add(database, gr_span_at(&self->classes, entry),
                                                 &self->rows.lines, self->lines.items[entry]));
    }
    return gr_buffer_status(&self->text);
}

int gr_classes_read_source(gr_database_t *database, gr_source_t *source,
                           const gr_class_options_t *options, gr_error_t *error)
{
    int status;
    file_t self = {.database = database};
    self.options = options != NULL ? *options : self.options;
    GR_CHECK(gr_rows_open(&self.rows, source, GR_DELIMITER_FIND, error));
    GR_CHECK(gr_class_layout_find(&self.layout, &self.rows, database, self.options.class_column));
    GR_CHECK(read_entries(&self));
    GR_CHECK(settle_header(&self));
    GR_CHECK(self.layout.id_column == GR_NONE ? match_by_order(&self) : match_by_id(&self));
    status = assign(&self);
out:
    gr_rows_free(&self.rows);
    gr_texts_free(&self.ids);
    gr_texts_free(&self.classes);
    GR_RELEASE(&self.lines);
    GR_RELEASE(&self.blanks);
    GR_RELEASE(&self.entry_of);
    GR_RELEASE(&self.entry_of_id);
    gr_dictionary_free(&self.index);
    gr_buffer_free(&self.text);
    return status;
}

int gr_classes_read(gr_database_t *database, const char *path, const gr_class_options_t *options,
                    gr_error_t *error)
{
    gr_source_t source;
    int status = gr_source_open(&source, path, error);
    if (status >= 0) {
        status = gr_classes_read_source(database, &source, options, error);
    }
    gr_source_free(&source);
    return status;
}
