# shellcheck shell=bash

golden=$ROOT/tests/golden/priors.yaml

# The database behind the golden file.
fruit() {
    printf '%s\n' 'apple,no,pear: ripe' 1,1,0 2,1,0 3,0,1 0,1,0 >fruit.csv
    gr-import --quiet fruit.csv >fruit.grs
}

# edges LABELS...: a graph of one edge for each pair of letters.
edges() {
    for pair in "$@"; do
        printf 't # 0\nv 0 %s\nv 1 %s\ne 0 1 x\n' "${pair:0:1}" "${pair:1:1}"
    done | awk '$1 == "t" { $3 = n++ } 1'
}

# saved OPTIONS...: the YAML of the priors that gr-priors finds, on one line.
saved() {
    gr-priors --save saved.yaml "$@" >/dev/null
    sed -n '/^records/,$p' saved.yaml | tr -d '\n'
}

# refused TEXT SED: the golden file is refused after this edit.
refused() {
    sed "$2" "$golden" >edited.yaml
    expect_failure 1 "$1" gr-priors --load edited.yaml fruit.grs
}

test_saved_priors_match_the_golden_file() {
    fruit
    gr-priors --save priors.yaml fruit.grs >/dev/null
    diff "$golden" priors.yaml
}

test_loaded_priors_score_as_counted_ones() {
    fruit
    for model in exact simplified; do
        gr-priors fruit.grs | gr-closedvect --min-support 1 --model $model | gr-view >counted.tsv
        gr-priors --load "$golden" fruit.grs | gr-closedvect --min-support 1 --model $model |
            gr-view | diff counted.tsv -
    done
}

test_a_file_may_be_typed_in_any_order_and_style() {
    fruit
    printf '%s\r\n' 'graphrank: priors' 'version: 1' 'features:  # mine' \
        '  - {name: no, weight: 3.0, histogram: [[1, 3], [0, 1], [7, 0]]}' \
        '  - {histogram: [[1, 1]], weight: 1, name: "pear: ripe"}' \
        '  - {name: apple, weight: 6e0, histogram: [[3, 1], [1, 1], [2, 1]]}' 'records: 4' >typed.yaml
    gr-priors --load typed.yaml --save again.yaml fruit.grs >/dev/null
    diff "$golden" again.yaml
}

test_edited_weights_are_used() {
    fruit
    sed 's/weight: 6/weight: 0.1/; s/weight: 3/weight: 0.5/; s/weight: 1$/weight: 0.4/' \
        "$golden" >edited.yaml
    gr-priors --load edited.yaml --save again.yaml fruit.grs | gr-closedvect --min-support 3 |
        columns vector,expected >table.tsv
    diff edited.yaml again.yaml
    # Sizes 2, 3, 4 and 1 hold a feature of share 1/2 with chances 3/4, 7/8, 15/16 and 1/2.
    expect_near 3.0625 "$(sed -n 's/^no=1\t//p' table.tsv)" 0.001
}

test_a_wrong_file_is_refused_with_its_line() {
    fruit
    refused "edited.yaml:3: not a priors file: it has" 's/: priors/: basis/'
    refused "edited.yaml:5: 'records' is the size" 's/records: 4/records: 0/'
    refused "edited.yaml:8: unknown key 'wieght'" '8s/weight/wieght/'
    refused "edited.yaml:7: the key 'weight' is missing" 8d
    refused "edited.yaml:8: '-6' is not a number" 's/weight: 6/weight: -6/'
    refused "edited.yaml:8: '0,6' is not a number" 's/weight: 6/weight: 0,6/'
    refused "edited.yaml:8: a weight may be at most" 's/weight: 6/weight: 1e300/'
    refused "edited.yaml:14: a weight of 0" 's/weight: 6/weight: 0.7/; s/weight: 1$/weight: 0/'
    refused "edited.yaml:12: a histogram is a list of" 's/\[\[1, 3\]\]/[1, 3]/'
    refused "edited.yaml:12: '1.5' is not a whole number" 's/\[1, 3\]/[1.5, 3]/'
    refused "edited.yaml:12: this histogram holds 5 records" 's/\[1, 3\]/[1, 5]/'
    refused "edited.yaml:9: this histogram gives the count 1 twice" 's/\[3, 1\]/[1, 1]/'
    refused "edited.yaml:10: the feature 'apple' is also on line 7" 's/"no"/apple/'
    refused "edited.yaml:5: unknown chemistry 'kekul'" '5i chemistry: [kekul]'
    refused "does not fit" 's/\[\[1, 3\]\]/[]/'
}

test_priors_of_another_basis_are_refused() {
    fruit
    refused "edited.yaml:7: the stream has no feature 'Apple'" s/apple/Apple/
    refused "the stream's feature 'apple' is not listed" 7,9d
}

