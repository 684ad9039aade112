package rules

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

var firstMatchOnly = &Rule{
	ID:      "first-match-only",
	Level:   model.Warning,
	Summary: "A wildcard can match several values, and only the first is printed, under a header in the plural or over conditions.",
	Why: "`kubectl -o jsonpath` prints every match, but a CRD's column prints one, with no sign that there are more. Over a map, " +
		"which one changes from request to request. Under a header in the singular, the list is taken to hold one item as a rule.",
	Bad:   withAge("- {name: Hosts, type: string, jsonPath: '.spec.hosts[*]'}"),
	Good:  withAge("- {name: Hosts, type: string, jsonPath: .spec.hosts}"),
	needs: aCRD,
	checkColumn: func(p *pass, c column) {
		if !c.Works() || !slices.ContainsFunc(c.Path.Targets, func(t colpath.Target) bool { return t.Several }) {
			return
		}
		f := fault{message: c.JSONPath + " can match several values", effect: "only the first is printed"}
		if p.reportByPosition(c, f) {
			return
		}
		list, endsAtItems := strings.CutSuffix(c.Path.Canonical(), "[*]")
		isPlainList := endsAtItems && c.Type == "string" && c.Path.Kind()&^colpath.Scalar == 0 && !strings.Contains(list, "*")
		switch {
		case !isPlural(c.Name):
		case isPlainList:
			f.fix = "use " + list + " to print the whole list"
			p.reportColumn(c, atPath, f)
			p.fixPath(c, unsafe, list)
		case !c.Wide():
			f.fix = "the header promises several, so have the controller write a summary field; or put it in the singular, over " +
				strings.ReplaceAll(c.Path.Canonical(), "[*]", "[0]")
			p.reportColumn(c, atPath, f)
		}
	},
}

func isPlural(header string) bool {
	letters := spell.Letters(header)
	return strings.HasSuffix(letters, "s") && !strings.HasSuffix(letters, "ss") && !strings.HasSuffix(letters, "us")
}
