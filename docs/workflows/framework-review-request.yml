# For the framework's repository. Copy to .github/workflows/docpair-review-request.yml.
# Its end starts docpair-review.yml, which knows it by its name.
name: docpair docstring review request

on:
  pull_request:
    types: [opened, reopened, synchronize, ready_for_review]
    paths: ["python/paddle/**"]

permissions: {}

concurrency:
  group: docpair-review-request-${{ github.event.pull_request.number }}
  cancel-in-progress: false

jobs:
  request:
    name: Ask for a review
    runs-on: ubuntu-latest
    timeout-minutes: 2
    steps:
      # A fork can change this file, so it hands nothing over.
      - run: echo "The workflow 'docpair docstring review' starts now."
