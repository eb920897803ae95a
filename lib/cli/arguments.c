#include <getopt.h>

#include "cli/private.h"
#include "core/limits.h"
#include "core/version.h"

enum {
    FIRST_CODE = 256 /* getopt_long's value for the first option; lower ones are letters */
};

const gr_option_t gr_common_options[] = {
    {"output", "FILE", GR_OPTION_OUTPUT, offsetof(gr_common_t, output),
     "Write to FILE, which appears only when it is complete."},
    {"threads", "N", GR_OPTION_POSITIVE, offsetof(gr_common_t, threads),
     "Use N threads (default: the cores allowed). The result is the same for any N."},
    {"time-limit", "SECONDS", GR_OPTION_REAL, offsetof(gr_common_t, time_limit),
     "Fail, leaving no result, after this long (default: 0, no limit)."},
    {"quiet", NULL, GR_OPTION_FLAG, offsetof(gr_common_t, quiet),
     "Show no progress and no closing summary."},
    {"help", NULL, GR_OPTION_FLAG, offsetof(gr_common_t, help), "Show this help."},
    {"version", NULL, GR_OPTION_FLAG, offsetof(gr_common_t, version), "Show the version."},
};
const size_t gr_common_option_count = GR_LENGTH(gr_common_options);

/* The tool's own options, then the common ones. */
static const gr_option_t *option_at(const gr_tool_t *tool, size_t index)
{
    return index < tool->option_count ? &tool->options[index]
                                      : &gr_common_options[index - tool->option_count];
}

static int take_option(gr_cli_t *self, void *settings, int code, const char *word)
{
    const gr_tool_t *tool = self->tool;
    gr_common_t *common = &self->private->common;
    switch (code) {
    case ':':
        return GR_FAIL(&self->error, GR_ERR_USAGE, "%.80s needs a value", word);
    case '?':
        if (optopt > 0 && optopt < FIRST_CODE) {
            return GR_FAIL(&self->error, GR_ERR_USAGE, "unknown option -%c", optopt);
        }
        return GR_FAIL(&self->error, GR_ERR_USAGE,
                       optopt == 0 ? "unknown option %.80s" : "%.80s takes no value", word);
    case 'o':
        return gr_option_parse(&gr_common_options[0], optarg, common, &self->error);
    case 'q':
        common->quiet = true;
        return GR_OK;
    case 'h':
        common->help = true;
        return GR_OK;
    default:
        break;
    }
    size_t index = (size_t)(code - FIRST_CODE);
    self->private->given[index] = optarg != NULL ? optarg : "";
    return gr_option_parse(option_at(tool, index), self->private->given[index],
                           index < tool->option_count ? settings : common, &self->error);
}

static int take_operands(gr_cli_t *self, char **operands, size_t count)
{
    static const char *const standard_input[] = {"-"};
    size_t most = self->tool->operands == GR_ONE_FILE;
    if (self->tool->operands != GR_MANY_FILES && count > most) {
        return GR_FAIL(&self->error, GR_ERR_USAGE, "unexpected '%.200s': this tool reads %s file",
                       operands[most], most > 0 ? "one" : "no");
    }
    self->files = count > 0 ? (const char *const *)operands : standard_input;
    self->file_count = GR_MAX(count, 1);
    return GR_OK;
}

int gr_cli_parse(gr_cli_t *self, void *settings, int argc, char **argv)
{
    struct option options[GR_CLI_MAX_OPTIONS + 1] = {0};
    size_t count = GR_MIN(self->tool->option_count + gr_common_option_count, GR_CLI_MAX_OPTIONS);
    for (size_t i = 0; i < count; i++) {
        const gr_option_t *option = option_at(self->tool, i);
        options[i] =
            (struct option){option->name, option->argument != NULL, NULL, FIRST_CODE + (int)i};
    }
    for (int code; (code = getopt_long(argc, argv, ":o:qh", options, NULL)) != -1;) {
        GR_TRY(take_option(self, settings, code, argv[optind - 1]));
    }
    const gr_common_t *common = &self->private->common;
    if (common->threads > GR_MAX_THREADS) {
        return GR_FAIL(&self->error, GR_ERR_USAGE, "--threads takes at most %d", GR_MAX_THREADS);
    }
    self->threads = common->threads > 0 ? common->threads : gr_allowed_cores();
    self->quiet = common->quiet;
    return take_operands(self, argv + optind, (size_t)(argc - optind));
}

bool gr_cli_given(const gr_cli_t *self, const char *option)
{
    for (size_t i = 0; i < self->tool->option_count; i++) {
        if (strcmp(self->tool->options[i].name, option) == 0) {
            return self->private->given[i] != NULL;
        }
    }
    return false;
}

/* Quoted for a shell, and in ASCII, since an argument need not be valid UTF-8. */
static void add_word(gr_buffer_t *text, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789%+,-./:=@_";
    if (word[strspn(word, plain)] == '\0') {
        gr_buffer_add_text(text, word);
        return;
    }
    bool escaped = false;
    for (const char *at = word; *at != '\0'; at++) {
        escaped |= *at < ' ' || *at > '~' || *at == '\'';
    }
    gr_buffer_add_text(text, escaped ? "$'" : "'");
    for (const char *at = word; *at != '\0'; at++) {
        if (escaped && (*at < ' ' || *at > '~' || *at == '\'' || *at == '\\')) {
            gr_buffer_printf(text, "\\%03o", (unsigned char)*at);
        } else {
            gr_buffer_add_char(text, *at);
        }
    }
    gr_buffer_add_char(text, '\'');
}

/* Only what shapes the result, in a fixed order, so that equal runs give equal bytes. */
void gr_cli_add_command(const gr_cli_t *self, gr_buffer_t *text)
{
    gr_buffer_printf(text, "%s %s", self->tool->name, GR_VERSION);
    for (size_t i = 0; i < self->tool->option_count; i++) {
        const gr_option_t *option = &self->tool->options[i];
        const char *argument = self->private->given[i];
        if (argument != NULL && option->kind != GR_OPTION_OUTPUT &&
            option->kind != GR_OPTION_SHARD) {
            gr_buffer_printf(text, " --%s%s", option->name, argument[0] != '\0' ? " " : "");
            add_word(text, argument);
        }
    }
}
