# For the framework's repository. Copy to .github/workflows/docpair-review.yml, and put docpair's address and a commit
# in place of OWNER and COMMIT.
name: docpair docstring review

# A workflow_run may write to a pull request from a fork. That is safe as long as no step runs the fork's code or takes
# anything from the fork's run: never check out the pull request, or download an artifact, in this workflow.
on: # zizmor: ignore[dangerous-triggers] the pull request is looked up in the API, and its files are only read as data
  workflow_run:
    workflows: [docpair docstring review request]
    types: [completed]
  # GitHub starts no pull_request run while a pull request has a merge conflict.
  workflow_dispatch:
    inputs:
      pull-request:
        description: The number of the pull request
        required: true

permissions: {}

# Two runs at once could both post. Each run looks at the present state, so a skipped one loses nothing.
concurrency:
  group: >-
    docpair-review-${{ github.event.workflow_run.head_repository.id }}-${{
    github.event.workflow_run.head_branch || inputs.pull-request }}
  cancel-in-progress: false

jobs:
  review:
    name: Review
    if: github.event_name == 'workflow_dispatch' || github.event.workflow_run.event == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      pull-requests: write # to post the review
    steps:
      # The docs' branch that is named like the pull request's base is what counts. Pages that this checkout has too are
      # taken from it instead of from the API. The framework is not checked out: its Python files are fetched as data.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          repository: PaddlePaddle/docs
          persist-credentials: false
      - uses: OWNER/docpair@COMMIT
        with:
          pull-request: ${{ inputs.pull-request }}
