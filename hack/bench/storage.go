//go:build unix

package main

import (
	"path/filepath"

	"github.com/colvet/colvet/internal/sys/repo"
)

// storageComparison runs a test that calls CheckStorage on real stores of Kubernetes' own types.
func storageComparison() comparison {
	return comparison{name: "CheckStorage on 50 resources, against one", slower: 3, prepare: func(temp string) ([]string, []string, func(), error) {
		test := filepath.Join(temp, "convertors.test")
		_, err := once([]string{"go", "-C", "test/convertors", "test", "-vet=off", "-c", "-o", test, "."})
		on := func(kinds string) []string {
			return []string{"env", "COLVET_BIN=" + repo.Absolute(*colvet), test, "-test.run=^TestRealKinds$", "-kinds=" + kinds}
		}
		return on("50"), on("1"), nil, err
	}}
}
