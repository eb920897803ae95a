# shellcheck shell=bash

# paths FIRST LAST: records A-B-X in class 1 and A-B-Y in class 0, each made unlike all the others
# by a lone vertex. The class is the parity of the number.
paths() {
    seq "$1" "$2" | awk '{ printf "t # r%d\nv 5 A\nv 6 B\nv 7 %s\nv 9 n%d\ne 5 6 s\ne 6 7 d\n",
        $1, $1 % 2 ? "X" : "Y", $1; print $1 % 2 >"paths.classes" }' >paths.gspan
    gr-import --quiet --classes paths.classes paths.gspan
}

# edge NAME FROM TO LABEL: a pattern of one edge.
edge() {
    printf 't # %s\nv 0 %s\nv 1 %s\ne 0 1 %s\n' "$@"
}

# tested OPTIONS...: gr-tarone accepts what gr-match makes of db.grs.
tested() {
    gr-match "$@" db.grs | gr-tarone -o tested.grs
}

# doubted REASON OPTIONS...: gr-tarone accepts it only with --independent.
doubted() {
    gr-match "${@:2}" db.grs -o matched.grs 2>said
    grep -F "without --independent: $1" said || fail "said: $(cat said)"
    expect_failure 1 "--independent" gr-tarone matched.grs
    tested --independent "${@:2}"
}

# barred OPTIONS...: gr-tarone refuses it even then.
barred() {
    gr-match --independent "$@" db.grs -o matched.grs
    expect_failure 1 "class" gr-tarone matched.grs
}

test_patterns_keep_their_names_and_order_and_repeats_are_dropped() {
    paths 1 5 >db.grs
    { edge tail X B d && printf 't # dot\nv 0 A\n' && edge absent A Q s && edge again B X d &&
        edge head A B s; } >patterns.txt
    gr-match --patterns patterns.txt db.grs 2>said | columns name,support,occurrences >table
    expect_equal $'tail\t3\t0,2,4\nabsent\t0\t\nhead\t5\t0,1,2,3,4' "$(cat table)"
    grep -F "3 patterns; 1 in no record; 1 repeated and dropped; 1 empty or single" said
}

test_embeddings_use_the_inputs_names_and_vertex_ids() {
    paths 1 3 >db.grs
    edge tail X B d >patterns.txt
    expect_equal $'B[d]X\tr1:6,7;r3:6,7' \
        "$(gr-match --embeddings --patterns patterns.txt db.grs | columns pattern,embeddings)"
    printf '%s\n' 't # ring' 'v 0 A' 'v 1 A' 'v 2 A' 'e 0 1 s' 'e 1 2 s' 'e 2 0 s' >ring.gspan
    edge side A A s | cat - ring.gspan >patterns.txt
    gr-match --embeddings --patterns patterns.txt ring.gspan | columns embeddings >table
    expect_equal "3 1" "$(awk -F ';' '{ print NF }' table | paste -sd ' ')"
    gr-match --embeddings --max-embeddings 2 --patterns patterns.txt ring.gspan 2>said |
        columns embeddings >table
    expect_equal "2 1" "$(awk -F ';' '{ print NF }' table | paste -sd ' ')"
    grep -F "1 with too many embeddings" said
}

test_coded_labels_are_mapped_back() {
    paths 1 6 >db.grs
    gr-mine --min-support 3 db.grs -o mined.grs
    gr-view --to gspan --labels labels.yaml mined.grs >coded.txt
    gr-match --patterns coded.txt --labels labels.yaml db.grs | columns pattern,support >table
    columns pattern,support mined.grs | diff - table
    gr-match --patterns coded.txt db.grs 2>&1 >/dev/null | grep -F "give --labels"
}

test_subgraphs_get_vectors_where_the_records_have_them() {
    paths 1 6 >db.grs
    paths 7 7 | gr-mine --min-support 1 -o mined.grs
    gr-featurize db.grs | gr-priors | gr-match --patterns mined.grs | gr-pvalue | gr-view >after
    gr-match --patterns mined.grs db.grs | gr-featurize | gr-priors | gr-pvalue | gr-view | diff - after
    expect_equal 4 "$(wc -l <after)"
}

test_vectors_are_matched_by_feature_name() {
    printf '%s\n' a,b 1,0 2,1 2,3 >db.csv
    printf '%s\n' name,b,a first,1,2 second,2,0 third,1,2 >patterns.csv
    gr-import db.csv -o db.grs
    expected=$'first\t2\ta=2;b=1\nsecond\t1\tb=2'
    expect_equal "$expected" "$(gr-match --patterns patterns.csv db.grs | columns name,support,vector)"
    expect_equal "$expected" \
        "$(gr-import patterns.csv | gr-match --patterns - db.grs | columns name,support,vector)"
    printf '%s\n' c,a 1,1 0,2 >other.csv
    gr-import other.csv -o other.grs
    expect_equal $'0\n2' "$(gr-match --patterns other.grs db.grs | columns support)"
    gr-priors db.grs | expect_failure 1 "counts 'c', which is no feature" gr-match --patterns other.grs
    expect_failure 1 "vectors have no embeddings" gr-match --embeddings --patterns other.grs db.grs
}

