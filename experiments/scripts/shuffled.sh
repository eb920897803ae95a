#!/usr/bin/env bash
# shuffled.sh STREAM SHUFFLES OPTION...
# Runs gr-tarone with each line of SHUFFLES as the classes, for its summaries on standard error.
set -eu -o pipefail
stream=$1 shuffles=$2
shift 2

run=0 seed=()
while read -r classes; do
    # With one seed, every run would share one threshold, and that threshold's sampling error.
    [[ $* != *westfall-young* ]] || seed=(--seed $((++run)))
    gr-tarone --threads 1 --classes /dev/stdin "${seed[@]}" "$@" "$stream" \
        <<<"${classes// /$'\n'}" >/dev/null
done <"$shuffles"
