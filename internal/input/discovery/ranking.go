package discovery

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/colvet/colvet/internal/input/build"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/spell"
)

// choose picks the maintained document of each of the project's resources, and gives every other its reason.
func (s *Survey) choose() {
	best := map[string]*candidate{}
	for _, c := range s.candidates {
		name := c.Resource.String()
		if c.own && c.Whole && name != "" && (!c.isTemplate || c.needsHelm || c.Generated) && (best[name] == nil || s.compare(c, best[name]) < 0) {
			best[name] = c
		}
	}
	ownFolders := map[string]bool{}
	for _, c := range best {
		ownFolders[c.dir()] = ownFolders[c.dir()] || !c.inBundle
	}
	for _, c := range s.candidates {
		switch chosen := best[c.Resource.String()]; {
		case c == chosen, c.isUsual && (c.own || c.Resource.Empty() || chosen != nil):
			c.left = ""
		case c.Whole && c.Resource.Empty() && (ownFolders[c.dir()] || len(best) == 0 && c.role == repo.Product && c.needsHelm):
			// Among the project's own files, one that cannot be made out must not pass unread.
			c.left = ""
		case !c.Whole:
			c.left = "only a part of a CRD"
		case chosen != nil:
			c.left = "a copy; the maintained file is " + chosen.file.Path
		case s.foreign[c.Resource.Group]:
			c.left = "another project's: the Go types of its group here are only stubs"
		case !c.own && c.Resource.Kind != "" && s.evidence.InGo(c.kind()):
			c.left = "the project has a Go type for it, but neither generates nor installs it as it does its own"
		case c.role != repo.Product:
			c.left = "in a folder of " + c.role.String() + ", and the project's source does not define it"
		case c.Resource.Empty() || c.isTemplate:
			c.left = "a template or a file that cannot be read, away from the project's own CRDs"
		default:
			c.left = "nothing shows that the project defines it: no type in its source, and no PROJECT entry"
		}
	}
}

// compare orders two documents of one resource by how likely each is the one that is maintained.
func (s *Survey) compare(a, b *candidate) int {
	compareAll := func(x, y []bool) int {
		return slices.CompareFunc(x, y, func(x, y bool) int { return cmp.Compare(rankOf(x), rankOf(y)) })
	}
	// Evidence comes before names.
	evidence := func(c *candidate) []bool {
		return []bool{!c.failed, c.isUsual, !c.isTemplate && len(build.Writing(s.evidence.Generations, c.file.Path)) > 0 && !s.isPatchFolder(c)}
	}
	order := compareAll(s.ranking(a), s.ranking(b))
	if a.role == repo.PastRelease && b.role == repo.PastRelease {
		order = cmp.Or(slices.Compare(numbersIn(b.file.Path), numbersIn(a.file.Path)), order)
	}
	return cmp.Or(compareAll(evidence(a), evidence(b)), cmp.Compare(a.role, b.role), order,
		len(repo.Segments(a.file.Path))-len(repo.Segments(b.file.Path)), len(a.file.Path)-len(b.file.Path), cmp.Compare(a.file.Path, b.file.Path))
}

func (s *Survey) isPatchFolder(c *candidate) bool {
	folders := spell.WordsOf(repo.Relative(s.root, c.dir()))
	return folders.Has("patch patches override overrides overlay overlays featuregated") || c.chart == nil && folders.Has("template templates")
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
		!s.isPatchFolder(c),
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
