// Package diffs turns a Diff, which package diff makes of two runs, into bytes. Formats has the writers.
// The JSON form of Diff is the format of colvet diff -o json.
package diffs

import (
	"slices"

	"github.com/colvet/colvet/internal/judge/exception"
	"github.com/colvet/colvet/internal/model"
)

// Diff is the difference between two runs.
type Diff struct {
	SchemaVersion int `json:"schemaVersion"`
	// Base names what the inputs were compared with.
	Base    string   `json:"base"`
	Changes []Change `json:"changes"`
	// Findings are those that the change brings in, and Fixed those that it ends.
	Findings []model.Finding `json:"findings"`
	Fixed    []model.Finding `json:"fixed"`
	// Inherited counts the findings that the base has too.
	Inherited int `json:"inherited"`
	// Older lists them, with the day on which each was first seen, if the base is a saved report.
	Older []model.Finding `json:"older"`
	// Exceptions are the entries that were added or widened.
	Exceptions []*exception.Entry `json:"exceptions"`
	Skipped    []model.Skip       `json:"skipped"`
	Notes      []string           `json:"notes"`
	Failed     bool               `json:"failed"`

	Config []ConfigChange `json:"config"`
	// Undecided are the findings of which the base cannot tell whether they are new.
	Undecided []model.Finding `json:"undecided"`
	// Killed counts the working columns that the change breaks with no exception to say why. Any fails the diff.
	Killed int `json:"killed"`

	// FellToDefault lists the tables that had columns of their own, and now have only the default ones.
	FellToDefault []Fall `json:"fellToDefault"`

	ForbidsExceptions bool `json:"-"`
	// BaseRelease is the Kubernetes of a saved report.
	BaseRelease string `json:"-"`
	// VerboseNotes are the notes that need -v, besides those of Head.
	VerboseNotes []string `json:"-"`
	// Head has all findings of this side, old and new. ToSave is the base of a later diff, if one was asked for.
	Head   *model.Report `json:"-"`
	ToSave *model.Report `json:"-"`
}

// IsForbidden reports whether --no-new-exceptions fails the change, for a new exception or a config that checks less.
func (d *Diff) IsForbidden() bool {
	checksLess := len(d.Exceptions) > 0 || slices.ContainsFunc(d.Config, func(c ConfigChange) bool { return c.Weakens })
	return d.ForbidsExceptions && checksLess
}

// Fall is a resource whose table is down to the default columns.
type Fall struct {
	Resource string   `json:"resource"`
	Versions []string `json:"versions"`
	// Lost are the columns that plain output had.
	Lost []string `json:"lost"`
	// Exception lets it pass, or is nil. Bundled is set if it comes with colvet.
	Exception *exception.Entry `json:"exception"`
	Bundled   bool             `json:"bundled"`
}

// Status is what happened to a version.
type Status string

// The statuses.
const (
	NewResource     Status = "new-resource"
	NewVersion      Status = "new-version"
	RenamedVersion  Status = "renamed-version"
	RemovedResource Status = "removed-resource"
	RemovedVersion  Status = "removed-version"
	Changed         Status = "changed"
)

// Change is one version's table before and after. Elapsed times in them are placeholders.
type Change struct {
	Resource string `json:"resource"`
	Version  string `json:"version"`
	// Files names the copies that changed so, for a CRD that has several.
	Files  []string `json:"files,omitempty"`
	Status Status   `json:"status"`
	// From is the version that a new or renamed one is compared with.
	From    string         `json:"from,omitempty"`
	Columns []ColumnChange `json:"columns"`
	Before  *model.Table   `json:"before,omitempty"`
	After   *model.Table   `json:"after,omitempty"`
}

// Kind is a way in which a column can change.
type Kind string

// The kinds of change.
const (
	Added     Kind = "added"
	Removed   Kind = "removed"
	Renamed   Kind = "renamed"
	Reordered Kind = "reordered"
	Retyped   Kind = "retyped"
	Repointed Kind = "repointed"
	ToWide    Kind = "moved-to-wide"
	ToPlain   Kind = "moved-from-wide"
	Killed    Kind = "killed"
	Revived   Kind = "revived"
	// FillerChanged is any other change in who fills the column.
	FillerChanged Kind = "filler-changed"
	// Emptied is for a column that had values on a cluster, and is now blank in every object.
	Emptied Kind = "emptied"
)

// ColumnChange is one change to a table's columns.
type ColumnChange struct {
	Kind Kind `json:"kind"`
	// Column is the name after the change, and empty for a new order.
	Column string `json:"column"`
	// From is the old name of a renamed column.
	From   string `json:"from,omitempty"`
	Detail string `json:"detail"`
	// FilledBy is set for a column that was added or repointed, or whose filler changed. FilledBefore is set for the last.
	FilledBy     model.FilledBy `json:"filledBy,omitzero"`
	FilledBefore model.FilledBy `json:"filledBefore,omitzero"`
	// Touched is the line of the change that is the likeliest cause of a new filler.
	Touched model.Position `json:"touched,omitzero"`
	// RemovedWrite is the code that filled the column, if the change took that line out.
	RemovedWrite string `json:"removedWrite,omitempty"`
	// Failing is set when this change fails the diff.
	Failing bool `json:"failing"`
}

// IsOfFiller reports whether the change is in who fills the column.
func (c ColumnChange) IsOfFiller() bool { return c.FilledBefore.Who != "" }

// ConfigChange is a setting that differs between the two sides.
type ConfigChange struct {
	Setting string `json:"setting"`
	Detail  string `json:"detail"`
	// Weakens is set when less is checked, or less fails. That counts as a new exception.
	Weakens bool `json:"weakens"`
}
