package discovery

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/colvet/colvet/internal/input/kustomize"
	"github.com/colvet/colvet/internal/input/listing"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/spell"
)

// choose picks the maintained document of each of the project's resources, and gives every other its reason.
func (s *Survey) choose() {
	best := map[string]*candidate{}
	for _, c := range s.candidates {
		name := c.Resource.String()
		if c.own && c.Whole && name != "" && (!c.isTemplate || c.needsHelm || c.Generated) &&
			(best[name] == nil || s.compare(c, best[name]) < 0) {
			best[name] = c
		}
	}
	ownFolders := map[string]bool{}
	for _, c := range best {
		ownFolders[c.dir()] = ownFolders[c.dir()] || !c.inBundle
	}
	for _, c := range s.candidates {
		switch chosen := best[c.Resource.String()]; {
		case c == chosen:
		case c.Whole && c.Resource.Empty() && (ownFolders[c.dir()] || len(best) == 0 && c.role == repo.Product && c.needsHelm):
			// Among the project's own files, one that cannot be made out must not pass unread.
		case !c.Whole:
			c.left = "only a part of a CRD"
		case chosen != nil:
			c.left = "a copy; the maintained file is " + chosen.file.Path
		case c.role != repo.Product:
			c.left = "in a folder of " + c.role.String()
		case c.Resource.Empty() || c.isTemplate:
			c.left = "a template or a file that cannot be read, away from the project's own CRDs"
		default:
			c.left = "nothing shows that the project defines it: no type in its source, and no PROJECT entry"
		}
	}
}

// compare orders two documents of one resource by how likely each is the one that is maintained.
func (s *Survey) compare(a, b *candidate) int {
	order := slices.CompareFunc(s.ranking(a), s.ranking(b), func(x, y bool) int { return cmp.Compare(rankOf(x), rankOf(y)) })
	if a.role == repo.PastRelease && b.role == repo.PastRelease {
		order = cmp.Or(slices.Compare(numbersIn(b.file.Path), numbersIn(a.file.Path)), order)
	}
	return cmp.Or(cmp.Compare(a.role, b.role), order, len(repo.Segments(a.file.Path))-len(repo.Segments(b.file.Path)),
		len(a.file.Path)-len(b.file.Path), cmp.Compare(a.file.Path, b.file.Path))
}

func rankOf(isGood bool) int {
	if isGood {
		return 0
	}
	return 1
}

// ranking lists what speaks for a document, weightiest first.
func (s *Survey) ranking(c *candidate) []bool {
	dir := repo.Relative(s.root, c.dir())
	folders, name := spell.WordsOf(dir), spell.WordsOf(filepath.Base(c.file.Path))
	return []bool{
		!folders.Has("patch patches override overrides overlay overlays featuregated") && (c.chart != nil || !folders.Has("template templates")),
		!c.needsHelm,
		slices.Contains(repo.Segments(dir), "bases"),
		!folders.Has("bundle bundles olm operatorhub dist release releases payload render rendered"),
		!c.inBundle,
		c.chart == nil || !c.Generated,
		folders.Has("crd crds") || name.Has("crd crds"),
		c.Generated,
		!name.Has("preview experimental custom legacy v1beta1") && !folders.Has("experimental v1beta1"),
		name.Has("default standard"),
	}
}

var digits = regexp.MustCompile(`\d+`)

func numbersIn(path string) []int {
	var numbers []int
	for _, text := range digits.FindAllString(path, -1) {
		n, _ := strconv.Atoi(text)
		numbers = append(numbers, n)
	}
	return numbers
}

// Inputs returns what a config should list: the given inputs or else the chosen files, and the copies of their
// resources that the project ships. A copy that comes with other projects' CRDs is left out.
func (s *Survey) Inputs(given []string) []string {
	isGiven := func(c *candidate) bool {
		return slices.ContainsFunc(given, func(input string) bool { return repo.Holds(input, c.file.Path) })
	}
	isFirst := func(c *candidate) bool { return len(given) == 0 && c.left == "" || isGiven(c) }
	judged := map[string]bool{}
	for _, c := range s.candidates {
		judged[c.Resource.String()] = judged[c.Resource.String()] || isFirst(c) && c.Whole && !c.Resource.Empty()
	}
	isShippedCopy := func(c *candidate) bool {
		return c.role == repo.Product && c.Whole && judged[c.Resource.String()] && (!c.isTemplate || c.needsHelm || c.Generated) && s.ranking(c)[0]
	}
	// holdsOnly reports whether every document under a path is worth checking.
	holdsOnly := func(path string) bool {
		return !slices.ContainsFunc(s.candidates, func(c *candidate) bool {
			return repo.Holds(path, c.file.Path) && !isFirst(c) && !isShippedCopy(c)
		})
	}
	holdsOnlyOnce := map[string]bool{}
	inputs := slices.Clone(given)
	for _, first := range []bool{true, false} {
		for _, c := range s.candidates {
			covered := slices.ContainsFunc(inputs, func(input string) bool { return repo.Holds(input, c.file.Path) })
			if covered || isFirst(c) != first || !first && !isShippedCopy(c) {
				continue
			}
			for _, path := range s.waysToName(c) {
				if _, known := holdsOnlyOnce[path]; !known {
					holdsOnlyOnce[path] = holdsOnly(path)
				}
				if holdsOnlyOnce[path] || first && (path == c.file.Path || c.needsHelm) {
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
	hasKustomization := slices.ContainsFunc(s.listing.Files, func(f listing.File) bool { return kustomize.IsKustomization(f.Name()) && repo.Holds(c.dir(), f.Path) })
	hasChart := slices.ContainsFunc(s.charts, func(chart listing.File) bool { return repo.Holds(c.dir(), chart.Path) })
	switch {
	case c.needsHelm:
		return []string{c.chart.Path}
	case c.inBundle || hasKustomization || hasChart || c.dir() == filepath.Clean(s.root):
		return []string{c.file.Path}
	}
	return []string{c.dir(), c.file.Path}
}

// PlainFilesOf returns the product's files that declare one of the resources, less templates, and less those from
// which that resource has been read.
func (s *Survey) PlainFilesOf(resources []string, read []*crd.Definition) []string {
	type declaration struct{ file, resource string }
	isRead := map[declaration]bool{}
	for _, d := range read {
		for _, v := range d.Versions {
			if v.Layout != nil {
				isRead[declaration{repo.RealPath(v.Layout.File), d.Name}] = true
			}
		}
	}
	var files []string
	for _, c := range s.candidates {
		name := c.Resource.String()
		if c.role == repo.Product && c.Whole && !c.needsHelm && s.ranking(c)[0] && slices.Contains(resources, name) &&
			!isRead[declaration{c.file.Real, name}] {
			files = append(files, c.file.Path)
		}
	}
	return slices.Compact(files)
}
