/* SMILES in rows: tables with a header, and .smi files without one. */
#include "chem/import.h"
#include "formats/classes.h"
#include "formats/records.h"
#include "formats/values.h"

#define SMILES_HEADINGS "smiles|canonical_smiles|isomeric_smiles|canonical smiles|isomeric smiles"

/* Only a file that is known to hold molecules is searched for these. */
#define OTHER_HEADINGS "structure|molecule|mol|smi"

typedef struct {
    uint32_t smiles, name, class; /* GR_NONE for none */
    bool titled; /* lines are a SMILES and then a title, which may hold spaces and commas */
} columns_t;

enum {
    COLUMNS_TRIED = 256 /* for the SMILES, where no heading names them */
};

/* The heading of a SMILES column: a usual one, or else the first like "SMILES_parent". */
static const char *smiles_heading(const gr_rows_t *rows)
{
    const char *loose = NULL;
    for (size_t index = 0; index < rows->ahead.count; index++) {
        const gr_row_t *row = &rows->ahead.items[index];
        for (size_t column = 0; column < row->count; column++) {
            gr_span_t cell = gr_rows_cell_of(rows, row, column);
            cell = gr_span_trim(gr_span_after(cell, gr_span_starts(cell, "#")));
            if (strcasestr(cell.text, "smiles") == NULL ||
                gr_rows_holds_numbers(rows, index + 1, column)) {
                continue;
            }
            if (gr_span_is_any(cell, SMILES_HEADINGS)) {
                return cell.text;
            }
            if (loose == NULL && index == 0 && row->count == rows->width) {
                loose = cell.text;
            }
        }
    }
    return loose;
}

int gr_molecules_detect(gr_rows_t *rows)
{
    const char *heading = smiles_heading(rows);
    return heading != NULL ? gr_rows_find_header(rows, heading) : 0;
}

static bool is_name(const char *option)
{
    return option != NULL && gr_span_index(gr_span_of(option)) == GR_NONE;
}

/* A header is known by its words, never by its look: a first molecule must not pass for one. */
static int find_header(const gr_molecule_options_t *options, gr_rows_t *rows)
{
    const char *const names[] = {options->smiles_column, smiles_heading(rows),
                                 options->class_column, options->name_column, OTHER_HEADINGS};
    for (size_t i = 0; i < GR_LENGTH(names) && rows->header_line == 0; i++) {
        GR_TRY(is_name(names[i]) ? gr_rows_find_header(rows, names[i]) : GR_OK);
    }
    return GR_OK;
}

/* The column whose first cells hold the most atoms. Words such as "N" or "CO" are SMILES too. */
static int guess_smiles_column(gr_rows_t *rows, uint32_t *best)
{
    gr_buffer_t word = {0};
    size_t most = 0;
    *best = 0;
    for (uint32_t column = 0; column < GR_MIN(rows->width, COLUMNS_TRIED); column++) {
        size_t atoms = 0;
        for (size_t index = rows->next; index < rows->ahead.count; index++) {
            gr_span_t cell = gr_rows_cell_of(rows, &rows->ahead.items[index], column);
            cell = gr_span_word(&cell);
            word.count = 0;
            gr_buffer_add(&word, cell.text, cell.length <= GR_MAX_SMILES ? cell.length : 0);
            gr_molecule_t molecule = {0};
            gr_error_t ignored;
            gr_molecule_read(&molecule, gr_buffer_text(&word), 0, &ignored);
            atoms += molecule.atom_count;
            gr_molecule_free(&molecule);
        }
        *best = atoms > most ? column : *best;
        most = GR_MAX(most, atoms);
    }
    int status = gr_buffer_status(&word);
    gr_buffer_free(&word);
    return status;
}

/* By its heading; without a header, the first that is not otherwise used. */
static uint32_t guess_name_column(const gr_rows_t *rows, const columns_t *columns)
{
    uint32_t best = GR_NONE, count = gr_texts_count(&rows->header);
    int best_merit = 0;
    for (uint32_t column = 0; column < (count > 0 ? count : rows->width); column++) {
        int merit = count > 0 ? gr_name_merit(gr_span_at(&rows->header, column)) : 1;
        if (column != columns->smiles && column != columns->class && merit > best_merit) {
            best = column;
            best_merit = merit;
        }
    }
    return best;
}

