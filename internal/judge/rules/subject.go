package rules

import (
	"slices"
	"time"

	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/judge/snapshot"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/server"
)

// Evidence is all that the rules judge.
type Evidence struct {
	config.Settings
	Now      time.Time
	Subjects []*Subject
	Rejected []server.Rejected
	Drifts   []snapshot.Drift
	// These say which rules had anything to look at.
	HasFixtures, HasSnapshots, HasAllCopies bool
}

// Subject is one version of one resource: what the server showed, and what the source says.
type Subject struct {
	server.Reading
	// Go is the kind's type, if one was found. Marked is set if the kind's types have kubebuilder markers.
	Go     *gotypes.Type
	Marked bool
}

// Generated reports whether a tool writes the CRD, so that an edit to its file would not last.
func (s *Subject) Generated() bool { return s.Version.Definition.Generated || s.Marked }

// fromGo reports whether the Go type is the place to change the columns.
func (s *Subject) fromGo() bool { return s.Go != nil && s.Generated() }

func (s *Subject) hasTable() bool { return s.Failure == "" }

func (s *Subject) declared() []crd.Column {
	if s.Version == nil {
		return nil
	}
	return s.Version.Columns
}

// cellIndex returns where a declared column's cells stand in a row, or false if it is not served.
func (s *Subject) cellIndex(declared int) (int, bool) {
	i := declared + 1
	return i, i < len(s.Table.Columns) && s.Table.Columns[i].Name == s.Version.Columns[declared].Name
}

// fills reports whether the server printed anything in a declared column.
func (s *Subject) fills(declared int) bool {
	i, served := s.cellIndex(declared)
	return served && slices.ContainsFunc(s.Table.Rows, func(r model.Row) bool { return i < len(r.Cells) && r.Cells[i] != "" })
}

// Home returns the place to change the version's columns: its Go type if there is one, else its CRD.
func (s *Subject) Home() model.Position {
	switch {
	case s.fromGo():
		return s.Go.Pos
	case s.Version != nil:
		return s.Version.Pos
	}
	return model.Position{}
}

// markerOf returns the marker that a declared column was generated from.
func (s *Subject) markerOf(declared int) (gotypes.Marker, bool) {
	if s.Go == nil {
		return gotypes.Marker{}, false
	}
	// A column that is declared twice has two markers.
	spec, repeats := s.Version.Columns[declared].Spec, 0
	for _, c := range s.Version.Columns[:declared] {
		if crd.SameSpec(c.Spec, spec) {
			repeats++
		}
	}
	for _, m := range s.Go.Markers {
		if crd.SameSpec(m.Spec, spec) {
			if repeats--; repeats < 0 {
				return m, true
			}
		}
	}
	return gotypes.Marker{}, false
}

// Suggest returns the columns to propose for a CRD's version.
func (s *Subject) Suggest(settings config.Settings) []suggest.Column {
	return suggest.For(suggest.Input{Version: s.Version, Objects: s.Objects(), Go: s.Go, Width: settings.Width})
}

// Objects returns the content of the real objects.
func (s *Subject) Objects() []map[string]any {
	var objects []map[string]any
	for _, object := range s.Real {
		objects = append(objects, object.Content)
	}
	return objects
}

// copies returns where the version stands in the CRD's equal copies.
func (s *Subject) copies() model.List[model.Position] {
	var places []model.Position
	if s.Version != nil {
		for _, d := range s.Version.Definition.Copies {
			places = append(places, d.Version(s.Version.Name).Pos)
		}
	}
	return model.ListOf(places...)
}
