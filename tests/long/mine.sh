# shellcheck shell=bash

# The rows of the reference counts that give a number of frequent patterns, with "-" for a blank.
frequent_rows() {
    awk -F'\t' 'NR > 1 && $4 != "" { print $1, $2, $3, $4, ($5 == "" ? "-" : $5) }' \
        "$SHARED/expected/subgraph_counts.tsv"
}

test_frequent_counts() {
    need_shared
    local data support vertices frequent rows=0
    while read -r data support vertices frequent _; do
        expect_equal "$frequent" "$(gr-mine --count --min-support "$support" \
            --max-vertices "$vertices" "$SHARED/data/graphs/$data.gspan")"
        rows=$((rows + 1))
    done < <(frequent_rows)
    ((rows > 0))
}

# A limit that no pattern reaches makes gr-mine test each frequent pattern instead of pruning.
test_closed_counts_by_the_exact_test() {
    need_shared
    local data support closed rows=0
    while read -r data support _ _ closed; do
        [[ $closed != - ]] || continue
        expect_equal "$closed" "$(gr-mine --count --closed --min-support "$support" \
            --max-vertices 1000 "$SHARED/data/graphs/$data.gspan")"
        rows=$((rows + 1))
    done < <(frequent_rows)
    ((rows > 0))
}
