package rules

import (
	"slices"
	"time"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/tables"
)

var futureDate = &Rule{
	ID:      "future-date",
	Level:   model.Warning,
	Summary: "A date column reads a time in the future: an expiry, a deadline, a next run.",
	Why: "A date column prints the time elapsed, and `<invalid>` for a time still to come. " +
		"The evidence is the field's name or description, or a real object whose time is in the future.",
	Bad:       withAge("- {name: Expires, type: date, jsonPath: .status.notAfter}"),
	Good:      withAge("- {name: Expires, type: string, jsonPath: .status.notAfter}"),
	needs:     aCRD,
	ofObjects: true,
	checkColumn: func(p *pass, c column) {
		if c.Type == "date" && c.Works() && liesAhead(c, p.Now) {
			p.report(diagnostic{
				at:      c.atType(),
				message: c.JSONPath + " holds a time in the future",
				effect:  "the cell is <invalid> until that time has passed",
				advice:  "use type: string",
				fix:     setType(c, unsafe, "string"),
			})
		}
	},
}

func liesAhead(c column, now time.Time) bool {
	// Clocks differ, so a time just ahead proves nothing.
	const skew = 10 * time.Minute
	asText := c.Spec
	asText.Type = "string"
	return slices.ContainsFunc(c.Path.Targets, colpath.Target.LiesAhead) || slices.ContainsFunc(c.subject.Real, func(o tables.Object) bool {
		at, err := time.Parse(time.RFC3339, tables.Cell(asText, o.Content))
		return err == nil && at.After(now.Add(skew)) && !c.Path.IsCreationTime()
	})
}
