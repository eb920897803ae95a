# shellcheck shell=bash
# What every shell case can call. Cases run under `set -eu -o pipefail`.

trap 'echo "${BASH_SOURCE[0]##*/}:$LINENO: failed: $BASH_COMMAND" >&2' ERR

fail() {
    echo "$*" >&2
    exit 1
}

skip() {
    echo "$*"
    exit 77
}

need_shared() {
    [[ -d $SHARED/data ]] || skip "no reference data; set SHARED to its folder"
}

need_program() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# expect_equal EXPECTED ACTUAL
expect_equal() {
    [[ $1 == "$2" ]] || fail "${BASH_SOURCE[1]##*/}:${BASH_LINENO[0]}: expected '$1', got '$2'"
}

# expect_near EXPECTED ACTUAL TOLERANCE
expect_near() {
    awk -v a="$1" -v b="$2" -v t="$3" 'BEGIN { exit !(b ~ /[0-9]/ && a - b <= t && b - a <= t) }' ||
        fail "${BASH_SOURCE[1]##*/}:${BASH_LINENO[0]}: expected $1 within $3, got '$2'"
}

# expect_failure STATUS TEXT COMMAND...: the command exits thus, with TEXT on standard error.
expect_failure() {
    local expected=$1 text=$2 status=0
    shift 2
    "$@" >failure.out 2>failure.err || status=$?
    ((status == expected)) || fail "$*: expected status $expected, got $status: $(cat failure.err)"
    grep -qF -- "$text" failure.err || fail "$*: expected '$text' in: $(cat failure.err)"
}

# summary KEY [FILE]: one value of a stream's summary.
summary() {
    gr-view --summary "${2:--}" | sed -n "s/^$1: //p"
}

# columns NAMES [FILE]: those columns of a stream's table, without the header.
columns() {
    gr-view --columns "$1" "${2:--}" | tail -n +2
}

# Writes db.gspan and db.classes: 24 squares with a tail, which ends in N in the 12 of class 1.
make_squares() {
    local i
    for i in {0..23}; do
        printf 't # g%d\nv 0 C\nv 1 C\nv 2 C\nv 3 O\nv 4 %s\n' "$i" "$( ((i % 2)) && echo N || echo S)"
        printf 'e 0 1 s\ne 1 2 d\ne 2 3 s\ne 3 0 s\ne %d 4 s\n' $((i % 3))
        echo $((i % 2)) >&3
    done >db.gspan 3>db.classes
}

# A database whose search, at a support of 1, does not end: one grid with scattered labels.
make_endless() {
    awk 'BEGIN {
        print "t # 0"
        for (v = 0; v < 64; v++) print "v", v, (v * v * 7 + int(v / 3)) % 11
        for (v = 0; v < 64; v++) {
            if (v % 8 < 7) print "e", v, v + 1, 0
            if (v < 56) print "e", v, v + 8, 0
        }
    }' >endless.gspan
}

has_molecules() {
    [[ ${RDKIT:-1} == 1 && ${GRAPHVIZ:-1} == 1 ]]
}
