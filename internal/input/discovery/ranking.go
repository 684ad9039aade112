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

// compare orders two documents of one resource by how likely each is the one that is maintained. That decides
// which file a finding names first or, if no copy is shipped, which are read.
func compare(a, b *candidate) int {
	order := slices.CompareFunc(a.merits(), b.merits(), trueFirst)
	if a.role == repo.PastRelease && b.role == repo.PastRelease {
		order = cmp.Or(newestFirst(a.name, b.name), order)
	}
	return cmp.Or(
		trueFirst(a.isInstalledOutput(), b.isInstalledOutput()),
		trueFirst(a.isUsualBase(), b.isUsualBase()),
		trueFirst(a.isOutput, b.isOutput),
		trueFirst(a.isCopySource && !a.isCopied, b.isCopySource && !b.isCopied),
		trueFirst(a.isInstalledAsWritten(), b.isInstalledAsWritten()),
		cmp.Compare(a.role, b.role),
		trueFirst(!a.isCopied, !b.isCopied),
		order,
		len(repo.Segments(a.name))-len(repo.Segments(b.name)),
		len(a.name)-len(b.name),
		cmp.Compare(a.name, b.name),
	)
}

// noteCopyings marks which documents of one resource the project copies from which.
func (s *Survey) noteCopyings(documents []*candidate) {
	current := slices.DeleteFunc(slices.Clone(documents), func(c *candidate) bool { return c.role == repo.PastRelease })
	for _, from := range current {
		for _, to := range current {
			if from.Path != to.Path && slices.ContainsFunc(s.Copyings, func(c build.Copying) bool { return c.Leads(from.Path, to.Path) }) {
				to.isCopied = true
				if to.isShipped() && !from.isAssembled() {
					from.isCopySource = true
				}
			}
		}
	}
}

// isInstalledOutput holds for a file that controller-gen writes and the project applies. A base beside it may be stale.
func (c *candidate) isInstalledOutput() bool { return c.isOutput && c.isInstalled }

// isUsualBase holds where kubebuilder has controller-gen write.
func (c *candidate) isUsualBase() bool {
	return c.isUsual && filepath.Base(c.dir()) == "bases" && !c.isCopied
}

// isInstalledAsWritten holds for a file that the project applies, and that it does not make from others.
func (c *candidate) isInstalledAsWritten() bool {
	isMade := c.isCopied || c.isAssembled()
	return c.isInstalled && c.isShipped() && !isMade
}

// isAssembled holds for a bundle and for what helm printed, which were put together from other files.
func (c *candidate) isAssembled() bool { return c.isBundle || c.isRendered }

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
		name.Has("default standard") || folders.Has("default standard"),
		c.isUsual,
	}
}

var (
	digits     = regexp.MustCompile(`\d+`)
	prerelease = regexp.MustCompile(`(?i)(\d)[-.](?:alpha|beta|pre|rc)[-.]?\d*`)
)

// newestFirst orders the paths of two releases by their numbers. v2.0 is newer than v2.0-rc1.
func newestFirst(a, b string) int {
	final := func(path string) []int { return numbersIn(prerelease.ReplaceAllString(path, "$1")) }
	return cmp.Or(
		slices.Compare(final(b), final(a)),
		trueFirst(!prerelease.MatchString(a), !prerelease.MatchString(b)),
		slices.Compare(numbersIn(b), numbersIn(a)),
	)
}

func numbersIn(path string) []int {
	var numbers []int
	for _, text := range digits.FindAllString(path, -1) {
		n, _ := strconv.Atoi(text)
		numbers = append(numbers, n)
	}
	return numbers
}
