#include "formats/rows.h"

#include "core/limits.h"
#include "formats/words.h"

enum {
    SAMPLE_LINES = 64,
    SAMPLE_BYTES = 1 << 22, /* very long lines make a shorter sample, down to FEWEST_LINES */
    FEWEST_LINES = 3,
    MOST_BLANKS = 1 << 12, /* and comments, in the sample */
    CELL_GROWTH = 1 << 16,
};

/* The value that most of the counts have, the larger on a tie, and how many have it. */
static size_t commonest(const size_t *counts, size_t length, size_t *votes)
{
    size_t best = 0;
    *votes = 0;
    for (size_t i = 0; i < length; i++) {
        size_t same = 0;
        for (size_t j = 0; j < length; j++) {
            same += counts[j] == counts[i];
        }
        if (same > *votes || (same == *votes && counts[i] > best)) {
            best = counts[i];
            *votes = same;
        }
    }
    return best;
}

/* Outside quotes, and before any comment; a run of spaces counts once. */
static size_t count_delimiters(gr_span_t line, char delimiter)
{
    size_t count = 0;
    bool quoted = false;
    line = delimiter == '\t' ? line : gr_span_trim(line);
    for (size_t i = 0; i < line.length; i++) {
        char byte = line.text[i];
        bool after_space = i > 0 && (line.text[i - 1] == ' ' || line.text[i - 1] == '\t');
        if (!quoted && after_space && gr_span_starts(gr_span_after(line, i), "# ")) {
            return count - (count > 0 && (delimiter == ' ' || line.text[i - 1] == delimiter));
        }
        bool opens = byte == '"' && (i == 0 || strchr(",;|\t \"", line.text[i - 1]) != NULL);
        quoted = quoted ? byte != '"' : opens;
        bool is_space = (byte == ' ' || byte == '\t') && !after_space;
        count += !quoted && (delimiter == ' ' ? is_space : byte == delimiter);
    }
    return count;
}

/* How many sampled lines agree on holding the delimiter some number of times, if it divides at
 * least half of them; else 0. */
static size_t agreement(const gr_texts_t *sample, char delimiter)
{
    size_t counts[SAMPLE_LINES] = {0};
    size_t lines = 0;
    size_t divided = 0;
    for (uint32_t i = 0; i < gr_texts_count(sample); i++) {
        gr_span_t line = gr_span_trim(gr_span_at(sample, i));
        if (line.length > 0 && !gr_span_is_comment(line)) {
            counts[divided] = count_delimiters(gr_span_at(sample, i), delimiter);
            divided += counts[divided] > 0;
            lines++;
        }
    }
    size_t votes;
    commonest(counts, divided, &votes);
    return divided * 2 > lines ? votes : 0;
}

/* Commas also occur within cells, as decimal marks, so they lose a tie. */
static char find_delimiter(const gr_texts_t *sample)
{
    char best = 0;
    size_t best_votes = 0;
    for (const char *delimiter = "\t;,|"; *delimiter != '\0'; delimiter++) {
        size_t votes = agreement(sample, *delimiter);
        if (votes > best_votes) {
            best = *delimiter;
            best_votes = votes;
        }
    }
    if (best_votes > 0) {
        return best;
    }
    return agreement(sample, ' ') > 0 ? GR_DELIMITER_SPACES : GR_DELIMITER_NONE;
}

/* Unlike "#12", which may name a record. */
static bool is_surely_comment(gr_span_t text)
{
    return gr_span_is_any(gr_span_word(&text), "#|##|%|//");
}

static int read_sample(gr_rows_t *self)
{
    size_t filled = 0;
    bool preamble = true;
    while (filled < SAMPLE_LINES && gr_texts_count(&self->sample) < filled + MOST_BLANKS &&
           self->sample.bytes.count < (filled < FEWEST_LINES ? GR_MAX_LINE : SAMPLE_BYTES)) {
        gr_span_t line;
        int status = gr_lines_next(&self->lines, &line);
        if (status <= 0) {
            return status;
        }
        /* Comments at the top must not crowd the rows out of the sample. */
        preamble &= gr_span_trim(line).length == 0 || is_surely_comment(line);
        if (preamble && gr_texts_count(&self->sample) == MOST_BLANKS / 2) {
            self->line += gr_texts_count(&self->sample);
            gr_texts_free(&self->sample);
        }
        GR_TRY(gr_texts_add(&self->sample, line.text, line.length));
        line = gr_span_trim(line);
        filled += line.length > 0 && !gr_span_is_comment(line);
    }
    return GR_OK;
}

