package discovery

import (
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/input/build"
	"github.com/colvet/colvet/internal/sys/repo"
)

// GeneratedKinds returns the versions of the project's kinds of which it would have controller-gen make CRDs, less those
// whose files the user excludes.
func (s *Survey) GeneratedKinds() []gotypes.Declared {
	// hasCRDs holds the packages that generated CRDs have come from, which shows controller-gen at work without any recipe.
	hasCRDs := map[*gotypes.Package]bool{}
	// isUnderstood stays set if the recipes that were read explain each generated CRD.
	isUnderstood := true
	for _, kind := range s.Go.Kinds() {
		isFromIt := func(c *candidate) bool { return c.Generated && c.isShippedCopy() }
		if s.isOwnKind(kind) && slices.ContainsFunc(s.documentsOf(kind), isFromIt) {
			hasCRDs[kind.Package] = true
			isUnderstood = isUnderstood && slices.ContainsFunc(s.types.packages[kind.Kind.GroupKind()], s.isGenerated)
		}
	}
	hasNoFiles := !s.HasAPI()
	return slices.DeleteFunc(slices.Clone(s.Go.Kinds()), func(kind gotypes.Declared) bool {
		switch {
		case !s.isOwnKind(kind) || s.isExcluded(kind) || s.isOfAnotherGroup(kind):
			return true
		case s.isGenerated(kind.Package):
			return !s.makesFile(kind)
		case isUnderstood && s.hasKnownRecipes(kind.Package), !kind.HasUsualVersion():
			return true
		}
		isAllThereIs := hasNoFiles && kind.Package.Mentions("+kubebuilder:")
		return !kind.HasCRDMarker && !hasCRDs[kind.Package] && !isAllThereIs
	})
}

// makesFile is false where controller-gen only patches the CRDs that exist, or the recipe deletes the kind's file again.
func (s *Survey) makesFile(kind gotypes.Declared) bool {
	file := kind.Kind.Group + "_" + kind.Plural + ".yaml"
	return slices.ContainsFunc(s.generationsOf(kind.Package), func(g build.Generation) bool {
		isDeleted := g.Removes(file) && len(s.documentsOf(kind)) == 0
		return !g.IsSchemaPatch && !isDeleted
	})
}

// isOfAnotherGroup holds where the package's marker only names its client, and its CRD is in the group that the code registers.
func (s *Survey) isOfAnotherGroup(kind gotypes.Declared) bool {
	for other, packages := range s.types.packages {
		if other.Kind == kind.Kind.Kind && slices.Contains(packages, kind.Package) {
			return len(s.documentsOf(kind)) == 0
		}
	}
	return false
}

func (s *Survey) mayGenerate(kind gotypes.Declared) bool {
	return kind.IsGenerable && repo.Holds(s.root, kind.Package.Dir) && !s.Go.IsOnlyForTestsOrExamples(kind.Package)
}

func (s *Survey) isOwnKind(kind gotypes.Declared) bool {
	return s.mayGenerate(kind) && s.types.whyCopied[kind.Kind.Group] == ""
}

func (s *Survey) documentsOf(kind gotypes.Declared) []*candidate {
	var documents []*candidate
	for _, copies := range s.copies {
		if copies[0].kind() == kind.Kind.GroupKind() {
			documents = append(documents, copies...)
		}
	}
	return documents
}

// isExcluded holds for a kind whose shipped files are all excluded, which is how a user leaves a resource out.
func (s *Survey) isExcluded(kind gotypes.Declared) bool {
	shipped := slices.DeleteFunc(s.documentsOf(kind), func(c *candidate) bool { return !c.isShippedCopy() })
	return len(shipped) > 0 && !slices.ContainsFunc(shipped, (*candidate).isChosen)
}
