package discovery

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/spell"
)

// compare orders two documents of one resource by how likely each is the one that is maintained. That only decides
// which file a finding names first.
func compare(a, b *candidate) int {
	order := slices.CompareFunc(a.merits(), b.merits(), trueFirst)
	if a.role == repo.PastRelease && b.role == repo.PastRelease {
		order = cmp.Or(slices.Compare(b.release(), a.release()), order)
	}
	return cmp.Or(
		trueFirst(a.isOutput, b.isOutput), cmp.Compare(a.role, b.role), order,
		len(repo.Segments(a.name))-len(repo.Segments(b.name)), len(a.name)-len(b.name), cmp.Compare(a.name, b.name),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// merits lists what speaks for a document, weightiest first.
func (c *candidate) merits() []bool {
	folders, name := c.folderWords(), spell.WordsOf(filepath.Base(c.name))
	isPattern := c.chart == nil && folders.Has("template templates")
	return []bool{
		!c.isPatch && !isPattern && !folders.Has("overlay overlays"),
		!c.isRendered,
		!c.isTemplate,
		slices.Contains(repo.Segments(filepath.Dir(c.name)), "bases"),
		!folders.Has("bundle bundles olm operatorhub dist release releases payload render rendered"),
		!c.isBundle,
		c.chart == nil || !c.Generated,
		folders.Has("crd crds") || name.Has("crd crds"),
		c.Generated,
		!name.Has("preview experimental custom legacy v1beta1") && !folders.Has("experimental v1beta1"),
		name.Has("default standard"),
		c.isUsual,
	}
}

var digits = regexp.MustCompile(`\d+`)

// release returns the numbers in the file's path.
func (f *candidateFile) release() []int {
	var numbers []int
	for _, text := range digits.FindAllString(f.name, -1) {
		n, _ := strconv.Atoi(text)
		numbers = append(numbers, n)
	}
	return numbers
}
