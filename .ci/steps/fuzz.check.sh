#!/usr/bin/env bash
# A short run of every target must find nothing, and one with planted bugs must find them.
set -euo pipefail

reports=$(mktemp -d)
trap 'rm -rf "$reports"' EXIT
target/release/whowins fuzz --for 1m --out "$reports" | tee "$reports/said"
grep -q 'by libFuzzer' "$reports/said"

scripts/planted-bugs.sh target/release/whowins --for 30s --target brick --target towers --target stones
