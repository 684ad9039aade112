// Package suggest proposes columns. A version's schema, its controller and any real objects go in, and the columns that
// its authors would choose come out, each sure or not.
package suggest

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/judge/suggest/rank"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/render"
	"github.com/colvet/colvet/internal/schema/tables"
)

// Column is a proposed column.
type Column struct {
	crd.Spec
	Reason string `json:"reason"`
	// Sure is set for a column that colvet fix may add. For any other, Doubt says what to check.
	Sure  bool   `json:"proved"`
	Doubt string `json:"doubt,omitempty"`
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
	// SeemsForeign is set for a CRD that may be a copy of another project's.
	SeemsForeign bool
}

// For returns the columns to add to a table that shows only the default ones, with Age last unless it is declared
// already. It returns none if no field is worth showing.
func For(in Input) []Column {
	t := table{Input: in, added: inherited(in)}
	if len(t.added) > 0 {
		return t.withAge()
	}
	for _, spec := range in.Customary {
		if in.isCustomaryHere(spec) {
			t.add(spec, "the other kinds of its group have it", in.doubtOfFilling(spec))
		}
	}
	// Where the group has a way to show health, another would only repeat it.
	hasHealth := slices.ContainsFunc(in.Version.Declare(Specs(t.added)), mayTellHealth)
	rank.Fitted().Rank(Describe(in)).Choose(func(c rank.Choice) bool {
		isAboutHealth := c.Role != rank.Likely || c.Condition != ""
		if hasHealth && isAboutHealth {
			return false
		}
		return t.take(c)
	})
	return t.withAge()
}

// MissingHealth returns the column that would tell a failed object from a good one, for a table whose own columns do not.
func MissingHealth(in Input) []Column {
	if in.Version.Deprecated || slices.ContainsFunc(in.Version.Columns, mayTellHealth) {
		return nil
	}
	t := table{Input: in}
	for _, c := range rank.Fitted().Rank(Describe(in)).Health() {
		if t.take(c) {
			break
		}
	}
	return t.added
}

// mayTellHealth gives the authors the benefit of the doubt: any working column over a condition or a state counts.
func mayTellHealth(c crd.Column) bool {
	rest, isInStatus := strings.CutPrefix(c.Path.Canonical(), ".status")
	isShown := !c.Wide() && c.Works()
	return isInStatus && isShown && rank.MayNameHealth(c.Name+" "+rest)
}

// table is a version's table as columns are added to it.
type table struct {
	Input
	added []Column
}

// take adds a chosen column if it can, and reports whether it is now among those added.
func (t *table) take(c rank.Choice) bool {
	spec := specOf(c.Candidate)
	if t.shows(t.declare(spec), Specs(t.added)) {
		return true
	}
	others := slices.Concat(t.Version.Specs(), Specs(t.added), []crd.Spec{crd.Age})
	spec.Name = FreeHeader(t.declare(spec).Path, t.Version.Kind().Kind, others)
	return spec.Name != "" && t.add(spec, reasonFor(c), t.doubtOf(c))
}

// add reports whether the column is new, fits, and is not blank in every real object.
func (t *table) add(spec crd.Spec, reason, doubt string) bool {
	specs := slices.Concat(t.Version.Specs(), Specs(t.added))
	if len(t.added) == rank.MostColumns || hasName(specs, spec.Name) || t.shows(t.declare(spec), specs) {
		return false
	}
	if t.isBlankInSamples(spec) || t.isTooWide(append(specs, spec)) {
		return false
	}
	if t.SeemsForeign {
		doubt = "no controller of it is here, so check that the CRD is not another project's"
	}
	t.added = append(t.added, Column{Spec: spec, Reason: reason, Sure: doubt == "", Doubt: doubt})
	return true
}

func (t *table) withAge() []Column {
	specs := slices.Concat(t.Version.Specs(), Specs(t.added))
	if len(t.added) == 0 || t.shows(t.declare(crd.Age), specs) {
		return t.added
	}
	return append(t.added, Column{Spec: AgeBeside(specs), Reason: "declaring any column removes the default Age", Sure: true})
}

func (in Input) declare(spec crd.Spec) crd.Column { return in.Version.Declare([]crd.Spec{spec})[0] }

// shows reports whether one of the columns reads the same path as another.
func (in Input) shows(c crd.Column, columns []crd.Spec) bool {
	return slices.ContainsFunc(in.Version.Declare(columns), func(other crd.Column) bool { return other.Path.Canonical() == c.Path.Canonical() })
}

func (in Input) isTooWide(columns []crd.Spec) bool {
	if !in.shows(in.declare(crd.Age), columns) {
		columns = append(columns, crd.Age)
	}
	return in.Width > 0 && render.Width(tables.Make(in.Version.WithColumns(columns), in.Objects, nil).Table) > in.Width
}

// isBlankInSamples holds where real objects have the column's section, and none has its value.
func (in Input) isBlankInSamples(spec crd.Spec) bool {
	prefix, _ := in.declare(spec).Path.Prefix()
	hasSection := func(object map[string]any) bool {
		return len(prefix) > 0 && object[prefix[0]] != nil && !in.Version.HasOnlyDefaults(object, prefix)
	}
	hasValue := func(object map[string]any) bool { return tables.Cell(spec, in.Version.Defaulted(object)) != "" }
	return slices.ContainsFunc(in.Objects, hasSection) && !slices.ContainsFunc(in.Objects, hasValue)
}

// Specs returns the columns without their reasons.
func Specs(columns []Column) []crd.Spec {
	var specs []crd.Spec
	for _, c := range columns {
		specs = append(specs, c.Spec)
	}
	return specs
}
