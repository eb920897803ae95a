#include <inttypes.h>

#include "cli/cli.h"
#include "mine/subgraphs.h"
#include "search/search.h"

typedef struct {
    gr_support_t min_support;
    uint32_t max_vertices, max_edges;
    bool closed, count;
    gr_shard_t shard;
} settings_t;

static int emit_pattern(void *context, const gr_visit_t *visit)
{
    (void)context;
    gr_pattern_t pattern;
    GR_TRY(gr_visit_describe(visit, &pattern));
    return gr_visit_emit(visit, &pattern);
}

static int begin_stream(gr_cli_t *cli, const gr_bounds_t *bounds, gr_search_t *search)
{
    gr_dataset_t *dataset = &cli->input.dataset;
    dataset->shard = search->shard;
    dataset->family.parts = GR_HAS_GRAPH;
    dataset->family.min_support = bounds->min_support;
    dataset->family.max_vertices = bounds->max_vertices;
    dataset->family.max_edges = bounds->max_edges;
    dataset->family.closed = bounds->closed;
    search->visit = emit_pattern;
    search->output = gr_cli_output;
    search->output_parts = GR_HAS_GRAPH;
    search->context = cli;
    return gr_cli_begin(cli);
}

static int print_count(gr_cli_t *cli, uint64_t count)
{
    gr_buffer_t text = {0};
    gr_buffer_printf(&text, "%" PRIu64 "\n", count);
    int status = gr_cli_print(cli, &text);
    gr_buffer_free(&text);
    return status;
}

static const char *explain_nothing(const gr_database_t *database, const gr_bounds_t *bounds)
{
    if (database->graphs.edges.count == 0) {
        return ": no record has an edge";
    }
    if (bounds->min_support > database->record_count) {
        return ": there are not that many records; lower --min-support";
    }
    return ": no edge is that frequent; lower --min-support";
}

static void summarize(gr_cli_t *cli, const gr_bounds_t *bounds, gr_shard_t shard, uint64_t found)
{
    const gr_database_t *database = &cli->input.dataset.database;
    gr_cli_say(cli, "%" PRIu64 " %s subgraph%s in at least %u of %u records%s", found,
               bounds->closed ? "closed" : "frequent", found == 1 ? "" : "s", bounds->min_support,
               database->record_count,
               shard.count > 1 ? ", in this shard"
               : found == 0    ? explain_nothing(database, bounds)
                               : "");
}

static int check_settings(gr_cli_t *cli, const settings_t *settings)
{
    if (!gr_cli_given(cli, "min-support")) {
        return GR_FAIL(&cli->error, GR_ERR_USAGE,
                       "--min-support is required: a count of records (22) or a share (5%%)");
    }
    if (settings->max_vertices == 1) {
        return GR_FAIL(&cli->error, GR_ERR_USAGE,
                       "--max-vertices 1 leaves no pattern, since each has an edge: give at least "
                       "2, or 0 for no limit");
    }
    return GR_OK;
}

static int run(gr_cli_t *cli, void *context)
{
    const settings_t *settings = context;
    GR_TRY(check_settings(cli, settings));
    GR_TRY(gr_cli_read(cli, GR_NEED_GRAPHS | GR_NEED_NO_PATTERNS));
    const gr_database_t *database = &cli->input.dataset.database;
    gr_bounds_t bounds = {
        .min_support = gr_support_count(settings->min_support, database->record_count),
        .max_vertices = settings->max_vertices,
        .max_edges = settings->max_edges,
        .closed = settings->closed,
    };
    gr_search_t search = {
        .threads = cli->threads, .shard = settings->shard, .progress = &cli->progress};
    int status;
    gr_tree_t tree = {0};
    uint64_t found;
    GR_CHECK(settings->count ? GR_OK : begin_stream(cli, &bounds, &search));
    GR_CHECK(gr_subgraph_tree(&tree, database, &bounds));
    GR_CHECK(gr_search_run(&search, &tree, &found, &cli->error));
    GR_CHECK(settings->count ? print_count(cli, found) : GR_OK);
    if (!settings->count || found == 0 || settings->shard.count > 1) {
        summarize(cli, &bounds, settings->shard, found);
    }
out:
    gr_tree_free(&tree);
    return status;
}

static const gr_option_t options[] = {
    {"min-support", "N|P%", GR_OPTION_SUPPORT, offsetof(settings_t, min_support),
     "The fewest records that must hold a subgraph: a count, or a share, rounded up. Required."},
    {"closed", NULL, GR_OPTION_FLAG, offsetof(settings_t, closed),
     "Find only those that no supergraph within the size limits matches in support."},
    {"max-vertices", "N", GR_OPTION_NUMBER, offsetof(settings_t, max_vertices),
     "The most vertices in a subgraph (default 0: no limit)."},
    {"max-edges", "N", GR_OPTION_NUMBER, offsetof(settings_t, max_edges),
     "The most edges in a subgraph (default 0: no limit)."},
    {"count", NULL, GR_OPTION_FLAG, offsetof(settings_t, count),
     "Print how many there are, instead of a stream. With --shard, how many that shard has: the "
     "shards' counts add up to the whole."},
    {"shard", "I/N", GR_OPTION_SHARD, offsetof(settings_t, shard),
     "Do only the Ith of N parts of the search, counting from 1; gr-merge joins them."},
};

static const gr_tool_t tool = {
    .name = "gr-mine",
    .purpose = "find frequent connected subgraphs",
    .description =
        "A pattern is connected, has at least one edge, and need not be induced. Its support is "
        "the number of records that contain it. Each is written once, in the same order on any "
        "number of threads.\n"
        "Their number can grow very fast as the support falls. --closed drops those that say "
        "nothing more than a larger one, and without a size limit it is usually far quicker too.",
    .example = "gr-mine --closed --min-support 5% graphs.gspan | gr-view",
    .bound_hint = "raise --min-support, or set --max-vertices",
    .options = options,
    .option_count = GR_LENGTH(options),
    .run = run,
};

int main(int argc, char **argv)
{
    settings_t settings = {0};
    return gr_cli_main(&tool, &settings, argc, argv);
}
