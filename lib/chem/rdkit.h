/* All that graphrank asks of RDKit. rdkit.cpp provides it, or no_rdkit.c in a build without.
 * Any thread may call these, each on its own molecule. */
#ifndef GR_CHEM_RDKIT_H
#define GR_CHEM_RDKIT_H

#include "data/database.h"
#include "notation/elements.h"

typedef struct {
    uint32_t element;   /* atomic number */
    uint32_t hydrogens; /* those on this atom that are not atoms themselves */
    int charge;
    double x, y; /* from gr_molecule_lay_out alone; a bond is about 1 long */
} gr_atom_t;

typedef struct {
    uint32_t from, to;
    gr_bond_t kind;

    /* From gr_molecule_lay_out alone. */
    gr_bond_t drawn; /* the kind in a Kekulé form, where there is one */
    uint32_t inner;  /* another atom of the ring that its second line belongs in, or GR_NONE */
} gr_molecule_bond_t;

/* All-zero is a valid empty molecule. */
typedef struct {
    uint32_t atom_count, bond_count;
    gr_atom_t *atoms;
    gr_molecule_bond_t *bonds;
} gr_molecule_t;

/* Fails, naming the package, in a build without RDKit. So does each function below. */
int gr_rdkit_require(gr_error_t *error);

/* Reads a SMILES into an empty molecule, in one form however it was spelt. `chemistry` holds
 * GR_CHEMISTRY_ flags. Text that is no molecule, or
 * has over GR_MAX_ATOMS, is GR_ERR_DATA with the bare cause as its message. */
int gr_molecule_read(gr_molecule_t *self, const char *smiles, unsigned chemistry,
                     gr_error_t *error);

/* The same atoms and bonds in the same order, with what a drawing needs besides. */
int gr_molecule_lay_out(gr_molecule_t *self, const char *smiles, unsigned chemistry,
                        gr_error_t *error);

/* Appends the SMILES of a V2000 or V3000 mol block: nothing, if it has no atoms. */
int gr_molblock_add_smiles(gr_buffer_t *smiles, const char *block, gr_error_t *error);

static inline void gr_molecule_free(gr_molecule_t *self)
{
    free(self->atoms);
    free(self->bonds);
    memset(self, 0, sizeof *self);
}

enum {
    GR_MAX_ATOMS = 2000,    /* RDKit's ring search and its recursion grow fast beyond this */
    GR_MAX_SMILES = 100000, /* bytes */
};

#endif
