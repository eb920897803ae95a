# shellcheck shell=bash
# Checks gr-tarone against the rows of expected/tarone.tsv.

# check_tarone_rows CONDITION [OPTION...]: the rows that meet an awk condition.
check_tarone_rows() {
    local condition=$1 rows=0 graphs=$SHARED/data/graphs
    local data positive cap family alternative support testable significant best
    shift
    while IFS='|' read -r data positive cap family alternative support testable significant best; do
        local options=(--positive "$positive" --max-vertices "$cap" --alternative "$alternative")
        [[ $family == all ]] || options+=(--closed)
        gr-tarone --classes "$graphs/$data.classes" "${options[@]}" "$@" "$graphs/$data".gspan* \
            -o row.grs
        gr-view --summary row.grs >row.yaml
        expect_equal "$support $testable" "$(sed -n 's/^\(root_support\|testable\): //p' row.yaml | xargs)"
        if [[ $significant ]]; then
            expect_equal "$significant $significant" \
                "$(sed -n 's/^\(patterns\|significant\): //p' row.yaml | xargs)"
        fi
        if [[ $best ]]; then
            expect_near "$best" "$(columns log10_p row.grs | sed -n 1p)" 1e-6
        fi
        rows=$((rows + 1))
    done < <(awk -F'\t' -v OFS='|' "NR > 1 && ($condition) { \$1 = \$1; print }" \
        "$SHARED/expected/tarone.tsv")
    ((rows > 0)) || fail "no row meets $condition"
}
