/* What stands in for rdkit.cpp in a build without RDKit. */
#include "chem/rdkit.h"

int gr_rdkit_require(gr_error_t *error)
{
    return GR_FAIL(error, GR_ERR_DATA,
                   "molecules need RDKit, which this build lacks: install librdkit-dev and "
                   "libboost-dev, then build again");
}

int gr_molecule_read(gr_molecule_t *self, const char *smiles, unsigned chemistry, gr_error_t *error)
{
    (void)self, (void)smiles, (void)chemistry;
    return gr_rdkit_require(error);
}

int gr_molecule_lay_out(gr_molecule_t *self, const char *smiles, unsigned chemistry,
                        gr_error_t *error)
{
    return gr_molecule_read(self, smiles, chemistry, error);
}

int gr_molblock_add_smiles(gr_buffer_t *smiles, const char *block, gr_error_t *error)
{
    (void)smiles, (void)block;
    return gr_rdkit_require(error);
}
