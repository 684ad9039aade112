package flow

import (
	"go/types"
	"slices"
)

// A column may read the last condition of a list to get the latest. These find the lists where the two differ.

// inPlace is a call that updates a condition where it stands, in the list of an object.
type inPlace struct {
	list *cell
	at   *step
}

// updatesInPlace is for a setter that leaves a known type in its place, in the list that its first argument points to.
func updatesInPlace(o *outsideCall) {
	o.pointees(o.argument(0), func(list *cell) {
		if list.object != nil && list.field != nil {
			o.inPlace = append(o.inPlace, inPlace{list, o.at})
		}
	})
}

// reorders is for a function that may move the items of its first argument. If those are conditions, their order may
// be kept on purpose.
func reorders(o *outsideCall) {
	if item := namedOf(innermost(o.argument(0).typ)); item != nil && item.Obj().Name() == "Condition" {
		put(&o.reordered, o.anchor, true)
	}
}

// reportOrder leaves out a list that is also reordered or assigned, since its last item may be the latest after all.
func (s *solver) reportOrder() {
	assigned := map[*types.Var]bool{}
	for _, w := range s.writes {
		assigned[w.field] = assigned[w.field] || !s.isConversion(w.at.in.f)
	}
	// The first call in the source is put last, so it is the one that stays.
	slices.SortStableFunc(s.inPlace, func(a, b inPlace) int { return int(b.at.pos - a.at.pos) })
	for _, update := range s.inPlace {
		k := update.list.object.kind
		if s.reordered[k] || s.reordered[nil] || assigned[update.list.field.Origin()] {
			continue
		}
		put(&k.facts.InPlace, pathOf(update.list), s.program.Position(update.at.pos))
	}
}
