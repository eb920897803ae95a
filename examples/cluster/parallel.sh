#!/usr/bin/env bash
# Runs a search in shards with GNU parallel, one a core, and merges them:
#
#   examples/cluster/parallel.sh 32 hits.grs gr-tarone --closed db.grs
#
# GNU parallel takes further options from $PARALLEL. For machines that share this folder, set it to
# '--sshloginfile hosts.txt --workdir .'.
set -euo pipefail

if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS OUTPUT TOOL [OPTIONS] INPUT" >&2
    exit 2
fi
shards=$1 output=$2
shift 2

folder=$output.shards
mkdir -p "$folder"
parts=()
for ((index = 1; index <= shards; index++)); do
    parts+=("$folder/$index-of-$shards.grs")
done

# Whole command lines go in, quoted, so that parallel reads nothing into the options.
for ((index = 1; index <= shards; index++)); do
    printf '%q ' "$@" --quiet --threads 1 --shard "$index/$shards" -o "${parts[index - 1]}"
    echo
done | PARALLEL_SHELL=bash parallel --halt soon,fail=1 --joblog "$folder/log"

gr-merge -o "$output" "${parts[@]}"
