#!/usr/bin/env bash
# Runs a command beside a private one-node Slurm that listens on loopback only.
#
#   scripts/with-slurm.sh COMMAND [ARGUMENT...]
#
# Needs root, and Debian's slurmctld, slurmd, slurm-client and munge.
set -euo pipefail

if [[ $# -eq 0 || $EUID -ne 0 ]]; then
  echo "usage, as root: $0 COMMAND [ARGUMENT...]" >&2
  exit 2
fi

export PATH="$PATH:/usr/sbin"
folder=$(mktemp -d)
daemons=()

stop() {
  if [[ ${#daemons[@]} -gt 0 ]]; then
    # A job outlives the daemon that started it.
    timeout 5 scancel --me 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait "${daemons[@]}" || true
  fi
  rm -rf "$folder"
}
trap stop EXIT

start() {
  "$@" >>"$folder/daemons.log" 2>&1 &
  daemons+=($!)
}

await() {
  for _ in $(seq 150); do
    "$@" && return
    sleep 0.2
  done
  echo "Slurm did not start:" >&2
  cat "$folder/daemons.log" >&2
  exit 2
}

node_is_idle() {
  [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]
}

# Below the ports that the kernel hands out, and unlikely to be another run's.
port=$((20000 + RANDOM % 5000 * 2))
export SLURM_CONF="$folder/slurm.conf"
cat >"$SLURM_CONF" <<CONF
ClusterName=whowins
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$folder/munge.socket
SlurmUser=root
SlurmdUser=root
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node NodeAddr=127.0.0.1 CPUs=4
PartitionName=main Nodes=node Default=YES
CONF

chmod 755 "$folder"
mkdir "$folder/state" "$folder/spool"
mungekey --create --keyfile="$folder/munge.key"
start munged --foreground --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
  --pid-file="$folder/munge.pid" --seed-file="$folder/munge.seed"
await test -S "$folder/munge.socket"
start slurmctld -D
start slurmd -D -N node
await node_is_idle

"$@"
