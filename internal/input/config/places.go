package config

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/repo"
)

// ExceptionsDir is where exceptions are kept unless the config or a flag says otherwise.
const ExceptionsDir = ".colvet/exceptions"

// UsualPlaces are where projects keep CRDs.
var UsualPlaces = []string{"config/crd/bases", "config/crd", "config/crds", "crds", "deploy/crds", "manifests/crds", "charts/*/crds"}

// UsualInputs returns the usual places that exist in dir, leaving out one that holds an earlier one.
func UsualInputs(dir string) []string {
	var found []string
	for _, place := range UsualPlaces {
		// The folder's own name may hold characters that a glob would read.
		matches, _ := fs.Glob(os.DirFS(dir), place)
		for _, match := range matches {
			path := filepath.Join(dir, match)
			if !slices.ContainsFunc(found, func(earlier string) bool { return strings.HasPrefix(earlier, path+string(filepath.Separator)) }) {
				found = append(found, path)
			}
		}
	}
	return found
}

// Root returns the project's folder: the config's, or else the nearest one upward in the repository with a
// usual place or exceptions, or else the one that the search starts from.
func (c *Config) Root(from string) string {
	if c.Path != "" {
		return c.Dir()
	}
	// Outside a repository, a folder further up is somebody else's.
	if repo.Root(from) != "" {
		for _, dir := range repo.Upward(from) {
			if len(UsualInputs(dir)) > 0 || repo.Exists(filepath.Join(dir, ExceptionsDir)) {
				return repo.Relative(".", dir)
			}
		}
	}
	return from
}

// ExceptionPaths returns the files and folders of exceptions: those that the config names, or else ExceptionsDir in the project's folder.
func (c *Config) ExceptionPaths(root string) []string {
	if len(c.Exceptions) > 0 {
		return c.Exceptions
	}
	return []string{filepath.Join(root, ExceptionsDir)}
}

// Patterns returns the excludes, which start from the config's folder.
func (c *Config) Patterns() []listing.Exclude {
	var patterns []listing.Exclude
	for _, pattern := range c.Excludes {
		patterns = append(patterns, listing.Exclude{Pattern: pattern, Dir: c.Dir()})
	}
	return patterns
}
