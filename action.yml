name: specls
description: Find dead skill references and incomplete requirements, and annotate them in the pull request.
branding:
  icon: check-square
  color: green

inputs:
  path:
    description: The file or folder to report on.
    default: .
  strict:
    description: With `true`, warnings fail too.
    default: "false"
  baseline:
    description: A file of known findings, if specls.toml names none.
    default: ""
  sarif:
    description: A file to write the findings to as well, for code scanning.
    default: ""

runs:
  using: composite
  steps:
    # A branch name does not tell whether the cached binary is current; the sources do.
    - id: sources
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.toml Cargo.lock server -type f | LC_ALL=C sort | xargs cat | git hash-object --stdin)
        echo "hash=$hash" >>"$GITHUB_OUTPUT"

    # `actions/cache` itself saves nothing when the job fails, as it does on any finding.
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/specls
        key: specls-${{ runner.os }}-${{ runner.arch }}-${{ steps.sources.outputs.hash }}

    # From the action's folder, so that the project's own rust-toolchain.toml does not apply.
    - id: build
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        cargo install --locked --path server/cli --root "$RUNNER_TEMP/specls"

    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/specls
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - id: check
      shell: bash
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SARIF: ${{ inputs.sarif }}
      run: |
        echo "$RUNNER_TEMP/specls/bin" >>"$GITHUB_PATH"
        check=("$RUNNER_TEMP/specls/bin/specls" check)
        case $INPUT_STRICT in
          true) check+=(--strict) ;;
          false) ;;
          *) echo "::error::the input strict must be true or false"; exit 2 ;;
        esac
        [[ -z $INPUT_BASELINE ]] || check+=("--baseline=$INPUT_BASELINE")
        # Findings fail the step only below, once they are annotated.
        [[ -z $INPUT_SARIF ]] || "${check[@]}" --format sarif -- "$INPUT_PATH" >"$INPUT_SARIF" || (($? == 1))
        "${check[@]}" --format github -- "$INPUT_PATH"
