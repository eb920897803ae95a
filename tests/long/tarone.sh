# shellcheck shell=bash disable=SC2016
# The rows of expected/tarone.tsv that the default tests leave out.

# shellcheck source=tests/support/tarone_rows.sh
. "$ROOT/tests/support/tarone_rows.sh"

test_decremental_search_gives_the_larger_rows() {
    need_shared
    check_tarone_rows '$1 ~ /^(MUTAG|NCI1|Chemical_340)$/ || $1 == "DD" && $3 == 3' \
        --search decremental
}

test_dd_with_4_vertices() {
    need_shared
    check_tarone_rows '$1 == "DD" && $3 == 4'
}

test_dd_with_5_vertices() {
    need_shared
    check_tarone_rows '$1 == "DD" && $3 == 5'
}

test_dd_with_7_vertices() {
    need_shared
    check_tarone_rows '$1 == "DD" && $3 == 7'
}

test_dd_without_a_limit() {
    need_shared
    check_tarone_rows '$1 == "DD" && $3 == 0'
}

test_hiv() {
    need_shared
    check_tarone_rows '$1 == "hiv"'
}
