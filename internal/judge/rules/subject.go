package rules

import (
	"slices"
	"time"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/snapshot"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/tables"
)

// Evidence is all that the rules judge.
type Evidence struct {
	config.Settings
	Now      time.Time
	Subjects []*Subject
	Rejected []tables.Rejected
	Drifts   []snapshot.Drift
	// WithoutCRD are the Go types that have column markers and no CRD.
	WithoutCRD []*gotypes.Type
	// OnlyRules switches all others off, unless it is empty.
	OnlyRules []string
	// HideValues keeps a cluster's cells out of the findings.
	HideValues bool
	// IsOfConvertors is set when a test made the tables, so that no command can see the findings.
	IsOfConvertors bool
	// These say which rules had anything to look at.
	HasFixtures, HasSnapshots, HasAllCopies bool
	// HasWholeGroups is set unless the run leaves out some resources of a group.
	HasWholeGroups bool
}

// Subject is one version of one resource: what the server showed, and what the source says.
type Subject struct {
	tables.Reading
	// Go is the kind's type, if one was found. Marked is set if the columns come from its markers.
	Go     *gotypes.Type
	Marked bool
	// Controller is nil if there is no source to read.
	Controller *controller.Kind
	// RoleWithoutStatus is the project's role, if that keeps the controller from saving the status.
	RoleWithoutStatus model.Position
	// Customary are the columns that most kinds of its group have.
	Customary []crd.Spec
	// SeemsForeign is set for a CRD that may be a copy of another project's. It is judged, and no fix gives it new columns.
	SeemsForeign bool
	// Before is the schema in the base of a diff.
	Before *colpath.Node
	// Change leads from the columns in the files to these, for a subject that a fix has changed in memory.
	Change crd.Change
}

// Generated reports whether a tool writes the CRD, so that an edit to its file would not last.
func (s *Subject) Generated() bool { return s.Version.Definition.Generated || s.Marked }

// FromGo reports whether the Go type is the place to change the columns.
func (s *Subject) FromGo() bool { return s.Go != nil && s.Generated() }

func (s *Subject) hasTable() bool { return s.Failure == "" }

// isSuperseded holds for a deprecated version, if the one that kubectl prefers has columns.
func (s *Subject) isSuperseded() bool {
	return s.Version != nil && s.Version.Deprecated && s.Version.Definition.NewestFirst()[0].HasSubstance()
}

func (s *Subject) declared() []crd.Column {
	if s.Version == nil {
		return nil
	}
	return s.Version.Columns
}

func (s *Subject) column(declared int) column {
	return column{Column: s.declared()[declared], subject: s, index: declared}
}

// hasColumnAt reports whether a declared column reads a path, which is in its canonical spelling.
func (s *Subject) hasColumnAt(path string) bool {
	return slices.ContainsFunc(s.declared(), func(c crd.Column) bool { return c.Path.Canonical() == path })
}

// cellIndex returns where a declared column's cells stand in a row, or false if it is not served.
func (s *Subject) cellIndex(declared int) (int, bool) {
	i := declared + 1
	return i, i < len(s.Table.Columns) && s.Table.Columns[i].Name == s.Version.Columns[declared].Name
}

// columnAt returns the declared column whose cells stand at an index of a row. Name, at 0, is not declared.
func (s *Subject) columnAt(cell int) (_ column, isDeclared bool) {
	declared := cell - 1
	if declared < 0 || declared >= len(s.declared()) {
		return column{}, false
	}
	return s.column(declared), true
}

// fills reports whether the server printed anything in a declared column.
func (s *Subject) fills(declared int) bool {
	i, served := s.cellIndex(declared)
	return served && slices.ContainsFunc(s.Table.Rows, func(r model.Row) bool { return i < len(r.Cells) && r.Cells[i] != "" })
}

// Source returns the place to change the version's columns: its Go type if there is one, else its CRD.
func (s *Subject) Source() model.Position {
	switch {
	case s.FromGo():
		return s.Go.Pos
	case s.Version != nil:
		return s.Version.Pos
	}
	return model.Position{File: s.Table.File, Line: s.Table.Line}
}

// markerOf returns the index of the marker that a declared column was generated from, or -1.
func (s *Subject) markerOf(declared int) int {
	if s.Go == nil {
		return -1
	}
	// A column that is declared twice has two markers.
	spec, repeats := s.Version.Columns[declared].Spec, 0
	for _, c := range s.Version.Columns[:declared] {
		if crd.SameSpec(c.Spec, spec) {
			repeats++
		}
	}
	return slices.IndexFunc(s.Go.Markers, func(m gotypes.Marker) bool {
		if crd.SameSpec(m.Spec, spec) {
			repeats--
		}
		return repeats < 0
	})
}

// Objects returns the content of the real objects.
func (s *Subject) Objects() []map[string]any {
	var objects []map[string]any
	for _, object := range s.Real {
		objects = append(objects, object.Content)
	}
	return objects
}

// isSeenFilled reports whether a real object has a value in the column.
func (c column) isSeenFilled() bool {
	return slices.ContainsFunc(c.subject.Real, func(o tables.Object) bool { return tables.Cell(c.Spec, o.Content) != "" })
}

// keys returns the fields on the way to the column's value, or nil unless there is just one way.
func (c column) keys() []string {
	if len(c.Path.Targets) != 1 {
		return nil
	}
	return c.Path.Targets[0].FieldNames()
}
