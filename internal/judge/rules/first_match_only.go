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
		advice, fix, isByPosition := remedyByType(c)
		list, isPlainList := plainListOf(c)
		switch {
		case isByPosition:
			// Conditions are reported under any header.
		case !isPlural(c.Name):
			return
		case isPlainList:
			advice = "use " + list + " to print the whole list"
			fix = setPath(c, unsafe, list)
		case c.Wide():
			return
		default:
			advice = "have the controller write a summary field; or make the header singular, and use " +
				strings.ReplaceAll(c.Path.Canonical(), "[*]", "[0]")
		}
		p.report(diagnostic{
			at:      c.atPath(),
			message: c.JSONPath + " can match several values",
			effect:  "only the first is printed",
			advice:  advice,
			fix:     fix,
		})
	},
}

func isPlural(header string) bool {
	letters := spell.Letters(header)
	return strings.HasSuffix(letters, "s") && !strings.HasSuffix(letters, "ss") && !strings.HasSuffix(letters, "us")
}

// plainListOf returns the list of scalars whose items a string column reads: .spec.hosts for .spec.hosts[*].
func plainListOf(c column) (list string, isPlainList bool) {
	list, endsAtItems := strings.CutSuffix(c.Path.Canonical(), "[*]")
	isOneList := endsAtItems && !strings.Contains(list, "*")
	holdsScalars := c.Path.Kind()&^colpath.Scalar == 0
	return list, isOneList && holdsScalars && c.Type == "string"
}
