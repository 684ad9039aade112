package flow

import (
	"github.com/colvet/colvet/internal/golang/controller"
)

// stray is a condition's type that is set where the object is not known.
type stray struct {
	strayGroup
	conditionType *cell
	why           string
}

// strayGroup is what strays must have in common to be traced together.
type strayGroup struct {
	// kind is the only one that it may be for, or nil.
	kind *kind
	// isOnlyConstants is set if it may be any text at all, so that only a constant tells anything.
	isOnlyConstants bool
}

func (s *solver) addStray(conditionType *cell, at *step, why string, isOnlyConstants bool) {
	found := stray{strayGroup{isOnlyConstants: isOnlyConstants}, conditionType, why}
	if at.in != nil {
		found.kind = at.in.anchor
	}
	s.strays = append(s.strays, found)
}

// maySetArguments is for one of the repository's functions, when it is not known which. Its writes are read in any case,
// but not with these arguments, so each text and each condition among them may be set on the kind at hand.
func maySetArguments(o *outsideCall) {
	why := "it is given to a function that was not found, at " + o.where(o.at)
	for i := range o.argumentCount() {
		if isPointer(o.argumentType(i)) && isWritable(o.argumentType(i)) {
			// Nothing in that function would show that it writes to a status.
			o.lose(o.argument(i), &source{how: lost, at: o.at, why: why})
		}
		held := innermost(o.argumentType(i))
		if held == nil || isText(held) {
			o.addStray(o.contentsOf(o.argument(i)), o.at, why, true)
		}
		if held == nil || o.isStatusType(held) {
			o.addStray(o.child(o.contentsOf(o.argument(i)), o.typeKeyOf(held)), o.at, why, true)
		}
	}
}

// contentsOf returns one cell for a value, for what it points to and for its elements.
func (s *solver) contentsOf(value *cell) *cell {
	return s.lazyCell(nil, func(all *cell) {
		s.assign(all, value)
		s.pointees(value, func(target *cell) {
			if target.isBacking {
				target = s.child(target, elementKey)
			}
			s.assign(all, target)
		})
	})
}

// mayHave records a doubt about the conditions of a kind, or of all if it is nil.
func (s *solver) mayHave(only *kind, pattern, why string) {
	for _, k := range s.kinds {
		if only == nil || only == k {
			s.spend(1)
			k.facts.Stray.MayHave(pattern, why)
		}
	}
}

func (s *solver) reportStrays() {
	for len(s.strays) > 0 {
		batch := s.strays
		s.strays = nil
		var order []strayGroup
		groups := map[strayGroup][]stray{}
		for _, found := range batch {
			s.want(found.conditionType)
			order = appendNew(order, found.strayGroup)
			groups[found.strayGroup] = append(groups[found.strayGroup], found)
		}
		s.run()
		for _, group := range order {
			s.reportGroup(groups[group])
		}
	}
}

func (s *solver) reportGroup(group []stray) {
	t := s.newTracer()
	ends := make([][]trail, len(group))
	for i, found := range group {
		ends[i] = t.newValuesOf(found.conditionType)
	}
	for i, found := range group {
		for _, end := range ends[i] {
			tellsNothing := found.isOnlyConstants || end.at.source.how == argument
			for _, value := range s.textsOf(end, 1) {
				if value != controller.AnyText || !tellsNothing {
					s.mayHave(found.kind, value, found.why)
				}
			}
		}
	}
}
