#!/usr/bin/env bash
# Hypothesis, a peer of the benchmarks, with the linter and type checker for the script that runs it.
set -euo pipefail

python3 -c 'import ensurepip' || apt-get install -y -qq --no-install-recommends python3-venv
python3 -m venv target/bench-python
target/bench-python/bin/pip install --quiet hypothesis mypy ruff
