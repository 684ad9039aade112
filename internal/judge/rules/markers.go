package rules

import (
	"fmt"
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

// regenerated returns regenerate's result, which several rules ask for.
func (r *run) regenerated(s *Subject) *Subject {
	next, isKnown := r.regenerations[s]
	if !isKnown {
		next = regenerate(s)
		r.regenerations[s] = next
	}
	return next
}

// regenerate returns the subject with the schema of its Go type and the columns of its markers, and no table. It is nil
// where that could show no new fault, which saves making most schemas.
func regenerate(s *Subject) *Subject {
	if !s.Marked || s.Version.Definition.FromMarkers {
		return nil
	}
	var specs []crd.Spec
	mayDiffer := false
	for _, m := range s.Go.Markers {
		i := slices.IndexFunc(s.declared(), func(c crd.Column) bool { return crd.SameSpec(c.Spec, m.Spec) })
		mayDiffer = mayDiffer || i < 0 || s.Go.WouldBreak(s.declared()[i])
		specs = append(specs, m.Spec)
	}
	if !mayDiffer || s.Go.AsGenerated() == nil {
		return nil
	}
	next := *s
	next.Version = s.Go.AsGenerated().WithColumns(specs)
	next.Table.Columns = nil
	next.Real = nil
	return &next
}

// isBrokenMarker reports whether a marker of the regenerated subject has a fault that the CRD does not show. Where the CRD's
// schema is open, a field that the type lacks is only unlisted.
func (s *Subject) isBrokenMarker(next *Subject, index int) bool {
	if next == nil {
		return false
	}
	marker := next.declared()[index]
	isInCRD := slices.ContainsFunc(s.declared(), func(c crd.Column) bool {
		if !crd.SameSpec(c.Spec, marker.Spec) {
			return false
		}
		return !c.Works() || c.Path.PassesOpenObject()
	})
	return !marker.Works() && !isInCRD
}

// checkMarkers applies a rule to the columns that regenerating would give, so that a broken marker is found before that.
func (p *pass) checkMarkers(rule *Rule, s *Subject) {
	next := p.regenerated(s)
	if next == nil {
		return
	}
	for i := range next.declared() {
		if !s.isBrokenMarker(next, i) {
			continue
		}
		onMarker := &pass{run: p.run}
		rule.checkColumn(onMarker, next.column(i))
		for _, d := range onMarker.reported {
			p.report(withMarkerFix(d, s, next.column(i)))
		}
	}
}

// withMarkerFix takes a diagnostic about a column of the regenerated subject, and gives it a fix for s, which is what the
// files hold. That fix changes the marker, and the CRD with it.
func withMarkerFix(d diagnostic, s *Subject, marker column) diagnostic {
	next := marker.subject
	hasSafeFix := d.fix != nil && d.fix.Safe
	// The CRD may have been mended by hand. What it has is better than a guess.
	i := slices.IndexFunc(s.declared(), func(c crd.Column) bool { return c.Name == marker.Name && next.showsWell(c.Spec) })
	switch {
	case i >= 0 && !hasSafeFix:
		mended := s.declared()[i]
		d.advice = "use what " + mended.PathAt.Where() + " has:\n" + gotypes.FormatMarker(mended.Spec)
		d.fix = carryToMarker(s, marker.index, mended)
	case d.fix != nil:
		d.fix = setMarkers(s, safety(d.fix.Safe), d.fix.Title, markerState{markers: next.markersAfter(d.fix.Columns), lost: s.Go.Lost})
	}
	return d
}

// carryToMarker gives a marker the column that the CRD has.
func carryToMarker(s *Subject, index int, mended crd.Column) *Fix {
	markers := slices.Clone(s.Go.Markers)
	// With another field, it may as well be the marker that was edited last.
	isSameField := spell.Letters(markers[index].JSONPath) == spell.Letters(mended.JSONPath)
	markers[index].Spec = mended.Spec
	title := fmt.Sprintf("Give the marker of column %q what the CRD has", mended.Name)
	return setMarkers(s, safety(isSameField), title, markerState{markers: markers, lost: s.Go.Lost})
}
