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
	counts, total := map[kind]int{}, 0
	for _, f := range findings {
		if _, group, _ := strings.Cut(f.Resource, "."); !f.Excepted {
			counts[kind{f.Severity, cmp.Or(group, "core"), f.Rule}]++
			total++
		}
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

// Fixable says how many of the findings colvet fix can fix, or is empty.
func Fixable(findings []model.Finding) string {
	safe, unsafe := 0, 0
	for _, f := range findings {
		switch f.EndedBy {
		case model.SafeRun:
			safe++
		case model.UnsafeRun:
			unsafe++
		}
	}
	switch {
	case unsafe == 0 && safe == 0:
		return ""
	case unsafe == 0:
		return "colvet fix mends " + model.Count(safe, "finding")
	case safe == 0:
		return "colvet fix --unsafe mends " + model.Count(unsafe, "finding") + "; add --diff to see how"
	}
	return fmt.Sprintf("colvet fix mends %s, and with --unsafe %d more", model.Count(safe, "finding"), unsafe)
}
