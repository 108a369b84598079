#!/usr/bin/env bash
# The usual stress loop. Prints `found` at the candidate's first difference, crash or timeout,
# and nothing if the seconds run out. Both times are in seconds.
set -euo pipefail
export LC_NUMERIC=C

if (($# != 6)); then
    echo "usage: $0 GAME_TOML SEED SECONDS TIME_LIMIT RIGHT_COMMAND CANDIDATE_COMMAND" >&2
    exit 2
fi
game=$1 seed=$2 limit=$4 right=$5 candidate=$6
printf -v microseconds %.0f "${3}e6"
end=$((${EPOCHREALTIME/./} + microseconds))
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

for ((round = 0; ${EPOCHREALTIME/./} < end; round++)); do
    "${PYTHON:-python3}" "$here/uniform.py" "$game" "$seed-$round" >"$work/input"
    eval "$right" <"$work/input" >"$work/expected"
    if ! eval "timeout --signal=KILL $limit $candidate" <"$work/input" >"$work/output" 2>/dev/null ||
        ! diff -qb "$work/expected" "$work/output" >/dev/null; then
        echo found
        break
    fi
done
