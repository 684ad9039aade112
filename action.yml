name: colvet
description: Check what kubectl get prints for your Kubernetes resources
inputs:
  base:
    description: A git ref, which needs fetch-depth 0, or a saved report. If set, colvet diff runs and fails only on what is new.
    default: ""
  args:
    description: Further arguments, one to a line. With none, .colvet.yaml decides.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .
runs:
  using: composite
  steps:
    - id: download
      shell: bash
      env:
        COLVET_REF: ${{ github.action_ref }}
        COLVET_RELEASES: https://github.com/${{ github.action_repository }}/releases/download
      run: bash "$GITHUB_ACTION_PATH/hack/action.sh" download
    - id: source
      if: steps.download.outputs.done != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/hack/action.sh" key
    - id: cache
      if: steps.download.outputs.done != 'true'
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/colvet
        key: colvet-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.key }}
    # A job that has Go keeps its own.
    - if: steps.source.outputs.needs-go == 'true' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    - id: build
      if: steps.download.outputs.done != 'true' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/hack/action.sh" build
    # This comes before the check, so that a failing one does not lose the build.
    - if: steps.build.outcome == 'success'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/colvet
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs travel as variables, so that their text is never read as shell.
      env:
        COLVET_BASE: ${{ inputs.base }}
        COLVET_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/hack/action.sh" run
