package rules

import (
	"fmt"
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// copies returns where the version stands in the CRD's equal copies.
func (s *Subject) copies() []model.Position {
	places := []model.Position{}
	if s.Version != nil {
		for _, d := range s.Version.Definition.Copies {
			places = append(places, d.Version(s.Version.Name).Pos)
		}
	}
	return places
}

// RepeatsTable holds for a copy whose schema differs only where its table does not show it.
func (s *Subject) RepeatsTable() bool {
	isAlike := func(a, b crd.Column) bool { return crd.SameSpec(a.Spec, b.Spec) && a.Works() == b.Works() }
	return s.Original != nil && s.Version.Definition.Framework == "" && slices.EqualFunc(s.Version.Columns, s.Original.Columns, isAlike)
}

// faultKey is the same for one fault in each copy of a CRD.
type faultKey struct{ subject, column, declaredAs string }

func (s *Subject) faultOf(f model.Finding) faultKey {
	key := faultKey{subject: f.Subject(), column: f.Column}
	for _, c := range s.declared() {
		if c.Name == f.Column || f.Rule == CopyDriftID {
			key.declaredAs += fmt.Sprintln(c.Name, c.Type, c.JSONPath)
		}
	}
	return key
}

// foldCopies appends the subject's own findings to those of a rule so far. Where an earlier copy of the CRD has the same
// fault, that finding gains this copy's places instead. firstOfFault holds the index of each fault's first finding.
func (s *Subject) foldCopies(findings, own []model.Finding, firstOfFault map[faultKey]int) []model.Finding {
	start := len(findings)
	for _, f := range own {
		i, isKnown := firstOfFault[s.faultOf(f)]
		if !isKnown {
			firstOfFault[s.faultOf(f)] = len(findings)
		}
		isInEarlierCopy := isKnown && i < start && s.Original != nil
		if !isInEarlierCopy {
			findings = append(findings, f)
			continue
		}
		first := &findings[i]
		for _, place := range append([]model.Position{s.Version.Pos}, f.Copies...) {
			if place != s.Original.Pos && place.File != first.File && !slices.Contains(first.Copies, place) {
				first.Copies = append(first.Copies, place)
			}
		}
	}
	return findings
}
