package rules

import (
	"fmt"
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/crd"
)

// CopyDriftID is the one rule whose fix changes a copy alone.
const CopyDriftID = "copy-drift"

var copyDrift = &Rule{
	ID:      CopyDriftID,
	Level:   model.Warning,
	Summary: "Two inputs define one CRD with different columns.",
	Why: "A chart or a bundle usually holds a copy of the generated CRD. When the copy is stale, " +
		"what users see depends on how they installed.",
	Bad:   withAge(phaseColumn, chartCopy(readyColumn)...),
	Good:  withAge(phaseColumn, chartCopy(phaseColumn)...),
	needs: itsCopies,
	checkTable: func(p *pass, s *Subject) {
		// Two documents of a framework with one name are alternatives or revisions, not copies.
		if s.Original == nil || s.Version.Definition.Framework != "" {
			return
		}
		there, here := s.Original.Specs(), s.Version.Specs()
		if slices.EqualFunc(there, here, crd.SameSpec) || s.isOverlay() {
			return
		}
		p.report(diagnostic{
			at:      s.at("", s.Version.Pos),
			message: fmt.Sprintf("the columns differ from those at %s: %s", s.Original.Pos.Where(), firstChange(there, here)),
			effect:  "another table, depending on which copy was installed",
			advice:  "regenerate the stale copy from the other, or exclude it",
			fix: &Fix{
				Title:          "Give the copy the columns at " + s.Original.Pos.Where(),
				Subject:        s,
				Columns:        crd.Towards(here, there),
				repeatsAuthors: true,
			},
		})
	},
}

// isOverlay holds for what a kustomization makes of the original, which is meant to differ.
func (s *Subject) isOverlay() bool {
	original := s.Original.Definition
	isBase := func(d *crd.Definition) bool { return d.Pos == s.Version.Definition.Pos }
	return isBase(original) || slices.ContainsFunc(original.Copies, isBase)
}

func chartCopy(column string) []File {
	return []File{{".colvet.yaml", "inputs: [crds, deploy]\n"}, {"deploy/widgets.yaml", ExampleCRD(column + ageColumn)}}
}

func firstChange(there, here []crd.Spec) string {
	i := 0
	for i < min(len(there), len(here)) && crd.SameSpec(there[i], here[i]) {
		i++
	}
	return fmt.Sprintf("%s here, %s there", describeAt(here, i), describeAt(there, i))
}

func describeAt(columns []crd.Spec, i int) string {
	if i >= len(columns) {
		return "no column"
	}
	return describe(columns[i])
}

func describe(c crd.Spec) string {
	if c.Priority != 0 {
		return fmt.Sprintf("%q (%s, %s, priority %d)", c.Name, c.Type, c.JSONPath, c.Priority)
	}
	return fmt.Sprintf("%q (%s, %s)", c.Name, c.Type, c.JSONPath)
}
