#!/usr/bin/env bash
# Submits a search to Slurm as a job array, and a merge that starts once every shard has succeeded:
#
#   examples/cluster/slurm.sh 256 hits.grs gr-tarone --closed db.grs
#
# It prints the merge's job number. The nodes must share this folder and have the tools on the PATH.
# sbatch takes further options from variables such as SBATCH_PARTITION and SBATCH_TIMELIMIT.
# THREADS is the number of cores for each shard.
set -euo pipefail

if (($# < 4)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 SHARDS OUTPUT TOOL [OPTIONS] INPUT" >&2
    exit 2
fi
shards=$1 output=$2
shift 2

folder=$output.shards
mkdir -p "$folder"
logs=${folder//%/%%} # sbatch expands % in the name of a log

array=$(
    sbatch --parsable --job-name gr-shard --array "1-$shards" --cpus-per-task "${THREADS:-1}" \
        --output "$logs/%a.log" /dev/stdin "$folder" "$shards" "$@" <<'END'
#!/usr/bin/env bash
folder=$1 shards=$2 index=$SLURM_ARRAY_TASK_ID
shift 2
exec "$@" --threads "$SLURM_CPUS_PER_TASK" --shard "$index/$shards" -o "$folder/$index-of-$shards.grs"
END
)

# If a shard fails, the merge is cancelled. A job's number may be followed by ";CLUSTER".
sbatch --parsable --job-name gr-merge --dependency "afterok:${array%;*}" --kill-on-invalid-dep yes \
    --output "$logs/merge.log" /dev/stdin "$folder" "$shards" "$output" <<'END'
#!/usr/bin/env bash
folder=$1 shards=$2 output=$3
parts=()
for ((index = 1; index <= shards; index++)); do
    parts+=("$folder/$index-of-$shards.grs")
done
exec gr-merge -o "$output" "${parts[@]}"
END
