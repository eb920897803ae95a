/* The columns that a table can have. */
#ifndef GR_VIEW_COLUMNS_H
#define GR_VIEW_COLUMNS_H

#include "graph/canonical.h"
#include "view/effect.h"

/* What rows have, besides the GR_HAS_ parts. */
enum {
    GR_ROW_PATTERN = GR_HAS_ANY + 1,
    GR_ROW_CLASS = GR_ROW_PATTERN << 1,
    GR_ROW_MOLECULE = GR_ROW_PATTERN << 2,
    GR_ROW_SOURCE = GR_ROW_PATTERN << 3,
};

/* A record is shown as a pattern with its graph and vector. */
typedef struct {
    const gr_database_t *database;
    gr_class_totals_t totals;
    uint32_t record; /* GR_NONE for a pattern */
    uint64_t serial;
    gr_pattern_t pattern;
    gr_canon_t *canon;
    gr_canonical_t canonical;
} gr_row_t;

/* How a column behaves. */
enum {
    GR_COLUMN_TEXT = 1 << 0,       /* may hold users' text */
    GR_COLUMN_CANONICAL = 1 << 1,  /* needs the row's canonical form */
    GR_COLUMN_MATCHED = 1 << 2,    /* needs its occurrences */
    GR_COLUMN_ON_REQUEST = 1 << 3, /* not shown by default */
    GR_COLUMN_DETAIL = 1 << 4,     /* left out of the preview on a terminal */
};

typedef struct {
    const char *name;
    unsigned needs; /* of the rows */
    unsigned manner;
    void (*add)(const gr_row_t *row, gr_buffer_t *text);
} gr_column_t;

/* In their default order, up to one without a name. */
extern const gr_column_t gr_columns[];

#endif
