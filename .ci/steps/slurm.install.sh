#!/usr/bin/env bash
# For tests/harness/slurm.rs, which starts a private Slurm of its own.
set -euo pipefail

command -v slurmctld >/dev/null ||
  apt-get install -y -qq --no-install-recommends slurmctld slurmd slurm-client munge
