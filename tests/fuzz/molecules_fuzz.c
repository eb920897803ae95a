/* The splitting of SMILES files and SD files into records. RDKit's parsers are not ours to fuzz, so
 * a double stands in: it reads a chain of 'C's, and refuses anything else. */
#include "chem/import.h"
#include "formats/format.h"
#include "fuzz/harness.h"

int gr_rdkit_require(gr_error_t *error)
{
    (void)error;
    return GR_OK;
}

int gr_molecule_read(gr_molecule_t *self, const char *smiles, unsigned chemistry, gr_error_t *error)
{
    (void)chemistry;
    uint32_t length = (uint32_t)strspn(smiles, "C");
    if (length == 0 || smiles[length] != '\0') {
        return GR_FAIL(error, GR_ERR_DATA, "not a chain");
    }
    *self = (gr_molecule_t){.atom_count = length, .bond_count = length - 1};
    GR_TRY(GR_ALLOC(self->atoms, length));
    GR_TRY(GR_ALLOC(self->bonds, length));
    for (uint32_t atom = 0; atom < length; atom++) {
        self->atoms[atom].element = 6;
        self->bonds[atom] = (gr_molecule_bond_t){.from = atom, .to = atom + 1};
    }
    return GR_OK;
}

int gr_molblock_add_smiles(gr_buffer_t *smiles, const char *block, gr_error_t *error)
{
    gr_buffer_add_text(smiles, strstr(block, " C ") != NULL ? "C" : "");
    return strstr(block, "M  END") != NULL ? GR_OK : GR_FAIL(error, GR_ERR_DATA, "no end");
}

static void pass_over(void *context, const char *message)
{
    (void)context;
    REQUIRE(message[0] != '\0');
}

static int read_molecules(gr_molecules_t *molecules, gr_lines_t *lines, gr_rows_t *rows)
{
    if (gr_format_of_lines(lines) == GR_FORMAT_SDF) {
        return gr_molecules_read_sdf(molecules, lines);
    }
    GR_TRY(gr_rows_adopt(rows, lines, GR_DELIMITER_FIND));
    GR_TRY(gr_molecules_detect(rows));
    return gr_molecules_read_rows(molecules, rows);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const columns[] = {NULL, NULL, NULL, "a", "2"};
    gr_error_t error = {{0}};
    gr_dataset_t dataset = {0};
    gr_molecules_t molecules = {.database = &dataset.database, .error = &error};
    molecules.options = (gr_molecule_options_t){.class_column = columns[size % 5],
                                                .name_column = columns[size / 5 % 5],
                                                .threads = 1,
                                                .skip = size % 2 ? pass_over : NULL};
    gr_source_t source = fuzz_source(data, size);
    gr_lines_t lines;
    gr_rows_t rows = {0};
    if (fuzz_accepted(gr_lines_open(&lines, &source, &error), &error) &&
        fuzz_accepted(read_molecules(&molecules, &lines, &rows), &error) &&
        fuzz_accepted(gr_molecules_finish(&molecules, &dataset.import_summary), &error)) {
        fuzz_check_database(&dataset.database);
    }
    gr_molecules_free(&molecules);
    gr_rows_free(&rows);
    gr_lines_free(&lines);
    gr_dataset_free(&dataset);
    gr_source_free(&source);
    return 0;
}
