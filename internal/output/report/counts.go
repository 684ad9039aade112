package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/render"
)

// manyFindings is where a report stops fitting on a screen.
const manyFindings = 20

// countsByGroup returns a table of the open findings by API group and rule, worst first. A short report has none.
func countsByGroup(findings []model.Finding) string {
	type kind struct {
		severity    model.Severity
		group, rule string
	}
	counts := map[kind]int{}
	total := 0
	for _, f := range findings {
		if f.Excepted {
			continue
		}
		_, group, _ := strings.Cut(f.Resource, ".")
		counts[kind{severity: f.Severity, group: cmp.Or(group, "core"), rule: f.Rule}]++
		total++
	}
	if total <= manyFindings {
		return ""
	}
	kinds := slices.SortedFunc(maps.Keys(counts), func(a, b kind) int {
		return cmp.Or(cmp.Compare(a.severity, b.severity), counts[b]-counts[a], cmp.Compare(a.group, b.group), cmp.Compare(a.rule, b.rule))
	})
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "COUNT\tLEVEL\tGROUP\tRULE")
	for _, k := range kinds[:min(len(kinds), manyFindings)] {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\n", counts[k], k.severity, render.Safe(k.group), k.rule)
	}
	_ = table.Flush()
	if len(kinds) > manyFindings {
		fmt.Fprintf(&b, "and %d more; narrow the report with --group or --rule\n", len(kinds)-manyFindings)
	}
	return b.String()
}

// CountBySeverity counts the open findings of each level, and the excepted ones apart.
func CountBySeverity(findings []model.Finding) (open map[model.Severity]int, excepted int) {
	open = map[model.Severity]int{}
	for _, f := range findings {
		if f.Excepted {
			excepted++
		} else {
			open[f.Severity]++
		}
	}
	return open, excepted
}

// tally sums a report up in a line.
func tally(r *model.Report) string {
	counts, excepted := CountBySeverity(r.Findings)
	parts := []string{model.Count(counts[model.Error], "error"), model.Count(counts[model.Warning], "warning")}
	if excepted > 0 {
		parts = append(parts, fmt.Sprintf("%d excepted", excepted))
	}
	if n := unknownColumns(r); n > 0 {
		parts = append(parts, model.Count(n, "column")+" not known to be filled")
	}
	skips := map[string]int{}
	for _, s := range r.Skipped {
		skips[s.Label()]++
	}
	for _, label := range slices.Sorted(maps.Keys(skips)) {
		parts = append(parts, fmt.Sprintf("%d %s", skips[label], label))
	}
	return whatWasChecked(r) + ": " + strings.Join(parts, ", ")
}

// whatWasChecked names the plane only if it is not the default.
func whatWasChecked(r *model.Report) string {
	resources := map[string]bool{}
	versions := map[string]bool{}
	for _, t := range ReadTables(r) {
		resources[t.Resource] = true
		versions[t.Subject()] = true
	}
	text := fmt.Sprintf("%s of %s on Kubernetes %s", model.Count(len(versions), "version"), model.Count(len(resources), "resource"), r.Kubernetes)
	if r.Plane != model.PlaneEmbedded {
		text += " (" + r.Plane + ")"
	}
	return text
}

// unknownColumns counts a column once, however many copies of its CRD there are.
func unknownColumns(r *model.Report) int {
	type key struct{ subject, column string }
	unknown := map[key]bool{}
	for _, t := range r.Resources {
		for _, c := range t.Columns {
			if c.FilledBy.Who == model.ByUnknown {
				unknown[key{t.Subject(), c.Name}] = true
			}
		}
	}
	return len(unknown)
}