static int next_line(gr_rows_t *self, gr_span_t *line)
{
    self->line++;
    if (self->sample_used < gr_texts_count(&self->sample)) {
        *line = gr_span_at(&self->sample, self->sample_used++);
        return 1;
    }
    return gr_lines_next(&self->lines, line);
}

static int add_cell(gr_rows_t *self, gr_span_t cell)
{
    if (self->row.count++ == GR_MAX_CELLS) {
        return GR_ROWS_FAIL(self, "this row has more than the limit of %d cells", GR_MAX_CELLS);
    }
    return gr_texts_add(&self->cells, cell.text, cell.length);
}

static void on_cell(void *text, size_t length, void *context)
{
    gr_rows_t *self = context;
    if (self->parser_status >= 0) {
        self->parser_status = add_cell(self, gr_span_trim((gr_span_t){text, length}));
    }
}

static void on_row_end(int byte, void *context)
{
    (void)byte;
    gr_rows_t *self = context;
    self->parser_status = self->parser_status < 0 ? self->parser_status : 1;
}

static int feed(gr_rows_t *self, gr_span_t text)
{
    if (csv_parse(&self->parser, text.text, text.length, on_cell, on_row_end, self) ==
        text.length) {
        return self->parser_status;
    }
    if (csv_error(&self->parser) != CSV_EPARSE) {
        return GR_ERR_MEMORY;
    }
    return GR_ROWS_FAIL(self, "a stray quote in this row: put quotes around a whole cell, and "
                              "double any within it");
}

static bool has_quoted_cell(gr_span_t line, char delimiter)
{
    for (const char *quote = line.text; (quote = strchr(quote, '"')) != NULL; quote++) {
        const char *before = quote;
        while (before > line.text && before[-1] == ' ') {
            before--;
        }
        if (before == line.text || before[-1] == delimiter) {
            return true;
        }
    }
    return false;
}

/* Quoting is strict, so that a stray quote cannot join two rows; but in a row that quotes no
 * cell, a quote is plain text, as in the name 2',3"-dideoxy. */
static int split_cells(gr_rows_t *self, gr_span_t line)
{
    csv_set_quote(&self->parser, has_quoted_cell(line, self->delimiter) ? '"' : '\0');
    self->parser_status = 0;
    for (size_t size = line.length; size <= GR_MAX_LINE; size += line.length + 1) {
        GR_TRY(feed(self, line));
        int status = feed(self, gr_span_of("\n"));
        if (status != 0) {
            return status;
        }
        GR_TRY(status = next_line(self, &line));
        if (status == 0) {
            break;
        }
    }
    return GR_ROWS_FAIL(self, "a quote in this row is never closed");
}

static int split_words(gr_rows_t *self, gr_span_t line)
{
    self->scratch.count = 0;
    GR_TRY(GR_RESERVE(&self->scratch, line.length));
    gr_lines_t place = {.name = self->lines.name, .number = self->line, .error = self->lines.error};
    gr_word_t word;
    int status;
    for (bool first = true; (status = gr_word_take(&line, &word, &self->scratch, &place)) > 0;
         first = false) {
        if (!first && !word.quoted && gr_span_is(word.text, "#")) {
            break;
        }
        GR_TRY(add_cell(self, word.text));
    }
    return status;
}

/* A lone "" is how programs write an empty cell in a table of one column. */
static bool is_empty(const gr_rows_t *self, gr_span_t line)
{
    for (size_t column = 0; column < self->row.count; column++) {
        if (gr_rows_cell(self, column).length > 0) {
            return false;
        }
    }
    return self->delimiter != GR_DELIMITER_NONE || line.length == 0;
}

