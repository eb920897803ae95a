#include "cli/cli.h"
#include "formats/gspan_write.h"
#include "formats/legend.h"
#include "notation/dot.h"
#include "stream/relay.h"
#include "view/matrix.h"
#include "view/summary.h"
#include "view/table.h"

typedef enum {
    TO_TSV,
    TO_GSPAN,
    TO_DOT,
    TO_MATRIX,
} form_t;

typedef struct {
    form_t to;
    const char *columns, *labels;
    bool database, summary;
} settings_t;

enum {
    RECORDS_A_JOB = 256
};

typedef struct {
    gr_buffer_t text, name;
    char apart[64]; /* from the next worker's cache line */
} worker_t;

typedef struct {
    gr_cli_t *cli;
    const settings_t *settings;
    const gr_dataset_t *dataset;
    gr_table_t *table;
    worker_t *workers;
    size_t first_record; /* of the present round of jobs */
} view_t;

static int add_dot(const view_t *self, worker_t *worker, const gr_graph_t *graph)
{
    const char *name = gr_buffer_text(&worker->name);
    gr_dot_add(&worker->text, &self->dataset->database.labels, graph, name, name);
    worker->name.count = 0;
    return gr_buffer_status(&worker->name);
}

static int add_pattern(void *context, unsigned index, uint64_t serial, gr_pattern_t *pattern,
                       gr_error_t *error)
{
    (void)error;
    view_t *self = context;
    worker_t *worker = &self->workers[index];
    if (self->settings->to == TO_TSV) {
        return gr_table_add_pattern(self->table, index, serial, pattern, &worker->text);
    }
    if (self->settings->to == TO_DOT) {
        gr_pattern_add_name(pattern, serial, &worker->name);
        return add_dot(self, worker, &pattern->graph);
    }
    gr_gspan_add_pattern(&worker->text, &self->dataset->database.labels, &self->dataset->family,
                         pattern, serial + 1, self->settings->labels != NULL);
    return GR_OK;
}

static int add_record(view_t *self, unsigned index, uint32_t record)
{
    const gr_database_t *database = &self->dataset->database;
    worker_t *worker = &self->workers[index];
    if (self->settings->to == TO_TSV) {
        return gr_table_add_record(self->table, index, record, &worker->text);
    }
    if (self->settings->to == TO_DOT) {
        gr_graph_t graph = gr_graphs_get(&database->graphs, record);
        gr_database_add_name(database, record, &worker->name);
        return add_dot(self, worker, &graph);
    }
    gr_gspan_add_record(&worker->text, database, record, self->settings->labels != NULL);
    return GR_OK;
}

/* A round has a job for each worker's buffer, so the buffers hold the records in order. */
static int add_records(void *context, unsigned thread, size_t job, gr_error_t *error)
{
    (void)thread, (void)error;
    view_t *self = context;
    size_t first = self->first_record + job * RECORDS_A_JOB;
    size_t end = GR_MIN(first + RECORDS_A_JOB, self->dataset->database.record_count);
    for (size_t record = first; record < end; record++) {
        GR_TRY(add_record(self, (unsigned)job, (uint32_t)record));
    }
    return GR_OK;
}

static int print_worker(void *context, unsigned index, gr_error_t *error)
{
    (void)error;
    view_t *self = context;
    return gr_cli_print(self->cli, &self->workers[index].text);
}

static int print_records(view_t *self)
{
    unsigned threads = self->cli->threads;
    for (; self->first_record < self->dataset->database.record_count;
         self->first_record += threads * RECORDS_A_JOB) {
        GR_TRY(gr_parallel_for(threads, threads, add_records, self, NULL));
        for (unsigned index = 0; index < threads; index++) {
            GR_TRY(print_worker(self, index, NULL));
        }
    }
    return GR_OK;
}

static int print_items(view_t *self, bool records)
{
    gr_cli_t *cli = self->cli;
    const settings_t *settings = self->settings;
    const gr_dataset_t *dataset = self->dataset;
    gr_buffer_t *text = &self->workers[0].text;
    if (settings->to == TO_TSV) {
        gr_table_options_t options = {
            .records = records, .columns = settings->columns, .threads = cli->threads};
        GR_TRY(gr_table_new(&self->table, dataset, &options, &cli->error));
        gr_table_add_header(self->table, text);
        GR_TRY(gr_cli_print(cli, text));
    } else if (records ? !gr_database_has_graphs(&dataset->database)
                       : !(dataset->family.parts & GR_HAS_GRAPH)) {
        return GR_FAIL(&cli->error, GR_ERR_DATA, "these %s are vectors, not graphs: use --to tsv",
                       records ? "records" : "patterns");
    }
    if (settings->labels != NULL) {
        GR_TRY(gr_legend_write(text, &dataset->database.labels, &cli->error));
        GR_TRY(gr_cli_save(cli, settings->labels, text));
    }
    gr_relay_t relay = {cli->threads, &cli->progress, add_pattern, print_worker, self, NULL};
    return records ? print_records(self) : gr_relay_run(&relay, &cli->input.reader, &cli->error);
}

