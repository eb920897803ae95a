/* The manners that all tools share: options, input, output, progress, signals and exit status.
 * Unlike the rest of lib/, this prints and exits, so it is linked into the tools alone. */
#ifndef GR_CLI_CLI_H
#define GR_CLI_CLI_H

#include "cli/options.h"
#include "core/parallel.h"
#include "formats/input.h"
#include "rank/ranking.h"

typedef struct gr_cli gr_cli_t;

typedef struct {
    const char *name;
    const char *purpose;     /* a phrase, as in a man page's NAME */
    const char *description; /* paragraphs parted by "\n"; --help wraps them */
    const char *example;     /* lines parted by "\n" */
    enum {
        GR_ONE_FILE,
        GR_NO_FILE,
        GR_MANY_FILES
    } operands;
    const char *bound_hint;     /* options that rein in a search: "raise --min-support" */
    const gr_option_t *options; /* besides -o, --threads, --quiet, --time-limit, --help, ... */
    size_t option_count;

    /* Returns a status, with the message in cli->error. On success the output is committed. */
    int (*run)(gr_cli_t *cli, void *settings);
} gr_tool_t;

struct gr_cli {
    const gr_tool_t *tool;
    const char *const *files; /* the operands; "-" alone where none was given */
    size_t file_count;
    unsigned threads;
    bool quiet;
    gr_error_t error;
    gr_progress_t progress;

    /* Filled by gr_cli_read, or by the tool itself; gr_cli_begin writes input.dataset. */
    gr_input_t input;

    struct gr_cli_private *private;
};

/* The whole of a tool's main(). */
int gr_cli_main(const gr_tool_t *tool, void *settings, int argc, char **argv);

/* Whether the user gave one of the tool's options. */
bool gr_cli_given(const gr_cli_t *self, const char *option);

/* Opens the operand as `input`, and checks the GR_NEED_ flags. A lone shard is always refused. */
int gr_cli_read(gr_cli_t *self, unsigned needs);

/* The next input pattern: as gr_reader_next. */
int gr_cli_next(gr_cli_t *self, gr_pattern_t *pattern);

/* Stream output. gr_cli_begin appends this stage to the provenance (gr-merge, whose result must
 * equal a single run's, excepted) and writes the dataset up to its patterns, which gr_cli_write
 * adds. When `run` succeeds the rest of the input is checked, and the summary and the end marker
 * follow. On a terminal all this shows the top of a table instead. */
int gr_cli_begin(gr_cli_t *self);
int gr_cli_write(gr_cli_t *self, const gr_pattern_t *pattern);

/* gr_cli_write in the form of a search's `output`, whose context is the gr_cli_t. */
int gr_cli_output(void *cli, const gr_pattern_t *pattern, gr_error_t *error);

/* Sorts a ranking and writes its patterns. */
int gr_cli_write_ranking(gr_cli_t *self, gr_ranking_t *ranking);

/* Passes every input pattern to the output through `change`, which may be NULL. It runs on all
 * threads, in constant memory, and keeps the order. `change` returns 1 to keep the pattern and 0
 * to drop it; what it points the pattern at must last until that worker's next call. */
typedef int (*gr_change_t)(void *context, unsigned worker, gr_pattern_t *pattern,
                           gr_error_t *error);
int gr_cli_filter(gr_cli_t *self, gr_change_t change, void *context);

/* Text output, instead of a stream: writes the buffer and empties it. */
int gr_cli_print(gr_cli_t *self, gr_buffer_t *text);

/* Writes a side file (--save, --labels). It appears along with the output, if the run succeeds. */
int gr_cli_save(gr_cli_t *self, const char *path, gr_buffer_t *contents);

/* One line on standard error, unless --quiet: a closing summary, or a skipped row. */
void gr_cli_say(gr_cli_t *self, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
