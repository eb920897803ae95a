#include <inttypes.h>

#include "cli/cli.h"
#include "features/counter.h"
#include "match/standing.h"

typedef struct {
    const char *patterns, *labels;
    bool independent, embeddings;
    uint32_t max_embeddings;
} settings_t;

typedef struct {
    gr_cli_t *cli;
    const settings_t *settings;
    gr_supplied_t supplied;
    gr_matcher_t *matcher;
    gr_counter_t *counter; /* where graph patterns get a vector */
    gr_pattern_cursor_t cursor;
    uint64_t cut_short; /* patterns with more embeddings than were listed */
} match_t;

static int write_pattern(match_t *self, gr_pattern_t *pattern)
{
    if (self->counter != NULL) {
        int status = gr_counter_count(self->counter, 0, &pattern->graph, &pattern->vector);
        GR_TRY(gr_counter_explain(status, NULL, &self->cli->error));
    }
    if (self->settings->embeddings) {
        int cut = gr_matcher_locate(self->matcher, 0, pattern, self->settings->max_embeddings);
        GR_TRY(cut);
        self->cut_short += cut > 0;
    }
    return gr_cli_write(self->cli, pattern);
}

static int write_queued(match_t *self)
{
    int status;
    for (gr_pattern_t pattern; (status = gr_matcher_next(self->matcher, 0, &pattern)) > 0;) {
        GR_TRY(write_pattern(self, &pattern));
    }
    return status;
}

/* Embeddings are sought in the records that hold a pattern, so those are found again. */
static int write_patterns(match_t *self)
{
    const gr_supplied_t *supplied = &self->supplied;
    GR_TRY(gr_cli_begin(self->cli));
    gr_pattern_cursor_start(&self->cursor, &supplied->list, 0);
    for (size_t i = 0; i < supplied->list.count; i++) {
        gr_pattern_t pattern;
        GR_TRY(gr_pattern_cursor_next(&self->cursor, &pattern));
        pattern.support = supplied->supports.items[i];
        if (pattern.support != GR_NONE) {
            GR_TRY(self->settings->embeddings ? gr_matcher_queue(self->matcher, 0, &pattern)
                                              : write_pattern(self, &pattern));
        }
        GR_TRY((i + 1) % GR_MATCHER_QUEUE == 0 ? write_queued(self) : GR_OK);
    }
    return write_queued(self);
}

static void add_count(gr_buffer_t *text, uint64_t count, const char *what)
{
    if (count > 0) {
        gr_buffer_printf(text, "; %" PRIu64 " %s", count, what);
    }
}

static void summarise(const match_t *self, const char *reason)
{
    const gr_supplied_t *supplied = &self->supplied;
    const gr_dataset_t *dataset = &self->cli->input.dataset;
    uint64_t count = supplied->list.count - supplied->repeated;
    unsigned chemistry = supplied->origin.database.chemistry;
    gr_buffer_t text = {0};
    add_count(&text, supplied->absent, "in no record");
    add_count(&text, supplied->repeated, "repeated and dropped");
    add_count(&text, supplied->passed_over, "empty or single vertices, passed over");
    add_count(&text, self->cut_short, "with too many embeddings to list (--max-embeddings)");
    if (count > 0 && supplied->absent == count && (supplied->list.parts & GR_HAS_GRAPH)) {
        gr_buffer_add_text(&text, "; if the labels are a miner's codes, give --labels");
    }
    if (chemistry != 0 && dataset->database.chemistry != 0 &&
        chemistry != dataset->database.chemistry) {
        gr_buffer_add_text(&text, "; their molecules were imported with other options than these");
    }
    if (reason != NULL && dataset->database.classes.count > 0) {
        gr_buffer_printf(
            &text, "; not fit for a test of classes%s: %s",
            dataset->family.selection == GR_SELECTION_UNVERIFIED ? " without --independent" : "",
            reason);
    }
    gr_cli_say(self->cli, "%" PRIu64 " pattern%s%s", count, count == 1 ? "" : "s",
               gr_buffer_text(&text));
    gr_buffer_free(&text);
}

