#include "formats/tu_files.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <sys/stat.h>

#include "formats/values.h"

static const char *const COMPRESSIONS[] = {"", ".gz", ".zst"};

/* The length of a name without its ending _A.txt, or 0 if it has another. */
static size_t prefix_length(const char *name)
{
    const char *ending = strstr(name, "_A.txt");
    for (size_t i = 0; ending != NULL && i < GR_LENGTH(COMPRESSIONS); i++) {
        if (strcmp(ending + strlen("_A.txt"), COMPRESSIONS[i]) == 0) {
            return (size_t)(ending - name);
        }
    }
    return 0;
}

/* Appends the dataset's name to the folder in `prefix`: 1, or 0 if it holds none. */
static int search_folder(gr_buffer_t *prefix, gr_error_t *error)
{
    const char *path = gr_buffer_text(prefix);
    GR_TRY(gr_buffer_status(prefix));
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0) {
        return errno == ENOENT
                   ? 0
                   : GR_FAIL(error, GR_ERR_IO, "%s: cannot open: %s", path, strerror(errno));
    }
    int status = 0;
    gr_span_t found = {0};
    for (int i = 0; i < count && status >= 0; i++) {
        gr_span_t name = {entries[i]->d_name, prefix_length(entries[i]->d_name)};
        if (name.length == 0 || name.text[0] == '.') { /* macOS leaves ._NAME_A.txt in archives */
            continue;
        }
        bool another = found.length > 0 && (name.length != found.length ||
                                            memcmp(name.text, found.text, name.length) != 0);
        status = another ? GR_FAIL_AT(error, path, 0,
                                      "the folder holds several datasets: give the path of one, "
                                      "such as %s",
                                      name.text)
                         : 1;
        found = name;
    }
    gr_buffer_add(prefix, found.text, found.length);
    for (int i = 0; i < count; i++) {
        free(entries[i]);
    }
    free(entries);
    return status;
}

int gr_tu_find_prefix(gr_buffer_t *prefix, const char *path, gr_error_t *error)
{
    struct stat about;
    if (strcmp(path, "-") == 0) {
        return GR_FAIL(error, GR_ERR_USAGE, "a TUDataset cannot be piped in: give its folder");
    }
    if (stat(path, &about) != 0) {
        return GR_FAIL(error, GR_ERR_IO, "%s: cannot open: %s", path, strerror(errno));
    }
    int found = 0;
    if (S_ISDIR(about.st_mode)) {
        gr_buffer_printf(prefix, "%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/");
        GR_TRY(found = search_folder(prefix, error));
        if (found == 0) {
            gr_buffer_add_text(prefix, "raw/"); /* where PyTorch Geometric keeps them */
            GR_TRY(found = search_folder(prefix, error));
        }
    } else {
        gr_buffer_add(prefix, path, prefix_length(path));
        found = prefix->count > 0;
    }
    if (found == 0) {
        return GR_FAIL_AT(error, path, 0,
                          "not a TUDataset: give a folder that holds NAME_A.txt and "
                          "NAME_graph_indicator.txt");
    }
    gr_buffer_text(prefix);
    return gr_buffer_status(prefix);
}

bool gr_tu_find_part(gr_buffer_t *path, const char *prefix, const char *part)
{
    for (size_t i = 0; i < GR_LENGTH(COMPRESSIONS); i++) {
        path->count = 0;
        gr_buffer_printf(path, "%s_%s.txt%s", prefix, part, COMPRESSIONS[i]);
        struct stat about; /* a broken link is there, and fails on opening */
        if (lstat(gr_buffer_text(path), &about) == 0) {
            return true;
        }
    }
    return false;
}

int gr_tu_file_open(gr_tu_file_t *self, const char *prefix, const char *part, bool required,
                    gr_error_t *error)
{
    self->present = gr_tu_find_part(&self->path, prefix, part);
    GR_TRY(gr_buffer_status(&self->path));
    if (!self->present) {
        return required ? GR_FAIL(error, GR_ERR_DATA, "%s_%s.txt: missing; every TUDataset has one",
                                  prefix, part)
                        : GR_OK;
    }
    GR_TRY(gr_source_open(&self->source, gr_buffer_text(&self->path), error));
    return gr_lines_open(&self->lines, &self->source, error);
}

static bool is_separator(char byte)
{
    return byte == ',' || byte == ';' || byte == ' ' || byte == '\t' || byte == '"';
}

static gr_span_t take_field(gr_span_t *line)
{
    size_t start = 0;
    while (start < line->length && is_separator(line->text[start])) {
        start++;
    }
    size_t end = start;
    while (end < line->length && !is_separator(line->text[end])) {
        end++;
    }
    gr_span_t field = {line->text + start, end - start};
    *line = gr_span_after(*line, end);
    return field;
}

static uint32_t read_number(gr_span_t field)
{
    uint32_t number = gr_span_index(field);
    double value;
    if (number == GR_NONE && gr_span_real(gr_span_trim(field), &value) && value >= 0 &&
        value < GR_NONE && value == trunc(value)) {
        return (uint32_t)value;
    }
    return number;
}

int gr_tu_file_numbers(gr_tu_file_t *self, uint32_t *numbers, size_t count)
{
    gr_span_t line;
    do { /* a spreadsheet's empty row is separators alone */
        int status = gr_lines_next_filled(&self->lines, &line);
        if (status <= 0) {
            return status;
        }
    } while (is_separator(line.text[0]) && strspn(line.text, ",; \t") >= line.length);
    gr_span_t rest = line;
    bool whole = true;
    for (size_t i = 0; i < count; i++) {
        numbers[i] = read_number(take_field(&rest));
        whole &= numbers[i] != GR_NONE;
    }
    rest = take_field(&rest);
    if (!whole || (rest.length > 0 && !gr_span_is_comment(rest))) {
        return GR_LINES_FAIL(&self->lines, "expected %s, not '%.*s'",
                             count == 1 ? "a graph's number" : "two vertex numbers, as in '1, 2'",
                             GR_SHOW(line));
    }
    return 1;
}

int gr_tu_file_label(gr_tu_file_t *self, const gr_tu_file_t *owner, const char *fallback,
                     gr_dictionary_t *labels, uint32_t *label)
{
    gr_span_t line = gr_span_of(fallback);
    int status = self->present ? gr_lines_next_filled(&self->lines, &line) : 1;
    GR_TRY(status);
    if (status == 0) {
        return GR_LINES_FAIL(&self->lines,
                             "the file ends with no label for line %zu of %s: give one for each",
                             owner->lines.number, owner->lines.name);
    }
    char room[GR_VALUE_ROOM];
    line = gr_value_bare(line);
    if (line.length >= 2 && line.text[0] == '"' && line.text[line.length - 1] == '"') {
        line = (gr_span_t){line.text + 1, line.length - 2};
    }
    line = memchr(line.text, ',', line.length) == NULL ? gr_value_normal(line, room) : line;
    return gr_dictionary_intern(labels, line.text, line.length, label);
}

int gr_tu_file_check_end(gr_tu_file_t *self, const gr_tu_file_t *owner)
{
    gr_span_t line;
    int status = self->present ? gr_lines_next_filled(&self->lines, &line) : 0;
    return status <= 0
               ? status
               : GR_LINES_FAIL(&self->lines, "more labels than %s has lines: give one for each",
                               owner->lines.name);
}

void gr_tu_file_free(gr_tu_file_t *self)
{
    gr_lines_free(&self->lines);
    gr_source_free(&self->source);
    gr_buffer_free(&self->path);
}
