package discovery

import (
	"slices"

	"github.com/colvet/colvet/internal/sys/repo"
)

// choose takes every shipped copy of each of the project's resources, and gives every other document its reason.
func (s *Survey) choose() {
	ownFolders := map[string]bool{}
	for name, copies := range s.copies {
		copies = slices.DeleteFunc(slices.Clone(copies), func(c *candidate) bool { return c.isExcluded })
		for _, c := range copies {
			c.left = s.whyLeft[name]
			if c.left == "" {
				c.left = whyNotShipped(c, copies)
			}
			if c.left == "" && c == copies[0] && !c.isBundle {
				ownFolders[c.dir()] = true
			}
		}
	}
	for _, c := range s.candidates {
		isUnnamed := c.Resource.Empty()
		isPartOfOwn := !c.Whole && s.whyLeft[c.Resource.String()] == ""
		switch {
		case c.isUsual && isUnnamed, c.isUsual && isPartOfOwn:
			// Here a document that is damaged must not pass for a patch.
		case !c.Whole:
			c.left = "only a part of a CRD"
		case !isUnnamed:
		// The loop above has decided.
		case ownFolders[c.dir()]:
			// It lies beside the project's own CRDs, and so may be one.
		case !c.isShipped() || !c.isTemplate || c.chart == nil:
			c.left = "a template or a file that cannot be read, away from the project's own CRDs"
		case c.isDependency():
			c.left = inSubchart
		}
	}
}

// whyNotShipped returns "" for a copy that gets a verdict. With no shipped copy, the best ones do wherever they lie.
func whyNotShipped(c *candidate, copies []*candidate) string {
	best := copies[0]
	isLikeBest := c.role == best.role && c.role != repo.PastRelease && !c.isPatch
	switch {
	case c == best || c.isShippedCopy():
		return ""
	case isLikeBest && !slices.ContainsFunc(copies, (*candidate).isShippedCopy):
		return ""
	case c.role == repo.PastRelease:
		return "a copy in a numbered release or an archive; the maintained file is " + best.Path
	case c.role == repo.Product:
		return "among patches; the maintained file is " + best.Path
	}
	return "a copy in a folder of " + c.role.String() + "; the maintained file is " + best.Path
}

func (c *candidate) isShippedCopy() bool { return c.isShipped() || c.isOutput }

func (c *candidate) isChosen() bool { return c.left == "" && !c.isExcluded }
