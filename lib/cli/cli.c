#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/private.h"
#include "core/version.h"

enum {
    EXIT_USAGE = 2
};

int gr_cli_read(gr_cli_t *self, unsigned needs)
{
    GR_TRY(gr_input_open(&self->input, self->files[0], &self->error));
    return gr_dataset_require(&self->input.dataset, needs | GR_NEED_WHOLE, &self->error);
}

int gr_cli_next(gr_cli_t *self, gr_pattern_t *pattern)
{
    GR_STORE(&self->progress.patterns, self->input.reader.pattern_count);
    return gr_reader_next(&self->input.reader, pattern, &self->error);
}

void gr_cli_say(gr_cli_t *self, const char *format, ...)
{
    if (self->quiet) {
        return;
    }
    gr_error_t line;
    char text[sizeof line.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    gr_error_set(&line, NULL, 0, "%s", text);
    gr_progress_say(self->tool->name, line.message);
}

static int print_about(gr_cli_t *self)
{
    gr_buffer_t text = {0};
    if (self->private->common.help) {
        gr_cli_add_help(self->tool, &text);
    } else {
        gr_buffer_printf(&text, "%s (graphrank) %s\n", self->tool->name, GR_VERSION);
    }
    int status = gr_cli_open_sink(self, NULL);
    status = status < 0 ? status : gr_cli_print(self, &text);
    gr_buffer_free(&text);
    return status;
}

static int run(gr_cli_t *self, void *settings, int argc, char **argv)
{
    const gr_common_t *common = &self->private->common;
    GR_TRY(gr_cli_parse(self, settings, argc, argv));
    gr_signals_install(self->tool, common->time_limit);
    if (common->help || common->version) {
        return print_about(self);
    }
    if (self->tool->operands != GR_NO_FILE && strcmp(self->files[0], "-") == 0 &&
        isatty(STDIN_FILENO)) {
        return GR_FAIL(&self->error, GR_ERR_USAGE, "no input: name a file, or pipe one in");
    }
    /* Opened first, so that a wrong path fails now and not after hours of work. */
    GR_TRY(gr_cli_open_sink(self, common->output));
    if (!self->quiet) {
        gr_progress_start(self);
    }
    GR_TRY(self->tool->run(self, settings));
    return gr_cli_finish(self);
}

/* Or a file would get a closed one's number, and receive the messages. Using them still fails. */
static void fill_standard_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0) {
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

int gr_cli_main(const gr_tool_t *tool, void *settings, int argc, char **argv)
{
    struct gr_cli_private private = {0};
    gr_cli_t cli = {.tool = tool, .private = &private};
    fill_standard_descriptors();
    int status = run(&cli, settings, argc, argv);
    gr_progress_stop();
    if (status == GR_ERR_USAGE) {
        fprintf(stderr, "%s: %s (see %s --help)\n", tool->name, cli.error.message, tool->name);
    } else if (status == GR_ERR_MEMORY && tool->bound_hint != NULL) {
        fprintf(stderr, "%s: out of memory: %s\n", tool->name, tool->bound_hint);
    } else if (status < 0) {
        fprintf(stderr, "%s: %s\n", tool->name, gr_error_text(&cli.error, status));
    }
    gr_cli_free_output(&cli);
    gr_input_free(&cli.input);
    return status >= 0 ? EXIT_SUCCESS : status == GR_ERR_USAGE ? EXIT_USAGE : EXIT_FAILURE;
}
