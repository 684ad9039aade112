package source

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
)

// oneEach sorts the entries and keeps the weightiest of those for one document, which several overlays may render.
func oneEach(entries []Entry) []Entry {
	weight := []model.Outcome{
		model.OutcomeRefused, model.OutcomeSkipped, model.OutcomeJudged, model.OutcomeCopy, model.OutcomePatch, model.OutcomeLeftOut,
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Resource, b.Resource),
			slices.Index(weight, a.Outcome)-slices.Index(weight, b.Outcome))
	})
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Position == b.Position && a.Resource == b.Resource })
}

// distinct keeps one of each set of equal copies: the one most likely to be the source of the others.
func distinct(definitions []*crd.Definition, rank func(*crd.Definition) int) []*crd.Definition {
	ranks := map[*crd.Definition]int{}
	for _, d := range definitions {
		// What a kustomization makes of a file comes after the file as it is written.
		ranks[d] = 2 * rank(d)
		if d.IsPatched() {
			ranks[d]++
		}
	}
	var kept []*crd.Definition
	byName := map[string][]*crd.Definition{}
	for _, d := range slices.SortedStableFunc(slices.Values(definitions), func(a, b *crd.Definition) int { return ranks[a] - ranks[b] }) {
		i := slices.IndexFunc(byName[d.Name], d.Equal)
		if i < 0 {
			first := d.Clone()
			kept = append(kept, first)
			byName[d.Name] = append(byName[d.Name], first)
			continue
		}
		first := byName[d.Name][i]
		first.Webhook = first.Webhook || d.Webhook
		if first.Pos != d.Pos && !slices.ContainsFunc(first.Copies, func(other *crd.Definition) bool { return other.Pos == d.Pos }) {
			first.Copies = append(first.Copies, d)
		}
	}
	return kept
}

// sourceRank puts the product's files before tests and docs. Within one role, generated bases come first, then other plain
// files, then rendered ones. What a framework derives comes after every CRD that is written out.
func sourceRank(d *crd.Definition) int {
	dir := filepath.Dir(d.Pos.File)
	rank := 10 * int(repo.RoleOf(repo.Relative(cmp.Or(repo.Root(dir), dir), dir)))
	switch {
	case d.Framework != "":
		return rank + 100
	case d.Renderer != "":
		return rank + 2
	case slices.Contains(repo.Segments(dir), "bases"):
		return rank
	}
	return rank + 1
}

// settle gives each document its one outcome. isOwn tells the files whose resources must get a verdict.
func (c *collection) settle(rank func(*crd.Definition) int, isOwn func(file string) bool) *Inventory {
	definitions := distinct(c.definitions, rank)
	clashes := crd.Clashes(definitions)
	inv := &Inventory{Entries: c.entries}
	judged := map[string]bool{}
	for _, d := range definitions {
		if err := clashes[d]; err != nil {
			inv.Entries = append(inv.Entries, unread(d.Pos, d.Resource(), model.Refused, err))
		} else {
			judged[d.Name] = true
			inv.Definitions = append(inv.Definitions, d)
			inv.Entries = append(inv.Entries, NewEntry(d.Pos, model.OutcomeJudged, d.Resource(), ""))
		}
		for _, other := range d.Copies {
			inv.Entries = append(inv.Entries, NewEntry(other.Pos, model.OutcomeCopy, d.Resource(), "equal to "+d.Pos.Where()))
		}
	}
	for _, e := range inv.Entries {
		isSkippedCRD := e.Skip != nil && e.holdsCRD && !e.Skip.EndsRun()
		if isSkippedCRD && !judged[e.Resource] && isOwn(e.File) {
			e.Skip.Required = true
		}
	}
	for _, p := range c.patches {
		if judged[p.Declares.String()] || p.isApplied {
			inv.Entries = append(inv.Entries, NewEntry(p.Pos, model.OutcomePatch, p.Declares, ""))
			continue
		}
		why := p.Pos.Errorf("only a part of a CRD, and no whole one of that name was read; complete it, " +
			"or delete it if it is a patch that is left over")
		lone := unread(p.Pos, p.Declares, model.Unreadable, why)
		lone.IsLonePatch = true
		inv.Entries = append(inv.Entries, lone)
	}
	inv.Entries = oneEach(inv.Entries)
	return inv
}
