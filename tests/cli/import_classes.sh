# shellcheck shell=bash
# gr-import --classes: every layout gives each record its own class, or is refused.

# The cases put these names, or others, on four records.
NAMES='p q r s'

prepare() {
    local name
    for name in $NAMES; do
        printf 't # %s\nv 0 A\n' "$name"
    done >db.gspan
    printf '%b' "$1" >file.classes
}

# gives EXPECTED TEXT [OPTION...]
gives() {
    prepare "$2"
    expect_equal "$1" "$(gr-import --quiet --classes file.classes "${@:3}" db.gspan | columns class |
        paste -sd '|')"
}

refuses() {
    prepare "$2"
    expect_failure 1 "$1" gr-import --classes file.classes "${@:3}" db.gspan
}

test_classes_that_differ_in_letter_case() {
    gives 'Yes|no|Yes|no' 'Yes\nno\nYES\nNo.\n'
    gives 'AA|Aa|aa|AA' 'AA\nAa\naa\nAA\n'
    refuses "file.classes:3: the class 'Sick' is nearly 'sick'" 'sick\nwell\nSick\nwell\n'
    refuses "file.classes:4: the class 'well.' is nearly 'well'" 'sick\nwell\nsick\nwell.\n'
}

test_one_class_a_line() {
    gives '1|-1|1|-1' '1\n-1\n1\n-1\n'
    gives '1|-1|1|-1' '\xef\xbb\xbf1\r\n\r\n-1 \r\n# remark, remark\r\n\t1 # why\r\n"-1"\r\n\r\n'
    gives 'y|n|n|n' 'y\nn\nn\nn'
    gives 'a|b|c|d' 'a\nb\nc\nd\n'
    gives 'not active|active|active|not active' 'not active\nactive\nactive\nnot active\n'
    gives 'class A|class B|class B|class A' 'class A\nclass B\nclass B\nclass A\n'
    gives 'Group #1|Group #2|Group #1|Group #1' 'Group #1\nGroup #2\nGroup #1\nGroup #1\n'
}

test_spellings_of_one_class() {
    gives '1|1|1|1' '1\n1.0\n+1\n1.000000000000000000e+00\n'
    gives '-1|0|0|1' '-1.0\n-0\n0.0\n1E+00\n'
    gives '-1|-1|1|1' '\xe2\x88\x921\n-1\n1\n1\n'
    gives 'TRUE|FALSE|TRUE|FALSE' 'TRUE\nFALSE\ntrue\nFalse\n'
    gives '2E1|20|007|7.5' '2E1\n20\n007\n7.5\n'
    gives '1|0|1|0' 'p;1,0\nq;0,0\nr;1,0\ns;0\n'
}

test_missing_classes() {
    gives '1|||0' '1\nNA\n#N/A\n0\n'
    gives '1|||0' '1\n""\nnan\n0\n'
    gives '1||0|0' '1\n\n0\n0\n'
    gives '|1||0' 'p,\nq,1\nr\ns,0\n'
    gives 'Na|K|None|K' 'Na\nK\nNone\nK\n'
    gr-import --classes <(printf '1\nNA\n0\n1\n') db.gspan -o out.grs 2>said
    grep -qF '2 classes: 1 (2), 0 (1); 1 without a class' said
}

test_headers() {
    gives '1|0|1|0' 'toxic\n1\n0\n1\n0\n'
    gives 'a|b|c|a' 'Class\na\nb\nc\na\n'
    gives 'a|b|b|a' 'screen\na\nb\nb\na\n'
    gives '1|0|1|0' '#gene,expression\np,1\nq,0\nr,1\ns,0\n'
    gives 'a|b|b|a' 'Results\n\nwho;state\np;a\nq;b\nr;b\ns;a\n'
    gives 'a|b|b|a' 'state,who\na,p\nb,r\nb,q\na,s\n'
    gives '1|0|1|0' 'id,Label,weight\np,1,7\nq,0,8\nr,1,9\ns,0,9\n'
    gives '7|8|9|9' 'id,Label,weight\np,1,7\nq,0,8\nr,1,9\ns,0,9\n' --class-column WEIGHT
    gives '0|1||1' 'liver,skin\n1,0\n0,1\n1,\n0,1\n' --class-column skin
    refuses 'file.classes:1: cannot tell which column' 'who,state,note\np,a,x\nq,b,x\nr,b,x\ns,a,x\n'
}

test_rows_by_id_in_any_order() {
    gives 'a|b|c|d' 's,d\nq,b\np,a\nr,c\n'
    gives 'a|b|c|d' 's d\nq  b\np a\nr c\n'
    NAMES='20001 20005 7 1'
    gives '1|0|0|1' '1\t"a, b"\t1\n7\t"a, b"\t0\n20001.0\t"a, b"\t1\n20005\t"a, b"\t0\n'
    NAMES='p p q q'
    gives '1|0|1|0' 'p,1\np,0\nq,1\nq,0\n'
    refuses "several records are named 'p'" 'p,1\nq,0\n'
}

test_records_without_names() {
    NAMES='0 1 2 3'
    gives 'a|b|c|d' '3,d\n0,a\n1,b\n2,c\n'
    gives 'a|b|c|d' '4,d\n1,a\n2,b\n3,c\n'
    gives '1|0|0|1' 'w,1\nx,0\ny,0\nz,1\n'
    gives '1|0|0|1' ',0\n0,1\n1,0\n2,0\n3,1\n'
    refuses "no row for the record '0'" '1,a\n2,b\n3,c\n5,d\n'
}

test_the_wrong_length_is_refused() {
    refuses 'file.classes:3: 3 classes for 4 records' '1\n0\n1\n'
    refuses 'file.classes:3: 3 classes for 4 records' '1\n0\n1\n\n'
    refuses 'file.classes:5: 5 classes for 4 records' '1\n0\n1\n0\n0\n'
    refuses 'file.classes:5: 5 classes for 4 records' '2\n0\n1\n0\n1\n'
    refuses 'file.classes:5: 5 classes for 4 records' 'a\nb\na\nb\nb\n'
    refuses 'file.classes:4: 3 classes under a header for 4 records' 'toxic\n1\n0\n1\n'
    refuses 'file.classes:4: 3 classes under a header for 4 records' 'class\na\nb\na\n'
    refuses '0 classes for 4 records' ''
    refuses "file.classes:3: the file ends with no row for the record 'r'" 'p,1\nq,0\ns,1\n'
    refuses "file.classes:3: no record is named 'x'" 'p,1\nq,0\nx,0\nr,1\ns,1\n'
    refuses "file.classes:4: the id 'q' is also at line 2" 'p,1\nq,0\nr,0\nq,1\ns,1\n'
    refuses 'file.classes:2: this row has 3 cells' 'p,1\nq,x,0\nr,0\ns,1\n'
    expect_failure 2 'both be on standard input' gr-import --classes -
}

test_ids_from_one_do_not_slip_onto_the_survivors_of_numbered_records() {
    printf 't # %d\nv 0 A\nv 1 B\ne 0 1 x\n' 0 1 2 3 >db.gspan
    printf '%s\n' drop keep keep keep >first.txt
    gr-import --classes first.txt db.gspan | gr-select --class keep -o kept.grs
    printf '%s\n' 1,0 2,1 3,0 4,1 >from-one.csv
    expect_failure 1 "may count from 1" gr-tarone --classes from-one.csv kept.grs
    printf '%s\n' 0,0 1,1 2,0 3,1 >from-zero.csv
    gr-tarone --classes from-zero.csv kept.grs | gr-view --database --columns class >classes
    expect_equal $'class\n1\n0\n1' "$(cat classes)"
}
