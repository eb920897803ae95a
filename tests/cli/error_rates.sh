# shellcheck shell=bash
# A quick version of tests/long/error_rates.sh. A large alpha lets few runs show a wrong rate.

SCRIPTS=$ROOT/experiments/scripts

# share COMMAND...: the share of its runs of gr-tarone that discover anything.
share() {
    "$@" 2>&1 | awk -v name=data.method.setting -f "$SCRIPTS/share.awk" | tail -n 1 | cut -f6
}

make_shuffled_trees() {
    awk -v runs=1 -v source=trees -v setting=coin -v folder=. \
        -f "$SCRIPTS/random.awk" -f "$SCRIPTS/draw.awk"
    awk -v runs="$1" -f "$SCRIPTS/random.awk" -f "$SCRIPTS/shuffle.awk" 1.classes >shuffles
    gr-import --quiet 1 -o trees.grs
}

test_westfall_young_errs_at_alpha_on_shuffled_classes() {
    make_shuffled_trees 150
    # Three standard errors.
    expect_near 0.4 "$(share "$SCRIPTS/shuffled.sh" trees.grs shuffles --max-vertices 3 \
        --alpha 0.4 --method westfall-young --permutations 99)" 0.12
}

test_the_other_methods_err_at_alpha_or_less() {
    make_shuffled_trees 40
    local option
    for option in --method=tarone --closed --method=bonferroni --method=fdr; do
        expect_near 0.2 "$(share "$SCRIPTS/shuffled.sh" trees.grs shuffles --max-vertices 3 \
            --alpha 0.4 $option)" 0.2
    done
}

test_graphrank_keeps_its_own_models_and_rejects_them_on_trees() {
    expect_near 0 "$(share "$SCRIPTS/drawn.sh" 20 exact exact own)" 0.05
    expect_near 0 "$(share "$SCRIPTS/drawn.sh" 20 simplified simplified own)" 0.05
    expect_equal 1 "$(share "$SCRIPTS/drawn.sh" 3 trees exact own)"
}

test_a_failed_run_is_not_counted_as_no_discovery() {
    make_squares
    expect_failure 1 'gr-tarone:' share gr-tarone --classes missing db.gspan
}
