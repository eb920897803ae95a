# shellcheck shell=bash

test_thousands_of_random_databases_equal_plain_enumeration() {
    make -s -C "$ROOT" BUILD="$BUILD" "$BUILD/tests/closed_test" "$BUILD/tests/closed_large_test"
    CLOSED_DATABASES=10000 "$BUILD/tests/closed_test"
    CLOSED_LARGE_DATABASES=1000 "$BUILD/tests/closed_large_test"
}

# closed_counts CONDITION: checks the reference counts whose rows meet an awk condition.
closed_counts() {
    local data support expected rows=0
    while read -r data support expected; do
        expect_equal "$data $support $expected" \
            "$data $support $(gr-mine --closed --count --min-support "$support" "$SHARED/data/graphs/$data.gspan")"
        rows=$((rows + 1))
    done < <(awk -F'\t' "NR > 1 && \$5 != \"\" && $1 { print \$1, \$2, \$5 }" \
        "$SHARED/expected/subgraph_counts.tsv")
    ((rows > 0))
}

test_the_reference_counts() {
    need_shared
    closed_counts "\$5 < 1e6"
}

test_sixteen_million_closed_subgraphs_of_nci1() {
    need_shared
    closed_counts "\$5 >= 1e6"
}

test_the_confirmed_actives_of_the_aids_screen() {
    need_shared
    gr-import --classes "$SHARED/data/graphs/hiv.classes" "$SHARED/data/graphs/hiv_kekule.gspan.gz" |
        gr-select --class CA >actives.grs
    expect_equal 5453 "$(gr-mine --closed --count --min-support 5% actives.grs)"
}

# A size limit that no pattern reaches makes gr-mine test every frequent subgraph instead.
test_symmetric_molecules_equal_plain_enumeration() {
    need_shared
    gr-import "$SHARED/data/graphs/hiv.gspan.gz" >hiv.grs
    for limit in 0 1000; do
        gr-mine --closed --min-support 2% --max-edges $limit hiv.grs | columns pattern,support | sort >$limit.txt
    done
    [[ -s 0.txt ]]
    cmp 0.txt 1000.txt
}
