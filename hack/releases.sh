#!/bin/sh
# Usage: releases.sh PINNED MINOR...
# Prints a list, like PATH, of folders that hold a kube-apiserver: one for each minor release, then PINNED.
# A release comes from setup-envtest's store if it is there, and otherwise from conda-forge.
set -eu
pinned=$1
shift
case $(uname) in
  Darwin) data="${HOME:-}/Library/Application Support/io.kubebuilder.envtest" ;;
  *) data=${XDG_DATA_HOME:-${HOME:-}/.local/share}/kubebuilder-envtest ;;
esac

for minor in "$@"; do
  prefix=$(dirname "$pinned")/conda-$minor
  found=
  for dir in "$prefix/bin" "$data/k8s/$minor".*; do
    [ ! -x "$dir/kube-apiserver" ] || found=$dir
  done
  if [ -z "$found" ]; then
    conda=$(command -v micromamba || command -v mamba || command -v conda) || {
      echo "no kube-apiserver $minor; install micromamba, or run: setup-envtest use $minor.x" >&2
      exit 3
    }
    "$conda" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge --no-deps "kubernetes-server=$minor" >&2
    found=$prefix/bin
  fi
  [ -x "$found/etcd" ] || ln -sf "$pinned/etcd" "$found/etcd"
  printf '%s:' "$found"
done
echo "$pinned"
