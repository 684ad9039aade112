package rules

import (
	"fmt"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// Fix is a change that a rule thinks will end one of its findings. It is not proved yet.
type Fix struct {
	Title   string
	Safe    bool
	Subject *Subject
	Columns crd.Change
	// markers is set when the change starts from the Go type. Otherwise the markers follow the columns.
	markers *markerState
	// repeatsAuthors is set when the columns are the project's own, from its markers, a copy or a newer version.
	repeatsAuthors bool
}

type markerState struct {
	markers []gotypes.Marker
	lost    []gotypes.Lost
}

// Fixes holds a fix for some findings.
type Fixes map[findingKey]Fix

// findingKey leaves out what exceptions and policy change about a finding.
type findingKey struct {
	rule, subject, column, message string
	at                             model.Position
}

func keyOf(f model.Finding) findingKey {
	return findingKey{rule: f.Rule, subject: f.Subject(), column: f.Column, message: f.Message, at: f.Position}
}

// For returns the fix for a finding.
func (o Fixes) For(f model.Finding) (Fix, bool) {
	fix, ok := o[keyOf(f)]
	return fix, ok
}

// safety says whether the inputs prove that a fix is the one right answer. Plain colvet fix takes only a safe one.
type safety bool

const (
	safe   safety = true
	unsafe safety = false
)

// setPath points a column at another path.
func setPath(c column, safety safety, path string) *Fix {
	c.JSONPath = path
	return setColumn(c, safety, fmt.Sprintf("Point column %q at %s", c.Name, path))
}

// setType gives a column another type.
func setType(c column, safety safety, columnType string) *Fix {
	c.Type = columnType
	return setColumn(c, safety, fmt.Sprintf("Give column %q type %s", c.Name, columnType))
}

// setName gives a column another header.
func setName(c column, name string) *Fix {
	title := fmt.Sprintf("Rename column %q to %q", c.Name, name)
	c.Name = name
	return setColumn(c, unsafe, title)
}

// clearPriority moves a column from -o wide to plain output.
func clearPriority(c column) *Fix {
	c.Priority = 0
	return setColumn(c, unsafe, fmt.Sprintf("Show column %q without -o wide", c.Name))
}

// setColumn puts a changed copy of a column in its place.
func setColumn(changed column, safety safety, title string) *Fix {
	s := changed.subject
	return setColumns(s, safety, title, s.unchanged().Changing(changed.index, changed.Spec))
}

// removeColumn takes a column out. If the table would be left with the default columns, the sure suggestions take its place.
func removeColumn(c column, settings config.Settings) *Fix {
	title := fmt.Sprintf("Remove column %q", c.Name)
	change := c.subject.unchanged().Removing(c.index)
	without := *c.subject
	without.Version = c.subject.Version.With(change)
	if c.IsOfSubstance() && without.ShowsOnlyDefaults() {
		if sure := sureOf(without.Suggest(settings)); len(sure) > 0 {
			title = fmt.Sprintf("Replace column %q by %s", c.Name, namesOf(sure))
			change = change.Inserting(c.index, suggest.Specs(sure)...)
		}
	}
	return setColumns(c.subject, unsafe, title, change)
}

// addColumns adds suggested columns.
func addColumns(s *Subject, columns []suggest.Column) *Fix {
	isInherited := len(columns) > 0 && columns[0].IsInherited
	return &Fix{Title: "Add columns " + namesOf(columns), Subject: s, Columns: s.Adding(columns), repeatsAuthors: isInherited}
}

// setColumns makes any change to a subject's columns. Its markers follow.
func setColumns(s *Subject, safety safety, title string, change crd.Change) *Fix {
	return &Fix{Title: title, Safe: bool(safety), Subject: s, Columns: change}
}

// setMarkers gives a subject other markers, and the columns that they generate.
func setMarkers(s *Subject, safety safety, title string, state markerState) *Fix {
	var wanted []crd.Spec
	for _, m := range state.markers {
		wanted = append(wanted, m.Spec)
	}
	columns := crd.Towards(s.Version.Specs(), wanted)
	for i := range s.declared() {
		// A column that no marker gives may have been added by hand, on purpose.
		if !columns.Keeps(i) {
			safety = unsafe
		}
	}
	return &Fix{Title: title, Safe: bool(safety), Subject: s, Columns: columns, markers: &state, repeatsAuthors: true}
}

// unchanged is the change that keeps every column. Others are built from it.
func (s *Subject) unchanged() crd.Change { return crd.Unchanged(s.Version.Specs()) }
