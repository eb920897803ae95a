# shellcheck shell=bash
# Real miners in place of gr-mine. PEERS is the folder of their binaries.

export_mutag_for() {
    need_shared
    [[ -x ${PEERS:-}/$1 ]] || skip "no $1: set PEERS to its folder"
    gr-import --classes "$SHARED/data/graphs/MUTAG.classes" "$SHARED/data/graphs/MUTAG.gspan" -o db.grs
    gr-view --to gspan --labels labels.yaml db.grs >db.txt
}

expect_our_discoveries_in() {
    gr-match --patterns "$1" --labels labels.yaml db.grs | gr-tarone -o theirs.grs
    expect_equal 11052 "$(summary significant theirs.grs)"
    gr-tarone --max-vertices 0 db.grs | columns pattern,support,adjusted >ours
    columns pattern,support,adjusted theirs.grs | diff -q ours -
}

test_gaston_leads_to_the_same_discoveries() {
    export_mutag_for gaston
    "$PEERS/gaston" 13 db.txt mined
    expect_our_discoveries_in mined
}

test_gbolt_leads_to_the_same_discoveries() {
    export_mutag_for gbolt
    OMP_NUM_THREADS=1 "$PEERS/gbolt" -i db.txt -s 0.0718 -d -o mined # 13.5 of 188, rounded down
    cat mined?* >joined
    expect_our_discoveries_in joined
}
