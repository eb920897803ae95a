#include <inttypes.h>

#include "chem/import.h"
#include "cli/cli.h"
#include "describe.h"
#include "formats/baskets.h"
#include "formats/classes.h"
#include "formats/counts.h"
#include "formats/format.h"
#include "formats/gspan.h"
#include "formats/tu.h"

typedef struct {
    gr_format_t format;
    const char *classes, *class_column, *name_column, *smiles_column;
    bool simplify, kekule, hydrogens, largest_fragment, skip_invalid;
} settings_t;

typedef struct {
    gr_cli_t *cli;
    const settings_t *settings;
    gr_database_t *database;
    gr_format_t format;
    gr_lines_t lines;
    gr_rows_t rows; /* takes over `lines` for delimited text */
    uint64_t simplified;
    gr_buffer_t ignored; /* a table's columns that hold no counts */
    gr_molecules_t molecules;
} import_t;

/* With --classes, --class-column is a column of that file. */
static const char *own_class_column(const import_t *self)
{
    return self->settings->classes == NULL ? self->settings->class_column : NULL;
}

static int open_text(import_t *self)
{
    gr_source_t *source = &self->cli->input.source;
    gr_error_t *error = &self->cli->error;
    GR_TRY(gr_source_open(source, self->cli->files[0], error));
    int is_stream = gr_source_is_stream(source, error);
    GR_TRY(is_stream);
    int is_zip = gr_source_starts_with(source, "PK\3\4", 4, error);
    GR_TRY(is_zip);
    if (is_stream || is_zip) {
        return GR_FAIL_AT(error, source->name, 0, "%s",
                          is_stream ? "this is already a stream: give it to the next tool as it is"
                                    : "this is a zip archive or a spreadsheet: unpack it, or save "
                                      "the sheet as CSV");
    }
    return gr_lines_open(&self->lines, source, error);
}

/* Text with no telling name or first lines is a table only if it has a header. */
static int recognise_table(import_t *self)
{
    const char *wanted = own_class_column(self);
    int headed = wanted != NULL ? gr_rows_find_header(&self->rows, wanted) : 0;
    GR_TRY(headed);
    GR_TRY(headed = gr_rows_guess_header(&self->rows));
    if (headed == 0) {
        return GR_FAIL_AT(&self->cli->error, self->rows.lines.name, 0,
                          "cannot tell the format: give --format " GR_FORMAT_NAMES);
    }
    self->format = GR_FORMAT_TABLE;
    return GR_OK;
}

/* Settles the format and opens the input in the same pass, since it may be a pipe. */
static int open_input(import_t *self)
{
    bool given = self->format != GR_FORMAT_UNKNOWN;
    self->format = given ? self->format : gr_format_of_path(self->cli->files[0]);
    if (self->format == GR_FORMAT_TU) {
        return GR_OK;
    }
    GR_TRY(open_text(self));
    if (!given && (self->format == GR_FORMAT_UNKNOWN || self->format == GR_FORMAT_BASKETS)) {
        gr_format_t shown = gr_format_of_lines(&self->lines); /* graphs are called .dat too */
        self->format = shown != GR_FORMAT_UNKNOWN ? shown : self->format;
    }
    if (self->format == GR_FORMAT_TABLE || self->format == GR_FORMAT_SMILES ||
        self->format == GR_FORMAT_UNKNOWN) {
        GR_TRY(gr_rows_adopt(&self->rows, &self->lines, GR_DELIMITER_FIND));
    }
    if (!given && (self->format == GR_FORMAT_TABLE || self->format == GR_FORMAT_UNKNOWN)) {
        int molecules =
            self->settings->smiles_column != NULL ? 1 : gr_molecules_detect(&self->rows);
        GR_TRY(molecules);
        self->format = molecules ? GR_FORMAT_SMILES : self->format;
    }
    return self->format == GR_FORMAT_UNKNOWN ? recognise_table(self) : GR_OK;
}

static bool reads_molecules(const import_t *self)
{
    return self->format == GR_FORMAT_SMILES || self->format == GR_FORMAT_SDF;
}

