#!/usr/bin/env bash
# Peers of the benchmarks, with the linter and type checker for the script that runs Hypothesis.
set -euo pipefail

python3 -c 'import ensurepip' || apt-get install -y -qq --no-install-recommends python3-venv
python3 -m venv target/bench-python
target/bench-python/bin/pip install --quiet crosshair-tool hypothesis mypy ruff
