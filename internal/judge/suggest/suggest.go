// Package suggest proposes the columns that a reviewer would ask for, from the schema and from what the controller sets.
package suggest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/model"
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
	// IsInherited is set for a column of the kind's newer version.
	IsInherited bool `json:"-"`
}

// Input is what is known of a version. Only Version is needed; the rest keeps a suggestion from bringing a
// new finding.
type Input struct {
	filler.Evidence
	// Objects are real ones.
	Objects []map[string]any
	Width   int
	// Customary are the columns that most kinds of the group have.
	Customary []crd.Spec
}

// For returns the columns to add, with Age last unless it is declared already. It returns none if no field
// sums the resource up.
func For(in Input) []Column {
	v := in.Version
	if columns := inherited(in); len(columns) > 0 {
		return in.withAge(columns)
	}
	ranked := slices.Concat(customary(in), candidates(in))
	slices.SortStableFunc(ranked, func(a, b candidate) int { return cmp.Or(b.score-a.score, len(a.Name)-len(b.Name)) })
	var chosen []candidate
	taken := append(v.Specs(), crd.Age, crd.Spec{Name: "Name"}, crd.Spec{Name: "Namespace"})
	perRole := map[role]int{}
	for _, c := range ranked {
		if len(chosen) == maxColumns || c.score < worthShowing || perRole[c.role] == c.role.most() {
			continue
		}
		if hasName(taken, c.Name) {
			c.Name = c.longName
		}
		if hasName(taken, c.Name) || !in.allows(c.Spec, specsOf(chosen)) {
			continue
		}
		c.Proved = in.isProved(c.Spec)
		perRole[c.role]++
		chosen, taken = append(chosen, c), append(taken, c.Spec)
	}
	slices.SortStableFunc(chosen, func(a, b candidate) int { return cmp.Compare(a.role, b.role) })
	var columns []Column
	for _, c := range chosen {
		columns = append(columns, c.Column)
	}
	return in.withAge(columns)
}

func (in Input) withAge(columns []Column) []Column {
	all := slices.Concat(in.Version.Columns, in.Version.Declare(Specs(columns)))
	if len(columns) == 0 || slices.ContainsFunc(all, func(c crd.Column) bool { return c.Path.IsCreationTime() }) {
		return columns
	}
	age := AgeBeside(slices.Concat(in.Version.Specs(), Specs(columns)))
	return append(columns, Column{Spec: age, Reason: "declaring any column removes the default Age", Proved: true})
}

func (in Input) whoFills(spec crd.Spec) filler.Answer {
	return in.Of(in.Version.Declare([]crd.Spec{spec})[0])
}

func (in Input) isProved(spec crd.Spec) bool { return in.whoFills(spec).IsProved() }

// isSeen reports whether a real object has a value there.
func (in Input) isSeen(spec crd.Spec) bool {
	return slices.ContainsFunc(in.Objects, func(object map[string]any) bool { return tables.Cell(spec, object) != "" })
}

// mayBeFilled is false where the controller is here and shows nothing.
func (in Input) mayBeFilled(spec crd.Spec) bool {
	filled := in.whoFills(spec)
	return filled.IsProved() || filled.Who == model.ByUnknown && !in.Controller.IsHere()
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
	isRepeat := func(old crd.Column) bool { return old.Path.Canonical() == c.Path.Canonical() }
	if !in.mayBeFilled(spec) || in.Go.OmitsZero(c.Path).HidesBadNews() ||
		slices.ContainsFunc(slices.Concat(in.Version.Columns, in.Version.Declare(chosen)), isRepeat) {
		return false
	}

	table := tables.Make(in.Version.WithColumns(slices.Concat(chosen, []crd.Spec{spec, crd.Age})), in.Objects, nil).Table
	return !in.isBlankInSamples(spec) && (in.Width == 0 || render.Width(table) <= in.Width)
}

// isBlankInSamples holds where real objects have the column's section, and none has its value.
func (in Input) isBlankInSamples(spec crd.Spec) bool {
	prefix, _ := in.Version.Declare([]crd.Spec{spec})[0].Path.Prefix()
	hasSection, filled := false, false
	for _, object := range in.Objects {
		hasSection = hasSection || len(prefix) > 0 && object[prefix[0]] != nil && !in.Version.HasOnlyDefaults(object, prefix)
		filled = filled || tables.Cell(spec, in.Version.Defaulted(object)) != ""
	}
	return hasSection && !filled
}

// Specs returns the columns without their reasons.
func Specs(columns []Column) []crd.Spec {
	var specs []crd.Spec
	for _, c := range columns {
		specs = append(specs, c.Spec)
	}
	return specs
}
