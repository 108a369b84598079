#!/usr/bin/env bash
# Every command that a release recorded still gives its exit code, its fields and their values.
set -euo pipefail

"${WHOWINS_RELEASED:-../shared/released}/check" target/release/whowins
