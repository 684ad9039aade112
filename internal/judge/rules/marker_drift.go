package rules

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
)

// MarkerDriftID is the rule whose fixes come first, since all others start from the markers.
const MarkerDriftID = "marker-drift"

var markerDrift = &Rule{
	ID:    MarkerDriftID,
	Level: model.Warning,
	Summary: "The Go type's printcolumn markers and the CRD disagree, or a marker generates nothing: it is misspelt, misplaced, " +
		"or on a kind that has no CRD.",
	Why: "controller-gen ignores a marker that it does not know, without a word. And YAML that was edited by hand, " +
		"or not regenerated, changes the next time somebody runs it.",
	Bad:   withAge(phaseColumn, goTypes(`// +kubebuilder:printcolum:name=Phase,type=string,JSONPath=".status.phase"`, phaseField)...),
	Good:  withAge(phaseColumn, goTypes(`// +kubebuilder:printcolumn:name=Phase,type=string,JSONPath=".status.phase"`, phaseField)...),
	needs: aMarkedType,
	checkTable: func(p *pass, s *Subject) {
		for i, lost := range s.Go.Lost {
			if lost.IsInvalid {
				continue
			}
			p.report(s.Table.Resource, s.Table.Version, lost.Column, lost.Pos, fault{lost.Why, notGenerated, lost.Fix})
			fixLostMarker(p, s, i)
		}
		compareMarkers(p, s)
	},
	checkRun: func(p *pass) {
		for _, t := range p.WithoutCRD {
			resource, _ := meta.UnsafeGuessKindToResource(t.Kind)
			p.report(resource.GroupResource().String(), t.Kind.Version, "", t.Pos, fault{
				t.Kind.Kind + " has printcolumn markers, and no CRD in the repository", "no such resource",
				"generate its CRD (make manifests), or remove the markers",
			})
		}
	},
}

const notGenerated = "the column is not generated"

func fixLostMarker(p *pass, s *Subject, index int) {
	lost := s.Go.Lost[index]
	if lost.Meant == nil {
		return
	}
	found, place := gotypes.Marker{Spec: *lost.Meant}, 0
	if lost.InPlace {
		found.Pos = lost.Pos
		if place = slices.IndexFunc(s.Go.Markers, func(m gotypes.Marker) bool { return m.Pos.Line > lost.Pos.Line }); place < 0 {
			place = len(s.Go.Markers)
		}
	}
	state := markerState{slices.Insert(slices.Clone(s.Go.Markers), place, found), slices.Delete(slices.Clone(s.Go.Lost), index, index+1)}
	p.fixMarkers(s, safety(lost.Certain && lost.InPlace), fmt.Sprintf("Make the marker of column %q count", found.Name), state)
}

const phaseField = "Phase string `json:\"phase\"`"

func compareMarkers(p *pass, s *Subject) {
	const effect, regenerate = "a table that changes at the next generation", "regenerate the CRD (make manifests)"
	before := len(p.findings)
	report := func(name string, at model.Position, message, fix string) {
		p.report(s.Table.Resource, s.Table.Version, name, at, fault{message, effect, fix})
		// A CRD that is kept by hand beside the markers may be the one that is right.
		p.fixMarkers(s, safety(s.Version.Definition.Generated), "Give the CRD the columns of the markers", markerState{s.Go.Markers, s.Go.Lost})
	}
	// A column that a kustomize patch adds is meant to have no marker.
	columns := slices.DeleteFunc(slices.Clone(s.declared()), func(c crd.Column) bool { return c.PathAt.File != s.Version.Pos.File })
	unmatched := slices.Clone(columns)
	var order []int
	next := s.regenerated()
	for index, m := range s.Go.Markers {
		i := slices.IndexFunc(unmatched, func(c crd.Column) bool { return c.Name == m.Name })
		patched := slices.ContainsFunc(s.declared(), func(c crd.Column) bool { return c.Name == m.Name })
		switch {
		case i < 0 && patched && len(columns) < len(s.declared()):
			continue
		case s.isBrokenMarker(next, index) || s.repeatsHeader(index):
			// That is an error of its own.
			if i < 0 {
				continue
			}
		case i >= 0 && next != nil && !next.showsWell(m.Spec) && next.showsWell(unmatched[i].Spec):
			reportHandEdit(p, s, index, unmatched[i])
		case i < 0:
			report(m.Name, m.Pos, "the marker has no column in "+s.Version.Pos.File, regenerate)
			continue
		case !crd.SameSpec(unmatched[i].Spec, m.Spec):
			report(m.Name, m.Pos, fmt.Sprintf("the marker gives %s, but %s has %s", describe(m.Spec), unmatched[i].PathAt.Where(),
				describe(unmatched[i].Spec)),
				regenerate+", or if the YAML is right, use:\n"+gotypes.FormatMarker(unmatched[i].Spec))
		}
		order = append(order, slices.Index(columns, unmatched[i]))
		unmatched = slices.Delete(unmatched, i, i+1)
	}
	for _, c := range unmatched {
		if !slices.ContainsFunc(s.Go.Lost, func(l gotypes.Lost) bool { return l.Column == c.Name }) {
			report(c.Name, s.Go.Pos, "the column at "+c.PathAt.Where()+" has no marker",
				regenerate+", or to keep the column, add:\n"+gotypes.FormatMarker(c.Spec))
			if !s.Version.Definition.Generated {
				fixMissingMarkers(p, s)
			}
		}
	}
	if len(p.findings) == before && !slices.IsSorted(order) {
		report("", s.Go.Pos, "the markers are in another order than the columns in "+s.Version.Pos.File, regenerate)
	}
}

func fixMissingMarkers(p *pass, s *Subject) {
	var markers []gotypes.Marker
	for declared, c := range s.declared() {
		if i := s.markerOf(declared); i >= 0 {
			markers = append(markers, s.Go.Markers[i])
		} else {
			markers = append(markers, gotypes.Marker{Spec: c.Spec})
		}
	}
	p.fixMarkers(s, unsafe, "Give the type a marker for each column of the CRD", markerState{markers, s.Go.Lost})
}

// showsWell reports whether a column would print its field's values.
func (s *Subject) showsWell(spec crd.Spec) bool {
	c := s.Version.Declare([]crd.Spec{spec})[0]
	isAhead := c.Type == "date" && slices.ContainsFunc(c.Path.Targets, colpath.Target.LiesAhead)
	return s.fillers().Of(c).Who != model.ByNobody && c.Path.Fit(c.Type) != colpath.Lossy && !isAhead
}

// reportHandEdit reports a column that was mended in the generated file alone.
func reportHandEdit(p *pass, s *Subject, index int, mended crd.Column) {
	m := s.Go.Markers[index]
	p.report(s.Table.Resource, s.Table.Version, m.Name, m.Pos, fault{
		fmt.Sprintf("the marker gives %s, but %s has %s, which works", describe(m.Spec), mended.PathAt.Where(), describe(mended.Spec)),
		"a broken column, once the CRD is regenerated", "use:\n" + gotypes.FormatMarker(mended.Spec),
	})
	p.fixByCarrying(s, index, mended)
}
