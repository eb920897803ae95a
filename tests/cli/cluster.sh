# The examples that run a search in shards. Slurm's is in tests/long.

run_make() {
    make --no-print-directory -f "$ROOT/examples/cluster/Makefile" "$@"
}

make_database() {
    make_squares
    gr-import --classes db.classes db.gspan -o "$1"
}

# expect_single_run RESULT COMMAND...
expect_single_run() {
    "${@:2}" -o single.grs
    (($(summary patterns single.grs) > 0))
    diff <(gr-view single.grs) <(gr-view "$1")
}

test_make_equals_a_single_run() {
    need_program make
    make_database db.grs
    run_make --jobs 3 SHARDS=7
    expect_single_run result.grs gr-tarone db.grs
}

test_make_reruns_only_the_failed_shards() {
    need_program make
    make_database db.grs
    cat >flaky <<'END'
[[ $* =~ ([0-9]+)/5 ]] && echo "${BASH_REMATCH[1]}" >>ran
[[ ! -e broken-${BASH_REMATCH[1]} ]] && gr-tarone "$@"
END
    touch broken-2 broken-4
    expect_failure 2 2-of-5.grs run_make --keep-going SHARDS=5 SEARCH='bash flaky'
    expect_equal '1 2 3 4 5' "$(paste -sd ' ' ran)"
    [[ ! -e result.grs ]]
    rm broken-* ran
    run_make SHARDS=5 SEARCH='bash flaky'
    run_make SHARDS=5 SEARCH='bash flaky'
    expect_equal '2 4' "$(paste -sd ' ' ran)"
    expect_single_run result.grs gr-tarone db.grs
}

test_make_starts_afresh_for_another_search() {
    need_program make
    make_database db.grs
    run_make SHARDS=3
    touch -d '1 hour ago' db.grs result.grs.shards/search
    touch -d '1 minute ago' result.grs.shards/*.grs result.grs
    run_make SHARDS=3 SEARCH="gr-tarone --closed --positive '>=1'"
    expect_single_run result.grs gr-tarone --closed db.grs
}

test_parallel_equals_a_single_run() {
    need_program parallel
    make_database 'my {} db.grs'
    HOME=$PWD "$ROOT/examples/cluster/parallel.sh" 7 'my hits.grs' \
        gr-tarone --positive '>=1' 'my {} db.grs'
    expect_single_run 'my hits.grs' gr-tarone 'my {} db.grs'
}

test_parallel_merges_nothing_after_a_failed_shard() {
    need_program parallel
    make_database db.grs
    mkdir -p out.grs.shards/2-of-3.grs
    HOME=$PWD expect_failure 1 2-of-3.grs "$ROOT/examples/cluster/parallel.sh" 3 out.grs \
        gr-mine --min-support 2 db.grs
    [[ ! -e out.grs ]]
}

test_the_scripts_show_their_usage() {
    for script in parallel.sh slurm.sh; do
        expect_failure 2 usage: "$ROOT/examples/cluster/$script" 0 out.grs gr-tarone db.grs
    done
}
