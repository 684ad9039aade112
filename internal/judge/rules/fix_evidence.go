package rules

import (
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// FollowsEvidence reports whether a fix adds only columns that somebody fills, and removes only those that show
// nothing of their own.
func (f Fix) FollowsEvidence(after *Subject) bool {
	return f.addsOnlyFilled(after) && f.removesOnlyUseless(after)
}

// addsOnlyFilled judges each column that is new or has a new path.
func (f Fix) addsOnlyFilled(after *Subject) bool {
	before := f.Subject
	for i, c := range f.Columns {
		isNew := c.From == crd.NewColumn
		if !isNew && c.JSONPath == before.declared()[c.From].JSONPath {
			continue
		}
		if isNew && before.SeemsForeign && !f.repeatsAuthors {
			return false
		}
		filled := after.FilledBy(i)
		if filled.IsProved() {
			continue
		}
		// An unknown writer will do for a column that is already blank, or that the authors chose.
		wasDead := !isNew && before.FilledBy(c.From).IsDead()
		needsNoProof := wasDead || f.repeatsAuthors
		if filled.Who == model.ByNobody || !needsNoProof {
			return false
		}
	}
	return true
}

// removesOnlyUseless lets a column go if nobody fills it, or if another shows the same.
func (f Fix) removesOnlyUseless(after *Subject) bool {
	before := f.Subject
	for i, c := range before.declared() {
		isStillShown := c.Path.Is("metadata", "name") || after.hasColumnAt(c.Path.Canonical())
		if !f.Columns.Keeps(i) && !isStillShown && before.FilledBy(i).Who != model.ByNobody {
			return false
		}
	}
	return true
}
