//go:build nightly

package test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/colvet/colvet"
	"github.com/colvet/colvet/internal/output/report"
)

// TestMatrix runs the conformance suite on each release, oldest first, and writes how their tables differ.
func TestMatrix(t *testing.T) {
	folders := filepath.SplitList(os.Getenv("COLVET_RELEASES"))
	require.NotEmpty(t, folders, "run make nightly, which finds the servers")
	var overview, differences strings.Builder
	var previous *colvet.Report
	for _, folder := range folders {
		var current *colvet.Report
		passed := t.Run(filepath.Base(strings.TrimSuffix(folder, "/bin")), func(t *testing.T) {
			t.Setenv("KUBEBUILDER_ASSETS", folder)
			current = conform(t)
		})
		if current == nil {
			fmt.Fprintf(&overview, "| %s | no verdict | | |\n", report.Prose(folder))
			continue
		}
		fmt.Fprintf(&overview, "| %s | %s | %d | %d |\n", current.Kubernetes, report.Options{}.Verdict(!passed), len(current.Resources), len(current.Findings))
		if previous != nil {
			require.NotEqual(t, previous.Kubernetes, current.Kubernetes, "two folders hold the same release")
			differences.WriteString(describeStep(previous, current))
		}
		previous = current
	}
	write(t, os.Getenv("COLVET_SUMMARY"), "# Built-in tables by release\n\n| Release | Verdict | Versions | Findings, excepted or not |\n|---|---|---|---|\n"+
		overview.String()+differences.String())
}

func describeStep(from, to *colvet.Report) string {
	before, after := headers(from), headers(to)
	var changed, added, removed []string
	for _, resource := range slices.Sorted(maps.Keys(after)) {
		if before[resource] == "" {
			added = append(added, resource)
		} else if before[resource] != after[resource] {
			changed = append(changed, fmt.Sprintf("| %s | %s | %s |\n", resource, report.Prose(before[resource]), report.Prose(after[resource])))
		}
	}
	for _, resource := range slices.Sorted(maps.Keys(before)) {
		if after[resource] == "" {
			removed = append(removed, resource)
		}
	}
	text := fmt.Sprintf("\n## %s to %s\n", from.Kubernetes, to.Kubernetes)
	if len(changed) > 0 {
		text += "\n| Resource | Columns before (wide ones in brackets) | After |\n|---|---|---|\n" + strings.Join(changed, "")
	}
	if len(added) > 0 {
		text += "\nNew: " + strings.Join(added, ", ") + "\n"
	}
	if len(removed) > 0 {
		text += "\nGone: " + strings.Join(removed, ", ") + "\n"
	}
	return text
}

// headers maps each resource to its headers. The versions of a built-in resource share one printer.
func headers(r *colvet.Report) map[string]string {
	all := map[string]string{}
	for _, table := range r.Resources {
		var names []string
		for _, c := range table.Columns {
			if c.Wide {
				c.Name = "(" + c.Name + ")"
			}
			names = append(names, c.Name)
		}
		all[table.Resource] = strings.Join(names, ", ")
	}
	return all
}
