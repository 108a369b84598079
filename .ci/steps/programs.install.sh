#!/usr/bin/env bash
# Linters and type checkers for the code in src/program/support, and the languages of
# rows.toml. Kotlin is left out, since it is slow to install and to build.
set -euo pipefail

tools=target/program-linters
apt-get install -y -qq --no-install-recommends checkstyle cppcheck python3-venv golang-go mono-mcs ruby
command -v npm >/dev/null || apt-get install -y -qq --no-install-recommends npm
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet 'ruff==0.17.*' 'mypy==2.5.*'
npm install --silent --prefix "$tools" eslint@9 @eslint/js@9 globals@16 typescript@5 @types/node@20