/* An option that would be ignored most likely means that the format was misjudged. */
static int check_options(const import_t *self)
{
    gr_format_t format = self->format;
    bool graphs = format == GR_FORMAT_GSPAN || format == GR_FORMAT_TU;
    bool columns = !graphs && format != GR_FORMAT_BASKETS;
    const struct {
        const char *name;
        bool applies;
    } uses[] = {
        {"simplify", graphs},
        {"name-column", columns},
        {"smiles-column", format == GR_FORMAT_SMILES},
        {"kekule", reads_molecules(self)},
        {"hydrogens", reads_molecules(self)},
        {"largest-fragment", reads_molecules(self)},
        {"skip-invalid", reads_molecules(self)},
        {"class-column", columns || self->settings->classes != NULL},
    };
    for (size_t i = 0; i < GR_LENGTH(uses); i++) {
        if (!uses[i].applies && gr_cli_given(self->cli, uses[i].name)) {
            return GR_FAIL(&self->cli->error, GR_ERR_USAGE,
                           "--%s does not apply to the format %s: leave it out, or give another "
                           "--format",
                           uses[i].name, gr_format_name(format));
        }
    }
    return GR_OK;
}

static void say_skipped(void *cli, const char *message)
{
    gr_cli_say(cli, "%s", message);
}

static int read_molecules(import_t *self)
{
    const settings_t *settings = self->settings;
    gr_molecule_options_t options = {
        .smiles_column = settings->smiles_column,
        .class_column = own_class_column(self),
        .name_column = settings->name_column,
        .chemistry = (settings->kekule ? GR_CHEMISTRY_KEKULE : 0U) |
                     (settings->hydrogens ? GR_CHEMISTRY_HYDROGENS : 0U) |
                     (settings->largest_fragment ? GR_CHEMISTRY_LARGEST_FRAGMENT : 0U),
        .threads = self->cli->threads,
        .skip = settings->skip_invalid ? say_skipped : NULL,
        .context = self->cli,
    };
    self->molecules = (gr_molecules_t){self->database, options, .error = &self->cli->error};
    return self->format == GR_FORMAT_SDF ? gr_molecules_read_sdf(&self->molecules, &self->lines)
                                         : gr_molecules_read_rows(&self->molecules, &self->rows);
}

static int read_records(import_t *self)
{
    const settings_t *settings = self->settings;
    uint64_t *simplified = settings->simplify ? &self->simplified : NULL;
    switch (self->format) {
    case GR_FORMAT_GSPAN:
        return gr_gspan_read_lines(self->database, &self->lines, simplified);
    case GR_FORMAT_TU:
        return gr_tu_read(self->database, self->cli->files[0], settings->classes == NULL,
                          simplified, &self->cli->error);
    case GR_FORMAT_TABLE:
        return gr_counts_read(
            self->database, &self->rows,
            &(gr_counts_options_t){settings->name_column, own_class_column(self), &self->ignored});
    case GR_FORMAT_BASKETS:
        return gr_baskets_read(self->database, &self->lines);
    default:
        return read_molecules(self);
    }
}

static int summarise(import_t *self, gr_buffer_t *line)
{
    gr_facts_t *facts = &self->cli->input.dataset.import_summary;
    GR_TRY(gr_facts_set(facts, "format", "%s", gr_format_name(self->format)));
    GR_TRY(reads_molecules(self) ? gr_molecules_finish(&self->molecules, facts) : GR_OK);
    GR_TRY(gr_facts_set(facts, "imported", "%u", self->database->record_count));
    if (self->database->classes.count > 0) {
        GR_TRY(gr_facts_set(facts, "without_class", "%u", count_unclassified(self->database)));
    }
    GR_TRY(describe_database(line, self->database));
    describe_molecules(line, &self->molecules);
    if (self->ignored.count > 0) {
        GR_TRY(gr_facts_set(facts, "ignored_columns", "%s", gr_buffer_text(&self->ignored)));
        gr_buffer_printf(line, "; ignored columns: %s", gr_buffer_text(&self->ignored));
    }
    GR_TRY(gr_buffer_status(&self->ignored));
    if (self->settings->simplify) {
        GR_TRY(gr_facts_set(facts, "simplified", "%" PRIu64, self->simplified));
        gr_buffer_add_text(line, "; dropped ");
        add_amount(line, self->simplified, "loop or parallel edge", "loops or parallel edges");
    }
    return gr_buffer_status(line);
}

