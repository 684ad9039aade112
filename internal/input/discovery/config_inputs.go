package discovery

import (
	"path/filepath"
	"slices"

	"github.com/colvet/colvet/internal/input/kustomize"
	"github.com/colvet/colvet/internal/sys/listing"
	"github.com/colvet/colvet/internal/sys/parallel"
	"github.com/colvet/colvet/internal/sys/repo"
)

// Inputs returns what a config should list: the chosen files and, if asked, the copies of their resources that the
// project ships. A copy that comes with other projects' CRDs is left out.
func (s *Survey) Inputs(withCopies bool) []string {
	isChosen := func(c *candidate) bool { return c.left == "" }
	judged := map[string]bool{}
	for _, c := range s.candidates {
		if isChosen(c) && c.Whole && !c.Resource.Empty() {
			judged[c.Resource.String()] = true
		}
	}
	isShippedCopy := func(c *candidate) bool {
		return withCopies && c.role == repo.Product && c.Whole && judged[c.Resource.String()] && (!c.isTemplate || c.needsHelm || c.Generated) &&
			!s.isPatchFolder(c)
	}
	var holdsOnlyWanted parallel.Memo[string, bool]
	var inputs []string
	for _, k := range s.patching {
		inputs = append(inputs, k.Path)
	}
	for _, isWanted := range []func(*candidate) bool{isChosen, isShippedCopy} {
		for _, c := range s.candidates {
			if !isWanted(c) || slices.ContainsFunc(inputs, func(input string) bool { return repo.Holds(input, c.file.Path) }) {
				continue
			}
			for _, path := range s.waysToName(c) {
				isClean := holdsOnlyWanted.Get(path, func() bool {
					return !slices.ContainsFunc(
						s.candidates,
						func(c *candidate) bool { return repo.Holds(path, c.file.Path) && !isChosen(c) && !isShippedCopy(c) },
					)
				})
				if isClean || isChosen(c) && (path == c.file.Path || c.needsHelm) {
					inputs = append(inputs, path)
					break
				}
			}
		}
	}
	return inputs
}

// waysToName returns the inputs that would bring a document in, the best first. A folder also takes in CRDs that are added later.
func (s *Survey) waysToName(c *candidate) []string {
	hasKustomization := slices.ContainsFunc(
		s.listing.Files,
		func(f listing.File) bool { return kustomize.IsKustomization(f.Name()) && repo.Holds(c.dir(), f.Path) },
	)
	hasChart := slices.ContainsFunc(s.charts, func(chart listing.File) bool { return repo.Holds(c.dir(), chart.Path) })
	switch {
	case c.needsHelm:
		return []string{c.chart.Path}
	case c.inBundle || hasKustomization || hasChart || c.dir() == filepath.Clean(s.root):
		return []string{c.file.Path}
	}
	return []string{c.dir(), c.file.Path}
}
