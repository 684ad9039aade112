package source

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// haul is what reading some inputs gave, before copies and patches are told apart.
type haul struct {
	definitions []*crd.Definition
	patches     []document
	entries     []Entry
}

func (h *haul) add(other haul) {
	h.definitions = append(h.definitions, other.definitions...)
	h.patches = append(h.patches, other.patches...)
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
			inv.Entries = append(inv.Entries, unread(d.Pos, d.Resource(), model.Refused, err))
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
		why := patch.pos.Errorf("only a part of a CRD, and no whole one of that name was read; complete it, or delete it if it is a patch that is left over")
		inv.Entries = append(inv.Entries, unread(patch.pos, patch.declares, model.Unreadable, why))
	}
	inv.Entries = oneEach(inv.Entries)
	return inv
}

// oneEach sorts the entries and keeps the weightiest of those for one document, which several overlays may render.
func oneEach(entries []Entry) []Entry {
	weight := []model.Outcome{model.OutcomeRefused, model.OutcomeSkipped, model.OutcomeJudged, model.OutcomeCopy, model.OutcomePatch, model.OutcomeLeftOut}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Resource, b.Resource),
			slices.Index(weight, a.Outcome)-slices.Index(weight, b.Outcome))
	})
	return slices.CompactFunc(entries, func(a, b Entry) bool { return a.Position == b.Position && a.Resource == b.Resource })
}

// distinct keeps one of each set of equal copies: the one most likely to be the source of the others.
func distinct(definitions []*crd.Definition) []*crd.Definition {
	definitions = slices.Clone(definitions)
	slices.SortStableFunc(definitions, func(a, b *crd.Definition) int { return sourceRank(a) - sourceRank(b) })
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

func sourceRank(d *crd.Definition) int {
	switch {
	case d.Renderer != "":
		return 2
	case slices.Contains(segments(filepath.Dir(d.Pos.File)), "bases"):
		return 0
	}
	return 1
}
