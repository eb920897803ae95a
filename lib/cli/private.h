/* What the files of lib/cli share with each other, and not with the tools. */
#ifndef GR_CLI_PRIVATE_H
#define GR_CLI_PRIVATE_H

#include "cli/cli.h"
#include "view/table.h"

enum {
    GR_CLI_MAX_OPTIONS = 48,
    GR_CLI_MAX_FILES = 8, /* the output and its side files */
};

/* The options that every tool has. */
typedef struct {
    const char *output;
    uint32_t threads;
    double time_limit;
    bool quiet, help, version;
} gr_common_t;

extern const gr_option_t gr_common_options[];
extern const size_t gr_common_option_count;

/* The top of the table that a terminal gets instead of a stream. */
typedef struct {
    gr_table_t *table;
    gr_buffer_t rows;
    uint64_t row_count; /* of the whole table */
} gr_preview_t;

struct gr_cli_private {
    gr_common_t common;
    const char *given[GR_CLI_MAX_OPTIONS]; /* by the tool's option: its argument, or NULL */
    gr_sink_t sinks[GR_CLI_MAX_FILES];     /* the output first */
    size_t sink_count;
    bool begun;
    gr_writer_t writer;
    gr_preview_t preview;
};

/* arguments.c */
int gr_cli_parse(gr_cli_t *self, void *settings, int argc, char **argv);
void gr_cli_add_command(const gr_cli_t *self, gr_buffer_t *text);

/* help.c */
void gr_cli_add_help(const gr_tool_t *tool, gr_buffer_t *text);

/* output.c */
int gr_cli_open_sink(gr_cli_t *self, const char *path);
int gr_cli_finish(gr_cli_t *self);
void gr_cli_free_output(gr_cli_t *self);

/* preview.c */
int gr_preview_begin(gr_preview_t *self, const gr_dataset_t *dataset, gr_error_t *error);
int gr_preview_add(gr_preview_t *self, const gr_pattern_t *pattern);
int gr_preview_show(gr_preview_t *self, gr_sink_t *terminal, gr_error_t *error);
void gr_preview_free(gr_preview_t *self);

/* signals.c: a signal or the time limit removes the guarded files and ends the tool. */
void gr_signals_install(const gr_tool_t *tool, double time_limit);
void gr_signals_guard(size_t slot, const char *temporary);
void gr_signals_block(bool blocked);

/* progress.c */
void gr_progress_start(gr_cli_t *cli);
void gr_progress_stop(void);
void gr_progress_say(const char *tool, const char *line);

#endif
