#include "cli/cli.h"
#include "report/report.h"

static const gr_option_t OPTIONS[] = {
    {"top", "K", GR_OPTION_POSITIVE, offsetof(gr_report_options_t, top),
     "List the best K patterns in the table (default 200)."},
    {"cards", "N", GR_OPTION_NUMBER, offsetof(gr_report_options_t, cards),
     "Show at most N non-redundant patterns as cards (default 12)."},
    {"title", "TEXT", GR_OPTION_TEXT, offsetof(gr_report_options_t, title), "Name the page."},
};

static int run(gr_cli_t *cli, void *settings)
{
    gr_report_options_t *options = settings;
    gr_report_t report = {0};
    gr_buffer_t html = {0};
    gr_pattern_t pattern;
    int status;
    options->threads = cli->threads;
    GR_CHECK(gr_cli_read(cli, GR_NEED_PATTERNS));
    GR_CHECK(gr_report_open(&report, &cli->input.dataset, options));
    while ((status = gr_cli_next(cli, &pattern)) > 0) {
        GR_CHECK(gr_report_add(&report, &pattern));
    }
    GR_CHECK(status);
    GR_CHECK(gr_report_write(&report, &html, &cli->error));
    status = gr_cli_print(cli, &html);
out:
    gr_report_free(&report);
    gr_buffer_free(&html);
    return status;
}

static const gr_tool_t TOOL = {
    .name = "gr-report",
    .purpose = "show a stream's patterns as one self-contained HTML page",
    .description =
        "Writes a page that needs no network. It opens with the finding and the key figures. Then "
        "come the leading non-redundant patterns as cards, each drawn and highlighted inside real "
        "records; a table to sort and search; p-value against rank; and a methods paragraph.\n"
        "Molecules are drawn as structures, other graphs are laid out by Graphviz, and sub-vectors "
        "are bars. Each drawing can be saved as SVG. The page says how much it leaves out, and "
        "its size does not grow with the number of patterns.",
    .example = "gr-import --class-column HIV_active HIV.csv | gr-tarone --closed |\n"
               "  gr-report > hits.html",
    .options = OPTIONS,
    .option_count = GR_LENGTH(OPTIONS),
    .run = run,
};

int main(int argc, char **argv)
{
    gr_report_options_t options = {.top = 200, .cards = 12};
    return gr_cli_main(&TOOL, &options, argc, argv);
}
