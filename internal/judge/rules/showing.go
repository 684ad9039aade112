package rules

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/tables"
)

// Showing is what a cluster's objects say of a column.
type Showing int

// The answers.
const (
	// Undecided is for no objects, or only blank ones that may not have been reconciled yet.
	Undecided Showing = iota
	// Filled is for a value in some object.
	Filled
	// Idle is for a blank that a sound column can have, such as an optional field that no user has set.
	Idle
	// Blank is for a blank in every object, with no such excuse.
	Blank
)

// timeToReconcile is generous, since a database or a cluster can take most of it to get an address.
const timeToReconcile = time.Hour

// Showing judges the cells at an index of the rows. seenIn is the UID of an object that once had a value there, and so is
// known to have been reconciled.
func (s *Subject) Showing(cell int, seenIn string, now time.Time) Showing {
	rows := s.Table.Rows
	switch {
	case slices.ContainsFunc(rows, func(r model.Row) bool { return hasValue(r.Cells, cell) }):
		return Filled
	case !s.hasReconciledObject(seenIn, now):
		return Undecided
	case slices.ContainsFunc(rows, func(r model.Row) bool { return cell < len(r.Cells) && r.Cells[cell] != "" }):
		// A word such as <none> was printed on purpose.
		return Idle
	case s.Resource.BuiltIn, s.SchemaHidden, s.mayBeBlankByDesign(cell):
		return Idle
	}
	return Blank
}

func (s *Subject) hasReconciledObject(seenIn string, now time.Time) bool {
	if s.Version == nil {
		// With no CRD there are only cells to go by. An Age has h, d or y once it is three hours or more.
		age := slices.IndexFunc(s.Table.Columns, func(c model.Column) bool { return strings.EqualFold(c.Name, "Age") })
		return age >= 0 && slices.ContainsFunc(s.Table.Rows, func(r model.Row) bool {
			return age < len(r.Cells) && elapsed.MatchString(r.Cells[age]) && strings.ContainsAny(r.Cells[age], "hdy")
		})
	}
	return s.HasObject(seenIn) || slices.ContainsFunc(s.Real, func(o tables.Object) bool {
		return now.Sub(metadataOf(o).GetCreationTimestamp().Time) >= timeToReconcile
	})
}

// HasObject reports whether a custom resource with that UID was read.
func (s *Subject) HasObject(uid string) bool {
	return uid != "" && slices.ContainsFunc(s.Real, func(o tables.Object) bool { return string(metadataOf(o).GetUID()) == uid })
}

func metadataOf(o tables.Object) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: o.Content}
}

func (s *Subject) mayBeBlankByDesign(cell int) bool {
	c, isDeclared := s.columnAt(cell)
	if !isDeclared {
		return false
	}
	if keys, _ := c.Path.Prefix(); len(keys) == 0 || keys[0] != "status" {
		// Whoever writes an object may leave the rest unset.
		return true
	}
	return slices.ContainsFunc(s.Real, func(o tables.Object) bool {
		return isQuietCondition(c, o.Content) || mayOmitZero(c, o.Content)
	})
}

// mayOmitZero holds for a number or a flag that is absent from a struct which is there. Go's omitempty does that to 0 and false.
func mayOmitZero(c column, object map[string]any) bool {
	keys, isPlain := c.Path.Prefix()
	if !isPlain || c.Path.Kind()&^(colpath.Integer|colpath.Number|colpath.Boolean) != 0 {
		return false
	}
	_, hasStruct, _ := unstructured.NestedFieldNoCopy(object, keys[:len(keys)-1]...)
	return hasStruct
}

// FindsBlankObjects reports whether a rule finds a column that is blank in every real object.
func FindsBlankObjects(id string) bool { return id == blankCellID || id == emptyColumn.ID }

// WentBlank returns the finding for the cells at an index, which had values in a saved report and are now Blank.
func (s *Subject) WentBlank(cell int) model.Finding {
	rule := blankCell
	if s.Version == nil {
		rule = emptyColumn
	}
	name := s.Table.Columns[cell].Name
	entry := exception.Entry{Resource: s.Table.Resource, Rule: rule.ID, Column: name, Reason: "It has a value only at times."}
	d := diagnostic{
		at:      s.atHeader(name),
		message: fmt.Sprintf("it had values, and is now blank in every object (%d seen)", len(s.Table.Rows)),
		effect:  "a blank cell where there was a value",
		advice: "check that the controller runs and still writes it; if it is meant to come and go, add this under " +
			config.ExceptionsDir + ":\n" + entry.Document(),
		data: model.FindingData{WentBlank: true},
	}
	if c, isDeclared := s.columnAt(cell); isDeclared {
		d.at = c.atPath()
	}
	return d.finding(rule.ID, rule.Level)
}