/* Appends the cells of the next row that is not empty: 1, or 0 at the end. */
static int read_row(gr_rows_t *self)
{
    size_t bytes_before = self->cells.bytes.count;
    for (size_t blanks = 0;; blanks++) {
        gr_span_t line;
        int status = next_line(self, &line);
        if (status <= 0) {
            return status;
        }
        self->row = (gr_row_t){self->line, gr_texts_count(&self->cells), 0, blanks};
        gr_span_t content = gr_span_trim(line);
        if (content.length > 0) {
            GR_TRY(
                (self->delimiter == GR_DELIMITER_SPACES ? split_words : split_cells)(self, line));
        }
        if (!is_empty(self, content)) {
            return 1;
        }
        self->cells.ends.count = self->row.first;
        self->cells.bytes.count = bytes_before;
    }
}

int gr_rows_adopt(gr_rows_t *self, gr_lines_t *lines, char delimiter)
{
    *self = (gr_rows_t){.lines = *lines, .delimiter = delimiter};
    *lines = (gr_lines_t){0};
    GR_TRY(read_sample(self));
    gr_span_t first =
        gr_texts_count(&self->sample) > 0 ? gr_span_at(&self->sample, 0) : gr_span_of("");
    if (first.length > 0 &&
        gr_span_is_any(first, "sep=,|sep=;|sep=\t")) { /* Excel's way to say it */
        self->delimiter = first.text[first.length - 1];
        self->sample_used = self->line = 1;
    } else if (delimiter == GR_DELIMITER_FIND) {
        self->delimiter = find_delimiter(&self->sample);
    }
    csv_init(&self->parser, CSV_STRICT);
    csv_set_blk_size(&self->parser, CELL_GROWTH);
    /* UTF-8 never holds 0xff, so as a delimiter it leaves the line whole. */
    csv_set_delim(&self->parser,
                  self->delimiter == GR_DELIMITER_NONE ? 0xff : (unsigned char)self->delimiter);
    size_t widths[SAMPLE_LINES] = {0};
    size_t count = 0;
    int status = 1;
    while (self->sample_used < gr_texts_count(&self->sample) && count < SAMPLE_LINES &&
           (status = read_row(self)) > 0) {
        GR_TRY(GR_PUSH(&self->ahead, self->row));
        widths[count] = self->row.count;
        count += !gr_span_is_comment(gr_rows_cell(self, 0));
    }
    size_t votes;
    self->width = commonest(widths, count, &votes);
    return status;
}

int gr_rows_open(gr_rows_t *self, gr_source_t *source, char delimiter, gr_error_t *error)
{
    *self = (gr_rows_t){0};
    GR_TRY(gr_lines_open(&self->lines, source, error));
    gr_lines_t lines = self->lines;
    return gr_rows_adopt(self, &lines, delimiter);
}

void gr_rows_free(gr_rows_t *self)
{
    gr_lines_free(&self->lines);
    gr_texts_free(&self->header);
    gr_texts_free(&self->cells);
    gr_texts_free(&self->sample);
    gr_buffer_free(&self->scratch);
    GR_RELEASE(&self->ahead);
    csv_free(&self->parser);
}

/* A row of full width may be a record named "#12", and "#N/A" is a spreadsheet's missing value. */
bool gr_rows_is_comment(const gr_rows_t *self, const gr_row_t *row)
{
    gr_span_t first = gr_rows_cell_of(self, row, 0);
    if (!gr_span_is_comment(first) || gr_span_is(first, "#N/A")) {
        return false;
    }
    return row->count != self->width || self->width == 1 || is_surely_comment(first);
}

static int check_width(gr_rows_t *self)
{
    size_t columns = gr_texts_count(&self->header);
    for (size_t column = columns; columns > 0 && column < self->row.count; column++) {
        if (gr_rows_cell(self, column).length > 0) {
            return GR_ROWS_FAIL(self,
                                "this row has %zu cells, but the header at line %zu has %zu: put "
                                "quotes around any cell that holds the separator",
                                self->row.count, self->header_line, columns);
        }
    }
    return 1;
}

int gr_rows_next(gr_rows_t *self)
{
    do {
        if (self->next < self->ahead.count) {
            self->row = self->ahead.items[self->next++];
            continue;
        }
        self->cells.bytes.count = self->cells.ends.count = 0;
        int status = read_row(self);
        if (status <= 0) {
            return status;
        }
    } while (gr_rows_is_comment(self, &self->row));
    return check_width(self);
}
