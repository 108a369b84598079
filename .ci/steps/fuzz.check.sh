#!/usr/bin/env bash
# A short run of every target must find nothing, and planted bugs must be found.
set -euo pipefail

scripts/planted-bugs.sh target/release/whowins
