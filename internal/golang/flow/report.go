package flow

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/colvet/colvet/internal/golang/controller"
)

// report turns the graph into facts.
func (s *solver) report(facts *controller.Analysis) {
	spelt := s.readSpellings()
	r := &reporter{solver: s, best: map[*controller.Write]*step{}}
	for _, k := range s.kinds {
		r.kind = k
		// The walk may find more versions.
		for i := 0; i < len(k.versions); i++ {
			r.reportVersion(k.versions[i])
		}
		r.reportSaves()
		spelt.addTo(k)
	}
	s.reportOrder()
	s.reportStrays()
	s.reportMentions()
	r.reportBorrowings()
	for _, w := range s.writes {
		key := controller.FieldAt{Pos: s.program.Position(w.field.Pos()), Name: w.field.Name()}
		place := s.where(w.at)
		// The writes come in no order, so the least text is kept.
		if s.isConversion(w.at.in.f) {
			facts.Conversions[key] = min(cmp.Or(facts.Conversions[key], place), place)
		}
		if !w.reached {
			why := "it is written at " + place + ", in an object that was not followed"
			facts.FieldDoubts[key] = min(cmp.Or(facts.FieldDoubts[key], why), why)
		}
	}
	// No verdict rests on these, so they come last, in case the work runs out.
	r.reportTruths()
}

// isConversion holds for a function of an API's package that is given another version's types, or the hub.
func (s *solver) isConversion(f *function) bool {
	return f.file.Package.IsAPI() && slices.ContainsFunc(s.inputsOf(f), func(t types.Type) bool {
		named := namedOf(t)
		if named == nil || named.Obj().Pkg() == f.file.Package.Types {
			return false
		}
		if named.Obj().Name() == "Hub" {
			return true
		}
		return s.isOwnType(named) && s.program.SourceOf(named.Obj().Pkg()).IsAPI()
	})
}

func (r *reporter) reportSaves() {
	k, facts := r.kind, r.kind.facts
	for how, save := range []*controller.Save{bySubresource: &facts.BySubresource, byObject: &facts.ByObject} {
		if at := likelier(k.saves[how], k.rawSaves[how]); at.runs() {
			save.Pos = r.program.Position(at.pos)
		}
		save.IsRaw = k.rawSaves[how] != nil || r.anyKind.rawSaves[how] != nil
		save.IsPossible = save.IsRaw || k.saves[how] != nil
	}
	isFilledForCaller := r.isSavedByCaller(k) && facts.IsWritten()
	if k.isSavedByFramework || isFilledForCaller {
		facts.IsReconciled = true
	}
}
