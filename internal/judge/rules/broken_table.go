package rules

import (
	"fmt"

	"github.com/colvet/colvet/internal/model"
)

// BrokenTableID is the rule that says why a table is missing from other commands' output.
const BrokenTableID = "broken-table"

var brokenTable = &Rule{
	ID:      BrokenTableID,
	Level:   model.Error,
	Summary: "The server fails to give a table, or a row's cells don't match the headers.",
	Why: "`kubectl get` then fails outright, or prints values under the wrong headers. " +
		"The usual causes are a failing conversion webhook and a hand-written table convertor.",
	Bad:       served(row("blue", "5d")),
	Good:      served(row("blue", "Running", "5d")),
	needs:     anything,
	ofObjects: true,
	checkTable: func(p *pass, s *Subject) {
		const convertor = "make the table convertor give one cell for each column"
		if !s.hasTable() {
			p.reportTable(s, fault{"the server gives no table: " + s.Failure, "kubectl get fails or falls back to NAME and AGE",
				"check the conversion webhook or the table convertor; the server's log has the cause"})
			return
		}
		if len(s.FailedObjects) > 0 {
			message := "the convertor fails on " + s.FailedObjects[0]
			if more := len(s.FailedObjects) - 1; more > 0 {
				message += ", and on " + model.Count(more, "other object")
			}
			p.reportTable(
				s,
				fault{
					message,
					"kubectl get fails for the whole list once one such object exists",
					"have the convertor print an empty cell for a part that is missing",
				},
			)
			return
		}
		// With no rows, kubectl prints no headers either.
		if len(s.Table.Columns) == 0 && len(s.Table.Rows) > 0 {
			p.reportTable(s, fault{"the table has no columns", "kubectl get prints blank lines", convertor})
			return
		}
		for _, r := range s.Table.Rows {
			if len(r.Cells) != len(s.Table.Columns) {
				p.reportTable(s, fault{
					fmt.Sprintf("a row has %s for %s", model.Count(len(r.Cells), "cell"), model.Count(len(s.Table.Columns), "column")),
					"values are missing or stand under the wrong header", convertor,
				})
				break
			}
		}
	},
}
