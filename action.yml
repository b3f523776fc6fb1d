name: wiresmith review
description: Say what a pull request changes in a schema, whom that breaks, and prove it.
branding:
  icon: git-pull-request
  color: blue

inputs:
  schema:
    description: The schema's file or folder, from the root of the repository, if not all of the project's.
    default: ""
  base:
    description: The commit or branch to compare with.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  fail-on:
    description: What fails the job, if not what the project's policy says.
    default: ""
  waivers:
    description: The file of accepted breaks, if not wiresmith-waivers.yaml.
    default: ""
  comment:
    description: Whether to keep one comment on the pull request up to date.
    default: "true"
  token:
    description: To comment with. It needs `pull-requests` write permission.
    default: ${{ github.token }}

outputs:
  report:
    description: The path of the Markdown report.
    value: ${{ steps.review.outputs.report }}

# Inputs reach the shell only through the environment, so no text of theirs is run.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install wiresmith
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # -I keeps the pull request's own files from being imported.
        "$PYTHON" -I -m venv "$RUNNER_TEMP/wiresmith"
        "$RUNNER_TEMP/wiresmith/bin/pip" install --quiet "$GITHUB_ACTION_PATH"

    - id: review
      name: Review the schema
      shell: bash
      env:
        SCHEMA: ${{ inputs.schema }}
        BASE: ${{ inputs.base }}
        FAIL_ON: ${{ inputs.fail-on }}
        WAIVERS: ${{ inputs.waivers }}
      run: |
        if [ -z "$BASE" ]; then
          echo "::error::Outside a pull request, set the input 'base'."
          exit 2
        fi
        if ! git rev-parse --quiet --verify --end-of-options "$BASE^{commit}" > /dev/null; then
          git fetch --quiet --no-tags --depth=1 --end-of-options origin "$BASE"
          BASE=FETCH_HEAD
        fi
        report=$(mktemp "$RUNNER_TEMP/review.XXXXXX")
        status=0
        "$RUNNER_TEMP/wiresmith/bin/wiresmith" diff --format github --comment "$report" \
          ${FAIL_ON:+"--fail-on=$FAIL_ON"} ${WAIVERS:+"--waivers=$WAIVERS"} \
          --base="$BASE" ${SCHEMA:+-- "$SCHEMA"} || status=$?
        if [ -s "$report" ]; then
          cat "$report" >> "$GITHUB_STEP_SUMMARY"
          echo "report=$report" >> "$GITHUB_OUTPUT"
        fi
        exit "$status"

    - name: Comment
      if: >-
        !cancelled() && inputs.comment == 'true'
        && steps.review.outputs.report && github.event.pull_request.number
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
        NUMBER: ${{ github.event.pull_request.number }}
        REPORT: ${{ steps.review.outputs.report }}
        SCHEMA: ${{ inputs.schema }}
      run: |
        MARK="<!-- wiresmith $(printf %s "$SCHEMA" | git hash-object --stdin) -->"
        export MARK
        printf '%s\n' "$MARK" | cat - "$REPORT" > "$REPORT.md"
        issues="repos/$GITHUB_REPOSITORY/issues"
        comment() {
          local ids
          ids=$(gh api --paginate "$issues/$NUMBER/comments" \
            --jq '.[] | select(.body | startswith(env.MARK)) | .id') || return
          if [ -n "$ids" ]; then
            gh api --silent --method PATCH "$issues/comments/${ids%%$'\n'*}" --field "body=@$REPORT.md"
          elif ! grep --quiet '^### Schema review: No changes' "$REPORT"; then
            gh api --silent "$issues/$NUMBER/comments" --field "body=@$REPORT.md"
          fi
        }
        # A pull request from a fork gets a token that cannot write.
        comment || echo "::warning::Could not comment. The report is in the job's summary."
