# What all tools share: usage, exit status, output files, signals and terminals.

# Each stage, with the stream that it can read.
STAGES=(
    "db.grs gr-mine --min-support 6"
    "db.grs gr-mine --closed --min-support 6"
    "db.grs gr-match --patterns mined.grs --embeddings"
    "db.grs gr-select --class 1"
    "db.grs gr-tarone --closed"
    "db.grs gr-tarone --method westfall-young --permutations 50"
    "mined.grs gr-tarone --method fdr"
    "mined.grs gr-featurize --basis subgraphs:2 --features 3"
    "scored.grs gr-priors"
    "scored.grs gr-pvalue"
    "scored.grs gr-select --cover"
    "scored.grs gr-view"
    "scored.grs gr-view --summary"
    "scored.grs gr-view --to matrix"
    "priors.grs gr-closedvect --min-support 2 --top 3"
    "shard.grs gr-merge"
)

make_streams() {
    make_squares
    gr-import --classes db.classes db.gspan -o db.grs
    gr-mine --min-support 6 db.grs -o mined.grs
    gr-tarone --shard 1/1 db.grs -o shard.grs
    gr-featurize db.grs | gr-priors -o priors.grs
    gr-featurize mined.grs | gr-priors | gr-pvalue -o scored.grs
}

expect_no_output_file() {
    expect_equal "" "$(find . -name 'out*' -o -name '.graphrank*')"
}

