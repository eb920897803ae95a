# shellcheck shell=bash

small_table() {
    printf 'a,b,c\n2,1,0\n2,3,1\n1,1,0\n2,1,0\n' | gr-import --quiet --format table
}

# Vectors of a synthetic database with their priors: a few thousand closed sub-vectors at 3%.
scored_database() {
    gr-synth --graphs 120 --vertex-labels 2 --edge-labels 3 --graph-size 14 |
        gr-featurize --quiet | gr-priors --quiet
}

test_lists_the_floors_with_that_of_all_records() {
    small_table | gr-closedvect --min-support 1 | columns vector,support | sort >found
    expect_equal $'a=1;b=1\t4\na=2;b=1\t3\na=2;b=3;c=1\t1' "$(cat found)"
    expect_equal 2 "$(small_table | gr-closedvect --min-support 50% --count)"
}

test_zero_is_never_a_pattern() {
    printf 'a,b\n1,0\n0,1\n' | gr-import --quiet --format table -o db.grs
    gr-closedvect --min-support 2 db.grs 2>said | summary patterns >count
    expect_equal 0 "$(cat count)"
    grep -q 'lower --min-support' said
    expect_equal 0 "$(gr-closedvect --min-support 3 --count db.grs)"
}

test_top_without_priors_is_the_most_frequent() {
    expect_equal $'4\n3' "$(small_table | gr-closedvect --min-support 1 --top 2 | columns support)"
}

test_missing_and_misplaced_stages_are_named() {
    small_table >db.grs
    expect_failure 1 'pipe through gr-priors' gr-closedvect --min-support 1 --model exact db.grs
    expect_failure 1 'pipe through gr-priors' gr-closedvect --min-support 1 --max-pvalue 0.1 db.grs
    gr-synth --graphs 3 -o graphs.grs
    expect_failure 1 'pipe through gr-featurize' gr-closedvect --min-support 1 graphs.grs
    gr-closedvect --min-support 1 db.grs -o mined.grs
    expect_failure 1 'already holds patterns' gr-closedvect --min-support 1 mined.grs
}

test_top_and_threshold_equal_scoring_everything() {
    scored_database >db.grs
    local model shown=vector,support,expected,log10_p
    for model in exact simplified lower-bound upper-bound; do
        gr-closedvect --min-support 3% db.grs | gr-pvalue --model "$model" >all.grs
        local search=(gr-closedvect --min-support 3% --model "$model" db.grs)
        "${search[@]}" | columns $shown | cmp - <(columns $shown all.grs)
        gr-select --top 7 all.grs | columns $shown >expected
        "${search[@]}" --top 7 | columns $shown | cmp - expected
        gr-select --max-pvalue 0.01 all.grs | columns $shown | sort >expected
        [[ -s expected ]]
        "${search[@]}" --max-pvalue 0.01 | columns $shown | sort | cmp - expected
        expect_equal "$(wc -l <expected)" "$("${search[@]}" --max-pvalue 0.01 --count)"
    done
}

test_threads_change_no_byte() {
    scored_database >db.grs
    local choice
    for choice in --quiet --top=20 --max-pvalue=0.05; do
        gr-closedvect --min-support 3% --threads 1 "$choice" db.grs >one.grs
        gr-closedvect --min-support 3% --threads 4 "$choice" db.grs | cmp - one.grs
    done
}

test_shards_merge_into_the_whole() {
    scored_database >db.grs
    local choice shard
    for choice in --top=20 --max-pvalue=0.05; do
        for shard in 1 2 3; do
            gr-closedvect --min-support 3% "$choice" --shard $shard/3 db.grs -o part$shard.grs
        done
        gr-merge part?.grs | gr-select | columns vector,log10_p >merged
        gr-closedvect --min-support 3% "$choice" db.grs | gr-select | columns vector,log10_p |
            cmp - merged
    done
}

test_counts_on_which_itemset_miners_agree() {
    need_shared
    local name support count
    while read -r name support count; do
        expect_equal "$count" "$(gr-import --quiet "$SHARED/data/vectors/$name.tsv" |
            gr-closedvect --min-support "$support" --count)"
    done <<<$'Compound_422_p2 22 402879\nNCI1_p2 411 2050666\nNCI1_p1 4 60820'
}

# expect_row VECTOR SUPPORT LOG10_P: a row of the file `table`.
expect_row() {
    local row
    read -ra row < <(awk -v vector="$1" '$1 == vector' table)
    expect_equal "$2" "${row[1]}"
    expect_near "$3" "${row[2]}" 0.00005
}

test_msnbc() {
    need_shared
    gr-import --format baskets "$SHARED/data/vectors/msnbc990928.seq.gz" | gr-priors >db.grs
    gr-closedvect --min-support 0.1% --model simplified db.grs | columns support >supports
    expect_equal '11 27 262 11943' \
        "$(awk '{ a += $1 >= 89084; b += $1 >= 49491; c += $1 >= 9899 } END { print a, b, c, NR }' supports)"
    gr-closedvect --min-support 1% --model simplified --top 300 db.grs |
        columns vector,support,log10_p >table
    expect_equal 262 "$(wc -l <table)"
    expect_equal 'on-air=2;misc=3' "$(awk 'NR == 1 { print $1 }' table)"
    expect_row 'on-air=2;misc=3' 20874 -10219.9624
    expect_row 'frontpage=7;news=1' 10901 -1230.7628
    expect_row 'frontpage=8' 20956 -0.3002
    expect_equal 149 \
        "$(gr-closedvect --min-support 1% --model simplified --max-pvalue 0.01 --count db.grs)"
}
