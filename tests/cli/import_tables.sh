# shellcheck shell=bash
# gr-import on count tables and baskets, as people really have them.

CLEAN='name,class,a,b\nx,sick,3,0\ny,well,1,12\nz,sick,0,0\n'
EXPECTED='x sick a=3|y well a=1;b=12|z sick '

# records COLUMNS FILE TEXT [OPTION...]: those columns, on one line.
records() {
    printf '%b' "$3" >"$2"
    gr-import --quiet "${@:4}" "$2" | columns "$1" | tr '\t' ' ' | paste -sd '|'
}

reads_as_clean() {
    expect_equal "$EXPECTED" "$(records name,class,vector table.csv "$@")"
}

refuses() {
    printf '%b' "$2" >bad.csv
    expect_failure 1 "$1" gr-import "${@:3}" bad.csv
}

baskets() {
    records vector baskets.dat "$@"
}

test_separators() {
    reads_as_clean "$CLEAN"
    reads_as_clean "${CLEAN//,/;}"
    reads_as_clean "${CLEAN//,/\\t}"
    reads_as_clean "${CLEAN//,/|}"
    reads_as_clean "${CLEAN//,/   }"
    reads_as_clean "${CLEAN//,/ , }"
    reads_as_clean "sep=;\n${CLEAN//,/;}"
    reads_as_clean "\xef\xbb\xbf${CLEAN//\\n/,\\r\\n}"
}

