package rules

import "github.com/colvet/colvet/internal/model"

var unprovedColumn = &Rule{
	ID:      "unproved-column",
	Level:   model.Warning,
	Summary: "No rule finds fault with the column, yet the server left it blank for every object that colvet could make.",
	Why: "A column passes only once a server has printed something in it. " +
		"The usual causes are a path under a map whose values have no schema, which the server prunes, " +
		"and JSONPath that a column cannot use, such as `range`.",
	Bad:   withAge("- {name: Backends, type: string, jsonPath: '.spec.backends[*] range}{.url}{end'}"),
	Good:  withAge("- {name: Backend, type: string, jsonPath: '.spec.backends[0].url'}"),
	needs: aSeededCRD,
	checkColumn: func(p *pass, c column) {
		if _, served := c.subject.cellIndex(c.index); served && c.Works() && !c.subject.fills(c.index) {
			p.report(diagnostic{
				at:      c.atPath(),
				message: c.JSONPath + " stayed blank for every object that colvet could make",
				effect:  "a cell that may always be blank",
				advice:  "use a plain path to a field that the schema declares; if some object does fill it, add that as a fixture",
			})
		}
	},
}
