#!/usr/bin/env bash
# with_slurm.sh COMMAND...: starts a one-node Slurm, runs the command, and stops Slurm again.
#
# Slurm listens on every interface, so it gets a network namespace that has only loopback. Its
# processes have a namespace too, and all end with this script. Its state is in a temporary folder.
# It needs root, and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
set -euo pipefail
PATH=$PATH:/usr/sbin

if (($$ != 1)); then
    SLURM_STATE=$(mktemp -d)
    export SLURM_STATE
    trap 'rm -rf "$SLURM_STATE"' EXIT
    unshare --net --uts --pid --mount-proc --kill-child "$0" "$@"
    exit
fi

hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo # with 127.0.0.1 alone, getaddrinfo finds no IPv4

state=$SLURM_STATE
chmod 755 "$state" # munged wants its socket within everyone's reach
export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/pgid
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=test Nodes=localhost Default=YES
END
mkdir "$state/controller" "$state/node"

# await WHAT COMMAND...
await() {
    for _ in {1..120}; do
        "${@:2}" && return
        sleep 0.5
    done
    tail -n 10 "$state"/*.log >&2
    echo "$1 did not start" >&2
    exit 1
}

node_is_idle() {
    [[ $(sinfo --noheader --format %T) == idle ]]
}

mungekey --create --keyfile "$state/munge.key"
munged --foreground --key-file "$state/munge.key" --socket "$state/munge.socket" \
    --pid-file "$state/munged.pid" --seed-file "$state/munged.seed" &>"$state/munged.log" &
await munged test -S "$state/munge.socket"
slurmctld -D &>"$state/slurmctld.log" &
slurmd -D &>"$state/slurmd.log" &
await Slurm node_is_idle

"$@"
