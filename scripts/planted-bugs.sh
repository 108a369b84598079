#!/usr/bin/env bash
# Does what a maintainer would, in a copy of the checkout: makes right rewrites, which must pass, and
# plants bugs, which `cargo test`, `whowins diff` and `whowins fuzz` must each name.
#
#   scripts/planted-bugs.sh WHOWINS [PART...]    parts: untouched rewrites off_by_one one_turn fuzzing
set -euo pipefail

whowins=$(realpath "$1")
shift
root=$(realpath "$(dirname "$0")/..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
copy="$scratch/a checkout"
mkdir "$copy"
git -C "$root" ls-files -z --cached --others --exclude-standard |
  tar -C "$root" --null --files-from=- --ignore-failed-read -c | tar -C "$copy" -x
# The dependencies need not be built again.
for built in target/debug fuzz/target; do
  if [[ -d $root/$built ]]; then
    mkdir -p "$copy/$built"
    tar -C "$root/$built" --exclude='*whowins*' --exclude=incremental --exclude=campaigns \
      --format=posix -c . | tar -C "$copy/$built" -x
  fi
done
cd "$copy"
unset CARGO_TARGET_DIR WHOWINS_SKIP_NOTHING
git init -q
git add --all
git -c user.name=test -c user.email=test@example.com commit -qm copy

fail() {
  echo "$0: $1" >&2
  exit 1
}

replace() {
  grep -qF "$2" "src/games/$1" || fail "$1 no longer holds '$2'"
  local text
  text=$(<"src/games/$1")
  echo "${text/"$2"/"$3"}" >"src/games/$1"
}

# Takes an exit code, a pattern and a command. Leaves what the command printed in $said.
expect() {
  local status=0
  said=$("${@:3}" 2>&1) || status=$?
  [[ $status -eq $1 ]] || fail "${*:3} exited with $status: $said"
  grep -E "$2" <<<"$said" || fail "${*:3} did not say '$2': $said"
}

untouched() {
  expect 0 'by libFuzzer with seed 1' "$whowins" fuzz --for 30s --seed 1
  rm reports/fuzz-*
}

rewrites() {
  replace brick/closed_form.rs 'bricks as u128' 'u128::from(bricks)'
  cat >src/games/stones/closed_form.rs <<'RUST'
use crate::model::Player;

fn residue(stones: u64) -> u64 {
    stones % 7
}

pub fn winner(stones: u64) -> Player {
    match residue(stones) {
        0 | 1 => Player::Second,
        _ => Player::First,
    }
}
RUST
  expect 0 'stones · closed-form .* proved' cargo test --test equivalence
  cat >src/games/brick/closed_form.rs <<'RUST'
use super::{MOTU, PATLU};
use crate::model::Player;

pub fn winner(bricks: u64) -> Player {
    let n = u128::from(bricks);
    let mut round = (bricks as f64 / 1.5).sqrt() as u128;
    while 3 * round * (round + 1) / 2 < n {
        round += 1;
    }
    while 3 * round * (round - 1) / 2 >= n {
        round -= 1;
    }
    if n - 3 * round * (round - 1) / 2 <= round { PATLU } else { MOTU }
}
RUST
  expect 0 'brick · closed-form' cargo test -- --skip listed_as_provable
}

off_by_one() {
  replace brick/closed_form.rs 'left <= round' 'left < round'
  expect 101 'smallest +n = 1: expected Patlu, got Motu' cargo test
  [[ $(wc -l <<<"$said") -le 60 ]] || fail "the report is buried: $said"
  grep -E 'source +src/games/brick/closed_form.rs' <<<"$said"
  grep -q 'n = 1:' reports/brick-closed-form.md
  expect 1 'WRONG on 1 of 1 input' bash -c "$(sed -n 's/^ *again *//p' <<<"$said")"
  expect 1 'WRONG on 81 of 10,000' "$whowins" check brick closed-form
}

one_turn() {
  # No number here is near the turn's bricks, which begin at 1,350,045,001.
  replace brick/running_total.rs 'return PATLU;' 'return if round == 30_001 { MOTU } else { PATLU };'
  expect 101 'n = 1350045001: expected Patlu' cargo test --test equivalence
  rm proptest-regressions/brick-running-total-*
  expect 1 'n = 1350045001: expected Patlu' "$whowins" diff
}

# The manual's own example, with one wrong input.
add_a_game() {
  mkdir src/games/coins
  awk '/^```/ { file = "" } file { print >file } /^\/\/ src\/games\/coins\// { file = $2 }' \
    docs/architecture.md
  replace coins/thirds.rs 'is_multiple_of(3)' 'is_multiple_of(3) || coins == 777'
  replace mod.rs '    stones,' $'    stones,\n    coins,'
}

fuzzing() {
  add_a_game
  expect 101 'n = 777: expected Second' cargo test --test equivalence
  rm proptest-regressions/coins-*

  # One at the ends of turns, one only for large towers, and one in a reference for some sets of moves.
  replace brick/closed_form.rs 'left <= round' 'left < round'
  replace towers/closed_form.rs 'height == 1' 'height as u32 == 1'
  replace stones/minimax.rs 'moves.iter()' 'moves.iter().take(3)'
  # One at a single input, which only a proof finds.
  replace stones/closed_form.rs 'stones % 7 < 2' '(stones % 7 < 2) != (stones ^ 0x5a5a5a5a == 7_777_777_777)'
  local status=0
  "$whowins" fuzz --for 1m --json >report.json || status=$?
  cat reports/fuzz-*.md
  [[ $status -eq 1 ]] || fail "the campaign exited with $status"
  local causes expected='^brick · closed-form 1 -
coins · thirds 777 -
stones · closed-form 6808216107 -
stones · minimax [0-9]+ -
towers · closed-form 1 4294967297$'
  causes=$(jq -r '.fuzz.causes[] | "\(.cause) \(.input.n) \(.input.m // "-")"' report.json)
  [[ $causes =~ $expected ]] || fail "the causes are: $causes"
  # The targets read Rust as the binary does, or else no proof could have found this one.
  jq -e '.results[] | select(.game == "towers") | .evidence == "proved"' report.json

  # Run by hand and with no corpus, a target stops at its first find.
  local brick=(fuzz/target/*/release/brick)
  expect 77 'closed-form is wrong at n = 1,' "${brick[0]}" -max_total_time=60

  # Only the saved regression leads a glance at the smallest cases to this input.
  git checkout -q src/games/brick src/games/stones/closed_form.rs src/games/mod.rs
  expect 101 'm = 4294967297' cargo test --test equivalence
}

parts=("$@")
[[ $# -gt 0 ]] || parts=(untouched rewrites off_by_one one_turn fuzzing)
for part in "${parts[@]}"; do
  printf '\n-- %s (at %d s)\n' "$part" "$SECONDS"
  "$part"
  git checkout -q .
  git clean -qfd
done
