// Package gotest fits a run to go test. The colvettest module can import nothing, so it has its own version.
package gotest

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/colvet/colvet/internal/sys/repo"
)

// packageDir is where go test starts a test, noted before the test can move.
var packageDir, _ = os.Getwd()

// Locate returns the nearest place from the package's folder upward that has the path. A path that is
// nowhere yet, as new snapshots are, goes where its parent is.
func Locate(path string) string {
	if path == "" || path == "-" || filepath.IsAbs(path) {
		return path
	}
	for _, dir := range repo.Upward(packageDir) {
		if candidate := filepath.Join(dir, path); repo.Exists(candidate) {
			return repo.Relative(".", candidate)
		}
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Locate(parent), filepath.Base(path))
	}
	return path
}

// LocateAll returns a new list of the located paths.
func LocateAll(paths []string) []string {
	var located []string
	for _, path := range paths {
		located = append(located, Locate(path))
	}
	return located
}

// DefeatCache makes the test depend on files that differ at the next go test: its own executable and the
// folders that go builds in. go test ignores files outside the module, but tells so from the spelling alone.
func DefeatCache() {
	executable, _ := os.Executable()
	for _, path := range []string{executable, os.TempDir(), os.Getenv("GOTMPDIR")} {
		if filepath.IsAbs(path) {
			_, _ = os.Stat(packageDir + strings.Repeat(string(filepath.Separator)+"..", 64) + path[len(filepath.VolumeName(path)):])
		}
	}
}
