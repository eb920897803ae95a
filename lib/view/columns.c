#include "view/columns.h"

#include <math.h>

#include "core/logp.h"
#include "notation/smarts.h"

enum {
    SHORT_DIGITS = 6,
    LONG_DIGITS = 12,
};

static void add_name(const gr_row_t *row, gr_buffer_t *text)
{
    if (row->record != GR_NONE) {
        gr_database_add_name(row->database, row->record, text);
    } else {
        gr_pattern_add_name(&row->pattern, row->serial, text);
    }
}

static void add_class(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_text(text, gr_database_class_name(row->database, row->record));
}

static void add_vertices(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_number(text, row->pattern.graph.vertex_count);
}

static void add_edges(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_number(text, row->pattern.graph.edge_count);
}

static void add_size(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_number(text, gr_vector_size(&row->pattern.vector));
}

static void add_support(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_number(text, row->pattern.support);
}

static void add_expected(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_exp(text, row->pattern.log_expected, LONG_DIGITS - 2);
}

static void add_positives(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_number(text, row->pattern.positives);
}

static void add_negatives(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_number(text, row->pattern.support - row->pattern.positives);
}

static void add_positives_without(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_number(text, row->totals.positives - row->pattern.positives);
}

static void add_negatives_without(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_number(text,
                         row->totals.negatives - (row->pattern.support - row->pattern.positives));
}

static void add_odds_ratio(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_real(text, gr_effect_of(&row->pattern, row->totals).odds_ratio, SHORT_DIGITS);
}

static void add_ci_low(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_real(text, gr_effect_of(&row->pattern, row->totals).low, SHORT_DIGITS);
}

static void add_ci_high(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_real(text, gr_effect_of(&row->pattern, row->totals).high, SHORT_DIGITS);
}

static void add_pvalue(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_exp(text, row->pattern.log_p, SHORT_DIGITS);
}

static void add_log10_p(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_real(text, row->pattern.log_p / M_LN10, LONG_DIGITS);
}

static void add_adjusted(const gr_row_t *row, gr_buffer_t *text)
{
    if (!isnan(row->pattern.log_adjusted)) {
        gr_buffer_add_exp(text, row->pattern.log_adjusted, SHORT_DIGITS);
    }
}

static void add_significant(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_text(text, row->pattern.significant ? "true" : "false");
}

static void add_vector(const gr_row_t *row, gr_buffer_t *text)
{
    gr_basis_add_vector(&row->database->basis, &row->pattern.vector, text);
}

static void add_pattern(const gr_row_t *row, gr_buffer_t *text)
{
    text->failed |= gr_canon_add_text(row->canon, &row->canonical.graph, text) < 0;
}

static void add_smarts(const gr_row_t *row, gr_buffer_t *text)
{
    text->failed |= gr_smarts_add(text, &row->database->labels, &row->canonical.graph) < 0;
}

static void add_smiles(const gr_row_t *row, gr_buffer_t *text)
{
    gr_buffer_add_text(text, gr_texts_get(&row->database->sources, row->record));
}

static void add_occurrences(const gr_row_t *row, gr_buffer_t *text)
{
    for (uint32_t i = 0; i < row->pattern.support; i++) {
        gr_buffer_add(text, ",", i > 0);
        gr_buffer_add_number(text, row->pattern.occurrences[i]);
    }
}

/* Finds where each of a record's own vertex ids starts; none if they are 0, 1, 2, ... */
static int index_vertex_ids(const gr_database_t *database, uint32_t record, gr_offsets_t *starts)
{
    starts->count = 0;
    if (gr_texts_count(&database->vertex_ids) == 0) {
        return GR_OK;
    }
    for (const char *at = gr_texts_get(&database->vertex_ids, record); *at != '\0';) {
        GR_TRY(GR_PUSH(starts, (size_t)(at - database->vertex_ids.bytes.items)));
        at += strcspn(at, " ");
        at += *at == ' ';
    }
    return GR_OK;
}

