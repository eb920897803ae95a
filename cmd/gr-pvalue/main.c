#include "cli/cli.h"
#include "features/counter.h"
#include "match/matcher.h"
#include "stats/model.h"

typedef struct {
    int model; /* counted from GR_SCORE_EXACT */
} settings_t;

static const gr_option_t options[] = {
    {"model", "exact|simplified|lower-bound|upper-bound", GR_OPTION_CHOICE,
     offsetof(settings_t, model), "The model, or a bound on the exact one (default: exact)."},
};

typedef struct {
    gr_score_t score;
    gr_model_t *model;
    gr_counter_t *counter; /* only for subgraphs that were mined after gr-featurize */
    gr_matcher_t *matcher; /* only where supports must be counted again */
} scorer_t;

static int score_pattern(void *context, unsigned worker, gr_pattern_t *pattern, gr_error_t *error)
{
    scorer_t *self = context;
    if (self->counter != NULL) {
        int status = gr_counter_count(self->counter, worker, &pattern->graph, &pattern->vector);
        GR_TRY(gr_counter_explain(status, NULL, error));
    }
    if (self->matcher != NULL) {
        GR_TRY(gr_matcher_find(self->matcher, worker, pattern));
    }
    GR_TRY(gr_model_explain(gr_model_score(self->model, worker, self->score, pattern), error));
    return 1;
}

/* Fisher's test leaves records without a class out of its supports; the models count them all. */
static bool supports_omit_records(const gr_dataset_t *dataset)
{
    bool unclassified = false;
    for (uint32_t record = 0; record < dataset->database.record_count; record++) {
        unclassified |= gr_database_class(&dataset->database, record) == GR_NONE;
    }
    return unclassified && (dataset->family.parts & GR_HAS_POSITIVES);
}

static int add_vectors(scorer_t *self, gr_cli_t *cli)
{
    const gr_database_t *database = &cli->input.dataset.database;
    if (database->basis.kind == GR_BASIS_COUNTS) {
        return GR_FAIL(&cli->error, GR_ERR_DATA,
                       "the subgraphs have no vectors: pipe through gr-featurize, then gr-priors");
    }
    cli->input.dataset.family.parts |= GR_HAS_VECTOR;
    return gr_counter_new(&self->counter, &database->basis.graphs, &database->labels, cli->threads);
}

static int prepare(scorer_t *self, gr_cli_t *cli)
{
    gr_dataset_t *dataset = &cli->input.dataset;
    gr_family_t *family = &dataset->family;
    bool recount = supports_omit_records(dataset);
    gr_family_rescore(family, self->score);
    if (!(family->parts & GR_HAS_VECTOR)) {
        GR_TRY(add_vectors(self, cli));
    }
    if (recount) {
        family->parts &= ~(unsigned)GR_HAS_EMBEDDINGS;
        family->partial = true; /* others may reach the minimum support among all the records */
        GR_TRY(gr_matcher_new(&self->matcher, &dataset->database, family, cli->threads));
    }
    return gr_model_new(&self->model, &dataset->priors, &dataset->database.vectors, cli->threads,
                        &cli->error);
}

static int run(gr_cli_t *cli, void *context)
{
    int status;
    const settings_t *settings = context;
    scorer_t scorer = {.score = (gr_score_t)(GR_SCORE_EXACT + settings->model)};
    GR_CHECK(gr_cli_read(cli, GR_NEED_PRIORS | GR_NEED_PATTERNS));
    GR_CHECK(prepare(&scorer, cli));
    GR_CHECK(gr_cli_begin(cli));
    GR_CHECK(gr_cli_filter(cli, score_pattern, &scorer));
    gr_facts_free(&cli->input.dataset.summary);
out:
    gr_model_free(scorer.model);
    gr_counter_free(scorer.counter);
    gr_matcher_free(scorer.matcher);
    return status;
}

int main(int argc, char **argv)
{
    static const gr_tool_t tool = {
        .name = "gr-pvalue",
        .purpose = "give each pattern its GraphRank p-value and expected support",
        .description =
            "The p-value is the chance that a random database holds the pattern's vector in at "
            "least as many records as were observed. In the exact model each random record has the "
            "size of a real one, and its features are drawn from the priors. In the simplified "
            "model each feature's count is drawn on its own. The two bounds enclose the exact "
            "p-value; unlike it, they also take patterns whose counts add up to over 1,000,000.\n"
            "These p-values rank patterns. They measure departure from a model of independent "
            "features, which even random graphs do not obey, and they are not corrected for the "
            "search. To compare two classes, use gr-tarone.\n"
            "Patterns keep their order. Any earlier p-value and correction is replaced.",
        .example = "gr-mine --closed --min-support 5% db.grs | gr-featurize | gr-priors |\n"
                   "  gr-pvalue | gr-select --top 10 | gr-view",
        .options = options,
        .option_count = GR_LENGTH(options),
        .run = run,
    };
    settings_t settings = {0};
    return gr_cli_main(&tool, &settings, argc, argv);
}
