package rules

import (
	"fmt"
	"slices"

	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

var markerDrift = &Rule{
	ID:      "marker-drift",
	Level:   model.Warning,
	Summary: "The Go type's printcolumn markers and the CRD disagree, or a marker is misspelt.",
	Why:     "controller-gen ignores a marker that it does not know, without a word. And YAML that was edited by hand, or not regenerated, changes the next time somebody runs it.",
	Bad:     withAge(phaseColumn, goTypes(`// +kubebuilder:printcolum:name=Phase,type=string,JSONPath=".status.phase"`, phaseField)...),
	Good:    withAge(phaseColumn, goTypes(`// +kubebuilder:printcolumn:name=Phase,type=string,JSONPath=".status.phase"`, phaseField)...),
	needs:   aMarkedType,
	checkTable: func(p *pass, s *Subject) {
		for _, lost := range s.Go.Lost {
			p.report(s.Table.Resource, s.Table.Version, lost.Column, lost.Pos, fault{lost.Why, "the column is not generated", lost.Fix})
		}
		compareMarkers(p, s)
	},
}

const phaseField = "Phase string `json:\"phase\"`"

func compareMarkers(p *pass, s *Subject) {
	const effect, regenerate = "a table that changes at the next generation", "regenerate the CRD (make manifests)"
	before := len(p.findings)
	report := func(name string, at model.Position, message, fix string) {
		p.report(s.Table.Resource, s.Table.Version, name, at, fault{message, effect, fix})
	}
	// A column that a kustomize patch adds is meant to have no marker.
	columns := slices.DeleteFunc(slices.Clone(s.declared()), func(c crd.Column) bool { return c.PathAt.File != s.Version.Pos.File })
	unmatched := slices.Clone(columns)
	var order []int
	for _, m := range s.Go.Markers {
		i := slices.IndexFunc(unmatched, func(c crd.Column) bool { return c.Name == m.Name })
		patched := slices.ContainsFunc(s.declared(), func(c crd.Column) bool { return c.Name == m.Name })
		switch {
		case i < 0 && patched && len(columns) < len(s.declared()):
			continue
		case i < 0:
			report(m.Name, m.Pos, "the marker has no column in "+s.Version.Pos.File, regenerate)
			continue
		case !crd.SameSpec(unmatched[i].Spec, m.Spec):
			report(m.Name, m.Pos, fmt.Sprintf("the marker gives %s, but %s has %s", describe(m.Spec), unmatched[i].PathAt.Where(), describe(unmatched[i].Spec)),
				regenerate+", or if the YAML is right, use:\n"+gotypes.FormatMarker(unmatched[i].Spec))
		}
		order = append(order, slices.Index(columns, unmatched[i]))
		unmatched = slices.Delete(unmatched, i, i+1)
	}
	for _, c := range unmatched {
		if !slices.ContainsFunc(s.Go.Lost, func(l gotypes.Lost) bool { return l.Column == c.Name }) {
			report(c.Name, s.Go.Pos, "the column at "+c.PathAt.Where()+" has no marker", regenerate+", or to keep the column, add:\n"+gotypes.FormatMarker(c.Spec))
		}
	}
	if len(p.findings) == before && !slices.IsSorted(order) {
		report("", s.Go.Pos, "the markers are in another order than the columns in "+s.Version.Pos.File, regenerate)
	}
}
