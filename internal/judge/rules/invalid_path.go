package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/colvet/colvet/internal/model"
)

var invalidPath = &Rule{
	ID:      "invalid-path",
	Level:   model.Error,
	Summary: "The column's path does not parse.",
	Why: "The server checks only that a path starts with a dot. When it later fails to parse one, " +
		"it drops that column and every column after it, and tells nobody.",
	Bad:       withAge("- {name: Team, type: string, jsonPath: '.metadata.labels[example.com/team]'}"),
	Good:      withAge(`- {name: Team, type: string, jsonPath: .metadata.labels.example\.com/team}`),
	needs:     aCRD,
	ofMarkers: true,
	checkColumn: func(p *pass, c column) {
		if c.Path.Invalid == nil {
			return
		}
		var later []string
		for _, lost := range c.subject.declared()[c.index+1:] {
			later = append(later, lost.Name)
		}
		meant := guessFor(c, c.subject.Version.Root)
		d := diagnostic{
			at:      c.atPath(),
			message: fmt.Sprintf("%s does not parse: %v", c.JSONPath, c.Path.Invalid),
			effect:  "the column is missing",
			advice:  cmp.Or(adviceFor(meant), pathSyntax),
			data:    model.FindingData{LostColumns: later},
			fix:     p.fixForBroken(c, meant),
		}
		if len(later) > 0 {
			d.message += "; the server also drops " + strings.Join(later, ", ")
			d.effect = "this column and all after it are missing"
		}
		p.report(d)
	},
}

const pathSyntax = `write fields as .a.b, dots in a key as \., and one comparison as [?(@.type=="Ready")]`
