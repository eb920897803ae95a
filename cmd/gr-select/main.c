#include <inttypes.h>

#include "cli/cli.h"
#include "correct/classes.h"
#include "view/cover.h"

typedef struct {
    const char *classes;
    uint32_t top;
    double log_max_pvalue;
    bool cover;
} settings_t;

static int select_records(gr_cli_t *cli, const char *classes)
{
    GR_TRY(gr_cli_read(cli, 0));
    gr_dataset_t *dataset = &cli->input.dataset;
    gr_database_t *database = &dataset->database;
    if (gr_dataset_has_patterns(dataset)) {
        return GR_FAIL(&cli->error, GR_ERR_DATA,
                       "the patterns' supports count all the records: run gr-select --class "
                       "before mining or matching");
    }
    int status;
    bool *marked = NULL;
    bool *keep = NULL;
    uint32_t before = database->record_count;
    GR_CHECK(GR_ALLOC(marked, gr_dictionary_count(&database->class_names)));
    GR_CHECK(GR_ALLOC(keep, before));
    GR_CHECK(gr_classes_mark(database, classes, marked, &cli->error));
    for (uint32_t record = 0; record < before; record++) {
        uint32_t id = gr_database_class(database, record);
        keep[record] = id != GR_NONE && marked[id];
    }
    GR_CHECK(gr_database_keep(database, keep));
    if (database->record_count == 0) {
        GR_CHECK(GR_FAIL(&cli->error, GR_ERR_DATA, "no record has the class %s", classes));
    }
    /* Priors from all the records are now a background to those that are left. */
    dataset->priors.separate |= gr_dataset_has_priors(dataset) && database->record_count < before;
    status = gr_cli_begin(cli);
out:
    free(marked);
    free(keep);
    return status;
}

static int rank_input(gr_cli_t *cli, const settings_t *settings, gr_ranking_t *ranking)
{
    int status;
    gr_pattern_t pattern;
    while ((status = gr_cli_next(cli, &pattern)) > 0) {
        if (pattern.log_p <= settings->log_max_pvalue) {
            GR_TRY(gr_ranking_add(ranking, &pattern));
        }
    }
    return status;
}

/* Replaces the ranking by its cover. */
static int keep_cover(gr_cli_t *cli, uint32_t top, gr_ranking_t **ranking)
{
    int status;
    const gr_dataset_t *dataset = &cli->input.dataset;
    gr_ranking_t *all = *ranking;
    gr_cover_t *cover = NULL;
    *ranking = NULL;
    GR_CHECK(gr_ranking_new(ranking, &dataset->database, dataset->family.parts, 0));
    GR_CHECK(gr_ranking_sort(all, cli->threads));
    GR_CHECK(gr_cover_new(&cover, dataset));
    for (size_t rank = 0; rank < gr_ranking_count(all); rank++) {
        gr_pattern_t pattern;
        GR_CHECK(gr_ranking_get(all, rank, &pattern));
        GR_CHECK(gr_cover_offer(cover, &pattern));
        if (status > 0) {
            GR_CHECK(gr_ranking_add(*ranking, &pattern));
            if (gr_ranking_count(*ranking) == top) {
                break;
            }
        }
    }
out:
    gr_cover_free(cover);
    gr_ranking_free(all);
    return status;
}

static int select_patterns(gr_cli_t *cli, const settings_t *settings)
{
    GR_TRY(gr_cli_read(cli, GR_NEED_PATTERNS));
    gr_dataset_t *dataset = &cli->input.dataset;
    gr_family_t *family = &dataset->family;
    if (gr_cli_given(cli, "max-pvalue") && !(family->parts & GR_HAS_PVALUE)) {
        return GR_FAIL(&cli->error, GR_ERR_DATA,
                       "no p-values in the stream: pipe through gr-pvalue or gr-tarone");
    }
    int status;
    gr_ranking_t *ranking = NULL;
    GR_CHECK(gr_ranking_new(&ranking, &dataset->database, family->parts,
                            settings->cover ? 0 : settings->top));
    GR_CHECK(rank_input(cli, settings, ranking));
    if (settings->cover) {
        GR_CHECK(keep_cover(cli, settings->top, &ranking));
    }
    family->ranked = true;
    if (gr_ranking_count(ranking) < cli->input.reader.pattern_count) {
        family->partial = true;
        if (family->score == GR_SCORE_FISHER) {
            family->selection = GR_SELECTION_BY_CLASS;
        }
    }
    GR_CHECK(gr_cli_begin(cli));
    GR_CHECK(gr_cli_write_ranking(cli, ranking));
    if (gr_ranking_count(ranking) == 0 && cli->input.reader.pattern_count > 0) {
        gr_cli_say(cli, "none of the %" PRIu64 " patterns qualifies",
                   cli->input.reader.pattern_count);
    }
out:
    gr_ranking_free(ranking);
    return status;
}

static int run(gr_cli_t *cli, void *context)
{
    const settings_t *settings = context;
    if (settings->classes == NULL) {
        return select_patterns(cli, settings);
    }
    if (settings->top > 0 || settings->cover || gr_cli_given(cli, "max-pvalue")) {
        return GR_FAIL(&cli->error, GR_ERR_USAGE,
                       "--class chooses records, before mining; the other options choose "
                       "patterns, after it: use two stages");
    }
    return select_records(cli, settings->classes);
}

static const gr_option_t options[] = {
    {"class", "A,B", GR_OPTION_TEXT, offsetof(settings_t, classes),
     "Keep the records of these classes; for numeric classes, also a cut-off such as '>=7'."},
    {"top", "K", GR_OPTION_POSITIVE, offsetof(settings_t, top), "Keep the best K patterns."},
    {"max-pvalue", "P", GR_OPTION_PVALUE, offsetof(settings_t, log_max_pvalue),
     "Keep the patterns whose raw p-value is at most P."},
    {"cover", NULL, GR_OPTION_FLAG, offsetof(settings_t, cover),
     "Keep a non-redundant list: going down the ranking, each pattern for which more than half "
     "of the records that it explains are new. After a test of classes, a significant pattern "
     "explains its records in the class that it is commoner in; otherwise, all its records."},
};

static const gr_tool_t tool = {
    .name = "gr-select",
    .purpose = "choose records by class, or rank and choose patterns",
    .description = "With --class, keeps some of the records; this comes before mining. Otherwise "
                   "puts the patterns best first, and keeps those that the options ask for.\n"
                   "The order is by p-value, then higher support, then smaller size, then the "
                   "text of the pattern. Patterns without p-values are ordered by the rest.",
    .example = "gr-select --class CA hiv.grs | gr-mine --closed --min-support 5% -o actives.grs\n"
               "gr-tarone --closed db.grs | gr-select --cover --top 20 | gr-view",
    .options = options,
    .option_count = GR_LENGTH(options),
    .run = run,
};

int main(int argc, char **argv)
{
    settings_t settings = {0};
    return gr_cli_main(&tool, &settings, argc, argv);
}
