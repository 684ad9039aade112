package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/schema/render"
)

// RulesText returns the rules a line each, or all that is said of a single one.
func RulesText(all []*rules.Rule) string {
	if len(all) == 1 {
		return ruleText(all[0])
	}
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, r := range all {
		fmt.Fprintf(table, "%s\t%s\t%s\n", r.ID, r.Level, r.Summary)
	}
	_ = table.Flush()
	return b.String()
}

func ruleText(r *rules.Rule) string {
	text := fmt.Sprintf("%s (%s)\n\n%s\n\n%s\n", r.ID, r.Level, r.Summary, r.Why)
	for _, part := range exampleParts(r) {
		text += "\n" + part.Name + ":\n" + Indented(part.Text, 4)
	}
	return text
}

// RulesPage returns the rules page of the docs.
func RulesPage(all []*rules.Rule) string {
	var b strings.Builder
	b.WriteString("# Rules\n\n<!-- Written by `colvet rules -o markdown`. Do not edit. -->\n\n" +
		"An error is certain, and fails the run. A warning is likely, and fails it only with `--fail-on warning`.\n" +
		"`rules` in the [config](config.md) changes a level; an [exception](config.md#exceptions) waives a rule for one resource.\n\n" +
		"| Rule | Level | When |\n|---|---|---|\n")
	for _, r := range all {
		fmt.Fprintf(&b, "| [`%s`](#%[1]s) | %s | %s |\n", r.ID, r.Level, r.Summary)
	}
	b.WriteString("\nThe tests run every example. Its columns belong to a CRD in `crds/widgets.yaml` with this schema:\n\n" +
		Fenced("yaml", rules.ExampleSchema))
	for _, r := range all {
		fmt.Fprintf(&b, "\n## %s\n\n%s %s\n", r.ID, r.Summary, r.Why)
		for _, part := range exampleParts(r) {
			language := map[string]string{".go": "go", ".txt": "text"}[filepath.Ext(part.Name)]
			if language == "" && r.Bad.Served == nil {
				language = "yaml"
			}
			fmt.Fprintf(&b, "\n%s:\n\n%s", part.Name, Fenced(language, part.Text))
		}
	}
	return b.String()
}

// exampleParts lists the bad example whole, then what the good one changes.
func exampleParts(r *rules.Rule) []rules.File {
	if r.Bad.Served != nil {
		return []rules.File{{Name: "Bad", Text: render.Table(*r.Bad.Served, false)}, {Name: "Good", Text: render.Table(*r.Good.Served, false)}}
	}
	parts := []rules.File{{Name: "Bad", Text: cmp.Or(r.Bad.Telling(), "# no columns")}}
	for _, f := range r.Bad.Files {
		parts = append(parts, rules.File{Name: "with " + f.Name, Text: abridged(f.Text)})
	}
	bad := len(parts)
	if r.Good.CRD() != r.Bad.CRD() {
		parts = append(parts, rules.File{Name: "Good", Text: r.Good.Telling()})
	}
	for _, f := range r.Good.Files {
		if !slices.Contains(r.Bad.Files, f) {
			parts = append(parts, rules.File{Name: "Good, with " + f.Name, Text: abridged(f.Text)})
		}
	}
	if len(parts) == bad {
		parts = append(parts, rules.File{Name: "Good", Text: "# the same columns, without that file"})
	}
	return parts
}

// abridged cuts a copy of the examples' CRD off where the shared schema starts.
func abridged(text string) string {
	if head, _, ok := strings.Cut(text, "    schema:\n"); ok {
		return head + "    # the same schema\n"
	}
	return text
}
