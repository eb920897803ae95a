#include "cli/cli.h"
#include "features/priors.h"
#include "features/priors_file.h"

typedef struct {
    const char *background, *load, *save;
} settings_t;

static const gr_option_t options[] = {
    {"background", "FILE", GR_OPTION_TEXT, offsetof(settings_t, background),
     "Count the features in this stream or gSpan text (default: in the database itself)."},
    {"load", "FILE", GR_OPTION_TEXT, offsetof(settings_t, load),
     "Read the priors from a YAML file that lists exactly the stream's features."},
    {"save", "FILE", GR_OPTION_OUTPUT, offsetof(settings_t, save),
     "Also write the priors as YAML, to edit or to load later."},
};

static int check_settings(gr_cli_t *cli, const settings_t *settings)
{
    if (settings->background != NULL && settings->load != NULL) {
        return GR_FAIL(&cli->error, GR_ERR_USAGE,
                       "--background and --load both give the priors: choose one");
    }
    const char *path = settings->load != NULL ? settings->load : settings->background;
    if (path != NULL && strcmp(path, "-") == 0 && strcmp(cli->files[0], "-") == 0) {
        return GR_FAIL(&cli->error, GR_ERR_USAGE,
                       "the database and its priors cannot both come from standard input: name a "
                       "file for one");
    }
    return GR_OK;
}

static int count_background(gr_cli_t *cli, const char *path)
{
    int status;
    gr_dataset_t *dataset = &cli->input.dataset;
    gr_input_t background;
    GR_CHECK(gr_input_open(&background, path, &cli->error));
    GR_CHECK(gr_dataset_require(&background.dataset, GR_NEED_WHOLE, &cli->error));
    GR_CHECK(gr_reader_finish(&background.reader, &cli->error));
    GR_CHECK(gr_priors_from_background(&dataset->priors, &dataset->database,
                                       &background.dataset.database, background.source.name,
                                       cli->threads, &cli->error));
out:
    gr_input_free(&background);
    return status;
}

static int replace_priors(gr_cli_t *cli, const settings_t *settings)
{
    gr_priors_t *priors = &cli->input.dataset.priors;
    const gr_database_t *database = &cli->input.dataset.database;
    gr_priors_free(priors);
    if (settings->background != NULL) {
        return count_background(cli, settings->background);
    }
    if (settings->load != NULL) {
        return gr_priors_load(priors, database, settings->load, &cli->error);
    }
    return gr_priors_count(priors, &database->vectors, gr_basis_count(&database->basis));
}

static int save_priors(gr_cli_t *cli, const char *path)
{
    int status;
    const gr_dataset_t *dataset = &cli->input.dataset;
    gr_buffer_t text = {0};
    GR_CHECK(gr_priors_save(&dataset->priors, &dataset->database, &text, &cli->error));
    GR_CHECK(gr_cli_save(cli, path, &text));
out:
    gr_buffer_free(&text);
    return status;
}

static int run(gr_cli_t *cli, void *context)
{
    const settings_t *settings = context;
    gr_dataset_t *dataset = &cli->input.dataset;
    GR_TRY(check_settings(cli, settings));
    GR_TRY(gr_cli_read(cli, GR_NEED_VECTORS));
    GR_TRY(replace_priors(cli, settings));
    if (settings->save != NULL) {
        GR_TRY(save_priors(cli, settings->save));
    }
    /* Fisher's test owes nothing to the priors. */
    bool stale = dataset->family.score != GR_SCORE_NONE && dataset->family.score != GR_SCORE_FISHER;
    if (stale) {
        gr_family_rescore(&dataset->family, GR_SCORE_NONE);
    }
    GR_TRY(gr_cli_begin(cli));
    GR_TRY(gr_cli_filter(cli, NULL, NULL));
    if (stale) {
        gr_facts_free(&dataset->summary);
    }
    return GR_OK;
}

int main(int argc, char **argv)
{
    static const gr_tool_t tool = {
        .name = "gr-priors",
        .purpose = "add the prior probabilities of the features",
        .description =
            "Counts each feature of the stream's basis in a background, for both of GraphRank's "
            "models: its share of all counts, and how many records hold it how often. gr-pvalue "
            "and gr-closedvect score with these priors. A count of zero is taken as one half.\n"
            "The background's features are matched by label text, or for count data by name. It is "
            "refused if it lacks the features behind more than 5% of the database's counts, or if "
            "its molecules were imported with other options.\n"
            "Patterns pass through. GraphRank scores from earlier priors are dropped.",
        .example =
            "gr-featurize actives.grs | gr-priors --background all.grs --save priors.yaml |\n"
            "  gr-closedvect --min-support 5% --top 10 | gr-view",
        .options = options,
        .option_count = GR_LENGTH(options),
        .run = run,
    };
    settings_t settings = {0};
    return gr_cli_main(&tool, &settings, argc, argv);
}
