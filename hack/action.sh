#!/usr/bin/env bash
# The steps of the GitHub Action. They are a script so that the tests can run them.
set -euo pipefail

home=${RUNNER_TEMP:-}/colvet
binary=$home/colvet
[ "${RUNNER_OS:-}" != Windows ] || binary=$binary.exe

# key names the source, for the cache. It asks git for no path, since a vendored copy lies in another repository.
key() {
  cd "$GITHUB_ACTION_PATH"
  local files
  files=$(find cmd internal fixtures exceptions go.mod go.sum -type f | LC_ALL=C sort)
  echo "key=$({ echo "$files"; echo "$files" | tr '\n' '\0' | xargs -0 cat; } | git hash-object --stdin)" >>"$GITHUB_OUTPUT"
  # Go 1.21 and later can fetch the release that go.mod asks for.
  [ -n "$(go env GOTOOLCHAIN 2>/dev/null)" ] || echo "needs-go=true" >>"$GITHUB_OUTPUT"
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum <"$1"; else shasum -a 256 <"$1"; fi | cut -d' ' -f1
}

# download takes a tag's archive. Any other ref, or a tag with no archive for this runner, is left to be built.
download() {
  [[ ${COLVET_REF:-} =~ ^v[0-9]+\.[0-9]+\.[0-9]+[-.0-9A-Za-z]*$ ]] || return 0
  local os arch extension=tar.gz
  case $RUNNER_OS in macOS) os=darwin ;; Windows) os=windows extension=zip ;; *) os=linux ;; esac
  case $RUNNER_ARCH in X64) arch=amd64 ;; ARM64) arch=arm64 ;; *) return 0 ;; esac
  local name=colvet_${COLVET_REF}_${os}_$arch.$extension url=$COLVET_RELEASES/$COLVET_REF folder=$RUNNER_TEMP/colvet-download
  mkdir -p "$folder" "$home"
  for file in checksums.txt "$name"; do
    if ! curl --fail --silent --show-error --location --retry 3 --max-time 120 --output "$folder/$file" "$url/$file"; then
      echo "could not download $file, so colvet is built from source"
      return 0
    fi
  done
  if ! grep -qxF "$(sha256 "$folder/$name")  $name" "$folder/checksums.txt"; then
    echo "$name does not match its checksum in checksums.txt, so it was not unpacked" >&2
    exit 3
  fi
  if [ $extension = zip ]; then unzip -qo "$folder/$name" -d "$home"; else tar -xzf "$folder/$name" -C "$home"; fi
  echo "done=true" >>"$GITHUB_OUTPUT"
}

# build ignores the job's own Go settings, and keeps out of its caches.
build() {
  [ -x "$binary" ] || env -u GOOS -u GOARCH GOFLAGS=-modcacherw GOWORK=off GOTOOLCHAIN=auto CGO_ENABLED=0 \
    GOCACHE="$RUNNER_TEMP/colvet-go/build" GOMODCACHE="$RUNNER_TEMP/colvet-go/modules" \
    go -C "$GITHUB_ACTION_PATH" build -buildvcs=false -ldflags '-s -w' -o "$binary" ./cmd/colvet
}

run() {
  build
  local args=(check) summary=$RUNNER_TEMP/colvet.md status=0
  [ -z "$COLVET_BASE" ] || args=(diff "--base=$COLVET_BASE")
  while IFS= read -r line; do
    [ -z "$line" ] || args+=("$line")
  done <<<"$COLVET_ARGS"
  rm -f "$summary"
  "$binary" "${args[@]}" -o text -o github -o "markdown=$summary" || status=$?
  [ ! -f "$summary" ] || cat "$summary" >>"$GITHUB_STEP_SUMMARY"
  exit "$status"
}

case $1 in
  key | download | build | run) "$1" ;;
  *) echo "usage: action.sh key|download|build|run" >&2 && exit 2 ;;
esac
