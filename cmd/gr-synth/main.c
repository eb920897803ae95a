#include "cli/cli.h"
#include "formats/gspan_write.h"
#include "synth/synth.h"

typedef struct {
    gr_synth_options_t synth;
    const char *planted_path, *blocks_path;
} settings_t;

static int save_graphs(gr_cli_t *cli, const char *path, const gr_graphs_t *graphs)
{
    if (path == NULL) {
        return GR_OK;
    }
    const gr_database_t view = {.record_count = gr_graphs_count(graphs),
                                .labels = cli->input.dataset.database.labels,
                                .graphs = *graphs};
    gr_buffer_t text = {0};
    for (uint32_t i = 0; i < view.record_count; i++) {
        gr_gspan_add_record(&text, &view, i, false);
    }
    int status = gr_cli_save(cli, path, &text);
    gr_buffer_free(&text);
    return status;
}

static int run(gr_cli_t *cli, void *context)
{
    int status;
    const settings_t *settings = context;
    gr_synth_parts_t parts = {0};
    GR_CHECK(
        gr_synth_generate(&cli->input.dataset.database, &parts, &settings->synth, &cli->error));
    GR_CHECK(save_graphs(cli, settings->planted_path, &parts.planted));
    GR_CHECK(save_graphs(cli, settings->blocks_path, &parts.blocks));
    GR_CHECK(gr_cli_begin(cli));
out:
    gr_synth_parts_free(&parts);
    return status;
}

#define SYNTH(field) offsetof(settings_t, synth.field)

static const gr_option_t options[] = {
    {"seed", "N", GR_OPTION_SEED, SYNTH(seed), "Seed of the random numbers (default 1)."},
    {"graphs", "N", GR_OPTION_POSITIVE, SYNTH(graphs), "Records to make (default 1000)."},
    {"graph-size", "EDGES", GR_OPTION_REAL, SYNTH(graph_size),
     "Mean of the size that a record grows to, the paper's zG (default 30)."},
    {"plant-probability", "P", GR_OPTION_FRACTION, SYNTH(plant_probability),
     "Chance that a record is given one of the planted subgraphs, PA (default 0.6)."},
    {"planted-count", "N", GR_OPTION_POSITIVE, SYNTH(planted_count),
     "Distinct subgraphs to plant, k (default 5)."},
    {"planted-size", "EDGES", GR_OPTION_REAL, SYNTH(planted_size),
     "Mean of the size that a planted subgraph grows to, zA (default 10)."},
    {"block-count", "N", GR_OPTION_POSITIVE, SYNTH(block_count),
     "Distinct building blocks, m (default 100)."},
    {"block-size", "EDGES", GR_OPTION_POSITIVE, SYNTH(block_size),
     "Size of every block, zB (default 3)."},
    {"vertex-labels", "N", GR_OPTION_POSITIVE, SYNTH(vertex_labels),
     "Vertex labels, numbered from 0 (default 10)."},
    {"edge-labels", "N", GR_OPTION_POSITIVE, SYNTH(edge_labels),
     "Edge labels, numbered from 0 (default 10)."},
    {"planted", "FILE", GR_OPTION_OUTPUT, offsetof(settings_t, planted_path),
     "Save the planted subgraphs as gSpan text, for gr-match --patterns."},
    {"blocks", "FILE", GR_OPTION_OUTPUT, offsetof(settings_t, blocks_path),
     "Save the building blocks as gSpan text, for gr-featurize --basis."},
};

static const gr_tool_t tool = {
    .name = "gr-synth",
    .purpose = "make a synthetic database with planted subgraphs",
    .description =
        "Writes a stream of random graphs in which the right answer is known. The defaults are "
        "those of the GraphRank paper's recall test.\n"
        "Small random building blocks come first. Each planted subgraph is made of blocks, and "
        "each record of at most one planted subgraph and then blocks. Every part is tied to the "
        "earlier ones by one random edge, until the graph reaches a size drawn from a Poisson "
        "distribution.\n"
        "A record's class is 1 if a subgraph was planted in it, and 0 if not.",
    .example = "gr-synth --planted planted.gspan --blocks blocks.gspan |\n"
               "  gr-mine --closed --min-support 5% | gr-featurize --basis blocks.gspan |\n"
               "  gr-priors | gr-pvalue | gr-select --top 10 | gr-view",
    .operands = GR_NO_FILE,
    .options = options,
    .option_count = GR_LENGTH(options),
    .run = run,
};

int main(int argc, char **argv)
{
    settings_t settings = {.synth = gr_synth_defaults()};
    return gr_cli_main(&tool, &settings, argc, argv);
}
