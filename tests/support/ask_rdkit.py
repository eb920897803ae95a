"""RDKit's own answers, through its Python binding and its full sanitising.

ask_rdkit.py search FILE.smi   reads "SMARTS<tab>0,4,7" lines, and checks each list of molecules
ask_rdkit.py respell FILE.smi  writes the molecules again in five ways, as respelt-*.smi and .sdf
"""

import random
import sys

from rdkit import Chem


def search(molecules):
    count = 0
    for count, line in enumerate(sys.stdin, 1):
        smarts, listed = line.split()
        query = Chem.MolFromSmarts(smarts)
        found = ",".join(str(i) for i, m in enumerate(molecules) if m.HasSubstructMatch(query))
        if found != listed:
            sys.exit(f"{smarts}: RDKit finds {found}, not {listed}")
    print(count)


def shuffled(molecule):
    order = list(range(molecule.GetNumAtoms()))
    random.shuffle(order)
    copy = Chem.RenumberAtoms(molecule, order)
    copy.AddConformer(Chem.Conformer(len(order)))
    return copy


def as_kekule(molecule):
    Chem.Kekulize(molecule, clearAromaticFlags=True)
    return Chem.MolToSmiles(molecule, canonical=False, kekuleSmiles=True)


def respell(molecules):
    random.seed(1)
    ways = {
        "order.smi": lambda m: Chem.MolToSmiles(shuffled(m), canonical=False),
        "kekule.smi": lambda m: as_kekule(shuffled(m)),
        "hydrogens.smi": lambda m: Chem.MolToSmiles(shuffled(Chem.AddHs(m)), canonical=False),
        "v2000.sdf": lambda m: Chem.MolToMolBlock(shuffled(Chem.AddHs(m))) + "$$$$",
        "v3000.sdf": lambda m: Chem.MolToV3KMolBlock(shuffled(m)) + "$$$$",
    }
    for name, write in ways.items():
        with open(f"respelt-{name}", "w", encoding="ascii") as file:
            file.writelines(write(molecule) + "\n" for molecule in molecules)


with open(sys.argv[2], encoding="ascii") as source:
    {"search": search, "respell": respell}[sys.argv[1]]([Chem.MolFromSmiles(s) for s in source])
