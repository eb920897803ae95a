#include "formats/gspan_parser.h"

#include "core/limits.h"

/* Reads a number as gr_span_index would, and moves past it. */
static inline uint32_t scan_index(const char **cursor)
{
    const char *start = *cursor;
    const char *at = start + 1;
    uint32_t value = (uint32_t)(*start - '0');
    if (value - 1 < 9) {
        for (; gr_is_digit(*at); at++) {
            value = value * 10 + (uint32_t)(*at - '0');
        }
    } else if (value != 0) {
        return GR_NONE;
    }
    *cursor = at;
    return at - start <= 9 ? value : GR_NONE;
}

/* Reads a separator and a number. Gives how far it is above `first`, or a number past any. */
static inline uint32_t scan_field(const char **cursor, uint32_t first)
{
    if (**cursor != ' ' && **cursor != '\t') {
        return GR_NONE;
    }
    ++*cursor;
    uint32_t number = scan_index(cursor);
    return number == GR_NONE ? GR_NONE : number - first;
}

static inline bool scan_end(const char **cursor)
{
    *cursor += **cursor == '\r';
    return *(*cursor)++ == '\n';
}

/* Reads a separator and a label in plain ASCII, unless it is to be `absent`, and the line's end. */
static uint32_t scan_text_label(const char **cursor, const gr_dictionary_t *labels, bool absent)
{
    bool separated = **cursor == ' ' || **cursor == '\t';
    const char *start = *cursor + separated;
    for (*cursor = start; **cursor > '"' && **cursor <= '~';) {
        ++*cursor;
    }
    size_t length = (size_t)(*cursor - start);
    bool fits = absent ? length == 0 : length > 0 && separated;
    return fits && scan_end(cursor) ? gr_dictionary_find(labels, start, length) : GR_NONE;
}

/* Gives the id of a label that was seen before, or GR_NONE. */
static inline uint32_t scan_label(const char **cursor, const gr_dictionary_t *labels,
                                  const uint32_t *small, bool absent)
{
    const char *at = *cursor;
    uint32_t number = absent ? GR_NONE : scan_field(&at, 0);
    if (number < GR_GSPAN_SMALL_LABELS && scan_end(&at)) {
        *cursor = at;
        return small[number] - 1;
    }
    at = *cursor;
    uint32_t label = scan_text_label(&at, labels, absent);
    *cursor = at;
    return label;
}

/* The fast path: takes lines for as long as they are as programs write them, "v 7 C" or "e 7 8 1"
 * with regular ids and known labels. It leaves all else, and every error, to read_line. */
static int read_plain_lines(gr_gspan_parser_t *self)
{
    gr_graph_draft_t *draft = &self->draft;
    gr_lines_t *lines = self->lines;
    const char *at = gr_lines_ahead(lines);
    while (*at == 'v' && draft->labels.count < GR_MAX_VERTICES) {
        at++;
        uint32_t vertex = scan_field(&at, draft->first_id);
        uint32_t label = scan_label(&at, &self->labels->vertex, self->small_vertex, false);
        if (vertex != draft->labels.count || label == GR_NONE) {
            return GR_OK;
        }
        gr_lines_pass(lines, at);
        GR_TRY(GR_PUSH(&draft->labels, label));
    }
    bool absent = self->not_labelled > 0;
    while (*at == 'e' && draft->list.edges.count < GR_MAX_EDGES) {
        at++;
        gr_edge_t edge;
        edge.from = scan_field(&at, draft->first_id);
        edge.to = scan_field(&at, draft->first_id);
        edge.label = scan_label(&at, &self->labels->edge, self->small_edge, absent);
        if (GR_MAX(edge.from, edge.to) >= draft->labels.count || edge.label == GR_NONE) {
            return GR_OK;
        }
        gr_lines_pass(lines, at);
        self->labelled = absent ? 0 : lines->number;
        GR_TRY(gr_edge_list_add(&draft->list, edge, lines->number));
    }
    return GR_OK;
}

static int take(gr_gspan_parser_t *self, gr_span_t *rest, gr_word_t *word)
{
    return gr_word_take(rest, word, &self->scratch, self->lines);
}

