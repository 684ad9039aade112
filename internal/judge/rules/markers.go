package rules

import (
	"fmt"
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

// regenerated returns the subject with the schema of its Go type and the columns of its markers, and no table. It is nil
// where that could show no new fault, which saves making most schemas.
func (s *Subject) regenerated() *Subject {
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
	next.Version, next.Table.Columns, next.Real = s.Go.AsGenerated().WithColumns(specs), nil, nil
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
		return crd.SameSpec(c.Spec, marker.Spec) && (!c.Works() || c.Path.PassesOpenObject())
	})
	return !marker.Works() && !isInCRD
}

// checkMarkers judges the markers before any regeneration. A fix changes the marker, and the CRD with it.
func (p *pass) checkMarkers(s *Subject) {
	next := s.regenerated()
	for i := 0; next != nil && i < len(next.declared()); i++ {
		if !s.isBrokenMarker(next, i) {
			continue
		}
		before, marker := len(p.findings), next.declared()[i]
		if p.rule.checkColumn(p, column{marker, next, i}); len(p.findings) == before {
			continue
		}
		fix, hasFix := p.fixes.For(*p.last())
		mended := slices.IndexFunc(s.declared(), func(c crd.Column) bool { return c.Name == marker.Name && next.showsWell(c.Spec) })
		switch {
		case mended >= 0 && (!hasFix || !fix.Safe):
			p.last().Fix = "use what " + s.declared()[mended].PathAt.Where() + " has:\n" + gotypes.FormatMarker(s.declared()[mended].Spec)
			p.fixByCarrying(s, i, s.declared()[mended])
		case hasFix:
			p.fixMarkers(s, safety(fix.Safe), fix.Title, markerState{next.markersAfter(fix.Columns), s.Go.Lost})
		}
	}
}

// fixByCarrying gives a marker the column that the CRD has.
func (p *pass) fixByCarrying(s *Subject, index int, mended crd.Column) {
	markers := slices.Clone(s.Go.Markers)
	// With another field, it may as well be the marker that was edited last.
	isSameField := spell.Letters(markers[index].JSONPath) == spell.Letters(mended.JSONPath)
	markers[index].Spec = mended.Spec
	p.fixMarkers(s, safety(isSameField), fmt.Sprintf("Give the marker of column %q what the CRD has", mended.Name), markerState{markers, s.Go.Lost})
}
