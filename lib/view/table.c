#include "view/table.h"

#include <strings.h>

#include "match/matcher.h"
#include "view/cell.h"
#include "view/columns.h"

struct gr_table {
    const gr_database_t *database;
    gr_class_totals_t totals;
    unsigned has;    /* what the rows have */
    unsigned manner; /* of all the columns together */
    GR_ARRAY(const gr_column_t *) columns;
    GR_ARRAY(gr_canon_t *) canons; /* by worker */
    gr_matcher_t *matcher;
};

static unsigned what_rows_have(const gr_dataset_t *dataset, bool records)
{
    const gr_database_t *database = &dataset->database;
    unsigned molecule = database->chemistry != 0 ? GR_ROW_MOLECULE : 0;
    if (!records) {
        return dataset->family.parts | GR_ROW_PATTERN | molecule;
    }
    return molecule | (gr_database_has_graphs(database) ? GR_HAS_GRAPH : 0) |
           (gr_database_has_vectors(database) ? GR_HAS_VECTOR : 0) |
           (database->classes.count > 0 ? GR_ROW_CLASS : 0) |
           (gr_texts_count(&database->sources) > 0 ? GR_ROW_SOURCE : 0);
}

static const char *remedy(unsigned missing, unsigned has)
{
    const struct {
        unsigned needs;
        const char *text;
    } remedies[] = {
        {GR_ROW_CLASS | GR_ROW_SOURCE,
         has & GR_ROW_PATTERN ? "it belongs to records: add --database"
                              : "the records were imported without it: see gr-import --help"},
        {GR_HAS_GRAPH, "these are vectors, not graphs"},
        {GR_ROW_MOLECULE, "the graphs were not imported as molecules"},
        {GR_HAS_VECTOR, "pipe through gr-featurize"},
        {has & GR_ROW_PATTERN ? 0 : ~0U, "it belongs to patterns, and these rows are records"},
        {GR_HAS_EMBEDDINGS, "use gr-match --embeddings"},
        {GR_HAS_EXPECTED, "pipe through gr-pvalue"},
        {GR_HAS_PVALUE, "pipe through gr-pvalue or gr-tarone"},
    };
    for (size_t i = 0; i < GR_LENGTH(remedies); i++) {
        if (missing & remedies[i].needs) {
            return remedies[i].text;
        }
    }
    return "pipe through gr-tarone";
}

static int choose_named(gr_table_t *self, const char *name, size_t length, gr_error_t *error)
{
    for (const gr_column_t *column = gr_columns; column->name != NULL; column++) {
        if (strlen(column->name) != length || strncasecmp(column->name, name, length) != 0) {
            continue;
        }
        if (column->needs & ~self->has) {
            return GR_FAIL(error, GR_ERR_DATA, "the stream has no column '%s': %s", column->name,
                           remedy(column->needs & ~self->has, self->has));
        }
        return GR_PUSH(&self->columns, column);
    }
    return GR_FAIL(error, GR_ERR_USAGE, "unknown column '%.*s'", (int)GR_MIN(length, 80), name);
}

static int choose_columns(gr_table_t *self, const gr_table_options_t *options, gr_error_t *error)
{
    if (options->columns != NULL) {
        for (const char *name = options->columns;; name++) {
            name += strspn(name, " ");
            size_t length = strcspn(name, ", ");
            GR_TRY(choose_named(self, name, length, error));
            name += length;
            if (*name == '\0') {
                return GR_OK;
            }
        }
    }
    unsigned unwanted = GR_COLUMN_ON_REQUEST | (options->brief ? GR_COLUMN_DETAIL : 0);
    for (const gr_column_t *column = gr_columns; column->name != NULL; column++) {
        if (!(column->needs & ~self->has) && !(column->manner & unwanted)) {
            GR_TRY(GR_PUSH(&self->columns, column));
        }
    }
    return GR_OK;
}

int gr_table_new(gr_table_t **self, const gr_dataset_t *dataset, const gr_table_options_t *options,
                 gr_error_t *error)
{
    GR_TRY(GR_ALLOC(*self, 1));
    gr_table_t *table = *self;
    table->database = &dataset->database;
    table->totals = gr_class_totals(dataset);
    table->has = what_rows_have(dataset, options->records);
    GR_TRY(choose_columns(table, options, error));
    for (size_t i = 0; i < table->columns.count; i++) {
        table->manner |= table->columns.items[i]->manner;
    }
    unsigned threads = GR_MAX(options->threads, 1);
    for (unsigned i = 0; (table->manner & GR_COLUMN_CANONICAL) && i < threads; i++) {
        GR_TRY(GR_PUSH(&table->canons, NULL));
        GR_TRY(gr_canon_new(&table->canons.items[i], &dataset->database.labels));
    }
    if ((table->manner & GR_COLUMN_MATCHED) && !(table->has & GR_HAS_OCCURRENCES)) {
        GR_TRY(gr_matcher_new(&table->matcher, table->database, &dataset->family, threads));
    }
    return GR_OK;
}

void gr_table_free(gr_table_t *self)
{
    if (self == NULL) {
        return;
    }
    for (size_t i = 0; i < self->canons.count; i++) {
        gr_canon_free(self->canons.items[i]);
    }
    gr_matcher_free(self->matcher);
    GR_RELEASE(&self->canons);
    GR_RELEASE(&self->columns);
    free(self);
}

void gr_table_add_header(const gr_table_t *self, gr_buffer_t *text)
{
    for (size_t i = 0; i < self->columns.count; i++) {
        gr_buffer_add_text(text, self->columns.items[i]->name);
        gr_buffer_add_char(text, i + 1 < self->columns.count ? '\t' : '\n');
    }
}

static int add_row(gr_table_t *self, unsigned worker, gr_row_t *row, gr_buffer_t *text)
{
    row->database = self->database;
    row->totals = self->totals;
    if (self->matcher != NULL) {
        GR_TRY(gr_matcher_find(self->matcher, worker, &row->pattern));
    }
    if (self->manner & GR_COLUMN_CANONICAL) {
        row->canon = self->canons.items[worker];
        GR_TRY(gr_canon_run(row->canon, &row->pattern.graph, &row->canonical));
    }
    for (size_t i = 0; i < self->columns.count; i++) {
        const gr_column_t *column = self->columns.items[i];
        size_t start = text->count;
        column->add(row, text);
        if (column->manner & GR_COLUMN_TEXT) {
            gr_cell_protect(text, start);
        }
        gr_buffer_add_char(text, i + 1 < self->columns.count ? '\t' : '\n');
    }
    return gr_buffer_status(text);
}

int gr_table_add_record(gr_table_t *self, unsigned worker, uint32_t record, gr_buffer_t *text)
{
    gr_row_t row = {.record = record};
    if (self->has & GR_HAS_GRAPH) {
        row.pattern.graph = gr_graphs_get(&self->database->graphs, record);
    }
    if (self->has & GR_HAS_VECTOR) {
        row.pattern.vector = gr_vectors_get(&self->database->vectors, record);
    }
    return add_row(self, worker, &row, text);
}

int gr_table_add_pattern(gr_table_t *self, unsigned worker, uint64_t serial,
                         const gr_pattern_t *pattern, gr_buffer_t *text)
{
    gr_row_t row = {.record = GR_NONE, .serial = serial, .pattern = *pattern};
    return add_row(self, worker, &row, text);
}