/* Whether nothing is left of a line but perhaps a comment. */
static bool is_finished(gr_span_t rest)
{
    rest = gr_span_trim(rest);
    return rest.length == 0 || gr_span_is_comment(rest);
}

/* Takes a field that may be absent: 1 if it is there. Since '#' is also the usual label of a triple
 * bond, here it starts a comment only where more words follow. */
static int take_optional(gr_gspan_parser_t *self, gr_span_t *rest, gr_word_t *word)
{
    int found = take(self, rest, word);
    if (found > 0 && gr_word_is_comment(*word) && !is_finished(*rest) &&
        !gr_span_starts(gr_span_trim(*rest), "* ")) {
        word->text.length = rest->length = 0;
        return 0;
    }
    return found;
}

/* Takes the label that ends a line: 1, or 0 where there is none and it gives the empty label. */
static int take_label(gr_gspan_parser_t *self, gr_span_t rest, gr_dictionary_t *labels,
                      uint32_t *small, uint32_t *label)
{
    gr_word_t word;
    int found = take_optional(self, &rest, &word);
    GR_TRY(found);
    if (!is_finished(rest)) {
        return GR_LINES_FAIL(self->lines,
                             "'%.*s' follows the label: put a label with spaces in double quotes, "
                             "or start a comment with #",
                             GR_SHOW(gr_span_trim(rest)));
    }
    GR_TRY(gr_dictionary_intern(labels, word.text.text, word.text.length, label));
    uint32_t number = gr_span_index(word.text);
    if (number < GR_GSPAN_SMALL_LABELS) {
        small[number] = *label + 1;
    }
    return found;
}

static int read_vertex(gr_gspan_parser_t *self, gr_span_t rest)
{
    gr_word_t id;
    uint32_t label;
    GR_TRY(take(self, &rest, &id));
    int found = take_label(self, rest, &self->labels->vertex, self->small_vertex, &label);
    GR_TRY(found);
    if (found == 0) {
        return GR_LINES_FAIL(self->lines, "a vertex needs an id and a label, as in 'v 0 C'");
    }
    return gr_graph_draft_add_vertex(&self->draft, self->lines, id.text, label);
}

static int read_edge(gr_gspan_parser_t *self, gr_span_t rest)
{
    gr_word_t from;
    gr_word_t to;
    uint32_t label;
    GR_TRY(take(self, &rest, &from));
    GR_TRY(take(self, &rest, &to));
    if (to.text.length == 0 || gr_span_is(to.text, "#")) {
        return GR_LINES_FAIL(self->lines, "an edge needs two vertex ids, as in 'e 0 1 LABEL'");
    }
    int found = take_label(self, rest, &self->labels->edge, self->small_edge, &label);
    GR_TRY(found);
    *(found > 0 ? &self->labelled : &self->not_labelled) = self->lines->number;
    if (self->labelled > 0 && self->not_labelled > 0) {
        /* Most likely a line was cut short, and one of its ids with it. */
        return GR_FAIL_AT(self->lines->error, self->lines->name, self->not_labelled,
                          "this edge has no label, but the one at line %zu has: add it, or write "
                          "\"\" for none",
                          self->labelled);
    }
    return gr_graph_draft_add_edge(&self->draft, self->lines, from.text, to.text, label);
}

static int reset_scratch(gr_gspan_parser_t *self, gr_span_t line)
{
    self->scratch.count = 0;
    return GR_RESERVE(&self->scratch, line.length);
}

/* Reads what follows a 't': "# NAME * SUPPORT", each part optional, the name of any words. */
static int open_graph(gr_gspan_parser_t *self, gr_span_t rest)
{
    gr_graph_draft_clear(&self->draft);
    self->line = self->lines->number;
    self->name.count = self->labelled = self->not_labelled = 0;
    self->support = self->next_support;
    self->next_support = GR_NONE;
    GR_TRY(reset_scratch(self, rest));
    rest = gr_span_trim(rest);
    rest = gr_span_after(rest, gr_span_starts(rest, "#"));
    gr_word_t word;
    int found = take_optional(self, &rest, &word);
    self->closing = !word.quoted && gr_span_is(word.text, "-1");
    while (found > 0) {
        gr_buffer_add(&self->name, " ", self->name.count > 0);
        gr_buffer_add(&self->name, word.text.text, word.text.length);
        found = take(self, &rest, &word);
        if (found > 0 && !word.quoted && gr_span_is(word.text, "*")) {
            self->support = gr_span_index(gr_span_word(&rest));
            self->scored |= !is_finished(rest); /* one more figure is likely a score */
            break;
        }
        found = found > 0 && gr_word_is_comment(word) ? 0 : found;
    }
    GR_TRY(found);
    return gr_buffer_status(&self->name);
}