test_every_tool_has_help_a_version_and_usage_errors() {
    for path in "$BUILD"/bin/gr-*; do
        tool=${path##*/}
        "$tool" --help >help
        grep -q "^Usage: $tool" help
        sed -n '/^Example:/,$p' help | grep -q -- "$tool"
        [[ $("$tool" --version) =~ ^$tool\ \(graphrank\)\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
        expect_failure 2 "unknown option --bogus" "$tool" --bogus
        expect_failure 2 "--threads takes a whole number from 1, not '0'" "$tool" --threads 0
        expect_failure 2 "-o needs a value" "$tool" -o
    done
}

test_a_support_is_a_count_or_a_share_rounded_up() {
    for i in {1..100}; do printf 't # %d\nv 0 %d\nv 1 x\ne 0 1 0\n' "$i" $((i <= 7)); done >db.gspan
    expect_equal 2 "$(gr-mine --count --min-support 7% db.gspan)"
    expect_equal 1 "$(gr-mine --count --min-support 7.01% db.gspan)"
    expect_equal 2 "$(gr-mine --count --min-support 7 db.gspan)"
    expect_failure 2 "as 5%, or a count" gr-mine --min-support 0.05 db.gspan
    for wrong in 0 0% 101% -1 5%% five 2.5 ''; do
        expect_failure 2 "(22) or a share (5%)" gr-mine --min-support "$wrong" db.gspan
    done
    for wrong in 0/2 3/2 1 1/ 1/2/3; do
        expect_failure 2 "I/N" gr-mine --min-support 1 --shard "$wrong" db.gspan
    done
}

test_a_cut_corrupt_or_empty_stream_fails_every_stage() {
    make_streams
    for stage in "${STAGES[@]}"; do
        read -ra words <<<"$stage"
        file=${words[0]} size=$(wc -c <"${words[0]}")
        head -c -3 "$file" >cut.grs
        { head -c $((size - 40)) "$file" && tail -c 40 "$file" | head -c 1 | tr '\0-\377' '\1-\377\0' &&
            tail -c 39 "$file"; } >flipped.grs
        cat "$file" "$file" >twice.grs
        expect_failure 1 "cut short" "${words[@]:1}" cut.grs -o out
        expect_failure 1 "flipped.grs: the stream is c" "${words[@]:1}" flipped.grs -o out
        expect_failure 1 "cannot be concatenated" "${words[@]:1}" twice.grs -o out
        expect_failure 1 "empty" "${words[@]:1}" /dev/null -o out
        expect_no_output_file
    done
}

test_output_is_the_same_on_any_threads_and_from_a_pipe() {
    make_streams
    for stage in "${STAGES[@]}"; do
        read -ra words <<<"$stage"
        "${words[@]:1}" --threads 1 "${words[0]}" -o one
        gzip <"${words[0]}" | "${words[@]:1}" --quiet --threads 5 - >five 2>said
        cmp one five
        [[ ! -s said ]]
    done
}

test_a_stage_out_of_order_is_named() {
    make_streams
    expect_failure 1 "pipe through gr-featurize" gr-priors mined.grs
    gr-featurize mined.grs -o featurized.grs
    expect_failure 1 "no priors in the stream: pipe through gr-priors" gr-pvalue featurized.grs
    expect_failure 1 "pipe through gr-mine" gr-pvalue priors.grs
    expect_failure 1 "already holds patterns" gr-mine --min-support 2 mined.grs
    expect_failure 1 "before mining" gr-select --class 1 mined.grs
    expect_failure 1 "before gr-priors" gr-featurize priors.grs
    expect_failure 1 "gr-merge" gr-view shard.grs
}

test_a_failure_keeps_the_old_output_file() {
    make_streams
    echo old >result
    head -c -3 scored.grs | expect_failure 1 "cut short" gr-pvalue -o result
    expect_equal old "$(cat result)"
    expect_no_output_file
}

test_output_may_replace_its_input_or_go_through_a_link() {
    make_streams
    ln -s mined.grs link.grs
    chmod 640 mined.grs
    gr-select --top 2 mined.grs -o link.grs
    [[ -L link.grs ]]
    expect_equal "2 640" "$(summary patterns mined.grs) $(stat -c %a mined.grs)"
}

test_a_full_disk_is_an_error() {
    make_streams
    expect_failure 1 "No space left" gr-view scored.grs -o /dev/full
    expect_failure 1 "No space left" bash -c 'gr-pvalue scored.grs >/dev/full'
    make_endless
    expect_failure 1 "out: cannot write: File too large" \
        bash -c 'ulimit -f 4 && gr-mine --min-support 1 endless.gspan -o out'
    expect_failure 1 "nowhere/out: cannot write" gr-mine --min-support 1 endless.gspan -o nowhere/out
    expect_no_output_file
}

test_a_signal_leaves_no_file() {
    make_endless
    for signal in INT TERM; do
        gr-mine --min-support 1 endless.gspan -o out 2>said &
        until [[ -n $(find . -name '.graphrank*' -size +0) ]]; do sleep 0.05; done
        kill -s $signal $!
        status=0
        wait $! || status=$?
        expect_equal $((128 + $(kill -l $signal))) $status
        grep -q "gr-mine: interrupted" said
        expect_no_output_file
    done
}

test_a_killed_upstream_fails_the_last_tool() {
    make_endless
    expect_failure 1 "gr-select: standard input: the" bash -c \
        'timeout -s KILL 0.3 gr-mine --min-support 1 endless.gspan | gr-select --top 1 -o out'
    expect_no_output_file
}

test_the_time_limit_is_a_failure_that_names_the_remedy() {
    make_endless
    expect_failure 1 "--min-support" gr-mine --min-support 1 --time-limit 0.2 endless.gspan -o out
    grep -q "time limit of 0.2 s" failure.err
    expect_no_output_file
}

test_a_closed_pipe_ends_tools_quietly() {
    make_endless
    bash -c 'gr-mine --min-support 1 endless.gspan | gr-view | head -n 3' >rows 2>said
    expect_equal "3 0" "$(wc -l <rows) $(wc -c <said)"
}

test_a_terminal_gets_a_table_and_progress() {
    need_program script
    make_streams
    script -qec "gr-mine --min-support 1 db.grs" /dev/null >screen
    grep -Eq '^name +vertices +edges +support +pattern' screen
    grep -q "and $(($(gr-mine --count --min-support 1 db.grs) - 20)) more" screen
    make_endless
    script -qec "gr-mine --count --min-support 1 --time-limit 2.5 endless.gspan" /dev/null >screen || true
    grep -Eq 'gr-mine: [0-9]+ s, [0-9]+ patterns \([0-9]+/s\), support 1, ~[0-9]+% done' screen
}

# Fails each allocation in turn (the later ones by sample).
test_a_failed_allocation_is_an_error_or_harmless() {
    [[ -z $SANITIZE ]] || skip "a sanitizer has its own allocator"
    ${CC:-cc} -shared -fPIC "$ROOT/tests/preload/failing_malloc.c" -o failing.so
    make_streams
    for stage in "${STAGES[@]}"; do
        read -ra words <<<"$stage"
        command=("${words[@]:1}" "${words[0]}" --threads 1 --quiet -o)
        "${command[@]}" expected
        for ((at = 1; ; at += 1 + at / ${ALLOCATION_SAMPLING:-25})); do
            status=0
            FAIL_AT=$at FAIL_MARK=failed.$at LD_PRELOAD=$PWD/failing.so "${command[@]}" out 2>said ||
                status=$?
            [[ -e failed.$at ]] || break
            if ((status == 0)); then
                cmp expected out || fail "$stage: another result when allocation $at fails"
                rm out
            elif ((status != 1)) || [[ $(<said) != *memory* || -e out ]]; then
                fail "$stage: status $status when allocation $at fails: $(<said)"
            fi
        done
        ((at > 10))
        rm out failed.*
    done
}

test_a_descriptor_s_file_is_added_to_and_not_replaced() {
    make_squares
    local name
    for name in /dev/fd/1 /dev/fd/3 /proc/self/fd/3 /dev/stderr; do
        echo before >log
        { gr-mine --count --min-support 25 --quiet db.gspan -o $name && echo after; } >>log 2>&1 3>&1
        expect_equal 'before 0 after' "$(paste -sd ' ' log)"
    done
}

test_a_side_file_replaces_neither_the_input_nor_the_output() {
    make_squares
    gr-import db.gspan -o db.grs
    ln -s db.grs link.grs
    expect_failure 2 'is the input' gr-view --to gspan --labels link.grs db.grs
    expect_failure 2 'two outputs' gr-featurize --save ./x -o x db.grs
    expect_equal 24 "$(summary records db.grs)"
}

test_closed_standard_error_does_not_spoil_the_output() {
    make_squares
    gr-mine --min-support 24 db.gspan -o mined.grs 2>&-
    gr-mine --min-support 24 db.gspan | cmp - mined.grs
}

test_waiting_for_a_pipe_s_reader_ends_at_the_time_limit() {
    make_squares
    mkfifo pipe
    expect_failure 1 'time limit' timeout -s KILL 20 gr-view --time-limit 0.2 db.gspan -o pipe
}

test_a_link_to_a_new_file_stays_a_link() {
    make_squares
    mkdir store links
    ln -s ../store/out.tsv links/out.tsv
    gr-view db.gspan -o links/out.tsv
    [[ -L links/out.tsv && -s store/out.tsv ]]
    ln -s loop loop
    expect_failure 1 'loop: cannot write' gr-view db.gspan -o loop
}
