# shellcheck shell=bash
# gr-import on gSpan text and TUDataset folders, as people really have them.

# Two graphs: a path C-O-C with labels 1 and 2, and one edge N-C.
CLEAN='t # 0\nv 0 C\nv 1 O\nv 2 C\ne 0 1 1\ne 1 2 2\nt # 1\nv 0 N\nv 1 C\ne 0 1 1\n'

import() {
    printf '%b' "$1" | gr-import --quiet "${@:2}"
}

# as_text TEXT [OPTION...]: the graphs as gr-view writes them, on one line.
as_text() {
    import "$@" | gr-view --to gspan | paste -sd ';'
}

reads_as_clean() {
    import "$CLEAN" | columns name,pattern >clean.tsv
    import "$@" | columns name,pattern | diff clean.tsv - || fail "misread: $*"
}

refuses() {
    printf '%b' "$2" >bad.gspan
    expect_failure 1 "$1" gr-import bad.gspan -o out.grs
    [[ ! -e out.grs ]] || fail "a failed run left its output"
    expect_equal 1 "$(wc -l <failure.err)"
}

test_clean_text_comes_back_as_it_was() {
    expect_equal "$(printf '%b' "$CLEAN" | paste -sd ';')" "$(as_text "$CLEAN")"
}

test_line_ends_and_byte_order_marks() {
    reads_as_clean "${CLEAN//\\n/\\r\\n}"
    reads_as_clean "${CLEAN//\\n/\\r}"
    reads_as_clean "${CLEAN//\\n/\\r\\r\\n}"
    reads_as_clean "${CLEAN%\\n}"
    reads_as_clean "$CLEAN\x1a"
    reads_as_clean "\xef\xbb\xbf$CLEAN"
    reads_as_clean "${CLEAN//t #/\\xef\\xbb\\xbft #}"
}

test_utf16() {
    reads_as_clean "\xff\xfe$(printf %s "$CLEAN" | sed -E 's/\\n|./&\\x00/g')"
    reads_as_clean "\xfe\xff$(printf %s "$CLEAN" | sed -E 's/\\n|./\\x00&/g')"
    refuses 'bad.gspan:1: a NUL byte' 't\x00 \x00'
    refuses 'UTF-16 text is cut short' '\xff\xfet\x00 '
}

test_bytes_that_are_not_utf8_are_named() {
    refuses 'bad.gspan:2: byte 0xE9 is not UTF-8' 't # 0\nv 0 caf\xe9\n'
    refuses 'bad.gspan:2: byte 0xED is not UTF-8' 't # 0\nv 0 \xed\xa0\x80\n'
    refuses 'bad.gspan:2: byte 0xC0 is not UTF-8' 't # 0\nv 0 \xc0\x80\n'
    expect_equal 't # 0;v 0 café' "$(as_text 't # 0\nv 0 café\n')"
}

test_spacing_and_blank_lines() {
    reads_as_clean "${CLEAN// /\\t}"
    reads_as_clean "${CLEAN// /  \\t }"
    reads_as_clean "${CLEAN// /\\xc2\\xa0}"
    reads_as_clean "\n \n${CLEAN//\\n/ \\n\\n  }"
    reads_as_clean "${CLEAN//t # /t }"
    reads_as_clean "${CLEAN//t # /t#}"
    reads_as_clean "${CLEAN//v /V }"
}

test_comments() {
    reads_as_clean "# a \"title\n% more\n// more\n$CLEAN# end"
    reads_as_clean "${CLEAN//\\n/ # a \"remark\\n}"
    reads_as_clean "${CLEAN//\\n/ #remark\\n}"
}

test_a_hash_may_be_a_label() {
    expect_equal 't # 0;v 0 #6;v 1 #7;e 0 1 #' "$(as_text 't # 0\nv 0 #6\nv 1 #7 # N\ne 0 1 #\n')"
}

test_the_closing_line() {
    reads_as_clean "${CLEAN}t # -1\n"
    reads_as_clean "${CLEAN}t # -1 the end\n"
    reads_as_clean "${CLEAN/t # 1/t # -1\\nt # 1}t # -1"
}

