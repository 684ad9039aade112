#!/usr/bin/env bash
# The steps of the GitHub Action. They are a script so that the tests can run them.
set -euo pipefail

if [ "$1" = key ]; then
  cd "$GITHUB_ACTION_PATH"
  key=$(find cmd internal fixtures exceptions go.mod go.sum -type f | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
  echo "key=$key" >>"$GITHUB_OUTPUT"
  exit
fi

binary=$RUNNER_TEMP/colvet/colvet
[ -x "$binary" ] || go -C "$GITHUB_ACTION_PATH" build -o "$binary" ./cmd/colvet

args=(check)
[ -z "$COLVET_BASE" ] || args=(diff "--base=$COLVET_BASE")
while IFS= read -r line; do
  [ -z "$line" ] || args+=("$line")
done <<<"$COLVET_ARGS"

summary=$RUNNER_TEMP/colvet.md
rm -f "$summary"
status=0
"$binary" "${args[@]}" -o text -o github -o "markdown=$summary" || status=$?
[ ! -f "$summary" ] || cat "$summary" >>"$GITHUB_STEP_SUMMARY"
exit "$status"
