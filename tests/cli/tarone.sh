# shellcheck shell=bash disable=SC2016

# shellcheck source=tests/support/tarone_rows.sh
. "$ROOT/tests/support/tarone_rows.sh"

# Writes db.grs: the squares, of which the 12 with an N are class 1.
import_squares() {
    make_squares
    gr-import --classes db.classes db.gspan -o db.grs
}

import_mutag() {
    need_shared
    gr-import --classes "$SHARED"/data/graphs/MUTAG.{classes,gspan} -o mutag.grs
}

# figures [FILE]: the root, and how many are testable and significant.
figures() {
    gr-view --summary "${1:--}" | sed -n 's/^\(root_support\|testable\|significant\): //p' | xargs
}

test_the_reference_rows() {
    need_shared
    check_tarone_rows '$1 != "hiv" && ($1 != "DD" || $3 == 3)'
}

test_decremental_search_gives_the_small_rows() {
    need_shared
    check_tarone_rows '$1 ~ /^(PTC_MR|salmonella)$/ || $1 == "MUTAG" && $3 > 0' --search decremental
}

test_lamps_sample() {
    need_shared
    gr-import --classes "$SHARED"/data/vectors/lamp_sample.{classes,csv} |
        gr-tarone --alternative greater >hits.grs
    expect_equal "5 5 1" "$(figures hits.grs)"
    expect_equal "TF1=1;TF2=1;TF3=1" "$(columns vector hits.grs)"
    expect_near 0.006993 "$(columns pvalue hits.grs)" 5e-6
}

test_mushroom() {
    need_shared
    gr-import --format baskets --classes "$SHARED"/data/vectors/mushroom.{classes,dat} |
        gr-tarone >hits.grs
    expect_equal "20 98724" "$(figures hits.grs | cut -d' ' -f1,2)"
}

test_a_pattern_in_one_class_gets_its_table_and_p_value() {
    import_squares
    gr-tarone --max-vertices 2 db.grs >hits.grs
    # 2 / C(24, 12) for C-N and C-S; the other three edges are in every record.
    expect_equal $'12\t0\n0\t12' "$(columns positives,negatives hits.grs)"
    expect_near -6.131001 "$(columns log10_p hits.grs | head -n 1)" 1e-6
    expect_equal 5 "$(summary testable hits.grs)"
    expect_equal 0.01 "$(summary threshold hits.grs)"
    expect_near 3.698e-06 "$(columns adjusted hits.grs | head -n 1)" 1e-8
    expect_equal 12 "$(gr-tarone --max-vertices 2 --alternative greater db.grs | columns positives)"
    expect_equal 0 "$(gr-tarone --max-vertices 2 --alternative less db.grs | columns positives)"
    expect_equal 5 "$(gr-tarone --max-vertices 2 --all db.grs | summary patterns)"
    expect_equal 10 "$(gr-tarone db.grs | summary max_vertices)"
}

test_positive_classes_are_a_pair_a_list_or_a_cut_off() {
    import_squares
    gr-tarone --alternative greater db.grs | columns pattern,pvalue >expected
    check() {
        sed "$1" db.classes >other.classes
        shift
        gr-tarone --classes other.classes --alternative greater "$@" db.grs |
            columns pattern,pvalue | cmp expected -
    }
    check 's/0/-1.0/; t; s/1/1.0/'
    check 's/0/False/; s/1/TRUE/'
    check 's/0/no/; s/1/Yes/'
    check 's/0/Inactive/; s/1/Active/'
    check '2s/1/CM/; s/1/CA/; s/0/CI/' --positive 'CA, cm'
    check '2s/1/7/; s/^1$/8.5/; s/^0$/6.9/' --positive '>=7'
    check '1s/0/7/; s/^1$/-2/; s/^0$/8/' --positive '<7'
    check 's/0/many/; s/1/<10/' --positive '<10'
}

test_unclear_classes_are_explained() {
    import_squares
    expect_failure 1 "no classes" gr-tarone db.gspan
    expect_failure 1 "choose among '0', '1'" gr-tarone --positive 2 db.grs
    expect_failure 1 "one class only" gr-tarone --positive 0,1 db.grs
    expect_failure 1 "one class only" gr-tarone --positive '>5' db.grs
    expect_failure 2 "not a cut-off" gr-tarone --positive '>=high' db.grs
    sed 's/0/2/' db.classes >other.classes
    expect_failure 1 "say which are positive" gr-tarone --classes other.classes db.grs
    sed 's/0/weak/' db.classes >other.classes
    expect_failure 1 "not a number" gr-tarone --classes other.classes --positive '>0' db.grs
    gr-select --class 1 db.grs -o actives.grs
    expect_failure 1 "one class only" gr-tarone actives.grs
}

