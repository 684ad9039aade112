package model

import (
	"cmp"
	"fmt"
)

// Severity is the level of a rule or finding.
type Severity string

// The levels. Off is a level of rules only.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Off     Severity = "off"
)

// Reaches reports whether s is at or above the threshold.
func (s Severity) Reaches(threshold Severity) bool { return s == Error || s == threshold }

// Position is a place in a file. Line is 0 when it is not known.
type Position struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Where formats the position as file:line.
func (p Position) Where() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Finding is one fault, with the place to fix it.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Resource string   `json:"resource"`
	Version  string   `json:"version"`
	Column   string   `json:"column"`
	// Fixture is the name of the fixture at fault, if one is.
	Fixture string `json:"fixture,omitempty"`
	Message string `json:"message"`
	// Data holds the values that the message is made from, for the rules whose findings can grow worse.
	Data FindingData `json:"data,omitzero"`
	// Effect is what a user of kubectl would see.
	Effect string `json:"effect"`
	Fix    string `json:"fix"`
	// Fixes are what colvet fix would do about it.
	Fixes []Fix `json:"fixes"`
	// EndedBy says which run of colvet fix ends the finding, since one fix may rule out another, or end two findings.
	EndedBy FixRun `json:"-"`
	Position
	// Col is the character in that line at which the fault starts, from 1. It is 0 when that is not known.
	Col int `json:"col,omitempty"`
	// Culprit is the text at fault, from which Col is found.
	Culprit string `json:"-"`
	// FirstSeen is the day of the first saved report that had the finding.
	FirstSeen string `json:"firstSeen,omitempty"`
	// Excerpt is the line at the position, for a finding about a column.
	Excerpt string `json:"excerpt,omitempty"`
	// Copies are the CRD's equal copies in other files, which have the fault too.
	Copies   []Position `json:"copies"`
	Excepted bool       `json:"excepted"`
	// Reason is the exception's reason.
	Reason string `json:"reason,omitempty"`
	// Failing is set when this finding fails the run.
	Failing bool `json:"failing"`
}

// FixRun is a way to run colvet fix. The zero value is neither.
type FixRun int

// The ways.
const (
	SafeRun FixRun = iota + 1
	UnsafeRun
)

// FindingData is what programs need to know of a fault, beyond its rule and column.
type FindingData struct {
	// Width is that of a table which is too wide, in characters.
	Width int `json:"width,omitempty"`
	// LostColumns stand after a path that does not parse.
	LostColumns []string `json:"lostColumns,omitempty"`
	// ScalePaths are the dead paths of the scale subresource, each after its key and a space.
	ScalePaths []string `json:"scalePaths,omitempty"`
	// Problem is why a server refuses a fixture.
	Problem string `json:"problem,omitempty"`
	// NothingToShow is set for default columns where no other could be proposed.
	NothingToShow bool `json:"nothingToShow,omitempty"`
	// GoldenMissing is set when a table has no golden copy.
	GoldenMissing bool `json:"goldenMissing,omitempty"`
	// WentBlank is set by a diff, for a column that was filled in the base.
	WentBlank bool `json:"wentBlank,omitempty"`
}

// Subject names the resource and version at fault.
func (f Finding) Subject() string { return Subject(f.Resource, f.Version) }

// Summary is the subject, the column and the message on one line.
func (f Finding) Summary() string {
	if f.Column == "" {
		return f.Subject() + ": " + f.Message
	}
	return fmt.Sprintf("%s: column %q: %s", f.Subject(), f.Column, f.Message)
}

func compareFindings(a, b Finding) int {
	return cmp.Or(
		cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Version, b.Version),
		cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
		cmp.Compare(a.Message, b.Message), cmp.Compare(a.Fix, b.Fix))
}
