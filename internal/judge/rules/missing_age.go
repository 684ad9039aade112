package rules

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
)

var missingAge = &Rule{
	ID:      "missing-age",
	Level:   model.Warning,
	Summary: "The declared columns leave out the creation time.",
	Why:     "The server adds Age only to a version with no columns. Declaring the first column takes it away, which authors seldom mean.",
	Bad:     Example{Columns: phaseColumn},
	Good:    withAge(phaseColumn),
	needs:   aCRD,
	checkTable: func(p *pass, s *Subject) {
		if len(s.declared()) > 0 && !slices.ContainsFunc(s.declared(), meansAge) {
			p.reportTable(s, fault{"no column shows the creation time", "the table has no AGE",
				"add this column " + s.pasteable(suggest.AgeBeside(s.Version.Specs()))})
		}
	},
}

// meansAge also holds for an Age column whose path is broken, which another rule reports.
func meansAge(c crd.Column) bool {
	if c.Path.Invalid != nil || c.Path.Dead != "" {
		return strings.EqualFold(c.Name, suggest.Age.Name) || c.Path.Repair(c.Type) == suggest.Age.JSONPath
	}
	return slices.ContainsFunc(c.Path.Targets, func(t colpath.Target) bool {
		return slices.Equal(t.FieldNames(), []string{"metadata", "creationTimestamp"})
	})
}
