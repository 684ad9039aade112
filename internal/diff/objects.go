package diff

import (
	"slices"
	"time"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
)

// followObjects compares what a cluster's objects show with what they showed in a saved report.
func (c *comparison) followObjects(t *table, p *pairing) {
	if c.result.Request.Plane != model.PlaneCluster || t.subject.Resource.BuiltIn {
		return
	}
	for i, partner := range pair(p.was.columns, t.columns) {
		if partner < 0 || !p.was.hadValues(p.was.columns[partner]) {
			continue
		}
		old, now := p.was.columns[partner], t.columns[i]
		showing := c.showing(t, now, p.was, old)
		if showing == rules.Filled {
			continue
		}
		change := diffs.ColumnChange{Kind: diffs.Emptied, Column: now.name, Detail: "had values, and is now blank in every object"}
		switch showing {
		case rules.Idle:
			change.Detail += ", which can be normal for such a column"
		case rules.Undecided:
			t.dropBlankFinding(now.name)
			t.remember(now, old.filledBy)
			if t.readsLessThan(p.was) {
				c.notes = append(c.notes, t.Subject()+": blank columns are not compared, since the saved report is of other namespaces; give the same -n each night")
			}
		case rules.Blank:
			t.remember(now, model.FilledBy{Seen: new(false), SeenIn: old.filledBy.SeenIn})
			change.Failing = c.failBlank(t, now)
		}
		if old.filledBy.WasSeen() && showing != rules.Undecided {
			p.changes = append(p.changes, change)
		}
	}
}

// failBlank adds the error for a column that went blank, unless its rule is off. It reports whether that fails the run.
func (c *comparison) failBlank(t *table, now column) (isFailing bool) {
	wentBlank := t.subject.WentBlank(now.cell)
	if !c.ranInHead(wentBlank.Rule) {
		return false
	}
	t.dropBlankFinding(now.name)
	f := c.addFinding(t, wentBlank)
	raiseToError(f)
	return f.Failing
}

// hadValues also holds for a column that went blank on an earlier night.
func (t *table) hadValues(c column) bool {
	f := t.finding(c.name, rules.FindsBlankObjects)
	wentBlank := f != nil && f.Data.WentBlank
	return c.filledBy.WasSeen() || wentBlank
}

// showing is what the objects say of a column. A blank is undecided if the path is dead, or if the values may be in objects
// that this run did not read.
func (c *comparison) showing(t *table, now column, was *table, old column) rules.Showing {
	seenIn, rows := old.filledBy.SeenIn, len(t.subject.Table.Rows)
	showing := t.subject.Showing(now.cell, seenIn, time.Now())
	hasSmallerSample := rows == c.result.Request.Sample && rows < len(was.Rows)+was.Withheld
	looksElsewhere := t.readsLessThan(was) && !t.subject.HasObject(seenIn)
	switch {
	case showing == rules.Filled:
		return showing
	case now.isUnfilled(), hasSmallerSample, looksElsewhere:
		return rules.Undecided
	}
	return showing
}

func (t *table) readsLessThan(was *table) bool {
	return t.Namespace != "" && t.Namespace != was.Namespace
}

// dropBlankFinding takes out the warning that nothing may write a column, which the base has shown to be false.
func (t *table) dropBlankFinding(column string) {
	t.findings = slices.DeleteFunc(t.findings, func(f model.Finding) bool { return f.Column == column && rules.FindsBlankObjects(f.Rule) })
}

// remember notes what a later diff must know of a column's objects, and tonight's do not show.
func (t *table) remember(c column, seen model.FilledBy) {
	if t.remembered == nil {
		t.remembered = map[int]model.FilledBy{}
	}
	t.remembered[c.cell] = seen
}

// comesAndGoes holds for a rule whose findings depend on the objects that a cluster has just now.
func (c *comparison) comesAndGoes(rule string) bool {
	return c.result.Request.Plane == model.PlaneCluster && rules.NeedsObjects(rule)
}

// isUnseen reports whether a finding of the base is gone only because the head has nothing to show it by.
func (c *comparison) isUnseen(f model.Finding, t *table, p pairing) bool {
	if t.subject.Failure != "" {
		return true
	}
	if !c.comesAndGoes(f.Rule) {
		return false
	}
	if rules.FindsBlankObjects(f.Rule) {
		now := t.column(p.nameNow(f.Column))
		if now.name == "" {
			return false
		}
		showing := c.showing(t, now, p.was, p.was.column(f.Column))
		isStillBlank := showing == rules.Blank && !p.happened(diffs.Repointed, now.name)
		return showing == rules.Undecided || isStillBlank
	}
	lacksObjects := len(t.subject.Table.Rows) == 0 || t.readsLessThan(p.was)
	isUnchanged := len(p.changes) == 0 || len(p.was.columns) == 0
	return lacksObjects && isUnchanged
}
