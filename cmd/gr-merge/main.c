#include <inttypes.h>

#include "cli/conclude.h"
#include "correct/roll_call.h"
#include "correct/tally.h"

/* The first shard is the tool's input, and its dataset becomes the result's. The others are open
 * one at a time. */
typedef struct {
    gr_cli_t *cli;
    gr_roll_call_t roll_call;
    gr_correction_t *correction; /* of gr-tarone's shards */
    gr_ranking_t *ranking;       /* of other ranked shards; unranked ones pass straight through */
    uint64_t patterns;
} merge_t;

static int open_shard(merge_t *self, gr_input_t *input, const char *path)
{
    gr_error_t *error = &self->cli->error;
    GR_TRY(gr_input_open(input, path, error));
    return gr_roll_call_add(&self->roll_call, input->source.name, &input->dataset,
                            input->reader.fingerprint, error);
}

static int join_shard(merge_t *self, gr_reader_t *reader)
{
    gr_cli_t *cli = self->cli;
    gr_dataset_t *whole = &cli->input.dataset;
    if (cli->file_count != self->roll_call.shard_count) {
        return GR_OK; /* the roll call will fail, and name the cause */
    }
    if (whole->family.score == GR_SCORE_FISHER) {
        return gr_correction_join(&self->correction, whole, reader, &cli->error);
    }
    int status;
    gr_pattern_t pattern;
    while ((status = gr_reader_next(reader, &pattern, &cli->error)) > 0) {
        GR_TRY(self->ranking != NULL ? gr_ranking_add(self->ranking, &pattern)
                                     : gr_cli_write(cli, &pattern));
        GR_STORE(&cli->progress.patterns, ++self->patterns);
    }
    return status;
}

static int join_file(merge_t *self, const char *path)
{
    int status;
    gr_input_t input = {0};
    GR_CHECK(open_shard(self, &input, path));
    GR_CHECK(join_shard(self, &input.reader));
out:
    gr_input_free(&input);
    return status;
}

/* Each of the best K overall is among the best K of its shard. */
static int write_best(merge_t *self)
{
    gr_cli_t *cli = self->cli;
    const char *top = gr_facts_get(&cli->input.dataset.summary, "top");
    if (top != NULL) {
        uint64_t limit = strtoull(top, NULL, 10);
        self->patterns = GR_MIN(self->patterns, limit);
    }
    GR_TRY(gr_ranking_sort(self->ranking, cli->threads));
    for (size_t rank = 0; rank < self->patterns; rank++) {
        gr_pattern_t pattern;
        GR_TRY(gr_ranking_get(self->ranking, rank, &pattern));
        GR_TRY(gr_cli_write(cli, &pattern));
    }
    return GR_OK;
}

static int merge(merge_t *self)
{
    gr_cli_t *cli = self->cli;
    gr_dataset_t *whole = &cli->input.dataset;
    GR_TRY(open_shard(self, &cli->input, cli->files[0]));
    whole->shard = (gr_shard_t){0};
    if (whole->family.score != GR_SCORE_FISHER && cli->file_count == self->roll_call.shard_count) {
        GR_TRY(gr_cli_begin(cli));
    }
    if (whole->family.ranked) {
        GR_TRY(gr_ranking_new(&self->ranking, &whole->database, whole->family.parts, 0));
    }
    GR_TRY(join_shard(self, &cli->input.reader));
    for (size_t i = 1; i < cli->file_count; i++) {
        GR_TRY(join_file(self, cli->files[i]));
    }
    GR_TRY(gr_roll_call_check(&self->roll_call, &cli->error));
    if (self->correction != NULL) {
        return gr_cli_conclude(cli, self->correction);
    }
    GR_TRY(self->ranking != NULL ? write_best(self) : GR_OK);
    gr_cli_say(cli, "%" PRIu64 " patterns from %zu shards", self->patterns, cli->file_count);
    return GR_OK;
}

static int run(gr_cli_t *cli, void *settings)
{
    (void)settings;
    merge_t self = {.cli = cli};
    int status = merge(&self);
    gr_roll_call_free(&self.roll_call);
    gr_correction_free(self.correction);
    gr_ranking_free(self.ranking);
    return status;
}

static const gr_tool_t tool = {
    .name = "gr-merge",
    .purpose = "join the shards of a search",
    .description =
        "Joins the files that gr-mine, gr-closedvect or gr-tarone wrote with --shard I/N into the "
        "result of a single run: the same patterns and figures, and for ranked results the same "
        "order. Unranked patterns follow the order of the files.\n"
        "Give all N shards, in any order. One that is missing, repeated, cut short or from another "
        "run is refused by name.",
    .example = "for i in 1 2 3 4; do gr-tarone --shard $i/4 db.grs -o part$i.grs; done\n"
               "gr-merge part*.grs | gr-view",
    .operands = GR_MANY_FILES,
    .run = run,
};

int main(int argc, char **argv)
{
    return gr_cli_main(&tool, NULL, argc, argv);
}
