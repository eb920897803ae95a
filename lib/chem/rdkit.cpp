/* RDKit behind a C interface. Of RDKit's sanitising, only the steps that decide a bond's kind are
 * run, and none of them may lose a molecule. */
#include <GraphMol/Depictor/RDDepictor.h>
#include <GraphMol/FileParsers/FileParsers.h>
#include <GraphMol/MolOps.h>
#include <GraphMol/SmilesParse/SmilesParse.h>
#include <GraphMol/SmilesParse/SmilesWrite.h>
#include <GraphMol/new_canon.h>

extern "C" {
#include "chem/rdkit.h"
}

namespace
{

using RDKit::Atom;
using RDKit::Bond;
using RDKit::RWMol;
using Molecule = std::unique_ptr<RWMol>;
namespace MolOps = RDKit::MolOps;

constexpr double DRAWN_BOND_LENGTH = 1.5; /* RDKit's */

bool is_aromatic(const Bond *bond)
{
    return bond->getBondType() == Bond::AROMATIC;
}

void set_type(Bond *bond, Bond::BondType type)
{
    bond->setBondType(type);
    bond->setIsAromatic(type == Bond::AROMATIC);
}

/* Flags as aromatic just the atoms that have an aromatic bond. */
void flag_aromatic_atoms(RWMol &mol)
{
    for (Atom *atom : mol.atoms()) {
        bool aromatic = false;
        for (const Bond *bond : mol.atomBonds(atom)) {
            aromatic |= is_aromatic(bond);
        }
        atom->setIsAromatic(aromatic);
    }
}

Molecule checked(RWMol *parsed)
{
    Molecule mol(parsed);
    if (!mol) {
        throw std::invalid_argument("look for an unclosed ring or bracket, or an unknown symbol");
    }
    if (mol->getNumAtoms() > GR_MAX_ATOMS) {
        throw std::length_error("it has over " + std::to_string(GR_MAX_ATOMS) + " atoms");
    }
    return mol;
}

/* Turns hydrogen atoms into counts, isotopes too. Bare, bridging and charged ones cannot be
 * written as a count, and stay. */
void fold_hydrogens(RWMol &mol)
{
    if (mol.getNumHeavyAtoms() < mol.getNumAtoms()) {
        MolOps::RemoveHsParameters which;
        which.removeIsotopes = which.removeDummyNeighbors = which.removeDefiningBondStereo = true;
        which.removeWithQuery = which.removeNontetrahedralNeighbors = true;
        which.updateExplicitCount = true;
        which.removeHydrides = which.showWarnings = false;
        MolOps::removeHs(mol, which, false);
    }
}

/* The bonds of each set of atoms that aromatic bonds connect. */
std::vector<std::vector<unsigned>> aromatic_systems(const RWMol &mol)
{
    std::vector<std::vector<unsigned>> systems;
    std::vector<bool> taken(mol.getNumBonds());
    auto take = [&](const Bond *bond) {
        if (is_aromatic(bond) && !taken[bond->getIdx()]) {
            taken[bond->getIdx()] = true;
            systems.back().push_back(bond->getIdx());
        }
    };
    for (const Bond *first : mol.bonds()) {
        if (is_aromatic(first) && !taken[first->getIdx()]) {
            systems.emplace_back();
            take(first);
            for (size_t i = 0; i < systems.back().size(); i++) {
                const Bond *bond = mol.getBondWithIdx(systems.back()[i]);
                for (const Atom *end : {bond->getBeginAtom(), bond->getEndAtom()}) {
                    for (const Bond *next : mol.atomBonds(end)) {
                        take(next);
                    }
                }
            }
        }
    }
    return systems;
}

bool try_kekulize(RWMol &mol)
{
    try {
        MolOps::Kekulize(mol);
        return true;
    } catch (const RDKit::MolSanitizeException &) {
        return false;
    }
}

/* Gives one system its Kekulé form, if it has one, whatever becomes of the others. */
void kekulize_system(RWMol &mol, const std::vector<unsigned> &system)
{
    RWMol trial(mol);
    for (Bond *bond : trial.bonds()) {
        if (is_aromatic(bond)) {
            set_type(bond, Bond::SINGLE);
        }
    }
    for (unsigned index : system) {
        set_type(trial.getBondWithIdx(index), Bond::AROMATIC);
    }
    flag_aromatic_atoms(trial);
    trial.updatePropertyCache(false);
    if (try_kekulize(trial)) {
        for (unsigned index : system) {
            set_type(mol.getBondWithIdx(index), trial.getBondWithIdx(index)->getBondType());
        }
    }
}

/* A ring system without a Kekulé form stays aromatic. */
void kekulize(RWMol &mol)
{
    std::vector<Bond::BondType> types;
    for (const Bond *bond : mol.bonds()) {
        types.push_back(bond->getBondType());
    }
    if (try_kekulize(mol)) {
        return;
    }
    for (Bond *bond : mol.bonds()) {
        bool in_ring = mol.getRingInfo()->numBondRings(bond->getIdx()) > 0;
        Bond::BondType type = types[bond->getIdx()];
        set_type(bond, type == Bond::AROMATIC && !in_ring ? Bond::SINGLE : type);
    }
    for (const auto &system : aromatic_systems(mol)) {
        kekulize_system(mol, system);
    }
    flag_aromatic_atoms(mol);
    mol.updatePropertyCache(false);
}

/* Fixes each atom's hydrogens, which RDKit would work out anew as its bonds change kind. */
void pin_hydrogens(RWMol &mol)
{
    for (Atom *atom : mol.atoms()) {
        atom->setNumExplicitHs(atom->getTotalNumHs());
        atom->setNoImplicit(true);
    }
    mol.updatePropertyCache(false);
}

/* Stereochemistry and isotopes are no part of a graph, so they have no say. */
std::vector<unsigned> canonical_ranks(const RWMol &mol)
{
    std::vector<unsigned> ranks;
    RDKit::Canon::rankMolAtoms(mol, ranks, true, false, false);
    return ranks;
}

/* Keeps the fragment with the most heavy atoms; the canonical order settles a tie. */
void keep_largest_fragment(RWMol &mol)
{
    std::vector<int> fragment_of;
    std::vector<std::pair<unsigned, unsigned>> merits(MolOps::getMolFrags(mol, fragment_of));
    if (merits.size() < 2) {
        return;
    }
    std::vector<unsigned> ranks = canonical_ranks(mol);
    for (const Atom *atom : mol.atoms()) {
        auto &[size, rank] = merits[size_t(fragment_of[atom->getIdx()])];
        size += atom->getAtomicNum() != 1;
        rank = std::max(rank, ranks[atom->getIdx()]);
    }
    auto largest = std::max_element(merits.begin(), merits.end()) - merits.begin();
    for (unsigned index = mol.getNumAtoms(); index-- > 0;) {
        if (fragment_of[index] != largest) {
            mol.removeAtom(index);
        }
    }
    mol.updatePropertyCache(false);
    MolOps::symmetrizeSSSR(mol);
}

/* Which Kekulé form RDKit finds depends on the order of the atoms and of the bonds, so it is
 * given a copy with both in canonical order. */
void kekulize_canonically(RWMol &mol)
{
    std::vector<unsigned> ranks = canonical_ranks(mol);
    std::vector<Atom *> atoms(ranks.size());
    for (Atom *atom : mol.atoms()) {
        atoms[ranks[atom->getIdx()]] = atom;
    }
    std::map<std::pair<unsigned, unsigned>, Bond *> bonds;
    for (Bond *bond : mol.bonds()) {
        bonds[std::minmax(ranks[bond->getBeginAtomIdx()], ranks[bond->getEndAtomIdx()])] = bond;
    }
    RWMol sorted;
    for (Atom *atom : atoms) {
        sorted.addAtom(atom, false);
    }
    for (const auto &[ends, bond] : bonds) {
        sorted.addBond(ranks[bond->getBeginAtomIdx()], ranks[bond->getEndAtomIdx()],
                       bond->getBondType());
    }
    sorted.updatePropertyCache(false);
    MolOps::symmetrizeSSSR(sorted);
    kekulize(sorted);
    for (const auto &[ends, bond] : bonds) {
        set_type(bond, sorted.getBondBetweenAtoms(ends.first, ends.second)->getBondType());
    }
    flag_aromatic_atoms(mol);
}

Molecule standardise(const char *smiles, unsigned chemistry)
{
    RDKit::SmilesParserParams as_written;
    as_written.sanitize = as_written.removeHs = as_written.parseName = false;
    Molecule mol = checked(RDKit::SmilesToMol(smiles, as_written));
    fold_hydrogens(*mol);
    MolOps::cleanUp(*mol); /* nitro groups, azides and the like take their charged form */
    mol->updatePropertyCache(false);
    MolOps::symmetrizeSSSR(*mol);
    kekulize(*mol);
    MolOps::assignRadicals(*mol);
    pin_hydrogens(*mol);
    MolOps::setAromaticity(*mol);
    if (chemistry & GR_CHEMISTRY_LARGEST_FRAGMENT) {
        keep_largest_fragment(*mol);
    }
    if (chemistry & GR_CHEMISTRY_KEKULE) {
        kekulize_canonically(*mol);
    }
    if (chemistry & GR_CHEMISTRY_HYDROGENS) {
        MolOps::addHs(*mol);
    }
    return mol;
}

gr_bond_t kind_of(const Bond *bond)
{
    switch (bond->getBondType()) {
    case Bond::SINGLE:
        return GR_BOND_SINGLE;
    case Bond::DOUBLE:
        return GR_BOND_DOUBLE;
    case Bond::TRIPLE:
        return GR_BOND_TRIPLE;
    case Bond::AROMATIC:
        return GR_BOND_AROMATIC;
    default:
        return GR_BOND_OTHER;
    }
}

void copy_out(gr_molecule_t *self, const RWMol &mol)
{
    self->atoms = static_cast<gr_atom_t *>(gr_allocate(mol.getNumAtoms(), sizeof *self->atoms));
    self->bonds =
        static_cast<gr_molecule_bond_t *>(gr_allocate(mol.getNumBonds(), sizeof *self->bonds));
    if (self->atoms == nullptr || self->bonds == nullptr) {
        throw std::bad_alloc();
    }
    for (const Atom *atom : mol.atoms()) {
        self->atoms[self->atom_count++] = {uint32_t(atom->getAtomicNum()), atom->getTotalNumHs(),
                                           atom->getFormalCharge(), 0, 0};
    }
    for (const Bond *bond : mol.bonds()) {
        self->bonds[self->bond_count++] = {bond->getBeginAtomIdx(), bond->getEndAtomIdx(),
                                           kind_of(bond), kind_of(bond), GR_NONE};
    }
}

/* A bond that two rings share draws its second line in the one with more double bonds. */
void choose_rings(gr_molecule_t *self, const RWMol &mol)
{
    std::vector<long> best(self->bond_count, -1);
    for (const auto &ring : mol.getRingInfo()->bondRings()) {
        long merit = std::count_if(ring.begin(), ring.end(), [&](int index) {
            return self->bonds[index].drawn != GR_BOND_SINGLE;
        });
        for (size_t i = 0; i < ring.size(); i++) {
            gr_molecule_bond_t &bond = self->bonds[ring[i]];
            const gr_molecule_bond_t &next = self->bonds[ring[(i + 1) % ring.size()]];
            if (merit > best[size_t(ring[i])]) {
                best[size_t(ring[i])] = merit;
                bond.inner = next.from == bond.from || next.from == bond.to ? next.to : next.from;
            }
        }
    }
}

void lay_out(gr_molecule_t *self, RWMol &mol)
{
    MolOps::symmetrizeSSSR(mol);
    MolOps::setConjugation(mol);
    MolOps::setHybridization(mol);
    MolOps::assignStereochemistry(mol, true); /* so that a cis bond is drawn cis */
    const auto &conformer = mol.getConformer(int(RDDepict::compute2DCoords(mol, nullptr, true)));
    for (uint32_t i = 0; i < self->atom_count; i++) {
        self->atoms[i].x = conformer.getAtomPos(i).x / DRAWN_BOND_LENGTH;
        self->atoms[i].y = -conformer.getAtomPos(i).y / DRAWN_BOND_LENGTH;
    }
    kekulize(mol);
    for (const Bond *bond : mol.bonds()) {
        self->bonds[bond->getIdx()].drawn = kind_of(bond);
    }
    choose_rings(self, mol);
}

/* No exception may reach C. */
template <typename Work> int guarded(gr_error_t *error, Work work)
{
    try {
        work();
        return GR_OK;
    } catch (const std::bad_alloc &) {
        return GR_ERR_MEMORY;
    } catch (const std::exception &failure) {
        const char *cause = failure.what();
        return GR_FAIL(error, GR_ERR_DATA, "%.*s", int(strcspn(cause, "\r\n")), cause);
    } catch (...) {
        return GR_FAIL(error, GR_ERR_DATA, "RDKit gave no reason");
    }
}

} // namespace

int gr_rdkit_require(gr_error_t *)
{
    return GR_OK;
}

int gr_molecule_read(gr_molecule_t *self, const char *smiles, unsigned chemistry, gr_error_t *error)
{
    return guarded(error, [&] { copy_out(self, *standardise(smiles, chemistry)); });
}

int gr_molecule_lay_out(gr_molecule_t *self, const char *smiles, unsigned chemistry,
                        gr_error_t *error)
{
    return guarded(error, [&] {
        Molecule mol = standardise(smiles, chemistry);
        copy_out(self, *mol);
        lay_out(self, *mol);
    });
}

int gr_molblock_add_smiles(gr_buffer_t *smiles, const char *block, gr_error_t *error)
{
    GR_TRY(guarded(error, [&] {
        Molecule mol = checked(RDKit::MolBlockToMol(block, false, false, false));
        mol->updatePropertyCache(false);
        fold_hydrogens(*mol);
        RDKit::SmilesWriteParams in_file_order;
        in_file_order.canonical = false;
        gr_buffer_add_text(smiles, RDKit::MolToSmiles(*mol, in_file_order).c_str());
    }));
    return gr_buffer_status(smiles);
}
