/* Files of molecules as a database. Every row becomes a record at first, even one without a
 * structure, so that a class file lines up; gr_molecules_finish then leaves those out. */
#ifndef GR_CHEM_IMPORT_H
#define GR_CHEM_IMPORT_H

#include "chem/duplicates.h"
#include "chem/rdkit.h"
#include "data/dataset.h"
#include "formats/rows.h"

typedef struct {
    /* Each a column's name or its position from 1, or an SDF data field; NULL for the default. */
    const char *smiles_column, *class_column, *name_column;
    unsigned chemistry; /* GR_CHEMISTRY_ flags */
    unsigned threads;

    /* Where set, text that cannot be parsed is passed here as a message, and is no error. */
    void (*skip)(void *context, const char *message);
    void *context;
} gr_molecule_options_t;

/* A row that awaits RDKit. */
typedef struct {
    size_t line;
    gr_molecule_t molecule;
    gr_buffer_t smiles;
    gr_buffer_t fault; /* why it could not be read, if so */
} gr_molecule_row_t;

/* The caller zeroes it and sets the first three fields; the database starts empty. */
typedef struct {
    gr_database_t *database;
    gr_molecule_options_t options;
    gr_error_t *error;

    const char *file;
    const char *class_heading; /* where the classes came from, or NULL */
    bool molblocks;
    gr_texts_t texts; /* by row of the batch */
    gr_molecule_row_t *batch;
    GR_ARRAY(bool) keep; /* by record */
    uint32_t empty, invalid;
    gr_duplicates_t found; /* once finished */
} gr_molecules_t;

/* 1 if the table's header has a SMILES column, which this takes as its header; else 0. */
int gr_molecules_detect(gr_rows_t *rows);

/* A .smi file, or a table with a SMILES column. */
int gr_molecules_read_rows(gr_molecules_t *self, gr_rows_t *rows);

/* V2000 or V3000 records with their data fields. */
int gr_molecules_read_sdf(gr_molecules_t *self, gr_lines_t *lines);

/* Drops the rows that gave no molecule, and sets the facts `class_column`, `no_structure`,
 * `invalid`, `duplicates` (records with an earlier one's graph) and `conflicts` (graphs that have
 * several classes). */
int gr_molecules_finish(gr_molecules_t *self, gr_facts_t *summary);

void gr_molecules_free(gr_molecules_t *self);

/* For the two readers. */

/* Queues a SMILES or a mol block, whose record and class the caller has added. */
int gr_molecules_queue(gr_molecules_t *self, gr_span_t text, size_t line);

/* Turns all that is queued into graphs, on all threads. */
int gr_molecules_flush(gr_molecules_t *self);

/* How likely a column or field with this heading is to name its records; 0 for not at all. */
int gr_name_merit(gr_span_t heading);

#endif
