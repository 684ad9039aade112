package rules

import (
	"fmt"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
)

var lossyType = &Rule{
	ID:      "lossy-type",
	Level:   model.Warning,
	Summary: "The column's type cuts or blanks some of the values that the field allows.",
	Why: "An integer column prints 0.5 as 0, and leaves an int-or-string such as 40% blank. " +
		"The table looks right until such a value turns up.",
	Bad:   withAge("- {name: Max, type: integer, jsonPath: .spec.maxUnavailable}"),
	Good:  withAge("- {name: Max, type: string, jsonPath: .spec.maxUnavailable}"),
	needs: aCRD,
	checkColumn: func(p *pass, c column) {
		if c.Path.Fit(c.Type) != colpath.Lossy {
			return
		}
		want := "string"
		effect := "the cell is blank for the others"
		if c.Path.Kind()&^colpath.Integer == colpath.Number {
			want = "number"
			effect = "fractions are cut off"
		}
		p.report(diagnostic{
			at:      c.atType(),
			message: fmt.Sprintf("%s is %s, and a column of type %s shows only some of its values", c.JSONPath, c.Path.Kind(), c.Type),
			effect:  effect,
			advice:  "use type: " + want,
			fix:     setType(c, unsafe, want),
		})
	},
}
