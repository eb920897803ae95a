# shellcheck shell=bash

test_the_seed_settles_every_byte() {
    gr-synth --graphs 50 --seed 7 >first.grs
    gr-synth --graphs 50 --seed 7 | cmp - first.grs
    gr-synth --graphs 80 --seed 7 | columns pattern >longer
    columns pattern first.grs | cmp - <(head -n 50 longer)
    if gr-synth --graphs 80 --seed 8 | columns pattern | grep -qFxf longer; then
        fail "two seeds share a record"
    fi
}

# Sizes are 3, 7, 11, ...: a Poisson draw of mean 30, rounded up by 1.5 on average.
test_defaults_are_the_papers() {
    gr-synth --planted planted.gspan --blocks blocks.gspan | columns class,edges >records
    expect_equal 1000 "$(wc -l <records)"
    expect_near 600 "$(grep -c '^1' records)" 50
    expect_near 31.5 "$(awk '{ sum += $2 } END { print sum / NR }' records)" 0.6
    expect_near 31.25 "$(awk '{ sum += ($2 - 31.5) ^ 2 } END { print sum / NR }' records)" 5
    expect_equal 5 "$(columns pattern planted.gspan | sort -u | wc -l)"
    expect_equal 100 "$(columns pattern blocks.gspan | sort -u | wc -l)"
    expect_equal 3 "$(columns edges blocks.gspan | sort -u)"
    expect_equal 10 "$(awk '$1 == "v" { print $3 }' blocks.gspan | sort -u | wc -l)"
    expect_equal 10 "$(awk '$1 == "e" { print $4 }' blocks.gspan | sort -u | wc -l)"
}

test_class_says_which_records_hold_a_planted_subgraph() {
    gr-synth --graphs 200 --planted-size 20 --planted planted.gspan -o db.grs
    gr-match --patterns planted.gspan db.grs | columns occurrences | tr , '\n' | sort -n >holders
    columns name,class db.grs | awk '$2 == 1 { print $1 }' | cmp - holders
    expect_equal 0 "$(gr-synth --plant-probability 0 | columns class | sort -u)"
    expect_equal 1 "$(gr-synth --plant-probability 1 | columns class | sort -u)"
}

test_planted_subgraphs_are_recovered() {
    local probability
    for probability in 0.6 0.9; do
        gr-synth --plant-probability $probability --planted planted.gspan --blocks blocks.gspan |
            gr-mine --closed --min-support 5% | gr-featurize --basis blocks.gspan | gr-priors |
            gr-pvalue | gr-select --top 30 | columns pattern >best
        expect_equal 5 "$(columns pattern planted.gspan | grep -cFxf best)"
    done
}

# Three edges of one label make a path, a star or a triangle.
test_impossible_requests_are_refused() {
    local plain=(gr-synth --vertex-labels 1 --edge-labels 1)
    "${plain[@]}" --block-count 3 -o db.grs
    expect_failure 2 'only 3 distinct blocks' "${plain[@]}" --block-count 4 --blocks blocks.gspan
    [[ ! -e blocks.gspan ]]
    expect_failure 2 'lower --planted-count' "${plain[@]}" --block-count 1 --planted-size 1 \
        --planted-count 50
    expect_failure 2 '--graph-size must be from 1 to' gr-synth --graph-size 1e12
}
