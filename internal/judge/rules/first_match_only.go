package rules

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
)

var firstMatchOnly = &Rule{
	ID:      "first-match-only",
	Level:   model.Warning,
	Summary: "A wildcard or slice can match several values, and only the first is printed.",
	Why: "`kubectl -o jsonpath` prints every match, but a CRD's column prints one, with no sign that there are more. Over a map, " +
		"which one changes from request to request.",
	Bad:   withAge("- {name: Backends, type: string, jsonPath: '.spec.backends[*].url'}"),
	Good:  withAge("- {name: First-Backend, type: string, jsonPath: '.spec.backends[0].url'}"),
	needs: aCRD,
	checkColumn: func(p *pass, c column) {
		if !c.Works() || !slices.ContainsFunc(c.Path.Targets, func(t colpath.Target) bool { return t.Several }) {
			return
		}
		f := fault{
			c.JSONPath + " can match several values", "only the first is printed", "name one value, or have the controller write a summary field",
		}
		if p.reportByPosition(c, f) {
			return
		}
		path, single := c.Path.Canonical(), ""
		if list, ok := strings.CutSuffix(path, "[*]"); ok && c.Type == "string" && c.Path.Kind()&^colpath.Scalar == 0 &&
			!strings.Contains(list, "*") {
			single, f.fix = list, "use "+list+" to print the whole list"
		} else if strings.Contains(path, "[*]") {
			single = strings.ReplaceAll(path, "[*]", "[0]")
			f.fix = "use " + single + " if the first is meant; for all of them, have the controller write a summary field"
		}
		p.reportColumn(c, c.PathAt, f)
		if single != "" {
			p.fixPath(c, unsafe, single)
		}
	},
}