test_vertex_ids_of_any_kind() {
    local second='t # 1\nv 0 N\nv 1 C\ne 0 1 1\n'
    reads_as_clean "t # 0\nv 1 C\nv 2 O\nv 3 C\ne 1 2 1\ne 2 3 2\n$second"
    reads_as_clean "t # 0\nv 0 C\nv 7 O\nv 99999999999 C\ne 0 7 1\ne 7 99999999999 2\n$second"
    reads_as_clean "t # 0\nv 2 C\nv 0 C\nv 1 O\ne 1 2 2\ne 1 0 1\n$second"
    reads_as_clean "t # 0\nv a C\nv -1 O\nv c C\ne a -1 1\ne -1 c 2\n$second"
    reads_as_clean "t # 0\nv 0 C\ne 0 1 1\nv 1 O\ne 1 2 2\nv 2 C\n$second"
}

test_names_and_labels_of_any_kind() {
    local text='t # "acetic acid"\nv 0 -1\nv 1 70000\nv 2 "a \\"b\\""\ne 0 1 -7\ne 1 2 007\n'
    expect_equal "$(printf '%b' "$text" | paste -sd ';')" "$(as_text "$text")"
    expect_equal 'acetic acid;1;x' "$(import 't # acetic  acid\nt\nt # x * 3\n' | columns name | paste -sd ';')"
}

test_no_edge_labels() {
    local text='t # 0\nv 0 A\nv 1 B\nv 2 A\ne 0 1\ne 1 2 # why\ne 0 2\n'
    expect_equal 't # 0;v 0 A;v 1 B;v 2 A;e 0 1;e 1 2;e 0 2' "$(as_text "$text")"
    refuses 'bad.gspan:6: this edge has no label, but the one at line 5' \
        't # 0\nv 0 A\nv 1 B\nv 2 A\ne 0 1 1\ne 1 2'
}

test_edges_in_both_directions() {
    reads_as_clean "${CLEAN//e 0 1 1/e 0 1 1\\ne 1 0 1}"
}

test_empty_graphs_and_isolated_vertices_are_kept() {
    expect_equal '0 0;3 1;0 0' \
        "$(import 't # 0\nt # 1\nv 0 A\nv 1 A\nv 2 A\ne 0 1 x\nt # 2\n' | columns vertices,edges |
            tr '\t' ' ' | paste -sd ';')"
}

test_malformed_lines_are_named() {
    local start='t # 0\nv 0 A\nv 1 B\n'
    refuses 'bad.gspan:4: a loop' "${start}e 1 1 x\n"
    refuses 'bad.gspan:5: a parallel edge: line 4' "${start}e 0 1 x\ne 1 0 y\nt # 1\n"
    refuses 'bad.gspan:4: an edge to the unknown vertex 2' "${start}e 0 2 x\nt # 1\nv 2 A\n"
    refuses 'bad.gspan:4: vertex 1 is declared twice' "${start}v 1 B\n"
    refuses 'bad.gspan:4: a vertex needs an id and a label' "${start}v 2\n"
    refuses 'bad.gspan:4: an edge needs two vertex ids' "${start}e 0\n"
    refuses "bad.gspan:4: 'y' follows the label" "${start}e 0 1 x y\n"
    refuses 'bad.gspan:4: the quote in "x is never closed' "${start}e 0 1 \"x\n"
    refuses "bad.gspan:4: expected gSpan text" "${start}q 1\n"
    refuses 'bad.gspan:1: no graph has begun' 'v 0 A\n'
    refuses 'no records: the input is empty' ''
    refuses 'no records' '# nothing\nt # -1\n'
}

test_simplify_counts_what_it_drops() {
    printf 't # 0\nv 0 A\nv 1 B\ne 0 0 x\ne 0 1 x\ne 1 0 x\ne 0 1 y\ne 1 0 y\ne 0 1 z\n' >multi.gspan
    gr-import --simplify multi.gspan -o out.grs 2>said
    grep -qF 'dropped 3 loops or parallel edges' said
    expect_equal 3 "$(summary '  simplified' out.grs)"
    expect_equal 't # 0;v 0 A;v 1 B;e 0 1 x' "$(gr-view --to gspan out.grs | paste -sd ';')"
}

