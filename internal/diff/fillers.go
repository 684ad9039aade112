package diff

import (
	"slices"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/repo"
)

// fillerChangeFrom goes by who fills the column, and never by where, so that code can move and be renamed.
func (c column) fillerChangeFrom(old column) (_ diffs.ColumnChange, hasChanged bool) {
	was, is := old.filledBy, c.filledBy
	isComparable := was.Who != "" && old.broken == "" && c.broken == ""
	hadUsualWrite := old.judged.Who == model.ByController && !old.judged.IsFallback
	lostUsualWrite := hadUsualWrite && c.judged.IsFallback
	hasChanged = was.Who != is.Who || lostUsualWrite
	if !isComparable || !hasChanged {
		return diffs.ColumnChange{}, false
	}
	if lostUsualWrite {
		is.Reason = "that only sets a default, or runs on an error or a deletion"
	}
	change := diffs.ColumnChange{Kind: diffs.FillerChanged, Column: c.name, FilledBefore: was, FilledBy: is}
	change.Detail = "was " + model.FilledBy{Who: was.Who, File: was.File, Line: was.Line}.String()
	isLeftWithDefault := was.Who == model.ByController && c.judged.BesidesDefault != 0
	switch {
	case was.IsProved() && is.Who == model.ByNobody, isLeftWithDefault:
		change.Kind = diffs.Killed
	case was.Who == model.ByNobody && is.IsProved():
		change.Kind = diffs.Revived
	case c.path != old.path:
		// The line on the new path says who fills that.
		return diffs.ColumnChange{}, false
	}
	return change, true
}

// followFillers finds the line behind each new filler, and fails the columns that the change left with none.
func (c *comparison) followFillers(t *table, p *pairing) {
	for i := range p.changes {
		change := &p.changes[i]
		isRepointed := p.happened(diffs.Repointed, change.Column)
		switch {
		case len(p.was.columns) == 0:
			// The base's server gave no table, so every column only looks new.
		case change.Kind == diffs.Added:
			failIfUnfilled(t, change.Column)
		case change.Kind == diffs.Repointed && !p.wasUnfilled(change.Column):
			failIfUnfilled(t, change.Column)
		case change.IsOfFiller():
			change.Touched = model.Position{File: change.FilledBy.File, Line: change.FilledBy.Line}
			if change.FilledBefore.Who == model.ByController && !isRepointed {
				c.traceLostWrite(change, t.column(change.Column))
			}
			if change.Kind == diffs.Killed {
				c.failKilled(t, *change, isRepointed)
			}
		}
	}
	c.keepKilled(t, *p)
}

// keepKilled holds a column that was killed on an earlier night at the level that it had then.
func (c *comparison) keepKilled(t *table, p pairing) {
	for _, old := range p.was.findings {
		if !old.Data.WentBlank || !rules.FindsUnfilled(old.Rule) {
			continue
		}
		if f := c.unfilledFinding(t, p.nameNow(old.Column)); f != nil && f.Rule == old.Rule {
			f.Data.WentBlank = true
			raiseToError(f)
		}
	}
}

func (p pairing) wasUnfilled(name string) bool {
	return slices.ContainsFunc(p.was.columns, func(old column) bool { return p.nameNow(old.name) == name && old.isUnfilled() })
}

// failIfUnfilled makes an error of the finding on a column that is new, or has a new path, and that nobody fills.
func failIfUnfilled(t *table, column string) {
	if f := t.finding(column, rules.FindsUnfilled); f != nil && t.column(column).isUnfilled() {
		raiseToError(f)
	}
}

// traceLostWrite falls back on the old line where the base has no source to compare, as in a saved report.
func (c *comparison) traceLostWrite(change *diffs.ColumnChange, now column) {
	write := model.Position{File: change.FilledBefore.File, Line: change.FilledBefore.Line}
	change.Touched = write
	if c.edits == nil {
		return
	}
	cause := c.edits.causeOfLoss(write, subjectOfPath(now.path))
	change.Touched = cause.at
	change.RemovedWrite = cause.removedWrite
	if change.RemovedWrite != "" {
		change.Detail = "this change removed the write at " + write.Where()
	}
}

// subjectOfPath returns the word that code would use for what a path shows: a condition's type, or the last field.
func subjectOfPath(path string) string {
	parsed := colpath.Follow(path, colpath.Node{})
	if condition, ok := parsed.Condition(); ok {
		return condition.Type
	}
	if keys, _ := parsed.Prefix(); len(keys) > 0 {
		return keys[len(keys)-1]
	}
	return ""
}

// failKilled makes an error of the finding on a column that lost its filler, and moves it to the line that did it.
func (c *comparison) failKilled(t *table, change diffs.ColumnChange, isRepointed bool) {
	f := c.unfilledFinding(t, change.Column)
	if f == nil || f.Data.WentBlank {
		return
	}
	raiseToError(f)
	if change.FilledBefore.Who != model.ByController || isRepointed {
		// The column itself is the place to look, and may have a fix.
		return
	}
	f.Data.WentBlank = true
	f.Message = change.Detail + "; " + f.Message
	if !repo.Exists(change.Touched.File) {
		return
	}
	f.Fix += "; the column is at " + f.Where()
	f.Position = change.Touched
}

// unfilledFinding returns the finding that some copy of the table has on the column. If no rule made one, it adds it.
func (c *comparison) unfilledFinding(t *table, column string) *model.Finding {
	for _, other := range slices.Concat([]*table{t}, c.head.bySubject[t.Subject()]) {
		if f := other.finding(column, rules.FindsUnfilled); f != nil && other.column(column).path == t.column(column).path {
			return f
		}
	}
	f, isUnfilled := t.subject.Unfilled(t.column(column).cell)
	if !isUnfilled {
		return nil
	}
	return c.addFinding(t, f)
}

// readsController reports whether a run had any Go source to judge.
func readsController(r *model.Report) bool {
	return slices.ContainsFunc(r.Rules, rules.ReadsController)
}

// forgetFillers is for a base whose fillers were found by other means than the head's, so that a difference is no change.
func (t *table) forgetFillers() {
	for i := range t.columns {
		t.columns[i].filledBy.Who = ""
	}
}
