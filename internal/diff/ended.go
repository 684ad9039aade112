package diff

import (
	"slices"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
)

// addWhatEnded lists the versions that are gone, and sorts out the findings of the base that the head lacks.
func (c *comparison) addWhatEnded(d *diffs.Diff) {
	for i, f := range c.base.loose {
		if !c.isOutsideHead(f.Resource, f.File) {
			c.addIfFixed(d, &c.base.loose[i])
		}
	}
	for _, was := range c.base.tables {
		switch t, p := c.continuationOf(was); {
		case t != nil:
			c.addEndedFindings(d, t, p)
		case c.isUnread(was):
		case c.head.bySubject[was.Subject()] != nil:
			// This copy of the CRD is gone, or no longer differs.
			for i := range was.findings {
				c.addIfFixed(d, &was.findings[i])
			}
		case c.base.bySubject[was.Subject()][0] == was:
			// Its findings went with it, and nobody fixed them.
			d.Changes = append(d.Changes, c.removalOf(was))
		}
	}
}

func (c *comparison) removalOf(was *table) diffs.Change {
	change := diffs.Change{
		Resource: was.Resource, Version: was.Version, Status: diffs.RemovedResource, Before: was.stable(), Columns: []diffs.ColumnChange{},
	}
	if c.head.resources[was.Resource] {
		change.Status = diffs.RemovedVersion
	}
	return change
}

// continuationOf returns the table of the head that takes the place of one in the base, or nil.
func (c *comparison) continuationOf(was *table) (*table, pairing) {
	candidates := c.head.bySubject[was.Subject()]
	if successor := c.successorOf(was); successor != nil {
		candidates = []*table{successor}
	}
	for _, t := range candidates {
		if i := slices.IndexFunc(t.pairings, func(p pairing) bool { return p.was == was }); i >= 0 {
			return t, t.pairings[i]
		}
	}
	return nil, pairing{}
}

// isUnread holds for a table of the base that the head did not look for, or could not read.
func (c *comparison) isUnread(was *table) bool {
	isNotServed := func(s model.Skip) bool { return s.Cause == model.NotServed && s.Subject() == was.Subject() }
	switch {
	case slices.ContainsFunc(c.result.Report.Skipped, isNotServed):
		return false
	case c.isOutsideHead(was.Resource, was.File):
		return true
	case c.scope == nil:
		return false
	}
	return c.scope.leavesOut(was.File) || c.scope.isNoLongerChosen(was.Table)
}

func (c *comparison) addEndedFindings(d *diffs.Diff, t *table, p pairing) {
	for i := range p.was.findings {
		f := &p.was.findings[i]
		switch {
		case c.continued[f]:
		case c.isUnseen(*f, t, p):
			c.unseen = append(c.unseen, *f)
			if !f.Excepted {
				c.addOlder(d, *f)
			}
		case t.isBroken(p.nameNow(f.Column)):
			// It went away only because the column shows nothing now.
		case rules.ReadsController(f.Rule) && t.column(p.nameNow(f.Column)).filledBy.Who == model.ByUnknown:
			// colvet can no longer tell.
		case len(p.changes) == 0 && c.mayJudgeOtherwise(p.was, f.Rule):
			// The table is the same, so it may be colvet that changed.
		case !c.isOutsideHead(f.Resource, f.File):
			c.addIfFixed(d, f)
		}
	}
}

// isBroken reports whether a column shows nothing. That includes one that is not served, since a path before it does not parse.
func (t *table) isBroken(name string) bool {
	if name == "" {
		return false
	}
	saysSo := func(f model.Finding) bool {
		findsBlank := rules.FindsUnfilled(f.Rule) || f.Data.WentBlank
		isAboutIt := findsBlank && f.Column == name
		return isAboutIt || slices.Contains(f.Data.LostColumns, name)
	}
	return t.column(name).isUnfilled() || slices.ContainsFunc(t.findings, saysSo)
}

func (c *comparison) addIfFixed(d *diffs.Diff, old *model.Finding) {
	if c.continued[old] || old.Excepted || !c.ranInHead(old.Rule) {
		return
	}
	f := *old
	f.File = c.tidy(f.File)
	f.Message = c.tidy(f.Message)
	f.Fix = c.tidy(f.Fix)
	f.Copies = []model.Position{}
	f.Fixes = []model.Fix{}
	d.Fixed = append(d.Fixed, f)
}
