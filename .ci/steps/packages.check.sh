#!/usr/bin/env bash
# problemtools and BAPCtools accept the packages of `whowins tests`, and refuse spoiled ones.
# It takes the half to run: of_integers or of_lists_and_answers.
set -euo pipefail

export PATH=$PWD/target/package-verifiers/bin:$PATH
whowins=target/release/whowins
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# problemtools asks for Java 21, and these programs need no more than the JDK that is there.
export XDG_CONFIG_HOME=$work/config
mkdir -p "$XDG_CONFIG_HOME/problemtools"
cat >"$XDG_CONFIG_HOME/problemtools/languages.yaml" <<'YAML'
java:
  compile: 'javac -encoding UTF-8 -sourcepath {path} -d {path} {files}'
YAML

verify_legacy() {
  # The statement is left out, since it needs all of TeX.
  verifyproblem "$1" -p config data validators submissions
}

verify_2025() {
  (cd "$1" && bt validate --no-bar && bt run -j0 --no-bar)
}

# Takes a folder's name, then a game and its candidates.
package() {
  printf '\n-- %s (at %d s)\n' "$1" "$SECONDS"
  "$whowins" tests "${@:2}" --out "$work/$1"
  verify_legacy "$work/$1"
  "$whowins" tests "${@:2}" --format 2025-09 --out "$work/${1}2025"
  verify_2025 "$work/${1}2025"
}

# Takes what is wrong with the package, and the command that must refuse it.
refuses() {
  if "${@:2}" >/dev/null 2>&1; then
    echo "$1 was accepted" >&2
    exit 1
  fi
}

games=tests/package-games

of_integers() {
  package brick brick
  echo patlu | tee "$work"/brick{,2025}/data/secret/01.ans >/dev/null
  refuses 'an answer in the wrong letter case' verify_legacy "$work/brick"
  refuses 'an answer in the wrong letter case' verify_2025 "$work/brick2025"

  package towers towers
  package square examples/games/subtract-a-square.toml

  # BAPCtools builds Rust as edition 2018, which has no `try_into` in its prelude.
  package edition stones "$games/edition_2021.rs"
  test -f "$work/edition/submissions/accepted/edition_2021.rs"
  test ! -e "$work/edition2025/submissions/accepted/edition_2021.rs"

  # Users' own programs: each must be filed under its verdict, but for those that no folder fits.
  local programs=tests/packages program verdict filed
  package own stones "$programs"/*/*.* --time-limit 1
  for program in "$programs"/*/*.*; do
    verdict=$(basename "$(dirname "$program")")
    filed=$(find "$work/own/submissions" -type f -exec cmp -s "$program" {} ';' -printf '%h')
    if [[ $(basename "${filed:-left_out}") != "$verdict" ]]; then
      echo "$program is filed under '$filed'" >&2
      exit 1
    fi
  done
}

of_lists_and_answers() {
  local problem
  for problem in misere-piles bowling-pins; do
    "$whowins" tests "examples/games/$problem"/{game.toml,wrong.cpp} --for 4s --out "$work/${problem//-/}"
    verify_legacy "$work/${problem//-/}"
  done

  # Numbers and texts as answers, a `valid` in each language, and answers past the usual output limit.
  package ends examples/games/both-ends/game.toml --over n=1..300 --for 4s
  package advice "$games"/advice.{toml,c}
  package ordered "$games/ordered.toml" --time-limit 1.5
  package million "$games/million.toml"

  printf '1\n13\n' | tee "$work"/advice{,2025}/data/secret/own.in >/dev/null
  echo 'take 1' | tee "$work"/advice{,2025}/data/secret/own.ans >/dev/null
  refuses 'a case that the rules call invalid' verify_legacy "$work/advice"
  refuses 'a case that the rules call invalid' verify_2025 "$work/advice2025"

  # Negative items, both forms of a graph, and several right answers.
  package front examples/games/three-from-the-front/{game.toml,wrong.cpp} --over n=1..300 --for 4s
  package dag examples/games/token-on-a-dag/{game.toml,right.cpp,wrong.cpp} --over n=2..99 --over m=1..300 --for 4s
  package chase "$games"/chase.{toml,c} --for 4s
  package move examples/games/winning-move/{game.toml,right.c,wrong.c} --for 4s

  printf '3 3\n1 2\n2 3\n3 1\n' >"$work/dag/data/secret/own.in"
  echo First >"$work/dag/data/secret/own.ans"
  refuses 'a DAG with a cycle' verify_legacy "$work/dag"
}

"$1"
