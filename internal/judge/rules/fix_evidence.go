package rules

import (
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// FollowsEvidence reports whether a fix adds only columns that somebody fills, and removes only those that show
// nothing of their own. A dead path may go to a field whose writer is unknown, since it can only gain.
func (f Fix) FollowsEvidence(after *Subject) bool {
	before := f.Subject
	for i, c := range f.Columns {
		isNew := c.From == crd.NewColumn
		if !isNew && c.JSONPath == before.declared()[c.From].JSONPath {
			continue
		}
		if isNew && before.SeemsForeign && !f.repeatsAuthors {
			return false
		}
		wasDead := !isNew && before.FilledBy(c.From).IsDead()
		filled := after.FilledBy(i)
		if !filled.IsProved() && (filled.Who == model.ByNobody || !wasDead && !f.repeatsAuthors) {
			return false
		}
	}
	for i, c := range before.declared() {
		isShown := c.Path.Is("metadata", "name") ||
			slices.ContainsFunc(after.declared(), func(kept crd.Column) bool { return kept.Path.Canonical() == c.Path.Canonical() })
		if !f.Columns.Keeps(i) && !isShown && before.FilledBy(i).Who != model.ByNobody {
			return false
		}
	}
	return true
}
