# For a fork or a copy of whowins: reports what a pull request's edits to the implementations fix and
# break, and fails it unless they still agree. Copy it to .github/workflows/.
name: Formula diff

on:
  pull_request:
    paths: [src/games/**]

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
      - run: cargo build --locked --release
      - name: Compare every edited implementation with the base branch
        run: |
          # 1 says that they differ, which is what the report is for.
          target/release/whowins diff --since HEAD^ --out changes >said.txt || test $? -eq 1
          echo '<!-- whowins diff -->' >comment.md
          cat changes/*.md >>comment.md || cat said.txt >>comment.md
          cat comment.md >>"$GITHUB_STEP_SUMMARY"
      - name: Post the report, or edit the one posted before
        # A fork's token cannot comment; the run's summary has the same report.
        if: github.event.pull_request.head.repo.full_name == github.repository
        run: |
          own='.[] | select(.user.type == "Bot" and (.body | startswith("<!-- whowins diff -->"))) | .id'
          id=$(gh api --paginate "$ISSUES/$NUMBER/comments" --jq "$own" | tail -n 1)
          if [ -n "$id" ]; then
            gh api --method PATCH "$ISSUES/comments/$id" --field body=@comment.md
          else
            gh api "$ISSUES/$NUMBER/comments" --field body=@comment.md
          fi
        env:
          GH_TOKEN: ${{ github.token }}
          ISSUES: repos/${{ github.repository }}/issues
          NUMBER: ${{ github.event.number }}
      - run: cargo test --locked --test equivalence