test_priors_of_other_graphs_under_the_same_names_are_refused() {
    edges AB AC >db.gspan
    edges AB | sed 's/# 0/# mine/' >first.gspan
    edges AC | sed 's/# 0/# mine/' >second.gspan
    gr-featurize --basis first.gspan db.gspan | tee first.grs | gr-priors --save priors.yaml >/dev/null
    gr-priors --load priors.yaml first.grs >/dev/null
    gr-featurize --basis second.gspan db.gspan >second.grs
    expect_failure 1 "belong to another basis" gr-priors --load priors.yaml second.grs
}

test_a_background_is_matched_by_label_text() {
    edges AB AC | gr-featurize >db.grs
    edges ZZ CA BA CA CA >background.gspan
    local expected='records: 5features:'
    expected+='- name: A[x]B  weight: 1  histogram: [[1, 1]]'
    expected+='- name: A[x]C  weight: 3  histogram: [[1, 3]]'
    expect_equal "$expected" "$(saved --background background.gspan db.grs)"
    gr-mine --min-support 1 background.gspan | gr-featurize --basis vertices >background.grs
    expect_equal "$expected" "$(saved --background - db.grs <background.grs)"
}

test_a_background_of_counts_is_matched_by_name() {
    fruit
    printf '%s\n' 'plum,pear: ripe,no,apple' 9,1,1,1 0,0,1,2 9,0,0,3 0,0,1,0 >other.csv
    gr-import other.csv >other.grs
    gr-priors --background other.grs --save priors.yaml fruit.grs >/dev/null
    diff "$golden" priors.yaml
}

test_a_background_may_lack_five_percent_and_no_more() {
    edges AB >background.gspan
    local common
    read -ra common <<<"$(printf 'AB %.0s' {1..18})"
    edges AC "${common[@]}" AB | gr-featurize | gr-priors --background background.gspan >/dev/null
    edges AC "${common[@]}" | gr-featurize >db.grs
    expect_failure 1 "background.gspan: the background does not fit: it lacks the features behind 5.26%" \
        gr-priors --background background.gspan db.grs
    grep -qF "'A[x]C'" failure.err
}

test_a_background_of_another_kind_is_refused() {
    fruit
    edges AB >graphs.gspan
    gr-featurize graphs.gspan >graphs.grs
    expect_failure 1 "does not fit" gr-priors --background fruit.grs graphs.grs
    expect_failure 1 "holds graphs" gr-priors --background graphs.gspan fruit.grs
}

test_other_chemistry_options_are_refused() {
    printf '%s\n' 'CCO a' 'CC=O b' >molecules.smi
    if ! gr-import molecules.smi >plain.grs 2>import.err && grep -qi rdkit import.err; then
        skip "built without RDKit"
    fi
    gr-import --kekule molecules.smi | gr-featurize >kekule.grs
    expect_failure 1 "imported without --kekule" gr-priors --background plain.grs kekule.grs
    gr-priors --save kekule.yaml kekule.grs >/dev/null
    gr-priors --load kekule.yaml kekule.grs >/dev/null
    gr-featurize plain.grs >db.grs
    expect_failure 1 "imported with --kekule" gr-priors --load kekule.yaml db.grs
}

test_a_cut_background_fails_and_saves_nothing() {
    fruit
    gr-closedvect --min-support 1 fruit.grs >whole.grs
    head -c -3 whole.grs >cut.grs
    expect_failure 1 cut.grs gr-priors --background cut.grs --save priors.yaml fruit.grs
    [[ ! -e priors.yaml ]]
}

test_only_other_counts_make_a_separate_background() {
    fruit
    correct() {
        gr-priors "$@" fruit.grs | gr-closedvect --min-support 1 | gr-tarone --test graphrank
    }
    correct --background fruit.grs >/dev/null
    correct --load "$golden" >/dev/null
    sed 's/records: 4/records: 5/' "$golden" >other.yaml
    expect_failure 1 background correct --load other.yaml
}

test_new_priors_drop_graphrank_scores_and_keep_patterns() {
    fruit
    gr-priors fruit.grs | gr-closedvect --min-support 1 | gr-tarone --test graphrank --all >old.grs
    gr-priors old.grs >new.grs
    expect_equal "$(columns vector,support old.grs)" "$(columns vector,support new.grs)"
    expect_equal "" "$(gr-view new.grs | sed -n '1{/pvalue\|expected\|adjusted/p}')"
    expect_equal 0 "$(summary significant old.grs)"
    expect_equal "" "$(summary significant new.grs)"
}

test_new_priors_keep_fishers_test() {
    printf '%s\n' a,b,class 1,1,1{,,,,} 0,1,0{,,,,} >table.csv
    gr-import --class-column class table.csv | gr-tarone --all >tested.grs
    gr-priors tested.grs >new.grs
    expect_equal "$(gr-view tested.grs)" "$(gr-view new.grs)"
    expect_equal 1 "$(summary significant new.grs)"
}

test_misuse_is_explained() {
    edges AB >db.gspan
    expect_failure 1 "pipe through gr-featurize" gr-priors db.gspan
    expect_failure 2 "choose one" gr-priors --background a --load b db.gspan
    expect_failure 2 "standard input" gr-priors --background -
}