test_unsuitable_patterns_are_explained() {
    paths 1 2 >db.grs
    { edge fine A B s && edge split A B s && echo 'v 2 X'; } >patterns.txt
    expect_failure 1 "patterns.txt:5: the pattern 'split' is not connected" \
        gr-match --patterns patterns.txt db.grs
    expect_failure 1 "the pattern 'r1' is not connected" gr-match --patterns db.grs db.grs
    printf 't # 0\nv 0 A\nv 1 B\n' >bare.txt
    expect_failure 1 "bare.txt:1: this pattern has several vertices but no edge" \
        gr-match --patterns bare.txt db.grs
    printf 'a,b\n1,2\n' >counts.csv
    gr-import counts.csv -o counts.grs
    expect_failure 1 "through gr-featurize" gr-match --patterns counts.grs db.grs
    expect_failure 1 "the records are counts" gr-match --patterns db.grs counts.grs
    expect_failure 1 "the records are counts" gr-match --patterns patterns.txt counts.grs
    gr-mine --min-support 1 db.grs -o mined.grs
    expect_failure 1 "already holds patterns" gr-match --patterns mined.grs mined.grs
    expect_failure 1 "leave out --labels" gr-match --patterns mined.grs --labels none.yaml db.grs
    expect_failure 2 "name their file with --patterns" gr-match db.grs
    expect_failure 2 "both be standard input" gr-match --patterns -
}

test_a_text_file_is_trusted_by_its_supports() {
    paths 1 20 >db.grs
    gr-mine --min-support 10 db.grs | gr-view --to gspan >all.txt
    tested --patterns all.txt
    expect_equal 4 "$(summary significant tested.grs)"
    gr-select --class 1 db.grs | gr-mine --min-support 10 | gr-view --to gspan >actives.txt
    doubted "the file shows that they were scored" --patterns actives.txt
    grep -v '^#' actives.txt >unmarked.txt
    doubted "the file does not give the supports" --patterns unmarked.txt
    edge bare B X d >bare.txt
    doubted "the file does not give the supports" --patterns bare.txt
    gr-tarone db.grs | gr-view --to gspan >hits.txt
    doubted "the file shows that they were scored" --patterns hits.txt
    paths 21 50 | gr-tarone | gr-view --to gspan >elsewhere.txt
    doubted "the file shows that they were scored" --patterns elsewhere.txt
}

test_a_stream_is_judged_by_its_history_and_records() {
    paths 1 20 >db.grs
    gr-mine --min-support 10 db.grs | tested --patterns -
    paths 1 10 | gr-mine --min-support 2 | tested --patterns -
    paths 21 40 | gr-tarone | tested --patterns -
    paths 21 40 | gr-select --class 1 | gr-mine --min-support 2 | tested --patterns -
    gr-tarone db.grs -o hits.grs
    barred --patterns hits.grs
    gr-select --class 1 db.grs | gr-mine --min-support 2 -o actives.grs
    barred --patterns actives.grs

    # Writing the actives out as text hides their history, but not their content.
    gr-select --class 1 db.grs | gr-view --to gspan | gr-mine --min-support 2 -o hidden.grs
    barred --patterns hidden.grs

    paths 20 40 | gr-tarone -o overlapping.grs
    doubted "they were chosen by class" --patterns overlapping.grs
    paths 21 40 | gr-match --patterns hits.grs -o roundabout.grs
    doubted "the stream does not show" --patterns roundabout.grs
}

test_a_table_is_known_again_with_another_column() {
    awk 'BEGIN { print "id,class,a,b,age"; for (i = 0; i < 40; i++) print "s" i "," i % 2 "," i % 2 + 1 "," i % 7 "," 30 + i }' >wide.csv
    cut -d, -f1-4 wide.csv | gr-import | gr-tarone -o hits.grs
    gr-import wide.csv -o db.grs
    barred --patterns hits.grs
}

test_molecules_are_known_again_under_other_options() {
    has_molecules || skip "built without RDKit"
    local import=(gr-import --class-column antibacterial "$ROOT/examples/molecules.csv") option
    "${import[@]}" | gr-tarone --closed --max-vertices 5 -o hits.grs
    for option in --hydrogens --kekule; do
        "${import[@]}" $option -o db.grs
        barred --patterns hits.grs
    done
}

test_a_choice_against_a_background_is_doubted() {
    paths 1 20 >db.grs
    gr-mine --min-support 10 db.grs | gr-featurize | gr-priors --background db.grs | gr-pvalue |
        gr-select --top 2 -o best.grs
    doubted "they were filtered against a background" --patterns best.grs
    gr-priors best.grs | gr-tarone | summary note | grep -q 'separate background'
}

test_a_sample_that_favours_one_class_is_doubted() {
    paths 1 200 >db.grs
    awk '$1 == "t" { n++ } n % 2 || n < 20' paths.gspan | gr-mine --min-support 2 -o sample.grs
    doubted "they come from a part of these records" --patterns sample.grs
}

test_the_sample_files_of_four_miners_agree() {
    need_shared
    gr-import --classes "$SHARED/data/graphs/MUTAG.classes" "$SHARED/data/graphs/MUTAG.gspan" -o db.grs
    gr-mine --min-support 150 db.grs | columns pattern,support | sort >ours
    expect_equal 61 "$(wc -l <ours)"
    for miner in gaston gbolt gspan-python gspan6; do
        gr-match --patterns "$SHARED/examples/miners/$miner.txt" db.grs -o matched.grs
        columns pattern,support matched.grs | sort | diff ours -
        gr-tarone matched.grs -o tested.grs
    done
    doubted "the file shows that they were scored" \
        --patterns "$SHARED/examples/miners/sgmine-hits.txt"
    expect_equal 10 "$(columns pattern matched.grs | wc -l)"
}
