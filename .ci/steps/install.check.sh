#!/usr/bin/env bash
# The packaged crate and the git repository must each install a binary that works in an empty folder.
set -euo pipefail

root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

try_install() {
  local prefix=$scratch/$1
  shift
  # The tests have compiled the dependencies there already, and optimising the rest takes minutes.
  cargo install --debug --locked --target-dir "$root/target" --root "$prefix" \
    --config profile.dev.package.whowins.opt-level=0 "$@"
  mkdir "$prefix/empty"
  (
    cd "$prefix/empty"
    PATH=$prefix/bin:$PATH
    whowins --json | jq -e '[.results[].game] | unique == ["brick", "stones", "towers"]'
    whowins check towers --formula '(n%2==0 || m==1) ? 2 : 1' --require proved
    cat >stones.cpp <<'CPP'
#include <iostream>
int main() {
    int t, n;
    for (std::cin >> t; t-- && std::cin >> n;) std::cout << (n % 7 < 2 ? "Second\n" : "First\n");
}
CPP
    whowins check stones stones.cpp --require exhausted
    whowins fuzz --for 3s --json | jq -e '.fuzz.engine == "proptest"'
  )
}

actionlint examples/workflows/*.yml

cargo package --locked --allow-dirty --no-verify --target-dir "$scratch"
tar -C "$scratch" -xf "$scratch"/package/whowins-*.crate
try_install packaged --path "$scratch"/whowins-*/

# A repository of its own, since cargo cannot fetch from a shallow checkout.
git init -q "$scratch/repository"
git archive HEAD | tar -C "$scratch/repository" -x
git -C "$scratch/repository" add --all --force
git -C "$scratch/repository" -c user.name=ci -c user.email=ci@example.com commit -qm snapshot
try_install cloned --git "file://$scratch/repository" whowins
