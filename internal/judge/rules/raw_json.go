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
		if c.Type != "string" || c.Wide() || len(c.Path.Targets) == 0 ||
			slices.ContainsFunc(c.Path.Targets, func(t colpath.Target) bool { return !holdsObjects(t.Node) }) {
			return
		}
		f := fault{message: c.JSONPath + " is an object", effect: "the cell is raw JSON"}
		if c.Path.Kind() == colpath.List {
			f.message = c.JSONPath + " is a list of objects"
		}
		path := c.Path.Narrow(c.Type)
		if path == "" {
			return
		}
		if byType, isByPosition := c.subject.conditionByType(c.Name, colpath.Follow(path, c.subject.Version.Root)); isByPosition {
			path, f.fix = byType, pickByType
		} else if c.Path.Kind() == colpath.List && isPlural(c.Name) {
			// The first item alone would hide the others, under a header that promises them all.
			path, f.fix = "", "give it priority: 1; or put the header in the singular, over "+path
		}
		if path == "" {
			p.reportColumn(c, atPath, f)
			return
		}
		f.fix = guessed(path)
		p.reportColumn(c, atPath, f)
		p.fixPath(c, unsafe, path)
	},
}

func holdsObjects(n colpath.Node) bool {
	for n.Kind() == colpath.List {
		n, _ = n.Item()
	}
	return n.Kind() == colpath.Object
}
