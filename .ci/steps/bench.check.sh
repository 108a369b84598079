#!/usr/bin/env bash
# The benchmarks still run, and still get the right results. No time is judged.
set -euo pipefail

tools=target/bench-python/bin
"$tools/ruff" check --no-cache benches
"$tools/ruff" format --no-cache --check benches
"$tools/mypy" --strict --cache-dir target/mypy benches/finding/plain_hypothesis.py
rustfmt --edition 2024 --check benches/finding/libfuzzer/plain.rs
cargo bench --locked --bench speed --bench finding -- --quick
