package diff

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
)

// sortOut tells the head's findings that every pairing inherits from those that are new. It marks the findings of
// the base that go on. One whose exception was taken away counts as new.
func (c *comparison) sortOut(d *diffs.Diff, findings []model.Finding, pairings []pairing, continued map[model.Finding]bool) {
	// Each old finding stands for one new one in a table, though it may for others in that table's copies.
	taken := map[model.Finding]bool{}
	for _, f := range findings {
		isInherited, isUnchanged := len(pairings) > 0, len(pairings) > 0
		for _, p := range pairings {
			i := slices.IndexFunc(p.was.findings, func(old model.Finding) bool { return !taken[old] && p.isSameFault(old, f) })
			isUnchanged = isUnchanged && len(p.changes) == 0
			if i < 0 {
				isInherited = false
				continue
			}
			old := p.was.findings[i]
			taken[old], continued[old] = true, true
			isInherited = isInherited && !old.Excepted && !p.isWorse(old, f)
		}
		switch {
		case f.Excepted:
		case isInherited:
			d.Inherited++
		case isUnchanged && !c.ranInBase(f.Rule):
			d.Undecided = append(d.Undecided, f)
		default:
			d.Findings = append(d.Findings, f)
		}
	}
}

// isSameFault goes by what findings are about, so that moved lines and renamed columns keep an old debt old.
func (p pairing) isSameFault(old, now model.Finding) bool {
	if old.Rule != now.Rule || old.Resource != now.Resource || old.Version != now.Version {
		return false
	}
	for _, change := range p.changes {
		if change.Kind == diffs.Renamed && change.From == old.Column {
			return change.Column == now.Column
		}
	}
	return old.Column == now.Column && (now.Rule != rules.InvalidFixtureID || old.Message == now.Message)
}

var widthInMessage = regexp.MustCompile(`(\d+) characters wide`)

// isWorse holds where the change made more of an old fault, or put another in its place.
func (p pairing) isWorse(old, now model.Finding) bool {
	happened := func(kind diffs.Kind, column string) bool {
		return slices.ContainsFunc(p.changes, func(c diffs.ColumnChange) bool { return c.Kind == kind && (column == "" || c.Column == column) })
	}
	width := func(f model.Finding) (characters int) {
		if m := widthInMessage.FindStringSubmatch(f.Message); m != nil {
			characters, _ = strconv.Atoi(m[1])
		}
		return characters
	}
	switch now.Rule {
	case "too-wide":
		return width(now) > width(old) && len(p.changes) > 0
	case "dead-scale-path":
		return slices.ContainsFunc(strings.Fields(now.Message), func(word string) bool {
			return !slices.Contains(strings.Fields(old.Message), word)
		})
	case "invalid-path":
		return len(lostWith(now)) > len(lostWith(old)) || happened(diffs.Killed, "") || happened(diffs.Repointed, now.Column)
	}
	return now.Column != "" && happened(diffs.Repointed, now.Column)
}

// lostWith returns the columns that an unparsable path takes with it.
func lostWith(f model.Finding) []string {
	if _, names, found := strings.Cut(f.Message, "; lost with it: "); found {
		return strings.Split(names, ", ")
	}
	return nil
}

// newEntries returns the entries that the old ones do not cover between them.
func newEntries(now, old []*exception.Entry) []*exception.Entry {
	byResource := map[string][]*exception.Entry{}
	for _, e := range old {
		byResource[e.Resource] = append(byResource[e.Resource], e)
	}
	return slices.DeleteFunc(slices.Clone(now), func(e *exception.Entry) bool {
		covered := func(versions ...string) bool {
			part := *e
			part.Versions = versions
			return slices.ContainsFunc(byResource[e.Resource], func(o *exception.Entry) bool { return o.Covers(&part) })
		}
		return covered() || len(e.Versions) > 0 && !slices.ContainsFunc(e.Versions, func(v string) bool { return !covered(v) })
	})
}
