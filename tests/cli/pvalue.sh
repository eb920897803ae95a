# shellcheck shell=bash

# rounded DIGITS: the numbers on standard input, on one line.
rounded() {
    awk -v format="%.$1f" '{ printf "%s" format, (NR > 1 ? " " : ""), $1 }'
}

# Three records of size 2 over two equally likely features; one lacks a class.
pairs() {
    printf '%s\n' a,b,class 1,1,1 1,1,0 1,1, >pairs.csv
    gr-import --class-column class pairs.csv | gr-priors >pairs.grs
}

test_the_papers_table_2() {
    need_shared
    gr-match --patterns "$SHARED/examples/paper_patterns.gspan" "$SHARED/examples/paper.gspan" |
        gr-featurize | gr-priors >paper.grs
    gr-pvalue paper.grs >exact.grs
    expect_equal "3.84 1.65 0.55 0.85 0.16" "$(columns expected exact.grs | rounded 2)"
    expect_equal "0.66948 0.20280 0.09453 0.19840 0.14915" \
        "$(columns log10_p exact.grs | awk '{ printf "%.12f\n", 10 ^ $1 }' | rounded 5)"
    expect_equal 0.34610 \
        "$(gr-pvalue --model simplified paper.grs | columns pvalue | sed -n 3p | rounded 5)"
}

# Two draws hold both features with chance 1/2, which the theorems bound by 3/4 * 1/2 and (3/4)^2.
test_each_model_on_a_case_worked_by_hand() {
    pairs
    gr-closedvect --min-support 3 pairs.grs >found.grs
    while read -r model chance; do
        gr-pvalue --model "$model" found.grs >scored.grs
        expect_near "$(awk "BEGIN { print 3 * $chance }")" "$(columns expected scored.grs)" 1e-3
        expect_near "$(awk "BEGIN { printf \"%.12f\", 3 * log($chance) / log(10) }")" \
            "$(columns log10_p scored.grs)" 1e-9
    done <<<$'exact 0.5\nlower-bound 0.375\nupper-bound 0.5625\nsimplified 1'
}

test_a_score_replaces_fishers_test_and_counts_every_record() {
    pairs
    gr-closedvect --min-support 1 pairs.grs | gr-tarone --all >tested.grs
    expect_equal 2 "$(columns support tested.grs)"
    gr-pvalue tested.grs >scored.grs
    expect_equal $'3\t0.125\t0,1,2' "$(columns support,pvalue,occurrences scored.grs)"
    expect_equal "" "$(gr-view scored.grs | sed -n '1{/positives\|adjusted/p}')"
    expect_equal "" "$(summary testable scored.grs)"
}

test_stages_in_any_valid_order_and_on_any_threads_agree() {
    gr-synth --seed 1 --graphs 200 >db.grs
    gr-mine --min-support 3 --max-edges 4 db.grs | gr-featurize | gr-priors >late.grs
    gr-pvalue --threads 1 late.grs >one.grs
    (($(summary patterns one.grs) > 1000))
    gr-pvalue --threads 4 late.grs | cmp one.grs -
    gr-featurize db.grs | gr-priors | gr-mine --min-support 3 --max-edges 4 | gr-pvalue |
        gr-view | cmp <(gr-view one.grs) -
}

test_a_pattern_without_features_has_p_of_one() {
    printf '%s\n' 't # 0' 'v 0 A' 'v 1 B' 'v 2 C' 'e 0 1 x' 'e 1 2 x' >db.gspan
    printf '%s\n' 't # 0' 'v 0 A' 'v 1 B' 'v 2 C' 'e 0 1 x' 'e 1 2 x' >basis.gspan
    expect_equal $'0\n0' "$(gr-mine --min-support 1 --max-edges 1 db.gspan |
        gr-featurize --basis basis.gspan | gr-priors | gr-pvalue | columns log10_p)"
}

test_huge_patterns_are_left_to_the_bounds() {
    printf '%s\n' a,b 1000000000,1000000000 >huge.csv
    gr-import huge.csv | gr-closedvect --min-support 1 | gr-priors >huge.grs
    expect_failure 1 "use --model upper-bound" gr-pvalue huge.grs
    expect_near 0.25 "$(gr-pvalue --model upper-bound huge.grs | columns pvalue)" 1e-4
}

test_missing_stages_are_named() {
    pairs
    expect_failure 1 "no patterns in the stream" gr-pvalue pairs.grs
    gr-import --class-column class pairs.csv | gr-closedvect --min-support 1 >found.grs
    expect_failure 1 "pipe through gr-priors" gr-pvalue found.grs
    expect_failure 2 simplified gr-pvalue --model normal found.grs
}
