package rules

import (
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
)

var rawJSON = &Rule{
	ID:      "raw-json",
	Level:   model.Warning,
	Summary: "The cell is an object or a list of objects, and one field of it could stand for the whole.",
	Why: "It is printed as JSON on one line, however long, and pushes the later columns off the screen. " +
		"A selector, a flat map and a column that needs `-o wide` are taken as meant.",
	Bad:   withAge("- {name: Server, type: string, jsonPath: .spec.server}"),
	Good:  withAge("- {name: Server, type: string, jsonPath: .spec.server.host}"),
	needs: aCRD,
	checkColumn: func(p *pass, c column) {
		if c.Type != "string" || c.Wide() || !readsOnlyObjects(c.Path) {
			return
		}
		path := c.Path.Narrow(c.Type)
		if path == "" {
			return
		}
		d := diagnostic{at: c.atPath(), message: c.JSONPath + " is an object", effect: "the cell is raw JSON"}
		isList := c.Path.Kind() == colpath.List
		if isList {
			d.message = c.JSONPath + " is a list of objects"
		}
		byType, isByPosition := c.subject.conditionByType(c.Name, colpath.Follow(path, c.subject.Version.Root))
		switch {
		case byType != "":
			d.advice = guessed(byType)
			d.fix = setPath(c, unsafe, byType)
		case isByPosition:
			d.advice = pickByType
		case isList && isPlural(c.Name):
			// The first item alone would hide the others, under a header that promises them all.
			d.advice = "give it priority: 1; or make the header singular, and use " + path
		default:
			d.advice = guessed(path)
			d.fix = setPath(c, unsafe, path)
		}
		p.report(d)
	},
}

func readsOnlyObjects(path *colpath.Path) bool {
	return len(path.Targets) > 0 && !slices.ContainsFunc(path.Targets, func(t colpath.Target) bool { return !holdsObjects(t.Node) })
}

func holdsObjects(n colpath.Node) bool {
	for n.Kind() == colpath.List {
		n, _ = n.Item()
	}
	return n.Kind() == colpath.Object
}