test_a_line_past_the_limit_is_refused() {
    expect_failure 1 'standard input:1: the line is longer than the limit of 64 MiB' \
        gr-import --format gspan < <(tr '\0' x </dev/zero)
}

test_a_graph_past_the_limit_is_refused() {
    expect_failure 1 'standard input:10000002: the graph has more than the limit of 10000000' \
        gr-import < <(echo 't # 0' && paste -d ' ' <(yes v) <(seq 0 20000000) <(yes 0))
}

test_a_hub_with_thousands_of_labels() {
    awk 'BEGIN {
        print "t # hub"
        for (v = 100000; v >= 0; v--) print "v", v, "L" v % 70000
        for (v = 1; v <= 100000; v++) print "e", v, 0, v "\ne", 0, v, v
    }' | gr-import -o hub.grs 2>said
    grep -qF '1 graph, 100001 vertices, 100000 edges' said
    expect_equal 'e 99999 100000 1' "$(gr-view --to gspan hub.grs | grep -m 1 '^e')"
}

test_compressed_files_and_telling_formats() {
    need_program gzip
    printf '%b' "$CLEAN" | tee graphs.dat graphs.txt | gzip >graphs.GSPAN.gz
    for file in graphs.dat graphs.txt graphs.GSPAN.gz; do
        expect_equal 2 "$(gr-import --quiet "$file" | summary records)"
    done
    head -c 30 graphs.GSPAN.gz >cut.gspan.gz
    expect_failure 1 'cut.gspan.gz: the gzip data is cut short' gr-import cut.gspan.gz
    expect_failure 1 'cannot tell the format' gr-import <<<'1 2 3'
    expect_failure 1 'already a stream' gr-import <(import "$CLEAN")
    expect_failure 1 'save the sheet as CSV' gr-import <(printf 'PK\3\4')
    expect_failure 2 '--class-column does not apply' gr-import --class-column x graphs.txt
}

test_zstd_input() {
    need_program zstd
    printf '%b' "$CLEAN" | zstd -q -o graphs.gspan.zst
    expect_equal 2 "$(gr-import --quiet graphs.gspan.zst | summary records)"
}

make_dataset() {
    mkdir -p set
    printf '1, 2\n2, 1\n2, 3\n3, 2\n4, 5\n5, 4\n' >set/X_A.txt
    printf '1\n1\n2\n2\n1\n1\n' >set/X_edge_labels.txt
    printf '1\n1\n1\n2\n2\n' >set/X_graph_indicator.txt
    printf 'C\nO\nC\nN\nC\n' >set/X_node_labels.txt
    printf -- '-1\n1\n' >set/X_graph_labels.txt
}

