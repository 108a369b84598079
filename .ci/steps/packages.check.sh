#!/usr/bin/env bash
# problemtools and BAPCtools accept the packages of `whowins tests`, and refuse spoiled ones.
set -euo pipefail

export PATH=$PWD/target/package-verifiers/bin:$PATH
cargo build --quiet
whowins=target/debug/whowins
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

verify_legacy() {
  # The statement is left out, since it needs all of TeX.
  verifyproblem "$1" -p config data validators submissions
}

verify_2025() {
  (cd "$1" && bt validate --no-bar && bt run -j0 --no-bar)
}

# Takes a folder's name, then a game and its candidates.
package() {
  "$whowins" tests "${@:2}" --out "$work/$1"
  verify_legacy "$work/$1"
  "$whowins" tests "${@:2}" --format 2025-09 --out "$work/${1}2025"
  verify_2025 "$work/${1}2025"
}

package brick brick
package towers towers
package stones stones
package square examples/games/subtract-a-square.toml

echo patlu | tee "$work"/brick{,2025}/data/secret/01.ans >/dev/null
if verify_legacy "$work/brick" >/dev/null 2>&1 || verify_2025 "$work/brick2025" >/dev/null 2>&1; then
  echo "an answer in the wrong letter case was accepted" >&2
  exit 1
fi
