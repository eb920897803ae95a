# The Slurm example, on a real one-node Slurm.

need_slurm() {
    for program in sbatch slurmctld slurmd munged ip unshare; do
        PATH=$PATH:/usr/sbin need_program "$program"
    done
    unshare --net --uts --pid --mount-proc --fork true ||
        skip "cannot give Slurm a network of its own; that needs root"
}

# Submits the example, waits for the queue to empty, and writes the jobs' states to ./states.
run_on_slurm() {
    # shellcheck disable=SC2016 # the inner shell expands it
    timeout 300 "$ROOT/tests/support/with_slurm.sh" bash -ec '
        "$@"
        while [[ $(squeue --noheader) ]]; do sleep 0.5; done
        squeue --noheader --array --states all --format "%j %T" >states' \
        - "$ROOT/examples/cluster/slurm.sh" "$@"
}

test_a_job_array_and_its_merge_equal_a_single_run() {
    need_slurm
    make_squares
    gr-import --classes db.classes db.gspan -o 'my db.grs'
    run_on_slurm 7 '5% hits.grs' gr-tarone --positive '>=1' 'my db.grs'
    expect_equal 7 "$(grep -cx 'gr-shard COMPLETED' states)"
    grep -qx 'gr-merge COMPLETED' states
    grep -q 'shard 7/7' '5% hits.grs.shards/7.log'
    (($(summary significant '5% hits.grs') > 0))
    diff <(gr-tarone --positive '>=1' 'my db.grs' | gr-view) <(gr-view '5% hits.grs')
}

test_a_failed_shard_cancels_the_merge() {
    need_slurm
    make_squares
    mkdir -p out.grs.shards/2-of-3.grs
    THREADS=2 run_on_slurm 3 out.grs gr-mine --min-support 2 db.gspan
    expect_equal 2 "$(grep -cx 'gr-shard COMPLETED' states)"
    grep -qx 'gr-shard FAILED' states
    grep -qx 'gr-merge CANCELLED' states
    [[ ! -e out.grs ]]
}