static int choose_columns(const gr_molecule_options_t *options, gr_rows_t *rows, columns_t *columns)
{
    GR_TRY(find_header(options, rows));
    const char *heading = smiles_heading(rows);
    columns->smiles = heading != NULL ? gr_rows_column(rows, heading) : GR_NONE;
    columns->class = gr_rows_column(rows, "class");
    if (options->smiles_column != NULL) {
        GR_TRY(gr_rows_require_column(rows, options->smiles_column, "--smiles-column",
                                      &columns->smiles));
    } else if (columns->smiles == GR_NONE) {
        GR_TRY(guess_smiles_column(rows, &columns->smiles));
    }
    if (options->class_column != NULL) {
        GR_TRY(
            gr_rows_require_column(rows, options->class_column, "--class-column", &columns->class));
    }
    columns->name = guess_name_column(rows, columns);
    if (options->name_column != NULL) {
        GR_TRY(gr_rows_require_column(rows, options->name_column, "--name-column", &columns->name));
    }
    columns->titled = rows->header_line == 0 && columns->smiles == 0 && columns->class == GR_NONE &&
                      options->name_column == NULL;
    return GR_OK;
}

/* Takes the SMILES off the front of a line of a .smi file, and puts the title together again from
 * the cells that it was cut into. A CXSMILES extension between bars is neither. */
static gr_span_t split_title(const gr_rows_t *rows, gr_buffer_t *title)
{
    gr_span_t rest = gr_rows_cell(rows, 0), smiles = gr_span_word(&rest);
    rest = gr_span_trim(rest);
    bool cut = rest.length > 0 || rows->delimiter == GR_DELIMITER_SPACES;
    gr_buffer_add(title, rest.text, gr_span_starts(rest, "|") ? 0 : rest.length);
    for (size_t column = 1; column < (cut ? rows->row.count : 2); column++) {
        gr_span_t cell = gr_rows_cell(rows, column);
        if (!gr_span_starts(cell, "|")) {
            gr_buffer_add(title, &rows->delimiter, title->count > 0);
            gr_buffer_add(title, cell.text, cell.length);
        }
    }
    return smiles;
}

static int add_row(gr_molecules_t *self, gr_rows_t *rows, const columns_t *columns,
                   gr_buffer_t *title)
{
    gr_span_t smiles = gr_rows_cell(rows, columns->smiles);
    gr_span_t name = gr_rows_cell(rows, columns->name);
    if (columns->titled) {
        title->count = 0;
        smiles = split_title(rows, title);
        name = gr_span_of(gr_buffer_text(title));
        GR_TRY(gr_buffer_status(title));
    }
    GR_TRY(gr_records_add(self->database, name, &rows->lines));
    if (columns->class != GR_NONE) {
        GR_TRY(gr_classes_add(self->database, gr_rows_cell(rows, columns->class), &rows->lines,
                              rows->row.line));
    }
    return gr_molecules_queue(self, gr_value_is_missing(smiles) ? gr_span_of("") : smiles,
                              rows->row.line);
}

int gr_molecules_read_rows(gr_molecules_t *self, gr_rows_t *rows)
{
    GR_TRY(gr_rdkit_require(self->error));
    self->file = rows->lines.name;
    columns_t columns;
    GR_TRY(choose_columns(&self->options, rows, &columns));
    if (self->options.class_column != NULL && columns.class < gr_texts_count(&rows->header)) {
        self->class_heading = gr_texts_get(&rows->header, columns.class);
    }
    gr_buffer_t title = {0};
    int status;
    while ((status = gr_rows_next(rows)) > 0) {
        GR_CHECK(add_row(self, rows, &columns, &title));
    }
out:
    gr_buffer_free(&title);
    return status < 0 ? status : gr_molecules_flush(self);
}