/* Returns 1 at a 't' line, which it holds for open_graph. */
static int read_line(gr_gspan_parser_t *self, gr_span_t line)
{
    gr_span_t rest = line;
    gr_span_t kind = gr_span_word(&rest);
    int letter = kind.length == 1 ? kind.text[0] | ('a' - 'A') : 0;
    if ((letter == 'v' || letter == 'e') && self->line > 0) {
        GR_TRY(reset_scratch(self, rest));
        return letter == 'v' ? read_vertex(self, rest) : read_edge(self, rest);
    }
    if (letter == 'v' || letter == 'e') {
        return GR_LINES_FAIL(self->lines, "no graph has begun: put a line 't # 0' before this");
    }
    if (letter == 't' || gr_span_starts(kind, "t#")) {
        self->held = (gr_span_t){kind.text + 1, kind.length - 1 + rest.length};
        return 1;
    }
    line = gr_span_trim(line);
    if (line.length == 0 || (self->remark != NULL && self->remark(self, line)) ||
        gr_span_is_comment(line)) {
        return GR_OK;
    }
    return GR_LINES_FAIL(self->lines,
                         "expected gSpan text ('t # NAME', 'v ID LABEL' or 'e ID ID LABEL'), not "
                         "'%.*s'%s",
                         GR_SHOW(line),
                         self->line == 0 ? "; gr-import --format reads other formats" : "");
}

/* Reads up to the next 't' line, or to the end. */
static int read_body(gr_gspan_parser_t *self)
{
    self->held.text = NULL;
    for (;;) {
        GR_TRY(self->line > 0 && !self->draft.irregular ? read_plain_lines(self) : GR_OK);
        gr_span_t line;
        int status = gr_lines_next(self->lines, &line);
        if (status <= 0 || (status = read_line(self, line)) != 0) {
            return status;
        }
    }
}

int gr_gspan_parser_next(gr_gspan_parser_t *self, gr_gspan_entry_t *entry)
{
    if (self->line == 0) {
        self->next_support = GR_NONE;
        GR_TRY(read_body(self));
    }
    while (self->held.text != NULL) {
        GR_TRY(open_graph(self, self->held));
        GR_TRY(read_body(self));
        GR_TRY(gr_graph_draft_finish(&self->draft, self->lines, self->simplified, &entry->graph));
        entry->name = (gr_span_t){self->name.items, self->name.count};
        entry->vertex_ids = (gr_span_t){self->draft.id_text.items, self->draft.id_text.count};
        entry->line = self->line;
        entry->support = self->support;
        if (entry->graph.vertex_count > 0 || !self->closing) {
            return 1; /* "t # -1" only closes a file, after which another may follow */
        }
    }
    return 0;
}

void gr_gspan_parser_free(gr_gspan_parser_t *self)
{
    gr_graph_draft_free(&self->draft);
    gr_buffer_free(&self->name);
    gr_buffer_free(&self->scratch);
}

bool gr_gspan_is_ahead(const gr_lines_t *lines)
{
    gr_span_t rest = gr_span_of(gr_lines_ahead(lines));
    gr_span_t line = gr_lines_peek(&rest);
    gr_span_t kind = gr_span_word(&line);
    if (kind.length == 0 || gr_span_starts(kind, "t#")) {
        return true;
    }
    gr_span_t next = gr_lines_peek(&rest);
    return gr_span_is_any(kind, "t|v") && (gr_span_starts(gr_span_trim(line), "#") ||
                                           gr_span_is_any(gr_span_word(&next), "|t|v|e"));
}
