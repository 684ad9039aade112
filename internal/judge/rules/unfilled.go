package rules

import (
	"cmp"
	"slices"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// ruleOfCause names the rule that reports each reason why nobody fills a column.
var ruleOfCause = map[filler.Cause]string{
	filler.Unset: unsetConditionID, filler.Unwritten: unwrittenFieldID, filler.NotSaved: statusNotSavedID, filler.Pruned: prunedFieldID,
}

// ReadsController reports whether a rule judges the controller's source.
func ReadsController(id string) bool {
	return id == unsetConditionID || id == unwrittenFieldID || id == statusNotSavedID
}

// FindsBrokenPath reports whether a rule finds a column that no object could fill.
func FindsBrokenPath(id string) bool {
	return id == deadPath.ID || id == invalidPath.ID || id == typeMismatch.ID
}

// FindsUnfilled reports whether a rule finds a column that nobody fills, whatever objects there are.
func FindsUnfilled(id string) bool {
	return FindsBrokenPath(id) || ReadsController(id) || id == prunedFieldID || id == unlistedFieldID
}

// Unfilled returns a finding for the column at an index of a row, if its path works and nobody fills it with more than the
// schema's default. A diff needs one even where no rule reports it.
func (s *Subject) Unfilled(cell int) (_ model.Finding, isUnfilled bool) {
	c, _ := s.columnAt(cell)
	answer := s.FillerAt(cell)
	id := ruleOfCause[cmp.Or(answer.Cause, answer.BesidesDefault)]
	if id == "" || c.Exempt {
		return model.Finding{}, false
	}
	d := diagnostic{
		at:      c.atPath(),
		message: answer.Reason,
		effect:  alwaysBlank,
		advice:  cmp.Or(answer.Remedy, "have the controller fill it, or remove the column"),
	}
	if answer.BesidesDefault != 0 {
		d.effect = "the cell always shows the default"
	}
	return d.finding(id, Find(id).Level), true
}

// mayFailOnlyInDiff holds where a diff can fail on a rule that check has no finding of: the controller has left the
// repository, or a default has taken the place of a write. The exception that lets such a change pass is not stale.
func (s *Subject) mayFailOnlyInDiff(id string) bool {
	if !ReadsController(id) {
		return false
	}
	showsOnlyDefault := func(c crd.Column) bool { return ruleOfCause[s.fillers().Of(c).BesidesDefault] == id }
	return !s.Controller.IsHere() || slices.ContainsFunc(s.declared(), showsOnlyDefault)
}
