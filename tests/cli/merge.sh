# shellcheck shell=bash

# Writes graphs.grs and counts.grs: 60 chains with a chord, and their edge counts with priors.
make_chains() {
    awk 'BEGIN {
        for (g = 0; g < 60; g++) {
            print "t #", g
            for (v = 0; v < 9; v++) {
                state = (state * 75 + 74) % 65537
                print "v", v, (g % 2 && v < 3 ? v + 1 : state % 7 % 4)
            }
            for (v = 1; v < 9; v++) print "e", v - 1, v, 0
            print "e", g % 3, 5 + g % 4, 0
            print (g % 2) >"chains.classes"
        }
    }' >chains.gspan
    gr-import --classes chains.classes chains.gspan -o graphs.grs
    gr-featurize graphs.grs | gr-priors -o counts.grs
}

# run_shards N COMMAND...: writes part1.grs to partN.grs.
run_shards() {
    local count=$1
    shift
    rm -f part*.grs
    for ((i = 1; i <= count; i++)); do
        "$@" --quiet --threads 1 --shard "$i/$count" -o "part$i.grs"
    done
}

# A ranked result is the same to the byte.
same_ranked() {
    cmp whole.grs merged.grs
}

same_unranked() {
    cmp <(gr-view --summary whole.grs) <(gr-view --summary merged.grs)
    cmp <(gr-view whole.grs | cut -f 2- | sort) <(gr-view merged.grs | cut -f 2- | sort)
}

# check ranked|unranked COMMAND...: any number of shards gives a single run's result.
check() {
    local kind=$1
    shift
    "$@" -o whole.grs
    (($(summary patterns whole.grs) > 1))
    for count in 1 2 7 64; do
        run_shards $count "$@"
        gr-merge part*.grs -o merged.grs
        "same_$kind"
    done
}

test_subgraphs() {
    make_chains
    check unranked gr-mine --min-support 3 graphs.grs
    check unranked gr-mine --min-support 3 --closed graphs.grs
}

test_sub_vectors() {
    make_chains
    check unranked gr-closedvect --min-support 2 counts.grs
    check ranked gr-closedvect --min-support 2 --top 15 counts.grs
}

test_tarone() {
    make_chains
    check ranked gr-tarone graphs.grs
    check ranked gr-tarone --closed --max-vertices 0 graphs.grs
    check ranked gr-tarone --all counts.grs
}

test_the_other_corrections() {
    make_chains
    check ranked gr-tarone --method westfall-young --max-vertices 0 graphs.grs
    check ranked gr-tarone --method fdr --closed graphs.grs
    check ranked gr-tarone --method bonferroni --max-vertices 4 graphs.grs
}

test_wrong_shards_are_named() {
    make_chains
    for tool in "gr-tarone" "gr-mine --min-support 3"; do
        read -ra tool <<<"$tool"
        run_shards 3 "${tool[@]}" graphs.grs
        refused() {
            expect_failure 1 "$1" gr-merge -o merged.grs "${@:2}"
            [[ ! -e merged.grs ]]
        }
        refused "shard 2/3 is missing" part1.grs part3.grs
        refused "shards 1/3, 2/3 are missing" part3.grs
        cp part1.grs copy.grs
        refused "copy.grs: shard 1/3 is repeated from part1.grs" part{1,2}.grs copy.grs
        refused "copy.grs: shard 1/3 is repeated from part1.grs" part{1,2,3}.grs copy.grs
        head -c -1 part2.grs >cut.grs
        refused "cut.grs" part1.grs cut.grs part3.grs
        refused "graphs.grs: this is not a shard" part{1,2}.grs graphs.grs
        "${tool[@]}" --shard 3/4 graphs.grs -o other.grs
        refused "other.grs: shard 3/4 belongs to another run" part{1,2}.grs other.grs
        "${tool[@]}" --shard 3/3 --max-vertices 4 graphs.grs -o other.grs
        refused "other.grs: shard 3/3 belongs to another run" part{1,2}.grs other.grs
        cp chains.gspan kept.gspan && sed -i '2s/.$/9/' chains.gspan
        gr-import --classes chains.classes chains.gspan | "${tool[@]}" --shard 3/3 -o other.grs
        mv kept.gspan chains.gspan
        refused "other.grs: shard 3/3 belongs to another run" part{1,2}.grs other.grs
        expect_failure 1 "gr-merge" gr-view part1.grs
    done
}

test_shards_may_come_through_pipes_in_any_order() {
    make_chains
    gr-merge <(gr-tarone --shard 2/2 graphs.grs) <(gr-tarone --shard 1/2 graphs.grs) |
        cmp <(gr-tarone graphs.grs) -
}

# Each shard ends its search for the threshold at a floor of its own. Rare edges, which lie between
# those floors, must not change the tree that they then share.
test_permutations_in_shards_that_reach_different_floors() {
    has_molecules || skip "built without RDKit"
    gr-import --class-column antibacterial "$ROOT/examples/molecules.csv" -o drugs.grs
    local search=(gr-tarone --method westfall-young --max-vertices 0 --seed 6 --permutations 100)
    "${search[@]}" drugs.grs -o whole.grs
    run_shards 16 "${search[@]}" drugs.grs
    gr-merge part*.grs -o merged.grs
    same_ranked
}