test_a_tudataset() {
    make_dataset
    reads_as_clean '' set
    reads_as_clean '' set/X_A.txt
    expect_equal '-1 1' "$(gr-import --quiet set/ | columns class | paste -sd ' ')"
    expect_equal 'a b' "$(printf 'a\nb\n' | gr-import --quiet --classes - set | columns class | paste -sd ' ')"
    sed -i 's/, /\t/; s/[0-9]$/&.0/; s/$/ # remark\r\n/' set/*
    printf ',\n' >>set/X_A.txt
    mkdir outer && mv set outer/raw
    reads_as_clean '' outer
}

test_a_tudataset_without_label_files() {
    make_dataset
    rm set/*labels.txt
    expect_equal 't # 0;v 0 0;v 1 0;v 2 0;e 0 1;e 1 2;t # 1;v 0 0;v 1 0;e 0 1' "$(as_text '' set)"
}

test_a_tudataset_out_of_order_and_with_an_empty_graph() {
    mkdir set
    printf '3\n1\n3\n1\n' >set/X_graph_indicator.txt
    printf 'A\nB\nC\nD\n' >set/X_node_labels.txt
    printf '3,1\n2,4\n' >set/X_A.txt
    expect_equal 't # 0;v 0 B;v 1 D;e 0 1;t # 1;t # 2;v 0 A;v 1 C;e 1 0' "$(as_text '' set)"
}

# refuses_dataset MESSAGE PART SED_SCRIPT
refuses_dataset() {
    make_dataset
    sed -i "$3" "set/X_$2.txt"
    expect_failure 1 "$1" gr-import set
}

test_faults_in_a_tudataset_are_named() {
    refuses_dataset 'X_A.txt:3: an edge to the unknown vertex 6' A '3s/.*/2, 6/'
    refuses_dataset 'X_A.txt:1: an edge to the unknown vertex 0' A '1s/.*/0, 1/'
    refuses_dataset 'X_A.txt:3: this edge joins graph 1 to graph 2' A '3s/.*/2, 4/'
    refuses_dataset 'X_A.txt:2: expected two vertex numbers' A '2s/.*/2/'
    refuses_dataset 'X_node_labels.txt:4: the file ends with no label' node_labels 1d
    refuses_dataset 'X_edge_labels.txt:7: more labels' edge_labels 1p
    refuses_dataset 'X_graph_labels.txt:1: 1 class for 2 records' graph_labels 1d
    refuses_dataset 'X_graph_indicator.txt:5: graph 999999999' graph_indicator '5s/.*/999999999/'
    refuses_dataset 'X_A.txt:2: a parallel edge' edge_labels '2s/1/3/'
    refuses_dataset 'X_A.txt:3: a loop' A '3s/.*/2, 2/'
    expect_equal 1 "$(gr-import --quiet --simplify set | summary '  simplified')"
    cp set/X_A.txt set/Y_A.txt
    expect_failure 1 'several datasets' gr-import set
    rm set/X_graph_indicator.txt
    expect_failure 1 'X_graph_indicator.txt: missing' gr-import set/X_A.txt
    mkdir other
    expect_failure 1 'not a TUDataset' gr-import other
}

test_reference_graphs_have_their_records_and_classes() {
    need_shared
    local file records classes
    while read -r file records classes; do
        gr-import --quiet --classes "$SHARED/data/graphs/$classes.classes" \
            "$SHARED/data/graphs/$file" -o out.grs
        expect_equal "$records" "$(summary records out.grs)"
        columns class out.grs | cmp - <(awk '{ print $NF }' "$SHARED/data/graphs/$classes.classes")
    done <<'END'
Chemical_340.gspan 340 Chemical_340
DD.gspan 1178 DD
MUTAG.gspan 188 MUTAG
NCI1.gspan 4110 NCI1
PTC_MR.gspan 344 PTC_MR
hiv_kekule.gspan.gz 41127 hiv
salmonella.gspan 800 salmonella
END
    gr-import --quiet "$SHARED/data/graphs/Compound_422.gspan" | gr-view --to gspan |
        cmp - <(tr -d '\r' <"$SHARED/data/graphs/Compound_422.gspan" | grep .)
}

test_reference_tudatasets_equal_their_conversions() {
    need_shared
    cmp <(gr-import --quiet "$SHARED/data/tu/MUTAG" | columns pattern) \
        <(columns pattern "$SHARED/data/graphs/MUTAG.gspan")
    cmp <(gr-import --quiet "$SHARED/data/tu/NCI1" | columns vertices,edges) \
        <(columns vertices,edges "$SHARED/data/graphs/NCI1.gspan")
    gr-import --quiet "$SHARED/data/tu/ENZYMES" | columns class |
        cmp - "$SHARED/data/tu/ENZYMES/ENZYMES_graph_labels.txt"
}

test_a_tudataset_whose_edges_are_lost_is_refused() {
    mkdir cut
    printf '1\n1\n' >cut/x_graph_indicator.txt
    : >cut/x_A.txt
    expect_failure 1 'x_A.txt: the file lists no edge' gr-import cut
}
