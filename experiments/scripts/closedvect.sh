#!/usr/bin/env bash
# closedvect.sh STREAM MODEL PERCENT...
# For each minimum support: the closed sub-vectors, those with p <= 0.01 under MODEL, and the CPU
# seconds of each kind of search on one thread.
set -eu -o pipefail
stream=$1 model=$2
shift 2

search() {
    gr-closedvect --quiet --threads 1 --min-support "$percent%" "$@" "$stream"
}

seconds() {
    local TIMEFORMAT='%U %S'
    { time search "$@" >/dev/null 2>&3; } 3>&2 2>&1 | awk '{ print $1 + $2 }'
}

printf 'percent\tclosed\tsignificant\tcount_s\tsimplified_s\texact_s\ttop10_s\n'
for percent; do
    row=("$percent")
    row+=("$(search --count)")
    row+=("$(search --count --model "$model" --max-pvalue 0.01)")
    row+=("$(seconds --count)")
    row+=("$(seconds --model simplified)")
    row+=("$(seconds --model exact)")
    row+=("$(seconds --model "$model" --top 10)")
    (IFS=$'\t' && echo "${row[*]}")
done
