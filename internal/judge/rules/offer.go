package rules

import (
	"fmt"

	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// Offer is a change that a rule thinks will end one of its findings. It is not proved yet.
type Offer struct {
	Title   string
	Safe    bool
	Subject *Subject
	Columns crd.Revision
	// markers is set when the change starts from the Go type. Otherwise the markers follow the columns.
	markers *markerState
}

type markerState struct {
	markers []gotypes.Marker
	lost    []gotypes.Lost
}

// Offers holds an offer for some findings.
type Offers map[findingKey]Offer

// findingKey leaves out what exceptions and policy change about a finding.
type findingKey struct {
	rule, subject, column, message string
	at                             model.Position
}

func keyOf(f model.Finding) findingKey {
	return findingKey{f.Rule, f.Subject(), f.Column, f.Message, f.Position}
}

// For returns the offer for a finding.
func (o Offers) For(f model.Finding) (Offer, bool) {
	offer, ok := o[keyOf(f)]
	return offer, ok
}

// safety says whether the inputs prove that an offer is the one right answer.
type safety bool

const (
	safe   safety = true
	unsafe safety = false
)

// offer goes with the finding that was reported last.
func (p *pass) offer(s *Subject, safety safety, title string, columns crd.Revision) {
	p.offers[keyOf(p.findings[len(p.findings)-1])] = Offer{Title: title, Safe: bool(safety), Subject: s, Columns: columns}
}

// offerMarkers offers other markers, and the columns that they generate.
func (p *pass) offerMarkers(s *Subject, safety safety, title string, state markerState) {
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
	p.offers[keyOf(p.findings[len(p.findings)-1])] = Offer{title, bool(safety), s, columns, &state}
}

func (c column) unchanged() crd.Revision { return crd.Unchanged(c.subject.Version.Specs()) }

func (p *pass) offerPath(c column, safety safety, path string) {
	c.JSONPath = path
	p.offer(c.subject, safety, fmt.Sprintf("Point column %q at %s", c.Name, path), c.unchanged().Changing(c.index, c.Spec))
}

func (p *pass) offerType(c column, safety safety, columnType string) {
	c.Type = columnType
	p.offer(c.subject, safety, fmt.Sprintf("Give column %q type %s", c.Name, columnType), c.unchanged().Changing(c.index, c.Spec))
}

func (p *pass) offerName(c column, name string) {
	title := fmt.Sprintf("Rename column %q to %q", c.Name, name)
	c.Name = name
	p.offer(c.subject, unsafe, title, c.unchanged().Changing(c.index, c.Spec))
}

func (p *pass) offerRemoval(c column) {
	p.offer(c.subject, unsafe, fmt.Sprintf("Remove column %q", c.Name), c.unchanged().Removing(c.index))
}

// guessed words advice that the inputs do not prove.
func guessed(path string) string { return "a guess, so check it: " + path }

func (p *pass) offerPlain(c column) {
	c.Priority = 0
	p.offer(c.subject, unsafe, fmt.Sprintf("Show column %q without -o wide", c.Name), c.unchanged().Changing(c.index, c.Spec))
}
