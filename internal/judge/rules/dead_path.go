package rules

import (
	"cmp"
	"fmt"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
)

const alwaysBlank = "the cell is always blank"

var deadPath = &Rule{
	ID:      "dead-path",
	Level:   model.Error,
	Summary: "No object that the schema allows has a value at the column's path.",
	Why: "The server drops fields that the schema does not know, " +
		"so a path left behind by a moved or renamed field prints a blank cell for ever. " +
		"So does a filter on a key or an enum value that cannot occur. Where the schema cannot decide, " +
		"as under `x-kubernetes-preserve-unknown-fields`, nothing is reported.",
	Bad:       withAge("- {name: Port, type: integer, jsonPath: .spec.port}"),
	Good:      withAge("- {name: Port, type: integer, jsonPath: .spec.server.port}"),
	needs:     aCRD,
	ofMarkers: true,
	checkColumn: func(p *pass, c column) {
		if c.Path.Dead == "" || c.subject.fills(c.index) {
			return
		}
		meant := guessFor(c, c.subject.Version.Root)
		p.report(diagnostic{
			at:      c.atPath(),
			message: c.Path.Dead,
			effect:  alwaysBlank,
			advice:  cmp.Or(adviceFor(meant), whenGone(c.Path)),
			fix:     p.fixForBroken(c, meant),
		})
	},
}

func whenGone(path *colpath.Path) string {
	if parent, keys := path.Alternatives(); len(keys) > 0 {
		return fmt.Sprintf("the field is gone, so remove the column, or use a field of %s: %s", cmp.Or(parent, "the root"), model.Some(keys, 10))
	}
	if path.DiesAtFilter() {
		return "filter on a value that the schema allows, or remove the column"
	}
	return "remove the column, or add the field to the schema"
}
