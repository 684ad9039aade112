package rules

import (
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/sys/spell"
)

var rawAge = &Rule{
	ID:      "raw-age",
	Level:   model.Warning,
	Summary: "A column headed Age prints a timestamp, since its type is string.",
	Why:     "Everywhere else AGE is the time elapsed, such as 5d. Under a header such as Created, a timestamp is what the reader expects.",
	Bad:     Example{Columns: phaseColumn + "- {name: Age, type: string, jsonPath: .metadata.creationTimestamp}\n"},
	Good:    withAge(phaseColumn),
	needs:   aCRD,
	checkColumn: func(p *pass, c column) {
		readsTime := len(c.Path.Targets) == 1 && c.Path.Targets[0].ColumnType() == "date"
		if readsTime && c.Type == "string" && spell.WordsOf(c.Name).Ends("age") {
			p.report(diagnostic{
				at:      c.atType(),
				message: c.JSONPath + " is a time, and a string column prints it as it is",
				effect:  "2024-01-15T09:30:00Z in place of 5d",
				advice:  "use type: date",
				fix:     setType(c, unsafe, "date"),
			})
		}
	},
}