static int print_matrix(gr_cli_t *cli, bool of_features, gr_buffer_t *text)
{
    const gr_dataset_t *dataset = &cli->input.dataset;
    if (of_features && !gr_database_has_vectors(&dataset->database)) {
        return GR_FAIL(&cli->error, GR_ERR_DATA,
                       "a matrix needs patterns or vectors: pipe through gr-mine, gr-tarone or "
                       "gr-featurize");
    }
    int status;
    gr_matrix_t matrix;
    GR_CHECK(gr_matrix_init(&matrix, dataset, of_features));
    for (gr_pattern_t pattern; !of_features && (status = gr_cli_next(cli, &pattern)) > 0;) {
        GR_CHECK(gr_matrix_add_pattern(&matrix, &pattern));
    }
    GR_CHECK(status);
    GR_CHECK(gr_matrix_add_header(&matrix, text));
    for (uint32_t record = 0; record < dataset->database.record_count; record++) {
        gr_matrix_add_row(&matrix, record, text);
        if (text->count >= GR_BLOCK_TARGET || record + 1 == dataset->database.record_count) {
            GR_CHECK(gr_cli_print(cli, text));
        }
    }
out:
    gr_matrix_free(&matrix);
    return status;
}

static int print_view(view_t *self)
{
    gr_cli_t *cli = self->cli;
    gr_buffer_t *text = &self->workers[0].text;
    bool records = self->settings->database || !gr_dataset_has_patterns(self->dataset);
    if (records || self->settings->summary) {
        GR_TRY(gr_reader_finish(&cli->input.reader, &cli->error));
    }
    if (self->settings->summary) {
        GR_TRY(gr_summary_add(self->dataset, cli->input.reader.pattern_count, text, &cli->error));
        return gr_cli_print(cli, text);
    }
    return self->settings->to == TO_MATRIX ? print_matrix(cli, records, text)
                                           : print_items(self, records);
}

static bool has_one_class(const gr_database_t *database)
{
    const gr_u32s_t *classes = &database->classes;
    size_t alike = 0;
    while (alike < classes->count && classes->items[alike] == classes->items[0]) {
        alike++;
    }
    return alike > 0 && alike == classes->count && classes->items[0] != GR_NONE;
}

static int run(gr_cli_t *cli, void *context)
{
    const settings_t *settings = context;
    const char *conflict =
        settings->summary && (gr_cli_given(cli, "to") || settings->columns != NULL)
            ? "--summary is always YAML, without columns"
        : settings->columns != NULL && settings->to != TO_TSV  ? "--columns goes with --to tsv"
        : settings->labels != NULL && settings->to != TO_GSPAN ? "--labels goes with --to gspan"
                                                               : NULL;
    if (conflict != NULL) {
        return GR_FAIL(&cli->error, GR_ERR_USAGE, "%s", conflict);
    }
    GR_TRY(gr_cli_read(cli, 0));
    /* Text leaves its records behind, so it must say itself that they were all of one class. */
    if (settings->to == TO_GSPAN && has_one_class(&cli->input.dataset.database)) {
        cli->input.dataset.family.selection = GR_SELECTION_BY_CLASS;
    }
    view_t view = {.cli = cli, .settings = settings, .dataset = &cli->input.dataset};
    GR_TRY(GR_ALLOC(view.workers, cli->threads));
    int status = print_view(&view);
    for (unsigned index = 0; index < cli->threads; index++) {
        gr_buffer_free(&view.workers[index].text);
        gr_buffer_free(&view.workers[index].name);
    }
    free(view.workers);
    gr_table_free(view.table);
    return status;
}

static const gr_option_t options[] = {
    {"to", "tsv|gspan|dot|matrix", GR_OPTION_CHOICE, offsetof(settings_t, to),
     "A table (the default); gSpan text; Graphviz graphs; or a table with a row for each record "
     "and a column for each pattern (0 or 1) or, without patterns, each feature (its count)."},
    {"columns", "A,B", GR_OPTION_TEXT, offsetof(settings_t, columns),
     "The table's columns, in order (default: all that apply but occurrences)."},
    {"database", NULL, GR_OPTION_FLAG, offsetof(settings_t, database),
     "Show the records even where there are patterns."},
    {"summary", NULL, GR_OPTION_FLAG, offsetof(settings_t, summary),
     "Print counts, a correction's figures and the provenance, as YAML."},
    {"labels", "FILE", GR_OPTION_OUTPUT, offsetof(settings_t, labels),
     "With --to gspan, write labels as the small integers that other miners need, and save their "
     "legend for gr-match --labels."},
};

static const gr_tool_t tool = {
    .name = "gr-view",
    .purpose = "print a stream as text",
    .description =
        "Prints the stream's patterns, or its records where it has not been mined, as "
        "tab-separated values with a header.\n"
        "Records and patterns have the columns name, vertices, edges, pattern and smarts (graphs), "
        "and size and vector (vectors). Records also have class and smiles. Patterns also have "
        "support, occurrences (0-based record numbers) and embeddings; once scored, expected, "
        "pvalue and log10_p; and once tested, positives, negatives, positives_without, "
        "negatives_without, odds_ratio, ci_low, ci_high, adjusted and significant.",
    .example = "gr-tarone db.grs | gr-view --columns pattern,positives,negatives,adjusted\n"
               "gr-view --to gspan --labels labels.yaml db.grs > db.txt",
    .options = options,
    .option_count = GR_LENGTH(options),
    .run = run,
};

int main(int argc, char **argv)
{
    settings_t settings = {0};
    return gr_cli_main(&tool, &settings, argc, argv);
}
