package rules

import (
	"fmt"

	"github.com/colvet/colvet/internal/golang/gotypes"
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
	return findingKey{f.Rule, f.Subject(), f.Column, f.Message, f.Position}
}

// For returns the fix for a finding.
func (o Fixes) For(f model.Finding) (Fix, bool) {
	fix, ok := o[keyOf(f)]
	return fix, ok
}

// safety says whether the inputs prove that a fix is the one right answer.
type safety bool

const (
	safe   safety = true
	unsafe safety = false
)

// fix goes with the finding that was reported last.
func (p *pass) fix(s *Subject, safety safety, title string, columns crd.Change) {
	p.fixes[keyOf(*p.last())] = Fix{Title: title, Safe: bool(safety), Subject: s, Columns: columns}
}

// fixMarkers fixes other markers, and the columns that they generate.
func (p *pass) fixMarkers(s *Subject, safety safety, title string, state markerState) {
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
	p.fixes[keyOf(*p.last())] = Fix{title, bool(safety), s, columns, &state, true}
}

func (c column) unchanged() crd.Change { return crd.Unchanged(c.subject.Version.Specs()) }

func (p *pass) fixPath(c column, safety safety, path string) {
	c.JSONPath = path
	p.fix(c.subject, safety, fmt.Sprintf("Point column %q at %s", c.Name, path), c.unchanged().Changing(c.index, c.Spec))
}

func (p *pass) fixType(c column, safety safety, columnType string) {
	c.Type = columnType
	p.fix(c.subject, safety, fmt.Sprintf("Give column %q type %s", c.Name, columnType), c.unchanged().Changing(c.index, c.Spec))
}

func (p *pass) fixName(c column, name string) {
	title := fmt.Sprintf("Rename column %q to %q", c.Name, name)
	c.Name = name
	p.fix(c.subject, unsafe, title, c.unchanged().Changing(c.index, c.Spec))
}

// fixByRemoving puts the sure suggestions in the place of a table's last column, which may not simply go.
func (p *pass) fixByRemoving(c column) {
	title, change := fmt.Sprintf("Remove column %q", c.Name), c.unchanged().Removing(c.index)
	without := *c.subject
	without.Version = c.subject.Version.With(change)
	if c.IsOfSubstance() && without.ShowsOnlyDefaults() {
		if sure := sureOf(without.Suggest(p.Settings)); len(sure) > 0 {
			title = fmt.Sprintf("Replace column %q by %s", c.Name, namesOf(sure))
			change = change.Inserting(c.index, suggest.Specs(sure)...)
		}
	}
	p.fix(c.subject, unsafe, title, change)
}

// guessed words advice that the inputs do not prove.
func guessed(path string) string { return "a guess, so check it: " + path }

func (p *pass) fixPriority(c column) {
	c.Priority = 0
	p.fix(c.subject, unsafe, fmt.Sprintf("Show column %q without -o wide", c.Name), c.unchanged().Changing(c.index, c.Spec))
}
