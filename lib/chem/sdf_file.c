/* SD files: each record a mol block up to "M  END", then data fields, then "$$$$". */
#include "chem/import.h"
#include "core/limits.h"
#include "formats/classes.h"
#include "formats/records.h"

enum {
    HEADER_LINES = 3, /* title, program and comment, above the counts line */
    FIELDS_LISTED = 40,
};

typedef struct {
    gr_molecules_t *molecules;
    gr_lines_t *lines;
    gr_dictionary_t headings; /* the first few that the file has, for a message */
    bool class_found, name_found;

    /* The record being read. */
    size_t first_line;
    gr_texts_t block; /* its lines up to "M  END" */
    bool block_ended;
    gr_buffer_t name, class_text, text;
    int name_merit;
    bool takes_name, takes_class; /* whether the next line is the value of that field */
} sdf_t;

static void set_text(gr_buffer_t *buffer, gr_span_t text)
{
    buffer->count = 0;
    gr_buffer_add(buffer, text.text, text.length);
}

static int read_heading(sdf_t *self, const char *open, const char *close)
{
    const gr_molecule_options_t *options = &self->molecules->options;
    gr_span_t heading = gr_span_trim((gr_span_t){open + 1, (size_t)(close - open - 1)});
    int merit = options->name_column != NULL ? gr_span_is(heading, options->name_column)
                                             : gr_name_merit(heading);
    self->takes_name = merit > self->name_merit;
    self->name_merit = GR_MAX(merit, self->name_merit);
    self->takes_class =
        gr_span_is(heading, options->class_column != NULL ? options->class_column : "class");
    self->name_found |= self->takes_name;
    self->class_found |= self->takes_class;
    uint32_t id;
    return gr_dictionary_count(&self->headings) > FIELDS_LISTED
               ? GR_OK
               : gr_dictionary_intern(&self->headings, heading.text, heading.length, &id);
}

static int read_data_line(sdf_t *self, gr_span_t line)
{
    const char *open = strchr(line.text, '<'), *close = strrchr(line.text, '>');
    if (gr_span_starts(line, ">") && open != NULL && close > open) {
        return read_heading(self, open, close);
    }
    if (self->takes_name) {
        set_text(&self->name, gr_span_trim(line));
    }
    if (self->takes_class) {
        set_text(&self->class_text, gr_span_trim(line));
    }
    self->takes_name = self->takes_class = false;
    return GR_OK;
}

/* Editors add and drop the blank lines above the counts line, so it is found by its version. */
static uint32_t find_counts_line(const gr_texts_t *block)
{
    for (uint32_t index = 0; index < gr_texts_count(block); index++) {
        gr_span_t line = gr_span_trim(gr_span_at(block, index));
        if (line.length > 5 && gr_is_digit(line.text[0]) &&
            gr_span_is_any(gr_span_after(line, line.length - 5), "V2000|V3000")) {
            return index;
        }
    }
    return HEADER_LINES;
}

static bool is_blank(const gr_texts_t *block)
{
    for (uint32_t index = 0; index < gr_texts_count(block); index++) {
        if (gr_span_trim(gr_span_at(block, index)).length > 0) {
            return false;
        }
    }
    return true;
}

/* Puts the mol block in `text` with exactly three header lines, and returns its title. */
static gr_span_t join_block(sdf_t *self)
{
    self->text.count = 0;
    if (is_blank(&self->block)) {
        return gr_span_of("");
    }
    uint32_t counts = find_counts_line(&self->block);
    uint32_t first = counts - GR_MIN(counts, HEADER_LINES);
    gr_buffer_add(&self->text, "\n\n\n", HEADER_LINES - (counts - first));
    for (uint32_t index = first; index < gr_texts_count(&self->block); index++) {
        gr_buffer_add_text(&self->text, gr_texts_get(&self->block, index));
        gr_buffer_add_char(&self->text, '\n');
    }
    return counts >= HEADER_LINES ? gr_span_trim(gr_span_at(&self->block, first)) : gr_span_of("");
}

