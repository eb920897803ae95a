# Molecules in gr-import.
# shellcheck source=tests/support/molecules.sh
. "$ROOT/tests/support/molecules.sh"

DRUGS=$ROOT/examples/molecules.csv

# graphs_of OPTIONS SMILES...: the canonical form of each.
graphs_of() {
    local options
    read -ra options <<<"$1"
    printf '%s\n' "${@:2}" | gr-import --quiet --format smiles "${options[@]}" | columns pattern
}

expect_one_graph() {
    expect_equal "$(($# - 1))" "$(graphs_of "$@" | uniq -c | awk '{ print $1 }')"
}

# bonds_of OPTIONS SMILES: as "6 aromatic 1 single".
bonds_of() {
    graphs_of "$@" | grep -o '\[[a-z]*\]' | tr -d '[]' | sort | uniq -c | xargs
}

# molblock TITLE ELEMENT: a V2000 block of a carbon bonded to the element.
molblock() {
    printf '%s\n\n\n  2  1  0  0  0  0  0  0  0  0999 V2000\n' "$1"
    printf '    0.0000    0.0000    0.0000 %-3s 0  0\n' C "$2"
    printf '  1  2  1  0\nM  END\n'
}

test_a_molecule_gives_one_graph_however_it_is_spelt() {
    need_rdkit
    for options in "" --kekule --hydrogens; do
        expect_one_graph "$options" 'Cc1ccccc1O' 'CC1=CC=CC=C1O' 'CC1=C(O)C=CC=C1' \
            '[H]Oc1c([H])cccc1C([H])([H])[2H]'
        expect_one_graph "$options" 'c1ccccc1N(=O)=O' '[O-][N+](=O)C1=CC=CC=C1'
        expect_one_graph "$options" 'c1cc[nH]c1' '[H]n1cccc1' 'N1C=CC=C1'
        expect_one_graph "$options" 'c1ccccc1c1ccccc1' 'c1ccccc1-c1ccccc1'
        expect_one_graph "$options" 'C/C=C/[C@H](N)O' 'CC=CC(O)N'
    done
}

test_rdkit_s_respellings_give_the_same_graphs() {
    need_rdkit_binding
    tail -n +2 "$DRUGS" | cut -d, -f2 >drugs.smi
    ask_rdkit respell drugs.smi
    for option in --quiet --kekule --hydrogens; do
        gr-import "$option" drugs.smi | columns pattern >expected
        for file in respelt-*; do
            gr-import "$option" "$file" | columns pattern | cmp - expected
        done
    done
}

test_options_choose_the_chemistry() {
    need_rdkit
    expect_equal "6 aromatic 1 single 1 triple" "$(bonds_of "" 'N#Cc1ccccc1')"
    expect_equal "3 double 4 single 1 triple" "$(bonds_of --kekule 'N#Cc1ccccc1')"
    expect_equal "6 aromatic 6 single 1 triple" "$(bonds_of --hydrogens 'N#Cc1ccccc1')"
    expect_one_graph --largest-fragment 'CC(=O)O' '[Na+].CC(=O)[O-].O'
    expect_one_graph --largest-fragment 'CCO.CCN' 'NCC.OCC'
}

test_odd_chemistry_loses_no_row() {
    need_rdkit
    expect_equal "5 single" "$(bonds_of "" 'CC(C)(C)(C)C')"
    expect_equal "5 aromatic" "$(bonds_of "" 'c1ccnc1')"
    # A ring without a Kekulé form has no effect on another.
    expect_one_graph "" 'c1ccnc1c1ccccc1' 'c1ccnc1C1=CC=CC=C1'
    expect_equal "5 aromatic 3 double 4 single" "$(bonds_of --kekule 'c1ccnc1c1ccccc1')"
    expect_equal "1 other" "$(bonds_of "" 'N->[Pt]')"
}

test_a_smi_file_may_have_titles_and_a_header() {
    need_rdkit
    printf 'OCCO ethane-1,2-diol\nCC(=O)O acetic acid\nClCCCl 1,2-dichloroethane\n' >a.smi
    expect_equal $'ethane-1,2-diol\nacetic acid\n1,2-dichloroethane' "$(gr-import a.smi | columns name)"
    printf 'CCO ethyl alcohol\nCC\nC[C@H](N)O |&1:1| amine\n' >b.smi
    expect_equal $'ethyl alcohol\t3\n1\t2\namine\t4' "$(gr-import b.smi | columns name,vertices)"
    printf 'SMILES Name\r\nCCO a\r\nCC b' >c.smi
    expect_equal $'a\t3\nb\t2' "$(gr-import c.smi | columns name,vertices)"
    printf 'CO,N,CCCO\nNO,P,CCCCN\n' >d.smi
    expect_equal $'CO\tN\t4\nNO\tP\t5' "$(gr-import --class-column 2 d.smi | columns name,class,vertices)"
}

test_a_table_s_columns_are_found_or_named() {
    need_rdkit
    printf 'Screen 7;;\nmol_id;Canonical_SMILES;Hit\n"a;b";CCO;1.0\nc;CC;\n' >a.csv
    expect_equal $'a;b\t1\t3\nc\t\t2' "$(gr-import --class-column hit a.csv | columns name,class,vertices)"
    printf 'code\tparent\tsalt\nx\tCCN\tCCN.Cl\n' >b.tsv
    expect_equal $'x\t4' "$(gr-import --smiles-column salt --name-column code b.tsv | columns name,vertices)"
    expect_failure 1 "one of code, parent, salt" gr-import --smiles-column parent --class-column y b.tsv
}

