#!/usr/bin/env bash
# For the example workflows. Debian has no actionlint, so it comes from conda-forge.
set -euo pipefail

if ! command -v actionlint >/dev/null; then
  micromamba create -q -y -p /opt/actionlint -c conda-forge actionlint
  ln -sf /opt/actionlint/bin/actionlint /usr/local/bin/
fi
