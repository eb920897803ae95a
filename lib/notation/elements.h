/* The labels of molecular graphs. */
#ifndef GR_NOTATION_ELEMENTS_H
#define GR_NOTATION_ELEMENTS_H

/* The atomic number of a symbol such as "Cl"; 0 for "*", and for any other text. */
unsigned gr_element_number(const char *symbol);

/* "*" for a number that is no element's. */
const char *gr_element_symbol(unsigned number);

typedef enum {
    GR_BOND_SINGLE,
    GR_BOND_DOUBLE,
    GR_BOND_TRIPLE,
    GR_BOND_AROMATIC,
    GR_BOND_OTHER, /* dative, quadruple, or left open by the file */
    GR_BOND_KINDS
} gr_bond_t;

gr_bond_t gr_bond_kind(const char *name);
const char *gr_bond_name(gr_bond_t kind);

#endif
