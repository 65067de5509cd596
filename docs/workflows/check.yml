# Copy to .github/workflows/docpair-check.yml, and put docpair's address and a commit in place of OWNER and COMMIT.
name: docpair check

on:
  pull_request:
    # An edit can change the base branch, or the framework's pull request in the description.
    types: [opened, reopened, synchronize, edited]

permissions:
  contents: read

concurrency:
  group: docpair-check-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  check:
    name: check
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      # This checks out the pull request merged into its base, so the first parent is the base.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 2
          persist-credentials: false
      - uses: OWNER/docpair@COMMIT
        with:
          command: check
          args: docs --since HEAD^1
