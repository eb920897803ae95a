# shellcheck shell=bash
# The GraphRank study runs from nothing to plots, and gives what docs/experiments.md reports.

# shellcheck source=tests/support/study.sh
. "$ROOT/tests/support/study.sh"

test_the_graphrank_study() {
    need_shared
    need_program gnuplot
    study graphrank >log
    study --question graphrank
    local plot
    for plot in cross-validation models recall bounds closedvect; do
        grep -q '</svg>' "out/$plot.svg"
    done
    expect_equal $'AZT*\t60\t19\t1\t1\t66\t49\t215' "$(sed -n 2p out/table3.tsv)"
    expect_near -226.036369 "$(awk 'NR == 2 { print $1 }' out/w1,1,0,0.exact.tsv)" 0.000001
    expect_equal 20 "$(awk -F'\t' '$4 == 5' out/recall.tsv | wc -l)"
    expect_equal $'5\t584881\t66513' "$(sed -n 2p out/closedvect-compounds.tsv | cut -f1-3)"
    expect_equal $'1\t262\t149' "$(sed -n 2p out/closedvect-msnbc.tsv | cut -f1-3)"
}
