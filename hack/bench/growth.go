//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/colvet/colvet/internal/sys/repo"
)

// inCopy returns a command that runs colvet in a fresh copy of a folder, since it may edit files.
func inCopy(dir string, args ...string) []string {
	const script = `copy=$(mktemp -d) && cp -R "$1/." "$copy" && cd "$copy" && shift && "$@"; status=$?; rm -rf "$copy"; exit $status`
	return append([]string{"sh", "-c", script, "sh", dir, repo.Absolute(*colvet)}, args...)
}

// growthComparisons hold each command to linear time: ten times the input may cost 12 times as much.
func growthComparisons() []comparison {
	tenfold := func(name string, files func(n int) map[string]string, args ...string) comparison {
		return comparison{name: name + ", against a tenth", slower: 12, prepare: func(temp string) ([]string, []string, func(), error) {
			all, tenth := filepath.Join(temp, "all"), filepath.Join(temp, "tenth")
			return inCopy(all, args...), inCopy(tenth, args...), nil, errors.Join(writeFiles(all, files(2000)), writeFiles(tenth, files(200)))
		}}
	}
	bundle := func(n int) map[string]string { return map[string]string{"crds/all.yaml": documents(n, smallCRD)} }
	stale := func(n int) map[string]string {
		entry := func(i int) string {
			return fmt.Sprintf("resource: gone%ds.example.com\nexceptions:\n- {rule: dead-path, reason: old}\n", i)
		}
		return map[string]string{"crds/one.yaml": smallCRD(0), "all.yaml": documents(n, entry)}
	}
	twins := func(n int) map[string]string {
		fixture := func(int) string { return "{apiVersion: example.com/v1, kind: Resource0, metadata: {name: same}}\n" }
		return map[string]string{"crds/one.yaml": smallCRD(0), "twins.yaml": documents(n, fixture)}
	}
	return []comparison{
		tenfold("check of 2,000 CRDs in a file", bundle, "check"),
		tenfold("suggest --write on 2,000 CRDs in a file", bundle, "suggest", "--write"),
		tenfold("adding 2,000 exceptions to a file", bundle, "exceptions", "add", "--reason=old", "--exceptions=all.yaml"),
		tenfold("pruning 2,000 exceptions from a file", stale, "exceptions", "prune", "--exceptions=all.yaml"),
		tenfold("2,000 fixtures of one name", twins, "check", "--fixtures=twins.yaml"),
	}
}

func documents(n int, document func(i int) string) string {
	var all []string
	for i := range n {
		all = append(all, document(i))
	}
	return strings.Join(all, "---\n")
}

// smallCRD has no columns, and a field for one.
func smallCRD(i int) string {
	return fmt.Sprintf(`apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: %[1]s.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Resource%[2]d, plural: %[1]s}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema: {type: object, properties: {status: {type: object, properties: {phase: {type: string}}}}}
`, plural(i), i)
}

func writeFiles(dir string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
			return err
		}
	}
	return nil
}
