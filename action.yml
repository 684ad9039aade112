name: colvet
description: Check what kubectl get prints for your Kubernetes resources
inputs:
  base:
    description: A git ref. If set, colvet diff runs and fails only on what the change brings in. It needs fetch-depth 0.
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
    - id: source
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/hack/action.sh" key
    - id: cache
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/colvet
        key: colvet-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v5
      with:
        go-version: "1.26"
        cache: false
    - shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs travel as variables, so that their text is never read as shell.
      env:
        COLVET_BASE: ${{ inputs.base }}
        COLVET_ARGS: ${{ inputs.args }}
      run: bash "$GITHUB_ACTION_PATH/hack/action.sh" run
