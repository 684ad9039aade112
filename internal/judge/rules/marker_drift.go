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
			if !lost.IsInvalid {
				p.report(diagnostic{
					at:      s.at(lost.Column, lost.Pos),
					message: lost.Why,
					effect:  "the column is not generated",
					advice:  lost.Fix,
					fix:     restoreMarker(s, i),
				})
			}
		}
		for _, d := range compareMarkers(s, p.regenerated(s)) {
			p.report(d)
		}
	},
	checkRun: func(p *pass) {
		for _, t := range p.WithoutCRD {
			resource, _ := meta.UnsafeGuessKindToResource(t.Kind)
			p.report(diagnostic{
				at:      location{resource: resource.GroupResource().String(), version: t.Kind.Version, pos: t.Pos},
				message: t.Kind.Kind + " has printcolumn markers, and no CRD in the repository",
				effect:  "no such resource",
				advice:  "generate its CRD (make manifests), or remove the markers",
			})
		}
	},
}

// restoreMarker rewrites a marker that generates nothing as the one that was meant. It is nil if that is not known.
func restoreMarker(s *Subject, index int) *Fix {
	lost := s.Go.Lost[index]
	if lost.Meant == nil {
		return nil
	}
	found := gotypes.Marker{Spec: *lost.Meant}
	// A marker from elsewhere goes first. One that is in the right place keeps its line, and so its turn.
	place := 0
	if lost.InPlace {
		found.Pos = lost.Pos
		place = slices.IndexFunc(s.Go.Markers, func(m gotypes.Marker) bool { return m.Pos.Line > lost.Pos.Line })
		if place < 0 {
			place = len(s.Go.Markers)
		}
	}
	return setMarkers(s, safety(lost.Certain && lost.InPlace), fmt.Sprintf("Correct the marker of column %q", found.Name), markerState{
		markers: slices.Insert(slices.Clone(s.Go.Markers), place, found),
		lost:    slices.Delete(slices.Clone(s.Go.Lost), index, index+1),
	})
}

const phaseField = "Phase string `json:\"phase\"`"

// compareMarkers returns the differences between the markers and the CRD's columns. next is the regenerated subject, or nil.
func compareMarkers(s, next *Subject) []diagnostic {
	const effect = "a table that changes at the next generation"
	const regenerateCRD = "regenerate the CRD (make manifests)"
	var found []diagnostic
	// A column that a kustomize patch adds is meant to have no marker.
	columns := slices.DeleteFunc(slices.Clone(s.declared()), func(c crd.Column) bool { return c.PathAt.File != s.Version.Pos.File })
	isPatched := len(columns) < len(s.declared())
	unmatched := slices.Clone(columns)
	// order holds the index of each marker's column.
	var order []int
	for index, m := range s.Go.Markers {
		hasItsName := func(c crd.Column) bool { return c.Name == m.Name }
		hasOwnError := s.isBrokenMarker(next, index) || s.repeatsHeader(index)
		i := slices.IndexFunc(unmatched, hasItsName)
		if i < 0 {
			isInPatch := isPatched && slices.ContainsFunc(s.declared(), hasItsName)
			if !isInPatch && !hasOwnError {
				found = append(found, diagnostic{
					at:      s.at(m.Name, m.Pos),
					message: "the marker has no column in " + s.Version.Pos.File,
					effect:  effect,
					advice:  regenerateCRD,
					fix:     followMarkers(s),
				})
			}
			continue
		}
		c := unmatched[i]
		switch {
		case hasOwnError:
			// Another rule reports it.
		case next != nil && !next.showsWell(m.Spec) && next.showsWell(c.Spec):
			found = append(found, handEdit(s, index, c))
		case !crd.SameSpec(c.Spec, m.Spec):
			found = append(found, diagnostic{
				at:      s.at(m.Name, m.Pos),
				message: fmt.Sprintf("the marker gives %s, but %s has %s", describe(m.Spec), c.PathAt.Where(), describe(c.Spec)),
				effect:  effect,
				advice:  regenerateCRD + ", or if the YAML is right, use:\n" + gotypes.FormatMarker(c.Spec),
				fix:     followMarkers(s),
			})
		}
		order = append(order, slices.Index(columns, c))
		unmatched = slices.Delete(unmatched, i, i+1)
	}
	for _, c := range unmatched {
		if slices.ContainsFunc(s.Go.Lost, func(l gotypes.Lost) bool { return l.Column == c.Name }) {
			continue
		}
		d := diagnostic{
			at:      s.at(c.Name, s.Go.Pos),
			message: "the column at " + c.PathAt.Where() + " has no marker",
			effect:  effect,
			advice:  regenerateCRD + ", or to keep the column, add:\n" + gotypes.FormatMarker(c.Spec),
		}
		if s.Version.Definition.Generated {
			d.fix = followMarkers(s)
		} else {
			d.fix = markEachColumn(s)
		}
		found = append(found, d)
	}
	if len(found) == 0 && !slices.IsSorted(order) {
		found = append(found, diagnostic{
			at:      s.at("", s.Go.Pos),
			message: "the markers are in another order than the columns in " + s.Version.Pos.File,
			effect:  effect,
			advice:  regenerateCRD,
			fix:     followMarkers(s),
		})
	}
	return found
}

// followMarkers is safe only for a generated CRD. One that is kept by hand beside the markers may be the one that is right.
func followMarkers(s *Subject) *Fix {
	state := markerState{markers: s.Go.Markers, lost: s.Go.Lost}
	return setMarkers(s, safety(s.Version.Definition.Generated), "Give the CRD the columns of the markers", state)
}

func markEachColumn(s *Subject) *Fix {
	var markers []gotypes.Marker
	for declared, c := range s.declared() {
		if i := s.markerOf(declared); i >= 0 {
			markers = append(markers, s.Go.Markers[i])
		} else {
			markers = append(markers, gotypes.Marker{Spec: c.Spec})
		}
	}
	return setMarkers(s, unsafe, "Give the type a marker for each column of the CRD", markerState{markers: markers, lost: s.Go.Lost})
}

// showsWell reports whether a column would print its field's values.
func (s *Subject) showsWell(spec crd.Spec) bool {
	c := s.Version.Declare([]crd.Spec{spec})[0]
	isAhead := c.Type == "date" && slices.ContainsFunc(c.Path.Targets, colpath.Target.LiesAhead)
	return s.fillers().Of(c).Who != model.ByNobody && c.Path.Fit(c.Type) != colpath.Lossy && !isAhead
}

// handEdit is about a column that was mended in the generated file alone.
func handEdit(s *Subject, index int, mended crd.Column) diagnostic {
	m := s.Go.Markers[index]
	return diagnostic{
		at:      s.at(m.Name, m.Pos),
		message: fmt.Sprintf("the marker gives %s, but %s has %s, which works", describe(m.Spec), mended.PathAt.Where(), describe(mended.Spec)),
		effect:  "a broken column, once the CRD is regenerated",
		advice:  "use:\n" + gotypes.FormatMarker(mended.Spec),
		fix:     carryToMarker(s, index, mended),
	}
}
