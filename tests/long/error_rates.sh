# shellcheck shell=bash disable=SC2016
# The error rates of docs/error-rates.md, measured through the tools' command lines.

# shellcheck source=tests/support/study.sh
. "$ROOT/tests/support/study.sh"

# expect_rows COUNT TABLE SELECTION CONDITION: the awk pattern SELECTION picks COUNT rows, and each
# meets CONDITION. Both may use the columns by name, and `error`, three standard errors at alpha.
expect_rows() {
    local count
    count=$(awk -F'\t' -v alpha=0.05 'NR > 1 {
        data = $1; method = $2; runs = $4; share = $6
        error = 3 * sqrt(alpha * (1 - alpha) / runs)
        if (!('"$3"')) next
        if ('"$4"') count++; else print >"/dev/stderr"
    } END { print count + 0 }' "out/$2.tsv")
    ((count == $1)) || fail "$2: $count rows, not $1, have $3 and $4"
}

test_shuffled_classes_give_false_discoveries_at_alpha_or_less() {
    need_shared
    need_program gnuplot
    study "$PWD/out/error-rates.svg" >log
    expect_rows 4 error-rates 'method == "westfall-young"' \
        'runs >= 1000 && share >= alpha - error && share <= alpha + error'
    expect_rows 12 error-rates 'method != "westfall-young"' 'runs >= 1000 && share <= alpha'
}

test_graphrank_keeps_its_own_models_and_rejects_them_on_trees() {
    study "$PWD/out/model-rates.tsv" >log
    expect_rows 4 model-rates 'data == method' 'runs >= 1000 && share <= alpha'
    expect_rows 1 model-rates 'data == "trees" && method == "exact"' 'share >= 0.9'
    expect_rows 1 model-rates 'data == "trees" && method == "fisher"' 'share <= alpha + error'
}

# Each method finds at least what the one before it does, and both searches agree.
test_the_methods_rank_as_the_slides_say() {
    need_shared
    need_program gnuplot
    local plots=("$PWD"/out/{factor,discoveries,time}.svg)
    study "${plots[@]}" >log
    study --question "${plots[@]}"
    expect_equal 3 "$(grep -l '</svg>' "${plots[@]}" | wc -l)"
    expect_equal '8 9 10 11 12 12' \
        "$(awk '$1 $2 == "MUTAGtarone" && $3 >= 5 { print $4 }' out/corrections.tsv | paste -sd' ')"
    expect_equal 18 "$(awk -F'\t' 'NR > 1 {
        family = $1 " " $3
        families[family]
        found[$2, family] = $7
        result[$2, family] = $4 " " $5 " " $7
    } END {
        for (f in families) {
            if (("decremental", f) in result && result["decremental", f] != result["tarone", f])
                continue
            ranked += found["bonferroni", f] <= found["tarone", f] &&
                found["tarone", f] <= found["westfall-young", f]
        }
        print ranked
    }' out/corrections.tsv)"
}