test_records_without_a_class_are_left_out() {
    import_squares
    sed '1,5s/.*/NA/' db.classes >gaps.classes
    gr-import --classes gaps.classes db.gspan -o gaps.grs
    gr-select --class 0,1 gaps.grs -o kept.grs
    expect_equal 5 "$(gr-tarone gaps.grs | summary unclassified)"
    for closed in "" --closed; do
        gr-tarone ${closed:+"$closed"} kept.grs | columns pattern,support,adjusted >expected
        [[ -s expected ]]
        gr-tarone ${closed:+"$closed"} gaps.grs | columns pattern,support,adjusted | cmp expected -
        gr-mine --min-support 1 gaps.grs | gr-tarone ${closed:+"$closed"} |
            columns pattern,support,adjusted | cmp expected -
    done
    gr-mine --min-support 12 --max-edges 1 gaps.grs -o edges.grs
    gr-match --embeddings --patterns edges.grs gaps.grs | gr-tarone >hits.grs
    expect_equal 5,7,9,11,13,15,17,19,21,23 "$(columns occurrences hits.grs | head -n 1)"
    expect_equal g5 "$(columns embeddings hits.grs | head -n 1 | cut -d: -f1)"
}

test_an_empty_result_is_explained() {
    printf 'a,b,class\n1,0,1\n1,1,0\n0,1,0\n' >tiny.csv
    gr-import --class-column class tiny.csv | gr-tarone >hits.grs 2>said
    grep -F "no p-value can be below 0.333" said
    expect_equal "3 0 0" "$(figures hits.grs)"
    expect_equal 0 "$(summary threshold hits.grs)"
    import_squares
    seq 24 | awk '{ print ($1 > 12) }' >other.classes
    gr-tarone --classes other.classes db.grs 2>&1 >hits.grs | grep -F "no p-value is that small"
}

test_options_that_cannot_apply_are_refused() {
    import_squares
    expect_failure 2 "between 0 and 1" gr-tarone --alpha 0 db.grs
    expect_failure 2 "--permutations 19" gr-tarone --method westfall-young --permutations 18 db.grs
    expect_failure 2 "at most" gr-tarone --method westfall-young --permutations 2000000 db.grs
    gr-tarone --permutations 100 db.grs 2>&1 >hits.grs | grep -F "no effect"
    expect_failure 2 "Tarone's root" gr-tarone --method bonferroni --search decremental db.grs
    expect_failure 2 "at least 2 vertices" gr-tarone --max-vertices 1 db.grs
    expect_failure 2 "Fisher's test" gr-tarone --test graphrank --shard 1/2 db.grs
    gr-featurize db.grs -o vectors.grs
    expect_failure 1 "sub-vectors" gr-tarone --max-vertices 3 vectors.grs
    gr-mine --min-support 5 db.grs -o mined.grs
    expect_failure 1 "already holds patterns" gr-tarone --shard 1/2 mined.grs
}

test_patterns_chosen_by_class_are_refused() {
    import_squares
    gr-tarone db.grs -o hits.grs
    expect_failure 1 "classes" gr-tarone hits.grs
    gr-featurize hits.grs | gr-priors | gr-pvalue -o rescored.grs
    expect_failure 1 "filtered by a test" gr-tarone rescored.grs
    gr-tarone --all db.grs -o all.grs
    gr-select --top 3 all.grs -o top.grs
    expect_failure 1 "filtered by a test" gr-tarone top.grs
    gr-select --class 1 db.grs | gr-mine --min-support 4 -o actives.grs
    gr-match --patterns actives.grs db.grs -o matched.grs
    expect_failure 1 "some classes alone" gr-tarone matched.grs
    printf 't # 0\nv 0 C\nv 1 N\ne 0 1 s\n' >mine.gspan
    gr-match --patterns mine.gspan db.grs -o unverified.grs
    expect_failure 1 "gr-match --independent" gr-tarone unverified.grs
    expect_equal 1 "$(gr-match --independent --patterns mine.gspan db.grs | gr-tarone | summary significant)"
    expect_equal "$(figures hits.grs | cut -d' ' -f2,3)" "$(gr-tarone all.grs | figures | cut -d' ' -f2,3)"
}

test_mined_patterns_give_the_same_result_as_mining() {
    import_mutag
    gr-mine --min-support 5 --max-vertices 9 mutag.grs -o mined.grs
    for options in "" "--closed" "--method fdr --closed" "--method westfall-young"; do
        read -ra options <<<"$options --max-vertices 8"
        gr-tarone "${options[@]}" mutag.grs -o direct.grs
        gr-tarone "${options[@]}" mined.grs -o given.grs
        cmp <(gr-view direct.grs) <(gr-view given.grs)
        expect_equal "$(figures direct.grs)" "$(figures given.grs)"
        expect_equal "" "$(summary note given.grs)"
    done
}

