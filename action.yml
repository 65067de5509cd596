name: docpair
description: Review a pull request to PaddlePaddle's documentation or docstrings, or check the pages.

inputs:
  command:
    description: "`review` posts a review of the pull request; `check` annotates the checked-out pages."
    default: review
  args:
    description: More options for the command, separated by spaces.
    default: ""
  paddle-version:
    description: >-
      What to compare the pages with. `branch` reads the framework's branch that is named like the pull request's
      base. A release, or `latest`, reads that wheel and does not install it. Empty leaves the source to `args` or to
      the settings. For a pull request of the framework, `branch` reads the docs' branch of that name.
    default: branch
  pull-request:
    description: The number of the pull request to review. Empty finds it from the event.
    default: ${{ github.event.pull_request.number }}
  token:
    description: "The token that reads the framework. For `review` it needs `pull-requests: write`."
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.12"
        update-environment: false

    # -I keeps Python from importing modules out of the checkout.
    - name: Install docpair
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PADDLE_VERSION: ${{ inputs.paddle-version }}
      run: |
        tools="$RUNNER_TEMP/docpair"
        "$PYTHON" -I -m venv --clear "$tools"
        "$tools/bin/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"
        case "$PADDLE_VERSION" in
          "" | branch) exit 0 ;;
          latest) wanted=paddlepaddle ;;
          *) wanted="paddlepaddle==$PADDLE_VERSION" ;;
        esac
        "$tools/bin/python" -I -m pip download --quiet --no-deps --only-binary :all: --dest "$tools/wheel" "$wanted"

    - name: Run docpair
      shell: bash
      env:
        COMMAND: ${{ inputs.command }}
        ARGS: ${{ inputs.args }}
        PADDLE_VERSION: ${{ inputs.paddle-version }}
        PULL_REQUEST: ${{ inputs.pull-request }}
        GITHUB_TOKEN: ${{ inputs.token }}
      run: |
        tools="$RUNNER_TEMP/docpair"
        docpair="$tools/bin/docpair"
        read -r -d '' -a more <<< "$ARGS" || true
        options=()
        if [ -d "$tools/wheel" ]; then
          options+=(--source "$tools"/wheel/*.whl)
        fi
        for word in "${more[@]}"; do
          case "$word" in --source | --source=*) PADDLE_VERSION="" ;; esac
        done

        review() {
          if [ -n "$PULL_REQUEST" ]; then
            options+=(--pr "$GITHUB_REPOSITORY#$PULL_REQUEST")
          else
            options+=(--event "$GITHUB_EVENT_PATH")
          fi
          if [ "$PADDLE_VERSION" = branch ]; then
            options+=(--fetch-source)
          fi
          # The review quotes pages, and the runner would obey a workflow command in them.
          "$docpair" review --post --exit-zero "${options[@]}" "${more[@]}" > /dev/null
        }

        check() {
          fetched=0 checked=0
          if [ "$PADDLE_VERSION" = branch ]; then
            # This writes the source, or why there is none, to the job's summary.
            "$docpair" fetch --event "$GITHUB_EVENT_PATH" --out "$tools/framework" > /dev/null || fetched=$?
            if [ "$fetched" = 0 ]; then
              options+=(--source "$tools/framework")
            else
              options+=(--source none)
              echo "::warning title=docpair::Nothing was compared with the framework. The job's summary says why."
            fi
          fi
          env -u GITHUB_TOKEN "$docpair" check --format github "${options[@]}" "${more[@]}" |
            tee "$tools/findings" || checked=$?
          # A step shows only ten annotations of a level. Indented, each finding stays text.
          sed -nE 's/^::([a-z]+) title=docpair \(([a-z-]+)\),file=([^,]*),line=([0-9]+)[^:]*::/    \3:\4: \1[\2] /p' \
            "$tools/findings" | cut -c 1-1000 | sed -n 1,500p >> "$GITHUB_STEP_SUMMARY"
          # A source that could not be read, unlike one that does not exist, must not pass for a clean check.
          return $((fetched > 1 ? fetched : checked))
        }

        case "$COMMAND" in
          review | check) "$COMMAND" ;;
          *) echo "command must be review or check" >&2; exit 2 ;;
        esac
