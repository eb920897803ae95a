#!/usr/bin/env bash
# cost.sh STREAM DATA.METHOD.LIMIT OPTION...
# What gr-tarone finds with these options, and its CPU seconds on one thread. The correction factor
# is alpha / threshold, which for Bonferroni and Tarone is the number of tests.
set -eu -o pipefail
stream=$1 name=$2
shift 2
result=$(mktemp)
trap 'rm "$result"' EXIT
exec 3>&2

# The clock counts milliseconds, so a short run is repeated.
TIMEFORMAT='%3U %3S'
for ((runs = 0, total = 0; total < 50; runs++)); do
    times=$({ time gr-tarone --quiet --threads 1 "$@" "$stream" >"$result" 2>&3; } 2>&1)
    read -r user system <<<"${times//./}"
    total=$((total + 10#$user + 10#$system))
done

gr-view --summary "$result" | awk -F': ' -v name="$name" -v total=$total -v runs=$runs '
    { fact[$1] = $2 }
    END {
        OFS = "\t"
        gsub(/\./, OFS, name)
        print "data", "method", "max_vertices", "root", "tests", "factor", "significant", "seconds"
        print name, fact["root_support"], fact["testable"],
            sprintf("%.0f", fact["alpha"] / fact["threshold"]), fact["significant"],
            total / runs / 1000
    }'
