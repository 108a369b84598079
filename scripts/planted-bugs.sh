#!/usr/bin/env bash
# Shows that fuzzing works: plants three bugs in a copy of the checkout, and wants three causes with
# their smallest inputs from one campaign, and then a failure from the regressions that it saved.
#
#   scripts/planted-bugs.sh WHOWINS [OPTION OF `whowins fuzz`...]
set -euo pipefail

whowins=$(realpath "$1")
shift
root=$(realpath "$(dirname "$0")/..")
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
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

fail() {
  echo "$0: $1" >&2
  exit 1
}

plant() {
  grep -qF "$2" "src/games/$1" || fail "$1 no longer holds '$2'"
  local text
  text=$(<"src/games/$1")
  echo "${text/"$2"/"$3"}" >"src/games/$1"
}

# One at the ends of turns, one only for large towers, and one in a reference for some sets of moves.
plant brick/closed_form.rs 'left <= round' 'left < round'
plant towers/closed_form.rs 'height == 1' 'height as u32 == 1'
plant stones/minimax.rs 'moves.iter()' 'moves.iter().take(3)'

status=0
"$whowins" fuzz --json "$@" >report.json || status=$?
cat reports/fuzz-*.md
[[ $status -eq 1 ]] || fail "the campaign exited with $status"

causes=$(jq -r '.fuzz.causes[] | "\(.cause) \(.input.n) \(.input.m // "-")"' report.json)
expected='^brick · closed-form 1 -
stones · minimax [0-9]+ -
towers · closed-form 1 4294967297$'
[[ $causes =~ $expected ]] || fail "the causes are: $causes"
# The targets read Rust as the binary does, or else no proof could have found this one.
jq -e '.results[] | select(.game == "towers") | .evidence == "proved"' report.json

# Run by hand and with no corpus, a target stops at its first find.
brick=(fuzz/target/*/release/brick)
if by_hand=$("${brick[0]}" -max_total_time=60 2>&1); then
  fail "the brick target passes"
fi
grep 'closed-form is wrong at n = 1,' <<<"$by_hand" || fail "$by_hand"

if replay=$(CARGO_TARGET_DIR=target cargo test --lib every_saved_regression_is_fixed 2>&1); then
  fail "the saved regressions pass"
fi
grep 'differs from its reference' <<<"$replay" || fail "$replay"
