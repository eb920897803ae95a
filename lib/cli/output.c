#include <unistd.h>

#include "cli/private.h"
#include "stream/relay.h"

int gr_cli_open_sink(gr_cli_t *self, const char *path)
{
    struct gr_cli_private *private = self->private;
    if (private->sink_count == GR_CLI_MAX_FILES) {
        return GR_FAIL(&self->error, GR_ERR_USAGE, "too many output files");
    }
    size_t slot = private->sink_count++;
    gr_sink_t *sink = &private->sinks[slot];
    gr_signals_block(!gr_sink_is_direct(path));
    int status = gr_sink_open(sink, path, &self->error);
    gr_signals_guard(slot, sink->temporary);
    gr_signals_block(false);
    for (size_t other = 0; status == GR_OK && other < slot; other++) {
        if (strcmp(sink->name, private->sinks[other].name) == 0 ||
            gr_sink_replaces(sink, private->sinks[other].name)) {
            return GR_FAIL(&self->error, GR_ERR_USAGE,
                           "two outputs would go to %s: give each a file of its own", sink->name);
        }
    }
    return status;
}

int gr_cli_print(gr_cli_t *self, gr_buffer_t *text)
{
    return gr_sink_drain(&self->private->sinks[0], text, &self->error);
}

int gr_cli_save(gr_cli_t *self, const char *path, gr_buffer_t *contents)
{
    GR_TRY(gr_cli_open_sink(self, path));
    gr_sink_t *sink = &self->private->sinks[self->private->sink_count - 1];
    if (self->tool->operands != GR_NO_FILE && gr_sink_replaces(sink, self->files[0])) {
        return GR_FAIL(&self->error, GR_ERR_USAGE,
                       "%s is the input, and would be written over: name another file", path);
    }
    return gr_sink_drain(sink, contents, &self->error);
}

static int add_provenance(gr_cli_t *self)
{
    gr_buffer_t command = {0};
    gr_cli_add_command(self, &command);
    int status = command.failed
                     ? GR_ERR_MEMORY
                     : gr_texts_add(&self->input.dataset.provenance, command.items, command.count);
    gr_buffer_free(&command);
    return status;
}

int gr_cli_begin(gr_cli_t *self)
{
    struct gr_cli_private *private = self->private;
    if (self->tool->operands != GR_MANY_FILES) {
        GR_TRY(add_provenance(self));
    }
    private->begun = true;
    if (isatty(private->sinks[0].descriptor)) {
        return gr_preview_begin(&private->preview, &self->input.dataset, &self->error);
    }
    return gr_writer_open(&private->writer, &private->sinks[0], &self->input.dataset, &self->error);
}

int gr_cli_output(void *cli, const gr_pattern_t *pattern, gr_error_t *error)
{
    struct gr_cli_private *private = ((gr_cli_t *)cli)->private;
    return private->preview.table != NULL ? gr_preview_add(&private->preview, pattern)
                                          : gr_writer_add(&private->writer, pattern, error);
}

int gr_cli_write(gr_cli_t *self, const gr_pattern_t *pattern)
{
    return gr_cli_output(self, pattern, &self->error);
}

int gr_cli_write_ranking(gr_cli_t *self, gr_ranking_t *ranking)
{
    GR_TRY(gr_ranking_sort(ranking, self->threads));
    for (size_t rank = 0; rank < gr_ranking_count(ranking); rank++) {
        gr_pattern_t pattern;
        GR_TRY(gr_ranking_get(ranking, rank, &pattern));
        GR_TRY(gr_cli_write(self, &pattern));
    }
    return GR_OK;
}

typedef struct {
    gr_cli_t *cli;
    gr_change_t change;
    void *context;
    struct {
        gr_pattern_list_t list;
        char apart[64]; /* from the next worker's cache line */
    } * kept;           /* by worker; NULL on one thread, which writes at once */
    gr_pattern_cursor_t cursor;
} filter_t;

static int change_pattern(void *context, unsigned worker, uint64_t serial, gr_pattern_t *pattern,
                          gr_error_t *error)
{
    (void)serial;
    filter_t *self = context;
    int keep = self->change != NULL ? self->change(self->context, worker, pattern, error) : 1;
    if (keep <= 0) {
        return keep;
    }
    return self->kept != NULL ? gr_pattern_list_add(&self->kept[worker].list, pattern)
                              : gr_cli_output(self->cli, pattern, error);
}

static int write_kept(void *context, unsigned worker, gr_error_t *error)
{
    filter_t *self = context;
    if (self->kept == NULL) {
        return GR_OK;
    }
    gr_pattern_list_t *list = &self->kept[worker].list;
    gr_pattern_cursor_start(&self->cursor, list, 0);
    for (size_t i = 0; i < list->count; i++) {
        gr_pattern_t pattern;
        GR_TRY(gr_pattern_cursor_next(&self->cursor, &pattern));
        GR_TRY(gr_cli_output(self->cli, &pattern, error));
    }
    gr_pattern_list_clear(list);
    return GR_OK;
}

int gr_cli_filter(gr_cli_t *self, gr_change_t change, void *context)
{
    filter_t filter = {.cli = self, .change = change, .context = context};
    gr_relay_t relay = {change != NULL ? self->threads : 1,
                        &self->progress,
                        change_pattern,
                        write_kept,
                        &filter,
                        NULL};
    if (relay.threads > 1) {
        GR_TRY(GR_ALLOC(filter.kept, relay.threads));
        for (unsigned worker = 0; worker < relay.threads; worker++) {
            filter.kept[worker].list.parts = self->input.dataset.family.parts;
        }
    }
    int status = gr_relay_run(&relay, &self->input.reader, &self->error);
    for (unsigned worker = 0; filter.kept != NULL && worker < relay.threads; worker++) {
        gr_pattern_list_free(&filter.kept[worker].list);
    }
    free(filter.kept);
    gr_pattern_cursor_free(&filter.cursor);
    return status;
}

int gr_cli_finish(gr_cli_t *self)
{
    struct gr_cli_private *private = self->private;
    GR_TRY(gr_reader_finish(&self->input.reader, &self->error));
    gr_progress_stop();

    /* Side files come first: the next tool may open one as soon as it sees the end marker. */
    for (size_t slot = 1; slot < private->sink_count; slot++) {
        GR_TRY(gr_sink_commit(&private->sinks[slot], &self->error));
    }
    if (private->preview.table != NULL) {
        GR_TRY(gr_preview_show(&private->preview, &private->sinks[0], &self->error));
    } else if (private->begun) {
        GR_TRY(gr_writer_finish(&private->writer, &self->error));
    }
    return gr_sink_commit(&private->sinks[0], &self->error);
}

void gr_cli_free_output(gr_cli_t *self)
{
    struct gr_cli_private *private = self->private;
    gr_signals_block(true);
    for (size_t slot = 0; slot < private->sink_count; slot++) {
        gr_signals_guard(slot, NULL);
        gr_sink_free(&private->sinks[slot]);
    }
    gr_writer_free(&private->writer);
    gr_preview_free(&private->preview);
}
