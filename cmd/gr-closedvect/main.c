#include <inttypes.h>

#include "cli/cli.h"
#include "subvector/query.h"

typedef struct {
    gr_support_t min_support;
    int model; /* from GR_SCORE_EXACT on */
    double log_max_pvalue;
    uint32_t top;
    bool count;
    gr_shard_t shard;
} settings_t;

static int print_count(gr_cli_t *cli, const gr_subvector_query_t *query)
{
    gr_subvector_counts_t counts;
    GR_TRY(gr_subvector_find(query, &cli->input.dataset, &counts, &cli->error));
    gr_buffer_t text = {0};
    gr_buffer_printf(&text, "%" PRIu64 "\n", counts.answers);
    int status = gr_cli_print(cli, &text);
    gr_buffer_free(&text);
    return status;
}

static void summarize(gr_cli_t *cli, const gr_subvector_query_t *query,
                      const gr_subvector_counts_t *counts)
{
    const char *advice = "";
    if (counts->answers == 0 && query->shard.count <= 1) {
        advice = counts->visited > 0      ? ": none reaches --max-pvalue"
                 : query->min_support > 1 ? ": no feature is that frequent; lower --min-support"
                                          : ": every record's vector is zero";
    }
    gr_cli_say(cli, "%" PRIu64 " closed sub-vector%s in at least %u of %u records%s",
               counts->answers, counts->answers == 1 ? "" : "s", query->min_support,
               cli->input.dataset.database.record_count, advice);
}

static int write_patterns(gr_cli_t *cli, gr_subvector_query_t *query)
{
    gr_dataset_t *dataset = &cli->input.dataset;
    dataset->shard = query->shard;
    dataset->family = gr_subvector_family(query);
    if (query->top > 0) {
        GR_TRY(gr_facts_set(&dataset->summary, "top", "%u", query->top)); /* for gr-merge */
    }
    GR_TRY(gr_cli_begin(cli));
    query->output = gr_cli_output;
    query->context = cli;
    gr_subvector_counts_t counts;
    GR_TRY(gr_subvector_find(query, dataset, &counts, &cli->error));
    summarize(cli, query, &counts);
    return GR_OK;
}

static int run(gr_cli_t *cli, void *context)
{
    const settings_t *settings = context;
    if (!gr_cli_given(cli, "min-support")) {
        return GR_FAIL(&cli->error, GR_ERR_USAGE,
                       "--min-support is required: a count of records (22) or a share (5%%)");
    }
    bool wants_scores = gr_cli_given(cli, "model") || gr_cli_given(cli, "max-pvalue");
    GR_TRY(
        gr_cli_read(cli, GR_NEED_NO_PATTERNS | (wants_scores ? GR_NEED_PRIORS : GR_NEED_VECTORS)));
    const gr_dataset_t *dataset = &cli->input.dataset;
    gr_subvector_query_t query = {
        .min_support = gr_support_count(settings->min_support, dataset->database.record_count),
        .score = gr_dataset_has_priors(dataset) ? (gr_score_t)(GR_SCORE_EXACT + settings->model)
                                                : GR_SCORE_NONE,
        .log_max_p = settings->log_max_pvalue,
        .top = settings->top,
        .threads = cli->threads,
        .shard = settings->shard,
        .progress = &cli->progress,
    };
    return settings->count ? print_count(cli, &query) : write_patterns(cli, &query);
}

static const gr_option_t options[] = {
    {"min-support", "N|P%", GR_OPTION_SUPPORT, offsetof(settings_t, min_support),
     "The fewest records that must hold a sub-vector: a count, or a share, rounded up. "
     "Required."},
    {"model", "exact|simplified|lower-bound|upper-bound", GR_OPTION_CHOICE,
     offsetof(settings_t, model), "How to score, as in gr-pvalue (default exact)."},
    {"top", "K", GR_OPTION_POSITIVE, offsetof(settings_t, top),
     "Find only the K most significant, best first; without priors, the K most frequent."},
    {"max-pvalue", "P", GR_OPTION_PVALUE, offsetof(settings_t, log_max_pvalue),
     "Find only those whose raw p-value is at most P."},
    {"count", NULL, GR_OPTION_FLAG, offsetof(settings_t, count),
     "Print how many there are, instead of a stream."},
    {"shard", "I/N", GR_OPTION_SHARD, offsetof(settings_t, shard),
     "Do only the Ith of N parts of the search, counting from 1; gr-merge joins them."},
};

static const gr_tool_t tool = {
    .name = "gr-closedvect",
    .purpose = "find frequent closed sub-vectors, and the significant among them",
    .description =
        "A record holds a sub-vector if it has at least those counts. A sub-vector is closed if "
        "no count can be raised without losing a record. For 0/1 data these are the closed "
        "itemsets. The all-zero vector is never reported.\n"
        "If the stream has priors (gr-priors), each gets its GraphRank p-value and expected "
        "support. These rank patterns by their departure from a model of independent features; "
        "to compare classes, use gr-tarone.\n"
        "--top and --max-pvalue skip parts of the search that cannot qualify, and give what "
        "scoring everything would.",
    .example = "gr-import --format baskets visits.seq | gr-priors |\n"
               "  gr-closedvect --min-support 1% --model simplified --top 20 | gr-view",
    .bound_hint = "raise --min-support",
    .options = options,
    .option_count = GR_LENGTH(options),
    .run = run,
};

int main(int argc, char **argv)
{
    settings_t settings = {0};
    return gr_cli_main(&tool, &settings, argc, argv);
}
