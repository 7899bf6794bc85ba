name: hooklab
description: Checks a repository's coding-agent hooks with hooklab doctor, and runs its hook tests.
branding: {icon: shield, color: purple}

inputs:
  directory:
    description: The project's folder.
    default: .
  run:
    description: Whether the doctor also runs each hook (true or false).
    default: "false"
  fail-on:
    description: The least severity that fails (error, warning or note). By default, what hooklab.yaml says, or warning.
    default: ""
  sarif:
    description: A file to write the doctor's findings to, as SARIF.
    default: ""
  junit:
    description: A file to write the tests' results to, as JUnit XML.
    default: ""

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build hooklab
      id: build
      shell: bash
      run: |
        go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -ldflags=-s -o "$RUNNER_TEMP/hooklab/hooklab" ./cmd/hooklab
        echo "$RUNNER_TEMP/hooklab" >> "$GITHUB_PATH"

    # Inputs go through the environment, so that none is read as shell.
    - name: Examine the hooks
      shell: bash
      env:
        DIRECTORY: ${{ inputs.directory }}
        RUN: ${{ inputs.run }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF: ${{ inputs.sarif }}
      run: hooklab doctor --yes --dir="$DIRECTORY" --run="$RUN" --fail-on="$FAIL_ON" --sarif="$SARIF"

    - name: Run the hook tests
      if: ${{ !cancelled() && steps.build.outcome == 'success' }}
      shell: bash
      env:
        DIRECTORY: ${{ inputs.directory }}
        JUNIT: ${{ inputs.junit }}
      run: |
        for file in "$DIRECTORY"/hooklab.test.{yaml,yml,json}; do
          if [ -f "$file" ]; then exec hooklab test --yes --project-only --dir="$DIRECTORY" --junit="$JUNIT"; fi
        done
        echo "There is no hooklab.test.yaml, so no hook test was run."
