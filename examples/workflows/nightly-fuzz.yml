# Fuzzes a checkout of whowins every night on four machines, and merges what they found.
# Copy it to .github/workflows/.
name: Nightly fuzzing

on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: fuzz/corpus
          key: corpus-${{ matrix.shard }}-${{ github.run_id }}
          restore-keys: corpus-${{ matrix.shard }}-
      - run: cargo install --locked cargo-fuzz
      - name: Fuzz
        # A find fails the report below. Failing here would lose the corpus.
        run: cargo run --release -- fuzz --for 5h --seed "$GITHUB_RUN_ID" --shard "$SHARD/4" || test $? -ne 2
        env:
          SHARD: ${{ matrix.shard }}
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: |
            reports/fuzz-shard-*.json
            proptest-regressions
            fuzz/regressions

  report:
    needs: fuzz
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: shards
          merge-multiple: true
      - run: cargo run --release -- merge shards/reports
      - if: ${{ !cancelled() }}
        run: cat reports/fuzz-*.md >>"$GITHUB_STEP_SUMMARY"
