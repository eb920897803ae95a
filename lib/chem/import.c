#include "chem/import.h"

#include "core/parallel.h"

enum {
    BATCH_ROWS = 2048,
    BATCH_BYTES = 16 << 20,
};

int gr_name_merit(gr_span_t heading)
{
    if (gr_span_is_any(heading, "name|id")) {
        return gr_span_is(heading, "name") ? 4 : 3;
    }
    if (gr_span_ends(heading, "name") || gr_span_is_any(heading, "title|compound|drug")) {
        return 2;
    }
    return gr_span_ends(heading, "_id") || gr_span_ends(heading, " id") ||
           gr_span_is_any(heading, "cid|molid|identifier");
}

/* RDKit would take a byte beyond ASCII for the end of the text. */
static int check_smiles(gr_span_t smiles, gr_error_t *error)
{
    if (smiles.length > GR_MAX_SMILES) {
        return GR_FAIL(error, GR_ERR_DATA, "it is longer than %d bytes", GR_MAX_SMILES);
    }
    for (size_t i = 0; i < smiles.length; i++) {
        if (smiles.text[i] < ' ' || smiles.text[i] > '~') {
            return GR_FAIL(error, GR_ERR_DATA, "byte %zu is not plain ASCII", i + 1);
        }
    }
    return GR_OK;
}

/* RDKit allocates for the count that a V3000 block declares before it reads any atom. */
static int check_molblock(const char *block, gr_error_t *error)
{
    const char *counts = strcasestr(block, "V30 COUNTS");
    if (counts != NULL && strtoull(counts + strlen("V30 COUNTS"), NULL, 10) > GR_MAX_ATOMS) {
        return GR_FAIL(error, GR_ERR_DATA, "it has over %d atoms", GR_MAX_ATOMS);
    }
    return GR_OK;
}

/* A mol block goes by way of its SMILES, so both formats meet the same rules, and the stored source
 * reads back as the stored graph, atom for atom. */
static int parse_row(const gr_molecules_t *self, gr_span_t text, gr_molecule_row_t *row,
                     gr_error_t *error)
{
    if (self->molblocks && text.length > 0) {
        GR_TRY(check_molblock(text.text, error));
        GR_TRY(gr_molblock_add_smiles(&row->smiles, text.text, error));
    } else {
        gr_buffer_add(&row->smiles, text.text, text.length);
    }
    const char *smiles = gr_buffer_text(&row->smiles);
    GR_TRY(gr_buffer_status(&row->smiles));
    GR_TRY(check_smiles(gr_span_of(smiles), error));
    return smiles[0] == '\0'
               ? GR_OK
               : gr_molecule_read(&row->molecule, smiles, self->options.chemistry, error);
}

static int parse_job(void *context, unsigned worker, size_t index, gr_error_t *error)
{
    (void)worker;
    gr_molecules_t *self = context;
    gr_molecule_row_t *row = &self->batch[index];
    gr_span_t text = gr_span_at(&self->texts, index);
    row->smiles.count = row->fault.count = 0;
    gr_molecule_free(&row->molecule);
    int status = parse_row(self, text, row, error);
    if (status != GR_ERR_DATA) {
        return status;
    }
    if (self->molblocks) {
        gr_buffer_printf(&row->fault, "cannot read the molecule that starts here (%s)",
                         error->message);
    } else {
        gr_buffer_printf(&row->fault, "cannot read the SMILES '%.*s%s' (%s)", GR_SHOW(text),
                         (size_t)gr_span_shown(text) < text.length ? "..." : "", error->message);
    }
    gr_molecule_free(&row->molecule);
    return gr_buffer_status(&row->fault);
}

static int add_graph(gr_database_t *database, const gr_molecule_t *molecule)
{
    uint32_t label;
    for (uint32_t a = 0; a < molecule->atom_count; a++) {
        const char *symbol = gr_element_symbol(molecule->atoms[a].element);
        GR_TRY(gr_dictionary_intern(&database->labels.vertex, symbol, strlen(symbol), &label));
        GR_TRY(GR_PUSH(&database->graphs.labels, label));
    }
    for (uint32_t b = 0; b < molecule->bond_count; b++) {
        const gr_molecule_bond_t *bond = &molecule->bonds[b];
        const char *name = gr_bond_name(bond->kind);
        GR_TRY(gr_dictionary_intern(&database->labels.edge, name, strlen(name), &label));
        GR_TRY(GR_PUSH(&database->graphs.edges, (gr_edge_t){bond->from, bond->to, label}));
    }
    return gr_graphs_close(&database->graphs);
}