test_quotes() {
    reads_as_clean '"name","class","a","b"\n"x","sick","3","0"\n"y",well,1,"12"\nz,sick,0,0'
    expect_equal '"p, ""q""" a;b=1|"3"" disk" a;b=2' \
        "$(records name,vector t.csv 'id,"a;b"\n"p, ""q""",1\n3" disk,2\n' | tr -d '\134')"
    refuses "bad.csv:4: '-1'" 'id,a\n"two\nlines",1\nx,-1\n'
    refuses 'bad.csv:2: a quote in this row is never closed' 'id,a\n"x,1\ny,2\n'
    refuses 'bad.csv:2: a stray quote' 'id,a\n"x,1\n"y",2\nz,3\n'
}

test_titles_comments_and_empty_rows() {
    reads_as_clean "Fruit survey\n\n$CLEAN"
    reads_as_clean "Fruit survey,,,\nExported:,2024,,\n,,,\n$CLEAN"
    reads_as_clean "Fruit, by person\n${CLEAN//,/;}"
    reads_as_clean "# made by a, b, c, d\n${CLEAN//\\n/\\n# remark\\n}"
    reads_as_clean "${CLEAN//\\n/\\n,,,\\n \\n}"
    reads_as_clean "${CLEAN/12/12 # a dozen}"
    reads_as_clean "#$CLEAN"
    reads_as_clean "$(seq -f '# setting %g, of many' 200)\n$CLEAN"
    reads_as_clean ",,,,\n,${CLEAN//\\n/\\n,}"
}

test_other_spellings_of_counts() {
    reads_as_clean 'name,class,a,b\nx,sick,3.0,0.00\ny,well,TRUE,1.2e+01\nz,sick,false,-0\n'
    reads_as_clean 'name;class;a;b\nx;sick;3,0;0,0\ny;well;+1;012\nz;sick;;\n'
}

test_column_names_in_any_case_and_order() {
    reads_as_clean "${CLEAN/name,class/NAME,Class}"
    reads_as_clean "${CLEAN/class/Health}" --class-column HEALTH
    reads_as_clean "${CLEAN/class/Health}" --class-column 2
    reads_as_clean 'a,state,b,who\n3,sick,0,x\n1,well,12,y\n0,sick,0,z\n' --class-column state
    expect_equal '7 a=3|9 a=1' "$(records name,vector t.csv 'patient_id,a\n7,3\n9,1\n')"
    expect_equal '7 a=3|9 a=1' "$(records name,vector t.csv 'a,ID\n3,7\n1,9\n')"
    expect_equal '7 a=3|9 a=1' "$(records name,vector t.csv 'a,n\n3,7\n1,9\n' --name-column N)"
}

test_other_text_columns_are_left_out_and_named() {
    reads_as_clean 'name,class,a,note,b\nx,sick,3,seen,0\ny,well,1,,12\nz,sick,0,lost,0\n'
    gr-import table.csv -o out.grs 2>said
    grep -qF 'ignored columns: note' said
}

test_tables_from_pandas_and_r() {
    expect_equal '0 a=3|1 a=1;b=2' "$(records name,vector t.csv ',a,b\n0,3,0\n1,1,2\n')"
    expect_equal '0 0=3|1 0=1;1=2' "$(records name,vector t.csv ',0,1\n0,3,0\n1,1,2\n')"
    expect_equal '1 a=3|2 a=1;b=2' "$(records name,vector t.csv '"a" "b"\n"1" 3 0\n"2" 1 2\n')"
    expect_equal 'x a=3|y a=1;b=2' "$(records name,vector t.tsv 'a\tb\nx\t3\t0\ny\t1\t2\n')"
    expect_equal 'x 2023=3|y 2024=2' "$(records name,vector t.csv 'name,2023,2024\nx,3,0\ny,0,2\n')"
}

test_no_row_is_lost() {
    expect_equal 'f1=3|f1=1;f2=2' "$(records vector t.csv '3,0\n1,2\n')"
    expect_equal 'x f1=3|y f1=1;f2=2' "$(records name,vector t.csv 'x,3,\ny,1,2\n')"
    expect_equal '#1 a=3|#2 a=1' "$(records name,vector t.csv 'id,a\n#1,3\n#2,1\n')"
    expect_equal 'a=3||a=1' "$(records vector t.csv 'a\n3\n0\n1\n')"
}

test_bad_cells_and_rows_are_named() {
    refuses "bad.csv:3: '-1' in column 3 (a) is negative" "${CLEAN/well,1/well,-1}"
    refuses "bad.csv:3: '1.5' in column 3 (a) is fractional" "${CLEAN/well,1/well,1.5}"
    refuses "bad.csv:3: 'NA' in column 3 (a) is a missing value" "${CLEAN/well,1/well,NA}"
    refuses "bad.csv:2: 'few' in column 3 (a) is not a count" "${CLEAN/3/few}"
    refuses "bad.csv:2: '1000000001' in column 3 (a) is above the limit" "${CLEAN/3/1000000001}"
    refuses "bad.csv:2: '3,000' in column 3 (a) may have a decimal mark" "${CLEAN/3/\"3,000\"}"
    refuses "bad.csv:2: '3.000' in column 2 (b) may have a decimal mark" 'a;b\n1;3.000\n'
    refuses "bad.csv:3: 'x' in column 1 (a) is not a count" 'a,b\n1,2\nx,3\n'
    refuses 'bad.csv:3: this row ends at column 3' "${CLEAN/,12/}"
    refuses 'bad.csv:3: this row has 5 cells' "${CLEAN/12/1,200}"
    refuses "bad.csv:1: columns 3 and 4 are both named 'a'" "${CLEAN/,b/,a}"
    refuses 'bad.csv:5: the last row is the total' "${CLEAN}Total,,4,12\n"
    refuses 'bad.csv:1: the last column is the total' 'a,b,Sum\n1,2,3\n4,0,4\n'
    refuses 'one of name, class, a, b' "$CLEAN" --class-column health
    refuses 'no records' 'name,a,b\n'
    refuses 'no records' ''
    refuses 'no records: the input is empty' '' --class-column health
}

test_a_table_is_recognised_on_standard_input() {
    expect_equal 'sick well sick' \
        "$(printf '%b' "$CLEAN" | gr-import --quiet | columns class | paste -sd ' ')"
}

test_a_wide_sparse_table() {
    awk 'BEGIN {
        for (row = 0; row <= 20; row++)
            for (c = 1; c <= 70000; c++)
                printf "%s%s", row == 0 ? "g" c : c == row * 3500, c < 70000 ? "," : "\n"
    }' >wide.csv
    expect_equal g70000=1 "$(gr-import --quiet wide.csv | columns vector | tail -n 1)"
}

test_a_row_past_the_limit_is_refused() {
    expect_failure 1 'standard input:1: this row has more than the limit of 10000000 cells' \
        gr-import --format table < <(head -c 10000001 /dev/zero | tr '\0' ,)
}

test_baskets_count_repeats() {
    local expected='1=2;2=1|70000=1|1=1;70000=1'
    expect_equal "$expected" "$(baskets '1 2 1\n70000\n70000 1\n')"
    expect_equal "$expected" "$(baskets '# a, b\n1\t2  1.0 \r\n\r\n70000 # c\r\n70000 1')"
    expect_equal "$expected" "$(baskets '1,2,1\n70000,,\n70000, 1\n')"
    expect_equal "$expected" "$(baskets '1 2 -1 1 -1 -2\n70000 -1 -2\n70000 -1 1 -1 -2\n')"
}

test_baskets_of_words() {
    expect_equal 'jam=1|jam=1;tea=1' "$(baskets 'jam\ntea jam\n')"
    local expected='jam=1|green tea=1|jam=1;green tea=1'
    expect_equal "$expected" "$(baskets 'jam\ngreen tea\n"green tea",jam\n')"
    expect_equal "$expected" "$(baskets 'jam\ngreen tea\ngreen tea\tjam\n')"
}

test_a_column_with_units_is_not_dropped_as_text() {
    refuses "bad.csv:2: '3 kg' in column 2 (a) is not a count" 'id,a,b\nx,3 kg,1\ny,2 kg,0\n'
    refuses "bad.csv:2: '3%' in column 2 (a) is not a count" 'id,a,b\nx,3%,1\n'
    refuses "bad.csv:2: '£3' in column 2 (a) is not a count" 'id,a,b\nx,£3,1\n'
}

test_a_stray_comma_does_not_join_every_baskets_items() {
    refuses 'but some have a comma' 'milk bread\njam, eggs\nmilk tea\n' --format baskets
    expect_equal 'whole milk=1|whole milk=1;jam=1|rye bread=1' \
        "$(baskets '"whole milk"\nwhole milk,jam\n"rye bread"\n')"
}

test_a_line_of_names_above_numbers() {
    expect_equal 'news=1;tech=2|home=1' "$(baskets '% Names:\n\nhome news tech\n\n% Visits:\n3 2 3\n1\n')"
    expect_equal 'b=1' "$(baskets "$(seq -f '%% %g' 200)\na b\n2\n")"
    expect_equal '2=1' "$(baskets "$(seq -f '%% %g' 5000)\n2\n")"
    refuses "bad.csv:3: '3' is not a number from 1 to 2, but line 1" 'a b\n1\n3\n' --format baskets
    refuses "bad.csv:1: item 2, 'a'" 'a a\n1\n' --format baskets
}

test_reference_vectors() {
    need_shared
    local folder=$SHARED/data/vectors file records features
    while read -r file records features; do
        gr-import --quiet "$folder/$file" | gr-view --summary >summary.yaml
        grep -qx "records: $records" summary.yaml
        grep -qx "features: $features" summary.yaml
    done <<'END'
Compound_422_p2.tsv 422 184
NCI1_p1.tsv 4110 46
lamp_sample.csv 15 4
mushroom.dat 8124 117
msnbc990928.seq.gz 989818 17
END
    gr-import --quiet "$folder/NCI1_p2.tsv" | columns size |
        cmp - <(awk 'NR > 1 { s = 0; for (i = 1; i <= NF; i++) s += $i; print s }' "$folder/NCI1_p2.tsv")
    gr-import --quiet --classes "$folder/lamp_sample.classes" "$folder/lamp_sample.csv" |
        columns name,class | cmp - <(tail -n +2 "$folder/lamp_sample.classes" | tr , '\t')
    gr-import --quiet --classes "$folder/mushroom.classes" "$folder/mushroom.dat" | columns class |
        cmp - "$folder/mushroom.classes"
}

test_a_column_of_answers_does_not_pass_for_names() {
    printf 'smoker,fever\nyes,1\nno,0\nyes,2\n' >answers.csv
    expect_equal smoker "$(gr-import answers.csv | gr-view --summary | sed -n 's/.*ignored_columns: //p')"
    printf 'Patient,fever\n101,1\n' >numbered.csv
    expect_equal $'101\tfever=1' "$(gr-import numbered.csv | columns name,vector)"
}

test_a_line_of_quotes_is_read_in_one_pass() {
    awk 'BEGIN { printf "\"a\""; for (i = 0; i < 2000000; i++) printf "\"\""; print "" }' >quotes.dat
    expect_equal a=1 "$(gr-import --time-limit 60 quotes.dat | columns vector)"
}

test_a_long_preamble_hides_no_header() {
    { seq -f '# remark %g' 10000 && printf 'a,b\n1,2\n'; } >long.csv
    expect_equal 'a=1;b=2' "$(gr-import long.csv | columns vector)"
    echo 3,x >>long.csv
    expect_failure 1 "long.csv:10003: 'x'" gr-import long.csv
    { seq -f '#remark%g' 5000 && echo a,b; } >unspaced.csv
    expect_failure 1 'unspaced.csv:5001: the table has no column' gr-import unspaced.csv
}
