# Comments on a pull request with the inputs that its change to a formula fixes and breaks, and
# fails it unless the new formula is proved right. Copy it to .github/workflows/, name your own game
# and file here and in `paths`, and set the repository variable WHOWINS_GIT to the git URL of whowins.
name: Formula diff

on:
  pull_request:
    paths: [solutions/brick.formula]

env:
  GAME: brick
  FORMULA: solutions/brick.formula

permissions:
  contents: read
  pull-requests: write

jobs:
  diff:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          # The merge commit, and the base branch as its first parent.
          fetch-depth: 2
          persist-credentials: false
      - run: cargo install --locked --git "$SOURCE" whowins
        env:
          SOURCE: ${{ vars.WHOWINS_GIT }}
      - name: Compare the two versions
        id: compare
        run: |
          git cat-file -e "HEAD^:$FORMULA" || exit 0
          # 1 says that they differ, which is what the comment is for.
          whowins diff "$GAME" "HEAD^:$FORMULA" "$FORMULA" --out changes || test $? -eq 1
          cat changes/*.md | tee comment.md >>"$GITHUB_STEP_SUMMARY"
          echo "compared=yes" >>"$GITHUB_OUTPUT"
      - name: Post the report
        # A fork's token cannot comment; the run's summary has the same report.
        if: steps.compare.outputs.compared && !github.event.pull_request.head.repo.fork
        run: gh pr comment "$NUMBER" --body-file comment.md --edit-last --create-if-none
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}
      - run: whowins check "$GAME" "$FORMULA" --require proved
