package model

import (
	"slices"
	"strings"
)

// Origin says where a row's object came from, and so how much its cells prove.
type Origin string

// The origins of a row.
const (
	OriginFixture   Origin = "fixture"
	OriginGenerated Origin = "generated"
	OriginServer    Origin = "server"
)

// Table is what the server gave for one version of one resource.
type Table struct {
	// Resource is plural.group, or the plural alone in the core group.
	Resource string   `json:"resource"`
	Version  string   `json:"version"`
	From     From     `json:"from,omitempty"`
	Columns  []Column `json:"columns"`
	Rows     []Row    `json:"rows"`
	// File and Line locate the version in its CRD. They tell differing copies apart.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Unstored is set for an API that makes its rows up on request, so that none can be seeded.
	Unstored bool `json:"unstored,omitempty"`
	// Unread is set for a resource that was found in source, and whose table only a test can make.
	Unread bool `json:"unread,omitempty"`
	// Withheld counts rows that were read from a cluster and left out of Rows.
	Withheld int `json:"withheld,omitempty"`
	// Namespace is the only one whose objects were read, or "" for all.
	Namespace string `json:"namespace,omitempty"`
	// Outdated is set in a saved report, for a table that was last judged under an earlier RulesVersion.
	Outdated bool `json:"outdated,omitempty"`
}

// Subject names the table.
func (t *Table) Subject() string { return Subject(t.Resource, t.Version) }

// Column is a served column.
type Column struct {
	Name string `json:"name"`
	// Wide is set when the column needs -o wide.
	Wide bool   `json:"wide"`
	Type string `json:"type,omitempty"`
	// JSONPath is set for the columns that a CRD declares.
	JSONPath string `json:"jsonPath,omitempty"`
	// FilledBy says where the column's values come from.
	FilledBy FilledBy `json:"filledBy,omitzero"`
}

// IsNameOrAge reports whether the column is one of those that every table has, and that the server always fills.
func (c Column) IsNameOrAge() bool {
	if c.JSONPath != "" {
		return c.JSONPath == ".metadata.creationTimestamp" && c.FilledBy.Who == ByServer
	}
	return slices.Contains([]string{"name", "age", "created at"}, strings.ToLower(c.Name))
}

// Row is one object's cells, as text. A blank cell is the empty string.
type Row struct {
	Origin Origin   `json:"origin"`
	Cells  []string `json:"cells"`
	// Completed lists the cells of a fixture with no status that were taken from a generated object.
	Completed []int `json:"completed,omitempty"`
}

// From is what defines a table.
type From string

// The sources of a table.
const (
	FromCRD     From = "crd"
	FromMarkers From = "markers"
	FromCode    From = "code"
)
