package colvettest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// packageDir is where go test starts a test, noted before the test can move.
var packageDir, _ = os.Getwd()

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// upward lists the package's folder and its parents up to the repository's root. Without git, as in an
// unpacked archive, that is the outermost folder with a go.mod.
func upward() []string {
	var dirs []string
	inModules := 1
	for dir := packageDir; ; dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
		if exists(filepath.Join(dir, ".git")) {
			return dirs
		}
		if exists(filepath.Join(dir, "go.mod")) {
			inModules = len(dirs)
		}
		if filepath.Dir(dir) == dir {
			return dirs[:inModules]
		}
	}
}

// locate returns the nearest place that has the path, spelt from the package's folder. A path that is
// nowhere yet, as new snapshots are, goes where its parent is.
func locate(path string) string {
	if path == "" || path == "-" || filepath.IsAbs(path) {
		return path
	}
	for _, dir := range upward() {
		if exists(filepath.Join(dir, path)) {
			up, _ := filepath.Rel(packageDir, dir)
			return filepath.Join(up, path)
		}
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(locate(parent), filepath.Base(path))
	}
	return path
}

func locateAll(paths []string) []string {
	var located []string
	for _, path := range paths {
		located = append(located, locate(path))
	}
	return located
}

const installCommand = "GOPRIVATE=github.com/colvet/colvet go install github.com/colvet/colvet/cmd/colvet@main"

func findBinary(named string) (string, error) {
	source := "Options.Binary"
	if named == "" {
		named, source = os.Getenv("COLVET_BIN"), "COLVET_BIN"
	}
	// A binary that was named is never replaced by another, which could be of another version.
	if named != "" {
		candidates := []string{named}
		if !filepath.IsAbs(named) {
			candidates = []string{filepath.Join(packageDir, locate(named)), named}
		}
		for _, candidate := range candidates {
			if path, err := exec.LookPath(candidate); err == nil {
				return path, nil
			}
		}
		return "", fmt.Errorf("%s is %s, which is not a program; correct it, or install colvet:\n\t%s", source, named, installCommand)
	}
	for _, dir := range upward() {
		if path, err := exec.LookPath(filepath.Join(dir, "bin", "colvet")); err == nil {
			return path, nil
		}
	}
	if path, err := exec.LookPath("colvet"); err == nil {
		return path, nil
	}
	return "", errors.New("no binary in Options.Binary, COLVET_BIN, the repository's bin/colvet or PATH; " +
		"run make colvet if colvet init set this repository up, or:\n\t" + installCommand)
}
