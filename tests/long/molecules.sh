# Molecules and reports on the reference data.
# shellcheck source=tests/support/molecules.sh
. "$ROOT/tests/support/molecules.sh"

MOLECULES=$SHARED/data/molecules

# fragments_of SMILES FILE: the SMARTS of those of a stream's patterns that occur in the molecule.
fragments_of() {
    echo "$1" | gr-import --format smiles | gr-match --patterns "$2" | columns support,smarts |
        sed -n 's/^1\t//p'
}

test_every_file_imports_whole() {
    need_shared
    need_rdkit
    while read -r file column records; do
        gr-import --class-column "$column" "$MOLECULES/$file" >db.grs
        expect_equal "$file $records" "$file $(summary records db.grs)"
    done <<'END'
HIV.csv HIV_active 41127
BBBP.csv p_np 2050
tox21.csv SR-MMP 7831
kazius.csv Mutagenicity 4069
PTC_MR.smi 2 344
NCTRER.sdf ActivityOutcome_NCTRER 232
bzr.sdf ACTIVITY 163
nci1_balanced.sdf.gz value 3586
END
}

test_yeast_loses_only_its_malformed_rows() {
    need_shared
    need_rdkit
    gr-import --skip-invalid --classes "$MOLECULES/yeast.classes" "$MOLECULES/yeast.smi" >db.grs 2>said
    sed -n 's/.*: skipped \([0-9]*\): .*/\1/p' said >skipped
    expect_equal 54 "$(wc -l <skipped)"
    awk 'NR == FNR { skipped[$1]; next } !($1 in skipped) { print $1 "\t" $3 }' \
        skipped "$MOLECULES/yeast.classes" | cmp - <(columns name,class db.grs)
}

# RDKit's releases disagree on 18 macrocycles, which still have the same atoms and bonds.
test_hiv_gives_the_reference_graphs() {
    need_shared
    need_rdkit
    gr-import "$MOLECULES/HIV.csv" >ours.grs
    gr-import "$SHARED/data/graphs/hiv.gspan.gz" >reference.grs
    cmp <(columns vertices,edges ours.grs) <(columns vertices,edges reference.grs)
    # Each atom's SMARTS gives its element's number.
    gr-view --to gspan ours.grs | awk '$1 == "v" { print "[" $3 "]" }' | sort -u |
        gr-import --format smiles | columns pattern,smarts | sed 's/[][#]//g' >numbers
    printf '%s\t%s\n' single 1 double 2 triple 3 aromatic 4 >>numbers
    gr-view --to gspan ours.grs |
        awk 'NR == FNR { number[$1] = $2; next } $1 != "t" { $NF = number[$NF] } 1' numbers - |
        columns pattern | paste - <(columns pattern reference.grs) | awk '$1 != $2' >different
    (($(wc -l <different) <= 18))
}

test_kazius_s_cover_holds_the_known_alerts() {
    need_shared
    need_rdkit
    gr-import --class-column Mutagenicity "$MOLECULES/kazius.csv" | gr-tarone --closed >hits.grs
    gr-select --cover hits.grs | columns odds_ratio,smarts | awk '$1 > 1 { print $2 }' >alerts
    gr-select --cover hits.grs >cover.grs
    # Naphthalene, nitrobenzene, an epoxide, an aziridine and an alkyl halide.
    for alert in c1ccc2ccccc2c1 'c1ccccc1N(=O)=O' C1CO1 C1CN1 CCCl; do
        fragments_of "$alert" cover.grs | grep -Fxf alerts >/dev/null || fail "no alert in $alert"
    done
    # The cover's pattern is N=O, shared with the nitroso compounds; its card shows the whole group.
    gr-report hits.grs >page.html
    grep "class='wider'" page.html | grep -F ':[#6]-[#7](-[#8])=[#8]' >/dev/null
}

test_hiv_s_cards_include_fragments_of_azt() {
    need_shared
    need_rdkit
    gr-import --class-column HIV_active "$MOLECULES/HIV.csv" | gr-tarone --closed >hits.grs
    gr-report hits.grs >page.html
    gr-select --cover --top 12 hits.grs >cover.grs
    fragments_of 'Cc1cn(C2CC(N=[N+]=[N-])C(CO)O2)c(=O)[nH]c1=O' cover.grs >of-azt
    sed -n 's,^<code>\([^<]*\).*,\1,p' page.html | grep -Fxf of-azt >cards
    grep -qF '[#7]=[#7]=[#7]' cards       # the azide, on its sugar
    grep -qF '[#8]-[#6]-[#7](:[#6]' cards # the sugar's bond to thymine
}

test_rdkit_agrees_on_kazius_s_hits() {
    need_shared
    need_rdkit_binding
    tail -n +2 "$MOLECULES/kazius.csv" | cut -d, -f1 >all.smi
    gr-import --class-column Mutagenicity "$MOLECULES/kazius.csv" | gr-tarone --closed |
        columns smarts,occurrences | awk 'NR % 4 == 1' >listed
    (($(ask_rdkit search all.smi <listed) > 300))
}

test_all_else_works_without_rdkit_and_graphviz() {
    local make=(make -C "$ROOT" -j"$(nproc)" BUILD="$PWD/bare" RDKIT=0 GRAPHVIZ=0 CFLAGS=-O1)
    "${make[@]}" demo test ONLY=report >made
    grep -q 'subgraphs</em> set' bare/demo/report.html
    ldd bare/bin/* >libraries
    expect_equal 0 "$(grep -ci 'rdkit\|libgvc\|stdc++' libraries || true)"
    expect_failure 1 librdkit-dev bare/bin/gr-import "$ROOT/examples/molecules.csv"
}
