package report

import (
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
}

// Suggestion is the proposal for one version that shows only the default columns.
type Suggestion struct {
	Resource string `json:"resource"`
	Version  string `json:"version"`
	model.Position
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
	out.pathKey, out.generator = s.Version.Definition.PathKey(), s.Version.Definition.Generator
	if len(columns) == 0 {
		out.Instead = s.WithoutSuggestion()
		return out
	}
	// A generated row stands for the objects, since a cluster's values stay out of reports.
	v := s.Version.WithColumns(slices.Concat(suggest.Specs(columns), s.Version.Specs()))
	out.Table = render.Table(tables.Make(v, nil, generate.Stored(v, nil, s.Controller, time.Now())).Table, false)
	return out
}

// SuggestionsText writes suggestions for a person at a terminal.
func SuggestionsText(w io.Writer, all Suggestions, opts Options) error {
	var b strings.Builder
	helped := 0
	for _, s := range all.Suggestions {
		b.WriteString(opts.Paint(Bold, model.Subject(s.Resource, s.Version)))
		if s.File != "" {
			b.WriteString(" " + opts.Paint(Faint, "("+s.Where()+")"))
		}
		if len(s.Columns) == 0 {
			b.WriteString("\n" + Indented("nothing to suggest: "+s.Instead, 2) + "\n")
			continue
		}
		helped++
		specs := suggest.Specs(s.Columns)
		b.WriteString("\n\n" + Indented(s.Table, 4) + "\n")
		for _, c := range s.Columns {
			if !c.Proved {
				c.Reason += "; unproved, so check that the controller fills it"
			}
			b.WriteString(Indented(c.Name+": "+c.Reason, 2))
		}
		switch s.generator {
		case crd.KubeRS:
			b.WriteString("\n  In Rust:\n" + Indented(suggest.RustAttributes(specs...), 4))
		case crd.Fabric8:
			b.WriteString("\n  In Java:\n" + Indented(suggest.JavaAnnotations(specs...), 4))
		default:
			b.WriteString("\n  As markers:\n" + Indented(suggest.Markers(specs...), 4))
		}
		b.WriteString("\n  As YAML:\n" + Indented(crd.ColumnsKey+":\n"+suggest.YAML(s.pathKey, specs...), 4) + "\n")
	}
	if len(all.Suggestions) == 0 {
		b.WriteString("nothing to suggest: no CRD shows only the default columns\n")
	} else {
		fmt.Fprintf(&b, "columns suggested for %d of %s with default columns\n", helped, model.Count(len(all.Suggestions), "version"))
	}
	_, err := io.WriteString(w, b.String())
	return err
}