static int match(match_t *self)
{
    gr_cli_t *cli = self->cli;
    const settings_t *settings = self->settings;
    const gr_database_t *database = &cli->input.dataset.database;
    gr_family_t *family = &cli->input.dataset.family;
    GR_TRY(gr_supplied_load(&self->supplied, &cli->input.dataset, settings->patterns,
                            settings->labels, &cli->error));
    family->parts = self->supplied.list.parts | (settings->embeddings ? GR_HAS_EMBEDDINGS : 0);
    if (settings->embeddings && !(family->parts & GR_HAS_GRAPH)) {
        return GR_FAIL(&cli->error, GR_ERR_DATA,
                       "vectors have no embeddings: see gr-view --columns occurrences instead");
    }
    if ((family->parts & GR_HAS_GRAPH) && gr_graphs_count(&database->basis.graphs) > 0) {
        family->parts |= GR_HAS_VECTOR;
        GR_TRY(gr_counter_new(&self->counter, &database->basis.graphs, &database->labels, 1));
    }
    gr_family_t as_supplied = {.parts = self->supplied.list.parts};
    GR_TRY(gr_matcher_new(&self->matcher, database, &as_supplied, cli->threads));
    GR_TRY(gr_supplied_count(&self->supplied, database, self->matcher, cli->threads, &cli->progress,
                             &cli->error));
    const char *reason;
    GR_TRY(gr_supplied_judge(&self->supplied, database, settings->independent, family, &reason));
    GR_TRY(write_patterns(self));
    summarise(self, reason);
    return GR_OK;
}

static int run(gr_cli_t *cli, void *context)
{
    const settings_t *settings = context;
    const char *misuse =
        settings->patterns == NULL ? "no patterns: name their file with --patterns"
        : strcmp(settings->patterns, "-") == 0 && strcmp(cli->files[0], "-") == 0
            ? "the patterns and the database cannot both be standard input: name a file"
        : gr_cli_given(cli, "max-embeddings") && !settings->embeddings
            ? "--max-embeddings goes with --embeddings"
            : NULL;
    if (misuse != NULL) {
        return GR_FAIL(&cli->error, GR_ERR_USAGE, "%s", misuse);
    }
    GR_TRY(gr_cli_read(cli, GR_NEED_NO_PATTERNS));
    match_t self = {.cli = cli, .settings = settings};
    int status = match(&self);
    gr_supplied_free(&self.supplied);
    gr_matcher_free(self.matcher);
    gr_counter_free(self.counter);
    gr_pattern_cursor_free(&self.cursor);
    return status;
}

static const gr_option_t options[] = {
    {"patterns", "FILE", GR_OPTION_TEXT, offsetof(settings_t, patterns),
     "The output of gSpan, Gaston, gBolt, Python gSpan or sgmine; plain gSpan text; a table of "
     "counts; or a stream, of patterns or else of records."},
    {"labels", "FILE", GR_OPTION_TEXT, offsetof(settings_t, labels),
     "Decode the patterns' labels by this legend, from gr-view --to gspan --labels."},
    {"independent", NULL, GR_OPTION_FLAG, offsetof(settings_t, independent),
     "Vouch that these records' classes had no say in the choice of the patterns, so that "
     "gr-tarone may test them. It has no effect where the input shows otherwise."},
    {"embeddings", NULL, GR_OPTION_FLAG, offsetof(settings_t, embeddings),
     "List where each subgraph lies: one embedding for each distinct set of edges."},
    {"max-embeddings", "N", GR_OPTION_POSITIVE, offsetof(settings_t, max_embeddings),
     "List at most N embeddings of a pattern in one record (default: 10000)."},
};

static const gr_tool_t tool = {
    .name = "gr-match",
    .purpose = "attach patterns from elsewhere and count them in a database",
    .description =
        "Counts each pattern's support in the database. Labels and features are matched by their "
        "text. Patterns keep their names and order and lose their scores; of equal ones the first "
        "is kept. Where the records have vectors from gr-featurize, subgraphs get theirs too.\n"
        "gr-tarone tests the result only if these records' classes had no say in the choice of the "
        "patterns. A stream shows that by its history and its records; a text file, by giving the "
        "supports that the patterns have here and no p-values.",
    .example =
        "gr-view --to gspan --labels labels.yaml db.grs > db.txt && gSpan -f db.txt -s 0.1 -o\n"
        "gr-match --patterns db.txt.fp --labels labels.yaml db.grs | gr-tarone | gr-view",
    .options = options,
    .option_count = GR_LENGTH(options),
    .run = run,
};

int main(int argc, char **argv)
{
    settings_t settings = {.max_embeddings = 10000};
    return gr_cli_main(&tool, &settings, argc, argv);
}