static int run(gr_cli_t *cli, void *context)
{
    int status;
    const settings_t *settings = context;
    import_t self = {cli, settings, &cli->input.dataset.database, .format = settings->format};
    gr_buffer_t line = {0};
    if (settings->classes != NULL && strcmp(settings->classes, "-") == 0 &&
        strcmp(cli->files[0], "-") == 0) {
        return GR_FAIL(&cli->error, GR_ERR_USAGE,
                       "the records and the classes cannot both be on standard input");
    }
    GR_CHECK(open_input(&self));
    GR_CHECK(check_options(&self));
    GR_CHECK(read_records(&self));
    if (settings->classes != NULL) {
        gr_class_options_t options = {.class_column = settings->class_column};
        GR_CHECK(gr_classes_read(self.database, settings->classes, &options, &cli->error));
    }
    GR_CHECK(summarise(&self, &line));
    GR_CHECK(gr_cli_begin(cli));
    gr_cli_say(cli, "%s", gr_buffer_text(&line));
out:
    gr_lines_free(&self.lines);
    gr_rows_free(&self.rows);
    gr_molecules_free(&self.molecules);
    gr_buffer_free(&self.ignored);
    gr_buffer_free(&line);
    return status;
}

static const gr_option_t options[] = {
    {"format", GR_FORMAT_NAMES, GR_OPTION_CHOICE, offsetof(settings_t, format),
     "What the input is. By default its extension decides (.gspan; .csv, .tsv; .dat, .seq; .smi; "
     ".sdf), or else its first lines; a folder is a TUDataset."},
    {"classes", "FILE", GR_OPTION_TEXT, offsetof(settings_t, classes),
     "Take the classes from this file: one a line in the records' order, or rows that start with "
     "a record's name and end with its class."},
    {"class-column", "NAME", GR_OPTION_TEXT, offsetof(settings_t, class_column),
     "The column that holds the classes, by name or by position from 1; with --classes, a column "
     "of that file. By default, one named 'class'."},
    {"name-column", "NAME", GR_OPTION_TEXT, offsetof(settings_t, name_column),
     "The column that names the records. By default, one that is called 'id' or 'name', or the "
     "first that holds words."},
    {"simplify", NULL, GR_OPTION_FLAG, offsetof(settings_t, simplify),
     "Drop loops, and keep the first of parallel edges, instead of refusing them."},
    {"smiles-column", "NAME", GR_OPTION_TEXT, offsetof(settings_t, smiles_column),
     "The column that holds the molecules. By default, one with 'smiles' in its name; in a file "
     "without a header, the one that parses."},
    {"kekule", NULL, GR_OPTION_FLAG, offsetof(settings_t, kekule),
     "Give aromatic rings single and double bonds, chosen from the canonical order of the atoms."},
    {"hydrogens", NULL, GR_OPTION_FLAG, offsetof(settings_t, hydrogens),
     "Make every hydrogen a vertex, whether or not the file lists it."},
    {"largest-fragment", NULL, GR_OPTION_FLAG, offsetof(settings_t, largest_fragment),
     "Of a salt or a mixture, keep only the part with the most heavy atoms."},
    {"skip-invalid", NULL, GR_OPTION_FLAG, offsetof(settings_t, skip_invalid),
     "List and leave out molecules that cannot be parsed, instead of refusing the file."},
};

static const gr_tool_t tool = {
    .name = "gr-import",
    .purpose = "turn graphs, count tables, baskets or molecules into a stream",
    .description =
        "Reads gSpan or Gaston text, a TUDataset folder, a table of counts (CSV or TSV), or "
        "baskets and sequences (a line of items a record), plain or compressed with gzip or zstd. "
        "Ends with a line that says what it read.\n"
        "Molecules come as SMILES (a .smi file, or a table with a SMILES column) or as an SD file, "
        "whose data fields serve as columns. Vertices are elements; edges are single, double, "
        "triple or aromatic. A row without a structure is left out and counted.\n"
        "Graphs are undirected: an edge may be listed in both directions. An empty or NA class "
        "means that the record has none.",
    .example =
        "gr-import --classes graphs.classes graphs.gspan | gr-tarone --closed | gr-view\n"
        "gr-import --class-column HIV_active HIV.csv | gr-tarone --closed | gr-report > hits.html\n"
        "gr-import --class-column outcome counts.csv -o counts.grs\n"
        "gr-import --format baskets visits.seq.gz | gr-priors | gr-closedvect "
        "--min-support 1% --top 20",
    .options = options,
    .option_count = GR_LENGTH(options),
    .run = run,
};

int main(int argc, char **argv)
{
    settings_t settings = {.format = GR_FORMAT_UNKNOWN};
    return gr_cli_main(&tool, &settings, argc, argv);
}
