# Keeps a task board current. Copy it to .github/workflows/, and see docs/board.md for its two variables.
name: Task board

on:
  issue_comment: # zizmor: ignore[dangerous-triggers] a comment is read as data, and no pull request is checked out
    types: [created, edited]
  schedule:
    - cron: "17,47 * * * *"
  workflow_dispatch:

permissions: {}

jobs:
  sync:
    name: Sync
    if: github.event_name != 'issue_comment' || github.event.issue.number == vars.BOARD_ISSUE
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      issues: write # to edit the board, and answer claims
      pull-requests: read # for their titles
    # One sync at a time. A waiting run may be dropped for a newer one, since every sync covers everything.
    concurrency:
      group: task-board
      cancel-in-progress: false
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.12"
      - run: pip install "$DOCPAIR_PACKAGE"
        env:
          DOCPAIR_PACKAGE: ${{ vars.DOCPAIR_PACKAGE }}
      - run: docpair board sync --config .github/board.json --write
        env:
          GITHUB_TOKEN: ${{ github.token }}
