#!/usr/bin/env bash
set -euo pipefail

command -v jq >/dev/null || apt-get install -y -qq --no-install-recommends jq
cargo fuzz --version || cargo install cargo-fuzz --locked --debug
