#include "notation/elements.h"

#include "core/array.h"

static const char symbols[][3] = {
    "*",  "H",  "He", "Li", "Be", "B",  "C",  "N",  "O",  "F",  "Ne", "Na", "Mg", "Al", "Si",
    "P",  "S",  "Cl", "Ar", "K",  "Ca", "Sc", "Ti", "V",  "Cr", "Mn", "Fe", "Co", "Ni", "Cu",
    "Zn", "Ga", "Ge", "As", "Se", "Br", "Kr", "Rb", "Sr", "Y",  "Zr", "Nb", "Mo", "Tc", "Ru",
    "Rh", "Pd", "Ag", "Cd", "In", "Sn", "Sb", "Te", "I",  "Xe", "Cs", "Ba", "La", "Ce", "Pr",
    "Nd", "Pm", "Sm", "Eu", "Gd", "Tb", "Dy", "Ho", "Er", "Tm", "Yb", "Lu", "Hf", "Ta", "W",
    "Re", "Os", "Ir", "Pt", "Au", "Hg", "Tl", "Pb", "Bi", "Po", "At", "Rn", "Fr", "Ra", "Ac",
    "Th", "Pa", "U",  "Np", "Pu", "Am", "Cm", "Bk", "Cf", "Es", "Fm", "Md", "No", "Lr", "Rf",
    "Db", "Sg", "Bh", "Hs", "Mt", "Ds", "Rg", "Cn", "Nh", "Fl", "Mc", "Lv", "Ts", "Og"};

static const char *const bond_names[GR_BOND_KINDS] = {"single", "double", "triple", "aromatic",
                                                      "other"};

unsigned gr_element_number(const char *symbol)
{
    for (unsigned number = 1; number < GR_LENGTH(symbols); number++) {
        if (symbol[0] == symbols[number][0] && strcmp(symbol, symbols[number]) == 0) {
            return number;
        }
    }
    return 0;
}

const char *gr_element_symbol(unsigned number)
{
    return symbols[number < GR_LENGTH(symbols) ? number : 0];
}

gr_bond_t gr_bond_kind(const char *name)
{
    for (gr_bond_t kind = 0; kind < GR_BOND_OTHER; kind++) {
        if (name[0] == bond_names[kind][0] && strcmp(name, bond_names[kind]) == 0) {
            return kind;
        }
    }
    return GR_BOND_OTHER;
}

const char *gr_bond_name(gr_bond_t kind)
{
    return bond_names[kind];
}