static int store_row(gr_molecules_t *self, gr_molecule_row_t *row)
{
    bool kept = row->molecule.atom_count > 0;
    if (row->fault.count > 0) {
        const char *fault = gr_buffer_text(&row->fault);
        if (self->options.skip == NULL) {
            return GR_FAIL_AT(self->error, self->file, row->line,
                              "%s: correct it, or pass --skip-invalid", fault);
        }
        gr_error_t note;
        const gr_texts_t *names = &self->database->names;
        gr_span_t name = self->keep.count < gr_texts_count(names)
                             ? gr_span_at(names, self->keep.count)
                             : gr_span_of("a row");
        gr_error_set(&note, self->file, row->line, "skipped %.*s: %s", GR_SHOW(name), fault);
        self->options.skip(self->options.context, note.message);
        self->invalid++;
    } else if (!kept) {
        self->empty++;
    }
    GR_TRY(GR_PUSH(&self->keep, kept));
    GR_TRY(gr_texts_add(&self->database->sources, row->smiles.items, kept ? row->smiles.count : 0));
    return add_graph(self->database, &row->molecule);
}

int gr_molecules_flush(gr_molecules_t *self)
{
    size_t count = gr_texts_count(&self->texts);
    GR_TRY(gr_parallel_for(self->options.threads, count, parse_job, self, self->error));
    for (size_t i = 0; i < count; i++) {
        GR_TRY(store_row(self, &self->batch[i]));
    }
    self->texts.bytes.count = self->texts.ends.count = 0;
    return GR_OK;
}

int gr_molecules_queue(gr_molecules_t *self, gr_span_t text, size_t line)
{
    if (self->batch == NULL) {
        GR_TRY(GR_ALLOC(self->batch, BATCH_ROWS));
    }
    self->batch[gr_texts_count(&self->texts)].line = line;
    GR_TRY(gr_texts_add(&self->texts, text.text, text.length));
    bool full = gr_texts_count(&self->texts) == BATCH_ROWS || self->texts.bytes.count > BATCH_BYTES;
    return full ? gr_molecules_flush(self) : GR_OK;
}

int gr_molecules_finish(gr_molecules_t *self, gr_facts_t *summary)
{
    gr_database_t *database = self->database;
    database->chemistry = self->options.chemistry | GR_CHEMISTRY_MOLECULES;
    if (self->empty + self->invalid == database->record_count) {
        return GR_FAIL_AT(self->error, self->file, 0,
                          "no molecule in it: check --format and --smiles-column");
    }
    if (self->empty + self->invalid > 0) {
        GR_TRY(gr_database_keep(database, self->keep.items));
    }
    GR_TRY(gr_duplicates_count(&self->found, database, self->options.threads));
    if (self->class_heading != NULL) {
        GR_TRY(gr_facts_set(summary, "class_column", "%s", self->class_heading));
    }
    GR_TRY(gr_facts_set(summary, "no_structure", "%u", self->empty));
    GR_TRY(gr_facts_set(summary, "invalid", "%u", self->invalid));
    GR_TRY(gr_facts_set(summary, "duplicates", "%u", self->found.duplicates));
    return gr_facts_set(summary, "conflicts", "%u", self->found.conflicts);
}

void gr_molecules_free(gr_molecules_t *self)
{
    for (size_t i = 0; self->batch != NULL && i < BATCH_ROWS; i++) {
        gr_molecule_free(&self->batch[i].molecule);
        gr_buffer_free(&self->batch[i].smiles);
        gr_buffer_free(&self->batch[i].fault);
    }
    free(self->batch);
    self->batch = NULL;
    gr_texts_free(&self->texts);
    GR_RELEASE(&self->keep);
}
