// Package gotest fits a run to go test. Tell turns a report into a subtest for each resource and version, and the rest
// resolves a test's paths and time limit. The colvettest module can import nothing, so it has its own version.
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
	for _, dir := range upward() {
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
		if !filepath.IsAbs(path) {
			continue
		}
		volume := filepath.VolumeName(path)
		if strings.EqualFold(volume, filepath.VolumeName(packageDir)) {
			_, _ = os.Stat(packageDir + strings.Repeat(string(filepath.Separator)+"..", 64) + path[len(volume):])
		} else if here, err := os.Getwd(); err == nil && os.Chdir(filepath.Dir(path)) == nil {
			// No path climbs to another drive, but a folder that the test enters counts wherever it is.
			_ = os.Chdir(here)
		}
	}
}

// upward lists the package's folder and its parents up to the repository's root. Without git, as in an
// unpacked archive, that is the outermost folder with a go.mod.
func upward() []string {
	dirs := repo.Upward(packageDir)
	if repo.Root(packageDir) != "" {
		return dirs
	}
	for len(dirs) > 1 && !repo.Exists(filepath.Join(dirs[len(dirs)-1], "go.mod")) {
		dirs = dirs[:len(dirs)-1]
	}
	return dirs
}
