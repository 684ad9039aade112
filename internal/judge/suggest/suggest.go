// Package suggest proposes the columns that a reviewer would ask for, from the schema and from what the controller sets.
package suggest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/controller"
	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/render"
	"github.com/colvet/colvet/internal/schema/tables"
)

const (
	// maxColumns leaves room for Age in four.
	maxColumns = 3
	// worthShowing is the least score of a field that sums a resource up.
	worthShowing = 45
)

// Column is a proposed column.
type Column struct {
	crd.Spec
	Reason string `json:"reason"`
	// Proved is false for a part of the status that nothing is seen to fill.
	Proved bool `json:"proved"`
}

// Input is what is known of a version. Only Version is needed; the rest keeps a suggestion from bringing a
// new finding.
type Input struct {
	Version *crd.Version
	// Objects are real ones.
	Objects    []map[string]any
	Go         *gotypes.Type
	Controller *controller.Kind
	Width      int
}

// For returns the columns to add, with Age last unless it is declared already. It returns none if no field
// sums the resource up.
func For(in Input) []Column {
	v := in.Version
	ranked := candidates(in)
	slices.SortStableFunc(ranked, func(a, b candidate) int { return cmp.Or(b.score-a.score, len(a.Name)-len(b.Name)) })
	var chosen []candidate
	taken := append(v.Specs(), crd.Age, crd.Spec{Name: "Name"}, crd.Spec{Name: "Namespace"})
	perRole := map[role]int{}
	for _, c := range ranked {
		if len(chosen) == maxColumns || c.score < worthShowing || perRole[c.role] == 2 {
			continue
		}
		if hasName(taken, c.Name) {
			c.Name = c.longName
		}
		if hasName(taken, c.Name) || !in.allows(c.Spec, specsOf(chosen)) {
			continue
		}
		perRole[c.role]++
		chosen, taken = append(chosen, c), append(taken, c.Spec)
	}
	slices.SortStableFunc(chosen, func(a, b candidate) int { return cmp.Compare(a.role, b.role) })
	var columns []Column
	for _, c := range chosen {
		columns = append(columns, c.Column)
	}
	if len(columns) > 0 && !slices.ContainsFunc(v.Columns, func(c crd.Column) bool { return c.Path.IsCreationTime() }) {
		columns = append(columns, Column{AgeBeside(v.Specs()), "declaring any column removes the default Age", true})
	}
	return columns
}

// AgeBeside returns the Age column under a header that none of the columns has.
func AgeBeside(columns []crd.Spec) crd.Spec {
	age := crd.Age
	if hasName(columns, age.Name) {
		age.Name = "Created"
	}
	return age
}

func hasName(columns []crd.Spec, name string) bool {
	return slices.ContainsFunc(columns, func(c crd.Spec) bool { return strings.EqualFold(c.Name, name) })
}

func specsOf(candidates []candidate) []crd.Spec {
	var specs []crd.Spec
	for _, c := range candidates {
		specs = append(specs, c.Spec)
	}
	return specs
}

// allows reports whether a column is new, works, and would bring no warning beside those already chosen.
func (in Input) allows(spec crd.Spec, chosen []crd.Spec) bool {
	c := in.Version.Declare([]crd.Spec{spec})[0]
	if !c.Works() || in.Go.OmitsZero(c.Path) != nil ||
		slices.ContainsFunc(in.Version.Columns, func(old crd.Column) bool { return old.Path.Canonical() == c.Path.Canonical() }) {
		return false
	}
	prefix, _ := c.Path.Prefix()
	hasSection, filled := false, false
	for _, object := range in.Objects {
		hasSection = hasSection || object[prefix[0]] != nil && !in.Version.HasOnlyDefaults(object, prefix)
		filled = filled || tables.Cell(spec, in.Version.Defaulted(object)) != ""
	}
	table := tables.Make(in.Version.WithColumns(slices.Concat(chosen, []crd.Spec{spec, crd.Age})), in.Objects, nil).Table
	return (filled || !hasSection) && (in.Width == 0 || render.Width(table) <= in.Width)
}

// Specs returns the columns without their reasons.
func Specs(columns []Column) []crd.Spec {
	var specs []crd.Spec
	for _, c := range columns {
		specs = append(specs, c.Spec)
	}
	return specs
}
