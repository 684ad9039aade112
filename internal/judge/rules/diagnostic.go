package rules

import (
	"strings"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
)

// diagnostic is all that a rule says about one fault. A rule gives it to pass.report:
//
//	p.report(diagnostic{
//		at:      c.atType(),
//		message: c.JSONPath + " holds a time that lies ahead",
//		effect:  "the cell is <invalid> until that time has passed",
//		advice:  "use type: string",
//		fix:     setType(c, unsafe, "string"),
//	})
type diagnostic struct {
	// at is what is at fault, and the line to point at. The at methods below make one.
	at location
	// message says what is wrong, effect what a user of kubectl sees, and advice what to do about it.
	message, effect, advice string
	// data is optional. It holds values of the message for programs to read.
	data model.FindingData
	// fix is optional. It is the change for colvet fix to try, from a constructor in fix.go.
	fix *Fix
}

// location is what a finding is about. An exception names the same resource, version, column and fixture.
type location struct {
	resource, version string
	// column and fixture are "" unless the fault lies in one.
	column, fixture string
	pos             model.Position
	// culprit is the text to point at within the line, or "".
	culprit string
}

// atTable points at the place to change the subject's columns, for a fault of the table as a whole.
func (s *Subject) atTable() location { return s.at("", s.Source()) }

// atHeader is for a column that has no line of its own, since it comes from code or is missing.
func (s *Subject) atHeader(name string) location { return s.at(name, s.Source()) }

// at points at any line. The column is "" for a fault of the table as a whole.
func (s *Subject) at(column string, pos model.Position) location {
	return location{resource: s.Table.Resource, version: s.Table.Version, column: column, pos: pos}
}

func (c column) atPath() location { return c.at(c.PathAt, c.JSONPath) }

func (c column) atName() location { return c.at(c.NameAt, "name=") }

func (c column) atType() location { return c.at(c.TypeAt, "type="+c.Type) }

// at points at the column's marker if it has one, since an edit to generated YAML would not last.
func (c column) at(inYAML model.Position, culprit string) location {
	pos := inYAML
	if i := c.subject.markerOf(c.index); i >= 0 {
		pos = c.subject.Go.Markers[i].Pos
	}
	return c.subject.at(c.Name, pos).blaming(culprit)
}

// atException points at an entry. It names a version only if the fault is in just one.
func atException(e *exception.Entry, versions []string) location {
	at := location{resource: e.Resource, column: e.Column, pos: e.Position}
	if len(versions) == 1 {
		at.version = versions[0]
	}
	return at
}

// blaming narrows a location to some text in its line.
func (l location) blaming(culprit string) location {
	l.culprit = culprit
	return l
}

// finding returns the diagnostic as a report has it. That holds no fix, since none is proved yet.
func (d diagnostic) finding(rule string, level model.Severity) model.Finding {
	return model.Finding{
		Rule:     rule,
		Severity: level,
		Resource: d.at.resource,
		Version:  d.at.version,
		Column:   d.at.column,
		Fixture:  d.at.fixture,
		Position: d.at.pos,
		Culprit:  d.at.culprit,
		Message:  d.message,
		Effect:   d.effect,
		Fix:      strings.TrimSpace(d.advice),
		Data:     d.data,
		// JSON has these as [], never as null.
		Fixes:  []model.Fix{},
		Copies: []model.Position{},
	}
}
