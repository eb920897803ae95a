#include <math.h>
#include <unistd.h>

#include "cli/cli.h"
#include "features/basis_file.h"
#include "features/counter.h"
#include "features/featurize.h"
#include "features/greedy.h"
#include "formats/span.h"

#define DEFAULT_WEIGHTS "1,1,0,1"

typedef struct {
    const char *basis, *weights, *save;
    uint32_t features;
} settings_t;

static int parse_weights(const char *text, gr_weights_t *weights, gr_error_t *error)
{
    double *fields[] = {&weights->frequency, &weights->size, &weights->overlap,
                        &weights->covariance};
    const char *at = text;
    for (size_t i = 0; i < GR_LENGTH(fields); i++) {
        size_t length = strcspn(at, ",");
        if (!gr_span_real(gr_span_trim((gr_span_t){at, length}), fields[i]) || *fields[i] < 0 ||
            !isfinite(*fields[i]) || (at[length] == ',') != (i + 1 < GR_LENGTH(fields))) {
            return GR_FAIL(error, GR_ERR_USAGE,
                           "--weights takes four numbers of at least 0, such as 1,0,0.5,0.5, not "
                           "'%.80s'",
                           text);
        }
        at += length + 1;
    }
    return GR_OK;
}

/* The features' number of edges, or GR_NONE where the basis is a file. */
static int parse_basis(const char *text, uint32_t *size, gr_error_t *error)
{
    static const char prefix[] = "subgraphs:";
    *size = strcmp(text, "vertices") == 0 ? 0 : strcmp(text, "edges") == 0 ? 1 : GR_NONE;
    if (strncmp(text, prefix, strlen(prefix)) == 0) {
        *size = gr_span_index(gr_span_of(text + strlen(prefix)));
        if (*size == 0 || *size == GR_NONE) {
            return GR_FAIL(error, GR_ERR_USAGE,
                           "--basis subgraphs:K needs a number of edges from 1, not '%.80s'", text);
        }
    }
    if (*size == GR_NONE && strpbrk(text, "./") == NULL && access(text, F_OK) != 0) {
        return GR_FAIL(error, GR_ERR_USAGE,
                       "--basis is vertices, edges, subgraphs:K or a file, not '%.80s'", text);
    }
    return GR_OK;
}

static int make_basis(gr_cli_t *cli, const char *basis, uint32_t size)
{
    gr_database_t *database = &cli->input.dataset.database;
    gr_basis_free(&database->basis);
    gr_vectors_free(&database->vectors);
    if (size == GR_NONE) {
        GR_TRY(gr_basis_load(database, basis, &cli->error));
        GR_TRY(gr_featurize_by_basis(database, cli->threads, &cli->error));
    } else {
        GR_TRY(gr_featurize_by_size(database, size, cli->threads, &cli->error));
    }
    if (database->vectors.entries.count == 0) {
        return GR_FAIL(&cli->error, GR_ERR_DATA, "no record holds any feature of --basis %s: %s",
                       basis,
                       size == GR_NONE ? "spell the labels as gr-view shows the records'"
                       : size == 0     ? "the graphs are all empty"
                                       : "the graphs are too small, so choose smaller features");
    }
    return GR_OK;
}

static int add_vector(void *counter, unsigned worker, gr_pattern_t *pattern, gr_error_t *error)
{
    int status = gr_counter_count(counter, worker, &pattern->graph, &pattern->vector);
    return status < 0 ? gr_counter_explain(status, NULL, error) : 1;
}

static int write_output(gr_cli_t *cli, const char *save)
{
    int status;
    gr_dataset_t *dataset = &cli->input.dataset;
    const gr_database_t *database = &dataset->database;
    gr_buffer_t text = {0};
    gr_counter_t *counter = NULL;
    if (save != NULL) {
        GR_CHECK(gr_basis_write(&text, database, &cli->error));
        GR_CHECK(gr_cli_save(cli, save, &text));
    }
    dataset->family.parts |= gr_dataset_has_patterns(dataset) ? GR_HAS_VECTOR : 0;
    GR_CHECK(gr_cli_begin(cli));
    if (gr_dataset_has_patterns(dataset)) {
        GR_CHECK(
            gr_counter_new(&counter, &database->basis.graphs, &database->labels, cli->threads));
        status = gr_cli_filter(cli, add_vector, counter);
    }
out:
    gr_buffer_free(&text);
    gr_counter_free(counter);
    return status;
}

static int run(gr_cli_t *cli, void *context)
{
    const settings_t *settings = context;
    gr_dataset_t *dataset = &cli->input.dataset;
    gr_weights_t weights;
    uint32_t size;
    GR_TRY(parse_basis(settings->basis, &size, &cli->error));
    GR_TRY(parse_weights(settings->weights, &weights, &cli->error));
    if (gr_cli_given(cli, "weights") && settings->features == 0) {
        return GR_FAIL(&cli->error, GR_ERR_USAGE, "--weights guides a choice: add --features M");
    }
    GR_TRY(gr_cli_read(cli, GR_NEED_GRAPHS | GR_NEED_NO_PRIORS));
    if (gr_dataset_has_patterns(dataset) && !(dataset->family.parts & GR_HAS_GRAPH)) {
        return GR_FAIL(&cli->error, GR_ERR_DATA,
                       "the stream's patterns are sub-vectors of its present basis: run "
                       "gr-featurize before the stage that gave them");
    }
    GR_TRY(make_basis(cli, settings->basis, size));
    if (settings->features > 0) {
        GR_TRY(gr_basis_select(&dataset->database, settings->features, &weights));
    }
    return write_output(cli, settings->save);
}

static const gr_option_t options[] = {
    {"basis", "vertices|edges|subgraphs:K|FILE", GR_OPTION_TEXT, offsetof(settings_t, basis),
     "The features: every vertex label, every kind of edge (the default), every connected "
     "subgraph of K edges, or the graphs in a gSpan or YAML file."},
    {"features", "M", GR_OPTION_POSITIVE, offsetof(settings_t, features),
     "Keep M of the features, chosen greedily (default: all)."},
    {"weights", "W1,W2,W3,W4", GR_OPTION_TEXT, offsetof(settings_t, weights),
     "What that choice rewards, frequency and size, and what it penalises, overlap and covariance "
     "with the features already chosen (default: " DEFAULT_WEIGHTS ")."},
    {"save", "FILE", GR_OPTION_OUTPUT, offsetof(settings_t, save),
     "Also write the basis as YAML, which --basis reads."},
};

static const gr_tool_t tool = {
    .name = "gr-featurize",
    .purpose = "turn graphs into vectors of feature counts",
    .description = "Gives each record, and each subgraph pattern, a vector: how many distinct sets "
                   "of its edges form each feature of a basis. The basis replaces any earlier one, "
                   "so this comes before gr-priors and gr-closedvect.\n"
                   "A feature is named as gr-view writes a pattern, unless its file names it.",
    .example = "gr-mine --closed --min-support 5% db.grs |\n"
               "  gr-featurize --basis subgraphs:3 --features 30 --save basis.yaml |\n"
               "  gr-priors | gr-pvalue | gr-select --top 20 | gr-view",
    .options = options,
    .option_count = GR_LENGTH(options),
    .run = run,
};

int main(int argc, char **argv)
{
    settings_t settings = {.basis = "edges", .weights = DEFAULT_WEIGHTS};
    return gr_cli_main(&tool, &settings, argc, argv);
}
