#!/usr/bin/env bash
# The benchmarks still run, and still get the right results. No time is judged.
set -euo pipefail

tools=target/bench-python/bin
"$tools/ruff" check --no-cache benches
"$tools/ruff" format --no-cache --check benches
"$tools/mypy" --strict --cache-dir target/mypy benches/finding/plain_hypothesis.py
"$tools/mypy" --strict --cache-dir target/mypy benches/catching/*.py
for rules in benches/catching/problems/*/rules.py; do
  "$tools/mypy" --disallow-untyped-defs --ignore-missing-imports --cache-dir target/mypy "$rules"
done
shellcheck benches/catching/*.sh
cargo fmt --check --manifest-path benches/finding/libfuzzer/Cargo.toml
# The same folder as for fuzz/, where libFuzzer is built already.
cargo clippy --manifest-path benches/finding/libfuzzer/Cargo.toml --target-dir fuzz/target -- -D warnings
PATH=$PWD/$tools:$PATH cargo bench --locked --bench speed --bench finding --bench proving --bench catching -- --quick
