/* man/help-to-man.awk and the shell completion read this layout. */
#include "cli/private.h"

enum {
    PAGE_WIDTH = 79,
    OPTION_INDENT = 8,
};

/* Wraps the text up to its first line end, and returns what follows that. */
static const char *add_paragraph(gr_buffer_t *text, const char *words, int indent)
{
    size_t column = 0;
    while (*words != '\0' && *words != '\n') {
        size_t length = strcspn(words, " \n");
        if (column > 0 && column + 1 + length <= PAGE_WIDTH) {
            gr_buffer_add_char(text, ' ');
            column++;
        } else {
            gr_buffer_printf(text, "%s%*s", column > 0 ? "\n" : "", indent, "");
            column = (size_t)indent;
        }
        gr_buffer_add(text, words, length);
        column += length;
        words += length + strspn(words + length, " ");
    }
    gr_buffer_add_char(text, '\n');
    return words + strspn(words, "\n");
}

static void add_options(gr_buffer_t *text, const gr_option_t *options, size_t count)
{
    for (const gr_option_t *option = options; option < options + count; option++) {
        gr_buffer_printf(text, "  %s--%s", option == gr_common_options ? "-o, " : "", option->name);
        if (option->argument != NULL) {
            gr_buffer_printf(text, " %s", option->argument);
        }
        gr_buffer_add_char(text, '\n');
        add_paragraph(text, option->help, OPTION_INDENT);
    }
}

void gr_cli_add_help(const gr_tool_t *tool, gr_buffer_t *text)
{
    static const char *const operands[] = {
        [GR_ONE_FILE] = " [FILE]", [GR_NO_FILE] = "", [GR_MANY_FILES] = " FILE..."};
    gr_buffer_printf(text, "%s - %s\n\nUsage: %s [OPTIONS]%s\n\n", tool->name, tool->purpose,
                     tool->name, operands[tool->operands]);
    for (const char *rest = tool->description; *rest != '\0';) {
        rest = add_paragraph(text, rest, 0);
        gr_buffer_add_char(text, '\n');
    }
    gr_buffer_add_text(text, "Options:\n");
    add_options(text, tool->options, tool->option_count);
    add_options(text, gr_common_options, gr_common_option_count);
    gr_buffer_add_text(text, "\nExample:\n");
    for (const char *line = tool->example; *line != '\0';) {
        int length = (int)strcspn(line, "\n");
        gr_buffer_printf(text, "  %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
}
