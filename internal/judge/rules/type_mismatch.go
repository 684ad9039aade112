package rules

import (
	"fmt"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
)

var typeMismatch = &Rule{
	ID:      "type-mismatch",
	Level:   model.Error,
	Summary: "The column's type can never show the field.",
	Why: "Only a string column prints any value. The others print a blank for a value of another type, " +
		"and JSONPath can neither count a list nor turn \"True\" into a boolean. " +
		"A date column over text is reported only if a pattern, an enum or a format rules a time out.",
	Bad:       withAge(`- {name: Ready, type: boolean, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}`),
	Good:      withAge(readyColumn),
	needs:     aCRD,
	ofMarkers: true,
	checkColumn: func(p *pass, c column) {
		if c.Path.Fit(c.Type) != colpath.Never {
			return
		}
		kind := c.Path.Kind()
		isScalar := kind&^colpath.Scalar == 0
		isNumeric := c.Type == "integer" || c.Type == "number"
		fitting := c.Path.Targets[0].ColumnType()
		d := diagnostic{
			at:      c.atType(),
			message: fmt.Sprintf("%s is %s, which a column of type %s cannot show", c.JSONPath, kind, c.Type),
			effect:  alwaysBlank,
			advice:  "use type: " + fitting,
			fix:     setType(c, safety(isScalar), fitting),
		}
		narrowed := c.Path.Narrow(c.Type)
		switch {
		case c.Type == "date" && kind&colpath.String != 0:
			d.message = c.JSONPath + " is text that can never be a date and time"
			d.effect = "the cell is always <invalid>"
		case kind == colpath.List && isNumeric:
			// A count was meant, and no field of an item is one.
			narrowed = ""
			d.advice = "use type: string to print the list, or store its length in a field: JSONPath cannot count"
		case narrowed != "":
			d.advice = guessed(narrowed)
		}
		if narrowed != "" {
			d.fix = setPath(c, unsafe, narrowed)
		}
		p.report(d)
	},
}
