#!/usr/bin/env bash
# The two verifiers of ICPC problem packages. Both look for Python as pypy3.
set -euo pipefail

tools=target/package-verifiers
apt-get install -y -qq --no-install-recommends pypy3 python3-venv
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet problemtools==1.20260907 bapctools==2026.10.0