static int end_record(sdf_t *self)
{
    gr_molecules_t *molecules = self->molecules;
    gr_span_t name = join_block(self), class_text = gr_span_of(gr_buffer_text(&self->class_text));
    if (name.length == 0 || molecules->options.name_column != NULL) {
        name = gr_span_of(gr_buffer_text(&self->name));
    }
    GR_TRY(gr_buffer_status(&self->text));
    GR_TRY(gr_buffer_status(&self->name));
    GR_TRY(gr_buffer_status(&self->class_text));
    GR_TRY(gr_lines_check(self->lines, name));
    GR_TRY(gr_lines_check(self->lines, class_text));
    GR_TRY(gr_records_add(molecules->database, name, self->lines));
    GR_TRY(gr_classes_add(molecules->database, class_text, self->lines, self->first_line));
    GR_TRY(gr_molecules_queue(molecules, (gr_span_t){self->text.items, self->text.count},
                              self->first_line));
    self->first_line = self->lines->number + 1;
    self->block.bytes.count = self->block.ends.count = 0;
    self->name.count = self->class_text.count = 0;
    self->name_merit = 0;
    self->block_ended = self->takes_name = self->takes_class = false;
    return GR_OK;
}

static int read_line(sdf_t *self, gr_span_t line)
{
    if (gr_span_starts(line, "$$$$")) {
        return end_record(self);
    }
    if (self->block_ended && gr_span_starts(line, "M  END")) {
        return GR_LINES_FAIL(self->lines,
                             "a second molecule ends in the record that starts at "
                             "line %zu: put a line of $$$$ between them",
                             self->first_line);
    }
    if (self->block_ended) {
        return read_data_line(self, line);
    }
    if (self->block.bytes.count > GR_MAX_LINE) {
        return GR_LINES_FAIL(self->lines, "no 'M  END' within %d bytes: is this an SD file?",
                             GR_MAX_LINE);
    }
    self->block_ended = gr_span_starts(line, "M  END");
    return gr_texts_add(&self->block, line.text, line.length);
}

static int require_field(sdf_t *self, bool found, const char *name, const char *option)
{
    if (found || name == NULL) {
        return GR_OK;
    }
    uint32_t count = gr_dictionary_count(&self->headings);
    self->text.count = 0;
    for (uint32_t id = 0; id < GR_MIN(count, FIELDS_LISTED); id++) {
        gr_buffer_printf(&self->text, "%s%.*s", id > 0 ? ", " : "",
                         GR_SHOW(gr_span_at(&self->headings.texts, id)));
    }
    return GR_FAIL_AT(self->lines->error, self->lines->name, 0,
                      "no record has the data field '%s': give %s %s%s%s", name, option,
                      count > 0 ? "one of " : "a file that has data fields",
                      gr_buffer_text(&self->text), count > FIELDS_LISTED ? ", ..." : "");
}

static int read_records(sdf_t *self)
{
    gr_span_t line;
    int status;
    while ((status = gr_lines_next(self->lines, &line)) > 0) {
        GR_TRY(read_line(self, line));
    }
    GR_TRY(status);
    GR_TRY(is_blank(&self->block) ? GR_OK : end_record(self)); /* a .mol file has no $$$$ */
    GR_TRY(gr_molecules_flush(self->molecules));
    if (!self->class_found) {
        GR_RELEASE(&self->molecules->database->classes);
    }
    const gr_molecule_options_t *options = &self->molecules->options;
    GR_TRY(require_field(self, self->class_found, options->class_column, "--class-column"));
    return require_field(self, self->name_found, options->name_column, "--name-column");
}

int gr_molecules_read_sdf(gr_molecules_t *self, gr_lines_t *lines)
{
    GR_TRY(gr_rdkit_require(self->error));
    self->file = lines->name;
    self->molblocks = true;
    self->class_heading = self->options.class_column;
    lines->unchecked = true; /* fields that go unused may be in any encoding */
    sdf_t sdf = {.molecules = self, .lines = lines, .first_line = 1};
    int status = read_records(&sdf);
    gr_dictionary_free(&sdf.headings);
    gr_texts_free(&sdf.block);
    gr_buffer_free(&sdf.name);
    gr_buffer_free(&sdf.class_text);
    gr_buffer_free(&sdf.text);
    return status;
}
