package source

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/repo"
)

// haul is what reading some inputs gave, before copies and patches are told apart.
type haul struct {
	definitions []*crd.Definition
	patches     []document
	// met are the documents of frameworks that were not named.
	met     []document
	entries []Entry
}

func (h *haul) add(other haul) {
	h.definitions = append(h.definitions, other.definitions...)
	h.patches = append(h.patches, other.patches...)
	h.met = append(h.met, other.met...)
	h.entries = append(h.entries, other.entries...)
}

// settle gives each document its one outcome.
func (h haul) settle() *Inventory {
	definitions := distinct(h.definitions)
	clashes := crd.Clashes(definitions)
	inv := &Inventory{Entries: h.entries}
	judged := map[string]bool{}
	for _, d := range definitions {
		if err := clashes[d]; err != nil {
			inv.Entries = append(inv.Entries, unread(d.Pos, d.Resource(), causeFor(d.Optional), err))
		} else {
			inv.Definitions, judged[d.Name] = append(inv.Definitions, d), true
			inv.Entries = append(inv.Entries, entryOf(d.Pos, model.OutcomeJudged, d.Resource(), ""))
		}
		for _, c := range d.Copies {
			inv.Entries = append(inv.Entries, entryOf(c.Pos, model.OutcomeCopy, d.Resource(), "equal to "+d.Pos.Where()))
		}
	}
	for _, patch := range h.patches {
		if judged[patch.declares.String()] || patch.applied {
			inv.Entries = append(inv.Entries, entryOf(patch.pos, model.OutcomePatch, patch.declares, ""))
			continue
		}
		why := patch.pos.Errorf("only a part of a CRD, and no whole one of that name was read; complete it, " +
			"or delete it if it is a patch that is left over")
		inv.Entries = append(inv.Entries, unread(patch.pos, patch.declares, model.Unreadable, why))
	}
	inv.Entries = oneEach(inv.Entries)
	return inv
}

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
func distinct(definitions []*crd.Definition) []*crd.Definition {
	definitions = slices.Clone(definitions)
	ranks := map[*crd.Definition]int{}
	for _, d := range definitions {
		ranks[d] = sourceRank(d)
	}
	slices.SortStableFunc(definitions, func(a, b *crd.Definition) int { return ranks[a] - ranks[b] })
	type place struct {
		kept *crd.Definition
		pos  model.Position
	}
	var kept []*crd.Definition
	byName, seen := map[string][]*crd.Definition{}, map[place]bool{}
	for _, d := range definitions {
		i := slices.IndexFunc(byName[d.Name], d.Equal)
		if i < 0 {
			first := d.Clone()
			kept, byName[d.Name], seen[place{first, d.Pos}] = append(kept, first), append(byName[d.Name], first), true
			continue
		}
		first := byName[d.Name][i]
		first.Webhook = first.Webhook || d.Webhook
		if !seen[place{first, d.Pos}] {
			first.Copies, seen[place{first, d.Pos}] = append(first.Copies, d), true
		}
	}
	return kept
}

// sourceRank puts the product's files before tests and docs, and there generated bases before the rest.
func sourceRank(d *crd.Definition) int {
	dir := filepath.Dir(d.Pos.File)
	rank := 10 * int(repo.RoleOf(repo.Relative(cmp.Or(repo.Root(dir), dir), dir)))
	switch {
	case d.Framework != "":
		return rank + 100
	case d.Renderer != "":
		return rank + 2
	case slices.Contains(segments(dir), "bases"):
		return rank
	}
	return rank + 1
}

// withMet takes in the frameworks' documents that were only met. Beside ordinary CRDs, whose verdict once was the
// whole verdict, they are optional.
func (h haul) withMet() haul {
	optional := slices.ContainsFunc(h.definitions, func(d *crd.Definition) bool { return d.Framework == "" })
	for _, doc := range h.met {
		if doc.err != nil {
			h.entries = append(h.entries, unread(doc.pos, doc.declares, causeFor(optional || errors.Is(doc.err, crd.ErrNotDerived)), doc.err))
		}
		for _, d := range doc.definitions {
			d = d.Clone()
			d.Optional = optional
			h.definitions = append(h.definitions, d)
		}
	}
	h.met = nil
	return h
}

func causeFor(optional bool) model.Cause {
	if optional {
		return model.Unreadable
	}
	return model.Refused
}
