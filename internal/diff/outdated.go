package diff

import (
	"path/filepath"
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/repo"
)

// An earlier colvet chose other files than this one does. Against its report, an unchanged project could look changed.

// mayHaveMissed reports whether a table that looks new or changed may have been there all along.
func (s *scope) mayHaveMissed(t *table, pairings []pairing, head side) bool {
	if !s.isOutdated || t.File == "" {
		// A server shows all that it has.
		return false
	}
	if len(pairings) == 0 {
		return s.mayHaveMissedResource(t)
	}
	was := pairings[0].was
	isNewVersion := was.Version != t.Version
	switch {
	case !was.Outdated, s.isOtherTree, s.listsAsEqualCopy(t):
		return false
	case isNewVersion && t.isAddedByPatch():
		// Not every release applied a project's patches.
		return true
	}
	looksChanged := isNewVersion || len(pairings[0].changes) > 0
	return looksChanged && isInAnotherCopy(was, t, head)
}

// mayHaveMissedResource takes it that a folder was read whole, if some other CRD in it was judged.
func (s *scope) mayHaveMissedResource(t *table) bool {
	wasPassedOver := slices.ContainsFunc(s.saved.Inventory, func(in model.Input) bool { return in.Resource == t.Resource })
	if wasPassedOver || t.From != model.FromCRD {
		return true
	}
	isBesideJudged := slices.ContainsFunc(s.saved.Resources, func(old model.Table) bool {
		return old.File != "" && filepath.Dir(old.File) == filepath.Dir(t.File)
	})
	return !isBesideJudged && !s.isOtherTree
}

func (s *scope) listsAsEqualCopy(t *table) bool {
	return slices.ContainsFunc(s.saved.Inventory, func(in model.Input) bool {
		return in.File == t.File && in.Resource == t.Resource && in.Outcome == model.OutcomeCopy
	})
}

// isInAnotherCopy reports whether the old table was made from another copy of the CRD than t, which is still there.
func isInAnotherCopy(was, t *table, head side) bool {
	if t.File != was.File {
		return repo.Exists(was.File)
	}
	// An overlay's copy has the file of its base.
	return slices.ContainsFunc(head.bySubject[was.Subject()], func(other *table) bool {
		return other.definition() != t.definition() && len(other.changesSince(was)) == 0
	})
}

// isAddedByPatch holds for a version that has no line of its own in the CRD's file.
func (t *table) isAddedByPatch() bool {
	return t.definition() != nil && t.subject.Version.Pos == t.definition().Pos
}

// isNoLongerChosen holds for a resource that an earlier colvet judged, and that this one finds and leaves out.
func (s *scope) isNoLongerChosen(was model.Table) bool {
	return was.Outdated && slices.ContainsFunc(s.head.Report.Inventory, func(in model.Input) bool {
		return in.Resource == was.Resource && in.File == was.File && in.Outcome == model.OutcomeLeftOut
	})
}