test_a_word_count_named_smiles_is_no_molecule() {
    printf 'id,smiles,frowns\na,1,2\nb,0,3\n' >words.csv
    expect_equal $'3\n3' "$(gr-import words.csv | columns size)"
}

test_a_class_never_slips_onto_another_molecule() {
    need_rdkit
    printf 'id,smiles,y\na,C,one\nb,,blank\nc,C1CC,bad\nd,CCCC,four\ne,N/A,na\nf,CCCCCC,six\n' >m.csv
    cut -d, -f3 m.csv | tail -n +2 >by-order
    cut -d, -f1,3 m.csv | tail -n +2 | sort -r >by-id
    expect_failure 1 "m.csv:4: cannot read the SMILES 'C1CC'" gr-import m.csv
    for option in --class-column=y --classes=by-order --classes=by-id; do
        gr-import --skip-invalid "$option" m.csv >m.grs 2>said
        expect_equal $'a\tone\t1\nd\tfour\t4\nf\tsix\t6' "$(columns name,class,vertices m.grs)"
        expect_equal "2 1" "$(import_fact no_structure m.grs) $(import_fact invalid m.grs)"
        grep -q "m.csv:4: skipped c: " said
    done
}

test_duplicates_and_conflicts_are_counted() {
    need_rdkit
    printf 'smiles,class\nCCO,1\nOCC,0\nC(O)C,0\nCN,1\nNC,1\nCS,\nSC,1\nCF,0\n' >m.csv
    gr-import m.csv >m.grs
    expect_equal "4 1" "$(import_fact duplicates m.grs) $(import_fact conflicts m.grs)"
}

test_an_sd_file_gives_its_fields() {
    need_rdkit
    {
        molblock methanol O && printf '> <Note>\n\n\n>  <Activity>  (1)\nactive\n\n$$$$\n\n'
        molblock "" N && printf '> <Compound_ID>\nX2\n\n$$$$\n'
        printf 'nothing\n\n\n  0  0  0  0  0  0  0  0  0  0999 V2000\nM  END\n> <Activity>\nlost\n\n$$$$\n'
        printf 'thiol\n\n\n  0  0  0     0  0            999 V3000\n'
        printf 'M  V30 %s\n' 'BEGIN CTAB' 'COUNTS 2 1 0 0 0' 'BEGIN ATOM' '1 C 0 0 0 0' \
            '2 S 0 0 0 0' 'END ATOM' 'BEGIN BOND' '1 1 1 2' 'END BOND' 'END CTAB'
        printf 'M  END\n> <Activity>\ninactive\n'
    } | sed 's/$/\r/' >m.sdf
    expect_equal $'methanol\tactive\t[#6]-[#8]\nX2\t\t[#6]-[#7]\nthiol\tinactive\t[#6]-[#16]' \
        "$(gr-import --class-column activity <m.sdf | columns name,class,smarts)"
    expect_failure 1 "one of Note, Activity, Compound_ID" gr-import --class-column y m.sdf
}

test_a_damaged_sd_file_is_refused_at_its_line() {
    need_rdkit
    { molblock a O && echo '$$$$' && molblock b N | head -n 5; } >cut.sdf
    expect_failure 1 "cut.sdf:10: cannot read the molecule" gr-import cut.sdf
    expect_equal a "$(gr-import --skip-invalid cut.sdf | columns name)"
    { molblock a O && molblock b N; } >joined.sdf
    expect_failure 1 "joined.sdf:16: a second molecule" gr-import joined.sdf
}

test_what_exceeds_a_limit_is_refused() {
    need_rdkit
    printf 'C%.0s' {1..2001} >long.smi
    expect_failure 1 "over 2000 atoms" gr-import long.smi
    printf '\n\n\n  0  0  0     0  0            999 V3000\nM  V30 BEGIN CTAB\n' >huge.sdf
    printf 'M  V30 COUNTS 2000000000 0 0 0 0\nM  V30 BEGIN ATOM\nM  END\n' >>huge.sdf
    expect_failure 1 "over 2000 atoms" gr-import huge.sdf
    printf 'CC\nCC–O\n' >dash.smi
    expect_failure 1 "dash.smi:2: " gr-import dash.smi
    echo smiles,class >none.csv
    expect_failure 1 "no molecule" gr-import none.csv
}

test_threads_do_not_change_the_stream() {
    need_rdkit
    for _ in {1..20}; do tail -n +2 "$DRUGS"; done >many.smi
    cmp <(gr-import --threads 1 --kekule many.smi) <(gr-import --threads 4 --kekule many.smi)
}

test_rdkit_finds_exactly_the_molecules_that_we_list() {
    need_rdkit_binding
    tail -n +2 "$DRUGS" | cut -d, -f2 >drugs.smi
    gr-import drugs.smi | gr-mine --closed --min-support 3 | columns smarts,occurrences >listed
    (($(ask_rdkit search drugs.smi <listed) > 500))
}

test_the_example_s_cover_is_the_three_families_of_antibacterials() {
    need_rdkit
    gr-import --class-column antibacterial "$DRUGS" | gr-tarone --closed --max-vertices 0 |
        gr-select --cover --top 3 | columns occurrences >found
    # Rows 0-16 are the β-lactams, 32-45 the quinolones, and 17-30 the sulfonamides.
    expect_equal "$(seq -s, 0 16 && echo "5,$(seq -s, 32 45)" && seq -s, 18 30)" "$(cat found)"
}
