package rules

import (
	"slices"
	"time"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/tables"
	"github.com/colvet/colvet/internal/sys/spell"
)

var dateOverText = &Rule{
	ID:      "date-over-text",
	Level:   model.Warning,
	Summary: "A date column reads text that is no time.",
	Why: "The cell is then `<invalid>`. The evidence is a real object with such a cell, " +
		"or a plain string whose name says that it is something else, such as a name, a URL or a duration.",
	Bad:       withAge("- {name: Status, type: date, jsonPath: .status.message}"),
	Good:      withAge("- {name: Status, type: string, jsonPath: .status.message}"),
	needs:     aCRD,
	ofObjects: true,
	checkColumn: func(p *pass, c column) {
		if c.Type != "date" || !c.Works() || liesAhead(c, p.Now) {
			return
		}
		var message string
		switch {
		case isSeenWithoutTime(c):
			message = c.JSONPath + " is no date and time in a real object"
		case isNamedLikeText(c):
			message = c.JSONPath + " is plain text, and its name says that it is no time"
		default:
			return
		}
		p.report(diagnostic{
			at:      c.atType(),
			message: message,
			effect:  "the cell is <invalid>",
			advice:  "use type: string",
			fix:     setType(c, unsafe, "string"),
		})
	},
}

func isNamedLikeText(c column) bool {
	keys := c.keys()
	if len(keys) == 0 || c.Path.Targets[0].IsTime() || c.Path.Kind() != colpath.String {
		return false
	}
	const others = "name namespace url uri id uid ref kind type phase state status reason message version revision image host " +
		"address ip path schedule interval duration timeout period ttl size hash digest"
	words := spell.WordsOf(keys[len(keys)-1])
	// A name such as lastSchedule may well be a time's.
	if !words.Ends(others) || words.Has("last next") || keys[0] == "metadata" {
		return false
	}
	return !spell.WordsOf(c.Path.Targets[0].Schema().Description).Has("timestamp rfc3339")
}

func isSeenWithoutTime(c column) bool {
	asText := c.Spec
	asText.Type = "string"
	return slices.ContainsFunc(c.subject.Real, func(o tables.Object) bool {
		_, err := time.Parse(time.RFC3339, tables.Cell(asText, o.Content))
		return err != nil && tables.Cell(c.Spec, o.Content) == "<invalid>"
	})
}
