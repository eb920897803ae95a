# shellcheck shell=bash

golden=$ROOT/tests/golden/basis.yaml

# A triangle A, B, B with a tail to "no"; a path B, A, B; and a lone vertex.
make_database() {
    printf '%s\n' 't # kite' 'v 0 A' 'v 1 B' 'v 2 B' 'v 3 no' 'e 0 1 1' 'e 0 2 1' 'e 1 2 1' \
        'e 2 3 a=b' 't # path' 'v 0 B' 'v 1 A' 'v 2 B' 'e 0 1 1' 'e 1 2 1' 't # dot' 'v 0 A' >db.gspan
}

# The features behind the golden file.
make_features() {
    printf '%s\n' 't # ring' 'v 0 B' 'v 1 B' 'v 2 A' 'e 0 1 1' 'e 1 2 1' 'e 2 0 1' 't # 1' 'v 0 B' \
        't # 2 * 1' 'v 0 no' 'v 1 B' 'e 0 1 a=b' 't # 3' 'v 0 A' 'v 1 Z' 'e 0 1' >features.gspan
}

# vectors OPTIONS...: the records' vectors, on one line.
vectors() {
    gr-featurize "$@" db.gspan | columns vector | paste -sd ' '
}

# refused TEXT SED: the golden file is refused after this edit.
refused() {
    sed "$2" "$golden" >edited.yaml
    expect_failure 1 "$1" gr-featurize --basis edited.yaml db.gspan
}

test_each_basis_counts_distinct_edge_sets() {
    make_database
    expect_equal 'A=1;B=2;no=1 A=1;B=2 A=1' "$(vectors --basis vertices)"
    expect_equal 'A[1]B=2;B[1]B=1;B[a%3Db]no=1 A[1]B=2 ' "$(vectors)"
    expect_equal 'A[1]B[1]B=2;A[1]B[a%3Db]no=1;B[1]A[1]B=1;B[1]B[a%3Db]no=1 B[1]A[1]B=1 ' \
        "$(vectors --basis subgraphs:2)"
    expect_equal 1 "$(gr-featurize --basis subgraphs:4 db.gspan | summary features)"
    expect_failure 1 "the graphs are too small" gr-featurize --basis subgraphs:5 db.gspan
}

test_the_weights_guide_the_choice_of_features() {
    make_database
    choose() { vectors --basis subgraphs:2 --features 2 --weights "$1" | cut -d ' ' -f 1; }
    expect_equal 'B[1]A[1]B=1;A[1]B[1]B=2' "$(choose 1,0,0,0)"
    expect_equal 'B[1]A[1]B=1;B[1]B[a%3Db]no=1' "$(choose 1,0,1,0)"
    make_features
    expect_equal 'B=2 B=2 ' "$(vectors --basis features.gspan --features 1 --weights 1,0,0,0)"
    expect_equal 'ring=1  ' "$(vectors --basis features.gspan --features 1 --weights 1,1,0,0)"
    expect_equal 3 "$(gr-featurize --features 99 db.gspan | summary features)"
}

test_a_saved_basis_matches_the_golden_file_and_loads_back() {
    make_database
    make_features
    expected='ring=1;B=2;B[a%3Db]no=1 B=2 '
    expect_equal "$expected" "$(vectors --basis features.gspan --save saved)"
    diff "$golden" saved
    expect_equal "$expected" "$(vectors --basis saved --save again.yaml)"
    diff "$golden" again.yaml
    expect_equal "$expected" "$(vectors --basis <(cat saved))"
    { printf '\xef\xbb\xbf# mine\n' && sed 's/$/\r/' "$golden"; } >windows.YML
    expect_equal "$expected" "$(vectors --basis windows.YML)"
}

test_a_hand_written_basis_needs_only_vertices_and_edges() {
    make_database
    printf '%s\n' 'graphrank: basis' 'version: 1' 'features:' '- vertices: [no]' \
        '- {name: 7, vertices: [B, A], edges: [[1, 0, 1], [0, 1, 1]]}' >mine.yaml
    expect_equal 'no=1;7=2 7=2 ' "$(vectors --basis mine.yaml)"
}

test_a_wrong_basis_file_is_explained_with_its_line() {
    make_database
    refused "edited.yaml:1: not a basis file: it has" 's/: basis/: priors/'
    refused "edited.yaml:4: unknown key 'nmae'" 's/name:/nmae:/'
    refused "edited.yaml:7: '3' is not a whole number from 0 to 2" 's/\[1, 2,/[1, 3,/'
    refused "edited.yaml:7: this edge is a loop" 's/\[1, 2,/[1, 1,/'
    refused "edited.yaml:7: expected an edge" 's/\[1, 2, "1"\]/1-2/'
    refused "edited.yaml:7: two vertices are joined by two labels" 's/\[1, 2, "1"/[1, 0, "2"/'
    refused "edited.yaml:8: the vertices and edges make C, not B" 's/vertices: \[B\]/vertices: [C]/'
    refused "edited.yaml:8: this feature is not connected" 's/vertices: \[B\]/vertices: [B, B]/'
    refused "edited.yaml:9: a feature needs from 1" 's/vertices: \[B\]/vertices: []/'
    refused "edited.yaml:8: the feature at line 4 is called 'B' too" 's/name: ring/name: B/'
    refused "the same graph as the one at line 8" "\$a- vertices: [B]"
    refused "edited.yaml: no features" "4,\$d; s/features:/features: []/"
    refused "no record holds any feature" 's/B/b/g; s/A\[1\]b\[1\]b\[1\]@0//; /pattern/s/: .*/:/'
}

test_patterns_get_vectors_and_stages_keep_their_order() {
    make_database
    gr-mine --min-support 2 db.gspan | gr-featurize --basis vertices | gr-featurize -o mined.grs
    expect_equal 'A[1]B=1 A[1]B=2' "$(columns vector mined.grs | sort | paste -sd ' ')"
    gr-priors mined.grs | expect_failure 1 "before gr-priors" gr-featurize
    gr-featurize db.gspan | gr-closedvect --min-support 1 -o vectors.grs
    expect_failure 1 "sub-vectors of its present basis" gr-featurize vectors.grs
    printf 'a,b\n1,2\n' >counts.csv
    gr-import counts.csv | expect_failure 1 "counts, not graphs" gr-featurize
}

test_wrong_options_are_usage_errors() {
    for basis in subgraphs:0 subgraphs: subgraphs:x subgraphs edge; do
        expect_failure 2 "subgraphs:K" gr-featurize --basis $basis
    done
    for weights in 1 1,1,1 1,1,1,1,1 1,1,1,-1 1,1,,1 1,1,1,1e999 '1,1,1,1,'; do
        expect_failure 2 "four numbers" gr-featurize --features 2 --weights "$weights"
    done
    expect_failure 2 "add --features" gr-featurize --weights 1,0,0,0
}

test_the_actives_have_318_three_edge_features() {
    need_shared
    gr-import --classes "$SHARED/data/graphs/hiv.classes" "$SHARED/data/graphs/hiv_kekule.gspan.gz" |
        gr-select --class CA -o actives.grs
    gr-featurize --basis subgraphs:3 --threads 1 actives.grs -o one.grs
    expect_equal 318 "$(summary features one.grs)"
    gr-featurize --basis subgraphs:3 --threads 4 actives.grs | cmp - one.grs
}

test_a_stream_given_as_a_basis_is_called_one() {
    make_squares
    gr-import db.gspan -o db.grs
    expect_failure 1 'db.grs: this is a stream' gr-featurize --basis db.grs db.gspan
}
