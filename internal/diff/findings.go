package diff

import (
	"slices"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
)

// sortOut tells the head's findings that every pairing inherits from those that are new. It marks the findings of
// the base that go on. One whose exception was taken away counts as new.
func (c *comparison) sortOut(d *diffs.Diff, findings []model.Finding, pairings []pairing) {
	// Each old finding stands for one new one in a table, though it may for others in that table's copies.
	taken := map[*model.Finding]bool{}
	for _, f := range findings {
		// Each of these must hold for every pairing, and there must be one.
		isInherited := len(pairings) > 0
		isUndecided := len(pairings) > 0
		for _, p := range pairings {
			mayHaveBeenThere := !c.ranInBase(f.Rule) || c.mayJudgeOtherwise(p.was, f.Rule)
			isUndecided = isUndecided && len(p.changes) == 0 && mayHaveBeenThere
			old := p.findInBase(f, taken)
			if old != nil {
				taken[old] = true
				c.continued[old] = true
				c.firstSeen[identityOf(f)] = old.FirstSeen
			}
			wasOpen := old != nil && !old.Excepted
			isInherited = isInherited && wasOpen && !p.isWorse(*old, f)
		}
		switch {
		case f.Excepted:
		case isInherited:
			f.FirstSeen = c.firstSeen[identityOf(f)]
			c.addOlder(d, f)
		case isUndecided:
			d.Undecided = append(d.Undecided, f)
		default:
			d.Findings = append(d.Findings, f)
		}
	}
}

// mayJudgeOtherwise holds where an earlier colvet judged the base. What a cluster's objects show is news all the same.
func (c *comparison) mayJudgeOtherwise(was *table, rule string) bool {
	return was.Outdated && !c.comesAndGoes(rule)
}

func (c *comparison) addOlder(d *diffs.Diff, f model.Finding) {
	d.Inherited++
	if c.saved != nil {
		d.Older = append(d.Older, f)
	}
}

func (p pairing) findInBase(f model.Finding, taken map[*model.Finding]bool) *model.Finding {
	for i := range p.was.findings {
		if old := &p.was.findings[i]; !taken[old] && p.isSameFault(*old, f) {
			return old
		}
	}
	return nil
}

// isSameFault goes by what findings are about, so that moved lines and renamed columns keep an old debt old.
func (p pairing) isSameFault(old, now model.Finding) bool {
	if old.Rule != now.Rule || old.Resource != now.Resource {
		return false
	}
	// A pairing of tables may join two versions. Loose findings have no table, so their versions must agree.
	isLoose := p.was.Resource == ""
	if isLoose && old.Version != now.Version {
		return false
	}
	return p.nameNow(old.Column) == now.Column && old.Fixture == now.Fixture && old.Data.Problem == now.Data.Problem
}

// isWorse holds where the change made more of an old fault, or put another in its place.
func (p pairing) isWorse(old, now model.Finding) bool {
	switch {
	case now.Data.Width > old.Data.Width:
		return len(p.changes) > 0
	case len(now.Data.LostColumns) > len(old.Data.LostColumns), now.Rule == "invalid-path" && p.happened(diffs.Killed, ""):
		return true
	case slices.ContainsFunc(now.Data.ScalePaths, func(path string) bool { return !slices.Contains(old.Data.ScalePaths, path) }):
		return true
	}
	return now.Column != "" && p.happened(diffs.Repointed, now.Column)
}

// addFinding gives a table of the head a finding that only a comparison can make.
func (c *comparison) addFinding(t *table, f model.Finding) *model.Finding {
	t.findings = append(t.findings, f)
	added := t.findings[len(t.findings)-1:]
	c.result.Exceptions.Mark(added)
	return &added[0]
}

func raiseToError(f *model.Finding) {
	f.Severity = model.Error
	f.Failing = !f.Excepted
}

// newEntries returns the entries that the old ones do not cover between them.
func newEntries(now, old []*exception.Entry) []*exception.Entry {
	return slices.DeleteFunc(slices.Clone(now), exception.NewIndex(old).Covers)
}
