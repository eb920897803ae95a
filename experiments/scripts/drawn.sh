#!/usr/bin/env bash
# drawn.sh RUNS exact|simplified|trees exact|simplified|fisher own|background|coin
# Draws databases from a source and tests each, for gr-tarone's summaries on standard error.
# A GraphRank model takes its priors from the database itself, or from the smallest background
# that gr-tarone accepts. Fisher's test takes its classes from a coin.
set -eu -o pipefail
runs=$1 source=$2 model=$3 setting=$4
scripts=$(dirname "$0")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
plain=(--quiet --threads 1)

if [[ $source == trees ]]; then
    vectors=(gr-featurize "${plain[@]}") support=5%
else
    vectors=(gr-import "${plain[@]}" --format table) support=1
fi

test_model() {
    local background=()
    if [[ $setting == background ]]; then
        "${vectors[@]}" "$1.background" >"$folder/background.grs"
        background=(--background "$folder/background.grs")
    fi
    "${vectors[@]}" "$1" | gr-priors "${plain[@]}" "${background[@]}" |
        gr-closedvect "${plain[@]}" --min-support $support --model "$model" |
        gr-tarone --test graphrank
}

awk -v runs="$runs" -v source="$source" -v setting="$setting" -v folder="$folder" \
    -f "$scripts/random.awk" -f "$scripts/draw.awk"
for ((run = 1; run <= runs; run++)); do
    if [[ $model == fisher ]]; then
        gr-tarone --threads 1 --classes "$folder/$run.classes" "$folder/$run"
    else
        test_model "$folder/$run"
    fi
done >/dev/null
