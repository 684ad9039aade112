package rules

import (
	"slices"

	"github.com/colvet/colvet/internal/model"
)

var emptyColumn = &Rule{
	ID:      "empty-column",
	Level:   model.Warning,
	Summary: "A table that comes from code has a column that is empty in every row.",
	Why: "Either the convertor reads the wrong field, or no fixture has the right one. In a fixture's row, " +
		"`<none>` and its like count as empty. Made-up objects alone give no finding, since they lack the values that a convertor looks for. " +
		"A cluster's built-in resources are left out, since there it says only that a feature is not in use.",
	Bad:     served(row("blue", "<none>", "5d")),
	Good:    served(row("blue", "Running", "5d")),
	sampled: true,
	needs:   aTableFromCode,
	checkTable: func(p *pass, s *Subject) {
		hasRowFrom := func(origin model.Origin) bool {
			return slices.ContainsFunc(s.Table.Rows, func(r model.Row) bool { return r.Origin == origin })
		}
		isSeeded := hasRowFrom(model.OriginFixture)
		isInUse := hasRowFrom(model.OriginServer) && !s.Seeded && !s.Resource.BuiltIn
		if !isSeeded && !isInUse {
			return
		}
		if slices.ContainsFunc(s.Table.Rows, func(r model.Row) bool { return len(r.Cells) != len(s.Table.Columns) }) {
			return
		}
		isValue := func(cell string) bool {
			if isSeeded {
				return !isPlaceholder(cell)
			}
			return cell != ""
		}
		for i, c := range s.Table.Columns {
			if _, filled := s.firstCell(i, isValue); !filled {
				p.report(diagnostic{
					at:      s.atHeader(c.Name),
					message: "the column is empty in every row",
					effect:  "a column with nothing in it",
					advice:  "check what the table convertor reads; if that is right, add a fixture that has the field",
				})
			}
		}
	},
}
