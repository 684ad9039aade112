package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/schema/generate"
	"github.com/colvet/colvet/internal/schema/render"
	"github.com/colvet/colvet/internal/schema/tables"
)

// Suggestions is the result of colvet suggest.
type Suggestions struct {
	SchemaVersion int          `json:"schemaVersion"`
	Suggestions   []Suggestion `json:"suggestions"`
	// AreBeingWritten is set under --write.
	AreBeingWritten bool `json:"-"`
}

// Suggestion is the proposal for one version.
type Suggestion struct {
	Resource string `json:"resource"`
	Version  string `json:"version"`
	model.Position
	// HasColumns is set for a table that has columns of its own, and lacks only one for health.
	HasColumns bool `json:"hasColumns,omitempty"`
	// Columns is empty if nothing sums the resource up. Instead then says what to do.
	Columns []suggest.Column `json:"columns"`
	Instead string           `json:"instead,omitempty"`
	// Table is what kubectl get would then print.
	Table string `json:"table,omitempty"`
	// pathKey is how the CRD spells jsonPath.
	pathKey string
	// generator is set where the columns belong in source of another language.
	generator crd.Generator
}

// NewSuggestion describes the columns proposed for a subject.
func NewSuggestion(s *rules.Subject, columns []suggest.Column) Suggestion {
	out := Suggestion{Resource: s.Table.Resource, Version: s.Table.Version, Position: s.Source(), Columns: model.NonNil(columns)}
	out.pathKey = s.Version.Definition.PathKey()
	out.generator = s.Version.Definition.Generator
	out.HasColumns = !s.ShowsOnlyDefaults()
	if len(columns) == 0 {
		out.Instead = s.WithoutSuggestion()
		return out
	}
	// A generated row stands for the objects, since a cluster's values stay out of reports.
	v := s.Version.With(s.Adding(columns))
	out.Table = render.Table(tables.Make(v, nil, generate.Stored(v, nil, s.Controller, time.Now())).Table, false)
	return out
}

// SuggestionsText writes suggestions for a person at a terminal.
func SuggestionsText(w io.Writer, all Suggestions, opts Options) error {
	var b strings.Builder
	for _, s := range all.Suggestions {
		b.WriteString(opts.Paint(Bold, model.Subject(s.Resource, s.Version)))
		if s.File != "" {
			b.WriteString(" " + opts.Paint(Faint, "("+s.Where()+")"))
		}
		b.WriteString("\n" + s.text() + "\n")
	}
	_, err := io.WriteString(w, b.String()+all.summary()+all.nextStep(opts)+"\n")
	return err
}

func (s Suggestion) text() string {
	if len(s.Columns) == 0 {
		return Indented("nothing to suggest: "+s.Instead, 2)
	}
	text := "\n" + Indented(s.Table, 4) + "\n"
	for _, c := range s.Columns {
		if c.Sure {
			text += Indented(c.Name+" (sure): "+c.Reason, 2)
		} else {
			text += Indented(c.Name+" (not sure): "+c.Reason+"; "+c.Doubt, 2)
		}
	}
	specs := suggest.Specs(s.Columns)
	switch s.generator {
	case crd.KubeRS:
		text += "\n  In Rust:\n" + Indented(suggest.RustAttributes(specs...), 4)
	case crd.Fabric8:
		text += "\n  In Java:\n" + Indented(suggest.JavaAnnotations(specs...), 4)
	default:
		text += "\n  As markers:\n" + Indented(suggest.Markers(specs...), 4)
	}
	return text + "\n  As YAML:\n" + Indented(crd.ColumnsKey+":\n"+suggest.YAML(s.pathKey, specs...), 4)
}

func (all Suggestions) summary() string {
	var helped, unhelped, lackingHealth int
	for _, s := range all.Suggestions {
		switch {
		case s.HasColumns:
			lackingHealth++
		case len(s.Columns) > 0:
			helped++
		default:
			unhelped++
		}
	}
	var parts []string
	if bare := helped + unhelped; bare > 0 {
		parts = append(parts, fmt.Sprintf("columns suggested for %d of %s with default columns", helped, model.Count(bare, "version")))
	}
	if lackingHealth > 0 {
		parts = append(parts, "a status column suggested for "+model.Count(lackingHealth, "version")+" with other columns")
	}
	return cmp.Or(strings.Join(parts, "; "), "nothing to suggest: no CRD shows only the default columns")
}

func (all Suggestions) nextStep(opts Options) string {
	hasColumns := slices.ContainsFunc(all.Suggestions, func(s Suggestion) bool { return len(s.Columns) > 0 })
	if all.AreBeingWritten || !hasColumns {
		return ""
	}
	return ". Next: paste the ones that you want, or add them all with " + opts.command("colvet suggest --write")
}
