# gr-view and gr-select.

make_tested() {
    make_squares
    gr-import --classes db.classes db.gspan | gr-tarone --all -o tested.grs
}

test_records_are_shown_until_there_are_patterns() {
    make_squares
    gr-import --classes db.classes db.gspan -o db.grs
    expect_equal $'name\tclass\tvertices\tedges\tpattern' "$(gr-view db.grs | sed -n 1p)"
    expect_equal $'g1\t1\t5' "$(columns name,class,edges db.grs | sed -n 2p)"
    gr-mine --min-support 25 db.grs -o none.grs
    expect_equal $'name\tvertices\tedges\tsupport\tpattern' "$(gr-view none.grs)"
    expect_equal "$(gr-view db.grs)" "$(gr-view --database none.grs)"
    expect_failure 1 "add --database" gr-view --columns class none.grs
    expect_failure 1 "pipe through gr-pvalue" gr-view --columns pvalue none.grs
    expect_failure 2 "unknown column 'colour'" gr-view --columns name,colour db.grs
}

# With 12 of 12 against 0 of 12, p = 2 / C(24, 12), and the odds ratio is (12.5 / 0.5)^2.
test_a_tested_pattern_has_its_table_and_effect() {
    make_tested
    names=positives,negatives,positives_without,negatives_without,odds_ratio,ci_low,ci_high,pvalue
    columns "$names,significant" tested.grs >rows
    expect_equal $'12\t0\t0\t12\t625\t11.4753\t34040.6\t7.39602e-07\ttrue' "$(sed -n 1p rows)"
}

test_the_matrix_agrees_with_the_occurrences() {
    make_tested
    gr-view --to matrix tested.grs >matrix.tsv
    expect_equal $'name\tclass\t1\t2' "$(sed -n 1p matrix.tsv | cut -f 1-4)"
    awk -F '\t' 'NR > 1 { for (c = 3; c <= NF; c++) if ($c) held[c] = held[c] "," NR - 2 }
        END { for (c = 3; c <= NF; c++) print substr(held[c], 2) }' matrix.tsv >from-matrix
    columns occurrences tested.grs | cmp - from-matrix
    printf 'a,b\n3,0\n0,7\n' >counts.csv
    expect_equal $'name\ta\tb\n0\t3\t0\n1\t0\t7' "$(gr-import counts.csv | gr-view --to matrix)"
}

test_users_text_stays_text_in_tables() {
    printf '%s\n' 'name,class,=f' '=1+1,-1,1' '"say ""hi""",@x,2' $'"a\tb",<b>,3' >odd.csv
    gr-import --name-column name --class-column class odd.csv -o odd.grs
    printf '%s\t%s\t%s\n' "'=1+1" -1 1 '"say ""hi"""' "'@x" 2 'a\tb' '<b>' 3 >expected
    columns name,class,size odd.grs | cmp - expected
    gr-view --to matrix odd.grs | cmp - <(printf "name\tclass\t'=f\n" && cat expected)
}

test_the_summary_has_counts_and_provenance() {
    make_squares
    gr-import --classes db.classes db.gspan | gr-select --class '>=1' |
        gr-mine --threads 2 --min-support 50% --closed | gr-view --summary >summary.yaml
    grep -qx 'records: 12' summary.yaml
    grep -qx 'classes: {"1": 12}' summary.yaml
    grep -qx -- "- gr-select [0-9.]* --class '>=1'" summary.yaml
    grep -q -- '^- gr-mine [0-9.]* --min-support 50% --closed$' summary.yaml
}

test_gspan_text_reads_back_the_same() {
    make_squares
    expect_equal "$(gr-view db.gspan)" "$(gr-view --to gspan db.gspan | gr-view)"
    expect_equal 24 "$(gr-view --to dot db.gspan | grep -c '^graph')"
}

test_select_ranks_and_cuts() {
    make_squares
    gr-mine --min-support 2 db.gspan | gr-featurize | gr-priors | gr-pvalue -o scored.grs
    columns log10_p,support,size,pattern scored.grs | sort -t $'\t' -k1,1g -k2,2nr -k3,3n -k4,4 >sorted
    gr-select scored.grs | columns log10_p,support,size,pattern | cmp - sorted
    gr-select --top 7 scored.grs | columns log10_p,support,size,pattern | cmp - <(head -n 7 sorted)
    kept=$(awk '$1 <= -2' sorted | wc -l)
    ((kept > 0 && kept < $(wc -l <sorted)))
    expect_equal "$kept" "$(gr-select --max-pvalue 0.01 scored.grs | summary patterns)"
    expect_failure 1 "no p-values" bash -c 'gr-mine --min-support 2 db.gspan | gr-select --max-pvalue 0.5'
}

# Records 0-5 hold a, 0-4 b, 4-8 c and 8-9 d. Only a, then c (3 of 5 new), explain mostly new ones.
test_the_cover_keeps_patterns_that_are_mostly_new() {
    printf '%s\n' a,b,c,d 1,1,0,0{,,,} 1,1,1,0 1,0,1,0 0,0,1,0{,} 0,0,1,1 0,0,0,1 >counts.csv
    printf '%s\n' a,b,c,d 0,0,0,1 0,0,1,0 0,1,0,0 1,0,0,0 >patterns.csv
    gr-import counts.csv | gr-match --patterns patterns.csv -o matched.grs
    expect_equal $'a=1\nc=1' "$(gr-select --cover matched.grs | columns vector)"
    expect_equal a=1 "$(gr-select --cover --top 1 matched.grs | columns vector)"
}

test_hits_that_were_chosen_by_their_pvalues_are_not_tested_again() {
    make_tested
    gr-select --top 3 tested.grs -o top.grs
    expect_failure 1 "class" gr-tarone top.grs
}