/* "record:id,id,..." joined by ';', with the vertices in the order of the `pattern` column. */
static void add_embeddings(const gr_row_t *row, gr_buffer_t *text)
{
    gr_offsets_t starts = {0};
    size_t width = (size_t)row->pattern.graph.vertex_count + 1;
    for (size_t i = 0; i < row->pattern.embedding_count; i++) {
        const uint32_t *embedding = row->pattern.embeddings + i * width;
        if (i == 0 || embedding[0] != *(embedding - width)) {
            text->failed |= index_vertex_ids(row->database, embedding[0], &starts) < 0;
        }
        gr_buffer_add(text, ";", i > 0);
        gr_database_add_name(row->database, embedding[0], text);
        for (size_t v = 0; v + 1 < width; v++) {
            uint32_t image = embedding[1 + row->canonical.order[v]];
            gr_buffer_add_char(text, v == 0 ? ':' : ',');
            if (image < starts.count) {
                const char *id = row->database->vertex_ids.bytes.items + starts.items[image];
                gr_buffer_add(text, id, strcspn(id, " "));
            } else {
                gr_buffer_add_number(text, image);
            }
        }
    }
    GR_RELEASE(&starts);
}

const gr_column_t gr_columns[] = {
    {"name", 0, GR_COLUMN_TEXT, add_name},
    {"class", GR_ROW_CLASS, GR_COLUMN_TEXT, add_class},
    {"vertices", GR_HAS_GRAPH, 0, add_vertices},
    {"edges", GR_HAS_GRAPH, 0, add_edges},
    {"size", GR_HAS_VECTOR, 0, add_size},
    {"support", GR_ROW_PATTERN, 0, add_support},
    {"expected", GR_HAS_EXPECTED, 0, add_expected},
    {"positives", GR_HAS_POSITIVES, 0, add_positives},
    {"negatives", GR_HAS_POSITIVES, 0, add_negatives},
    {"positives_without", GR_HAS_POSITIVES, GR_COLUMN_DETAIL, add_positives_without},
    {"negatives_without", GR_HAS_POSITIVES, GR_COLUMN_DETAIL, add_negatives_without},
    {"odds_ratio", GR_HAS_POSITIVES, 0, add_odds_ratio},
    {"ci_low", GR_HAS_POSITIVES, GR_COLUMN_DETAIL, add_ci_low},
    {"ci_high", GR_HAS_POSITIVES, GR_COLUMN_DETAIL, add_ci_high},
    {"pvalue", GR_HAS_PVALUE, 0, add_pvalue},
    {"log10_p", GR_HAS_PVALUE, GR_COLUMN_DETAIL, add_log10_p},
    {"adjusted", GR_HAS_CORRECTION, 0, add_adjusted},
    {"significant", GR_HAS_CORRECTION, GR_COLUMN_DETAIL, add_significant},
    {"pattern", GR_HAS_GRAPH, GR_COLUMN_TEXT | GR_COLUMN_CANONICAL, add_pattern},
    {"smarts", GR_HAS_GRAPH | GR_ROW_MOLECULE,
     GR_COLUMN_TEXT | GR_COLUMN_CANONICAL | GR_COLUMN_DETAIL, add_smarts},
    {"smiles", GR_ROW_SOURCE, GR_COLUMN_TEXT | GR_COLUMN_DETAIL, add_smiles},
    {"vector", GR_HAS_VECTOR, GR_COLUMN_TEXT, add_vector},
    {"occurrences", GR_ROW_PATTERN, GR_COLUMN_MATCHED | GR_COLUMN_ON_REQUEST, add_occurrences},
    {"embeddings", GR_HAS_EMBEDDINGS, GR_COLUMN_TEXT | GR_COLUMN_CANONICAL, add_embeddings},
    {NULL, 0, 0, NULL},
};
