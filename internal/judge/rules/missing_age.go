package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/judge/suggest"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

var missingAge = &Rule{
	ID:      "missing-age",
	Level:   model.Warning,
	Summary: "The declared columns leave out the creation time, or show it only with `-o wide`.",
	Why: "The server adds Age only to a version with no columns. Declaring the first column takes it away, which authors seldom mean. " +
		"The start time of a job stands in for it.",
	Bad:   Example{Columns: phaseColumn},
	Good:  withAge(phaseColumn),
	needs: aCRD,
	checkTable: func(p *pass, s *Subject) {
		if len(s.declared()) == 0 || slices.ContainsFunc(s.declared(), isPlainAge) {
			return
		}
		if i := slices.IndexFunc(s.declared(), meansAge); i >= 0 {
			p.report(diagnostic{
				at:      s.atTable(),
				message: "the creation time shows only with -o wide",
				effect:  "no AGE without -o wide",
				advice:  fmt.Sprintf("remove priority from column %q", s.declared()[i].Name),
				fix:     clearPriority(s.column(i)),
			})
			return
		}
		age := suggest.AgeBeside(s.Version.Specs())
		p.report(diagnostic{
			at:      s.atTable(),
			message: "no column shows the creation time",
			effect:  "the table has no AGE",
			advice:  "add this column " + s.pasteable(age),
			fix:     setColumns(s, unsafe, "Add column "+age.Name, s.unchanged().Inserting(len(s.declared()), age)),
		})
	},
}

func isPlainAge(c crd.Column) bool {
	tellsAge := meansAge(c) || isStartTime(c)
	return tellsAge && !c.Wide()
}

// meansAge also holds for an Age column whose path is broken, which another rule reports.
func meansAge(c crd.Column) bool {
	if c.Path.Invalid != nil || c.Path.Dead != "" {
		return strings.EqualFold(c.Name, crd.Age.Name) || c.Path.Corrected(c.Type) == crd.Age.JSONPath
	}
	return slices.ContainsFunc(c.Path.Targets, func(t colpath.Target) bool {
		return slices.Equal(t.FieldNames(), []string{"metadata", "creationTimestamp"})
	})
}

func isStartTime(c crd.Column) bool {
	keys, _ := c.Path.Prefix()
	words := spell.WordsOf(strings.Join(keys, " "))
	namesStart := words.Has("start started") && !words.Has("last next")
	return c.Type == "date" && c.Works() && namesStart
}