test_a_family_above_the_root_is_said_to_be_partial() {
    import_mutag
    gr-mine --min-support 100 --max-vertices 8 mutag.grs | gr-tarone >partial.grs
    summary note partial.grs | grep -F "only this family was tested"
    gr-mine --min-support "$(summary covering_support partial.grs)" --max-vertices 8 mutag.grs |
        gr-tarone >covered.grs
    expect_equal "$(gr-tarone --max-vertices 8 mutag.grs | figures)" "$(figures covered.grs)"
    expect_equal "" "$(summary covering_support covered.grs)"
}

test_threads_change_no_byte() {
    import_mutag
    for options in "" "--closed" "--method fdr" "--method westfall-young --seed 7" "--shard 2/3" \
        "--closed --shard 1/2" "--method westfall-young --shard 1/2"; do
        read -ra options <<<"$options"
        cmp <(gr-tarone --threads 1 "${options[@]}" mutag.grs) \
            <(gr-tarone --threads 5 "${options[@]}" mutag.grs)
    done
    [[ $(gr-tarone --method westfall-young --seed 1 mutag.grs | columns adjusted) != \
        "$(gr-tarone --method westfall-young --seed 2 mutag.grs | columns adjusted)" ]]
}

test_graphrank_p_values_are_corrected_over_all_vectors() {
    { printf 'a,b,c\n1,1,1\n'; for _ in {1..20}; do printf '3,0,0\n0,1,2\n0,2,1\n'; done; } >db.csv
    gr-import db.csv | gr-priors | gr-closedvect --min-support 1 --model exact -o scored.grs
    gr-tarone --test graphrank --all scored.grs -o all.grs
    # Three features: there are (s + 1)(s + 2) / 2 vectors of size s.
    columns size,log10_p,adjusted all.grs | awk '{
        bound = 10 ^ $2 * $1 * ($1 + 1) * ($1 + 1) * ($1 + 2) / 2
        ratio = $3 / (bound < 1 ? bound : 1)
        if (ratio < 0.99 || ratio > 1.01) exit 1
        passed += bound <= 0.05
    } END { print passed }' >passed
    (($(<passed) > 0 && $(<passed) < $(summary patterns all.grs)))
    gr-tarone --test graphrank scored.grs 2>said -o hits.grs
    grep -F "depart from the independent-feature model" said
    expect_equal "$(<passed)" "$(summary patterns hits.grs)"
}

test_graphrank_p_values_that_would_mislead_are_refused() {
    rows() { echo a,b; for ((i = 0; i < $1; i++)); do echo "$((i % 3)),1"; done; }
    rows 10 >db.csv && rows 99 >small.csv && rows 100 >large.csv
    gr-import db.csv | gr-closedvect --min-support 1 -o plain.grs
    expect_failure 1 "gr-priors" gr-tarone --test graphrank plain.grs
    gr-priors plain.grs -o priors.grs
    expect_failure 1 "gr-pvalue" gr-tarone --test graphrank priors.grs
    gr-pvalue --model lower-bound priors.grs -o lower.grs
    expect_failure 1 "lower bounds" gr-tarone --test graphrank lower.grs
    for size in small large; do
        gr-import $size.csv -o background.grs
        gr-priors --background background.grs plain.grs | gr-pvalue -o $size.grs
    done
    expect_failure 1 "ten times" gr-tarone --test graphrank small.grs
    expect_equal 0 "$(gr-tarone --test graphrank large.grs | summary significant)"
}

test_a_size_limit_cannot_be_put_on_closed_subgraphs_afterwards() {
    make_squares
    gr-mine --closed --min-support 2 db.gspan -o closed.grs
    expect_failure 1 'give that limit to gr-mine' \
        gr-tarone --classes db.classes --max-vertices 3 closed.grs
}

test_given_sub_vectors_are_closed_again_among_the_classified() {
    awk 'BEGIN { print "a,b,class"; for (i = 0; i < 24; i++) print (i % 2 ? "1,1,1" : "0,0,0"); print "1,0," }' |
        gr-import --format table -o db.grs
    gr-tarone db.grs -o direct.grs
    expect_equal 'a=1;b=1' "$(columns vector direct.grs)"
    gr-closedvect --min-support 2 db.grs | gr-tarone | gr-view | diff - <(gr-view direct.grs)
}
