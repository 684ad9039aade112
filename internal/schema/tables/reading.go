// Package tables holds a Reading: a table together with what it was made from, which is what the rules judge.
// Make takes a version of a CRD and some objects, and returns the Reading that a server would give, without one.
package tables

import (
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// Reading is the table of one version of one resource.
type Reading struct {
	Resource model.Resource
	Table    model.Table
	// Failure is why the server gave no table.
	Failure string
	// Faults are those of other calls of its convertor. The table holds what did work.
	Faults []Fault
	// IsOnlyInSource is set when no convertor ran. The columns are then the default ones, or else the table is Unread.
	IsOnlyInSource bool
	// Version is nil unless a CRD defines the resource.
	Version *crd.Version
	// SchemaHidden is set when one may, but the server does not show it.
	SchemaHidden bool
	// Original is the same version in the first copy of the CRD, if this is a later one.
	Original *crd.Version
	// Seeded is set when the table should have a row that colvet stored. Lost names the keys that gave none.
	Seeded bool
	Lost   []string
	// Real holds the custom resources that came from a fixture or a cluster.
	Real []Object
}

// Object is a real object and its row.
type Object struct {
	Content map[string]any
	Cells   []string
}

// Rejected is a fixture that was not seeded.
type Rejected struct {
	Resource, Version, Name string
	Pos                     model.Position
	Why, Fix                string
}
