package rules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
)

var deprecatedField = &Rule{
	ID:      "deprecated-field",
	Level:   model.Warning,
	Summary: "The column reads a field that the schema calls deprecated.",
	Why: "Users who follow the schema's advice get a blank cell. It is not reported in a deprecated version, " +
		"for a field that the controller still writes, or where another column shows the successor.",
	Bad:   withAge("- {name: Host, type: string, jsonPath: .spec.server.hostname}"),
	Good:  withAge("- {name: Host, type: string, jsonPath: .spec.server.host}"),
	needs: aCRD,
	checkColumn: func(p *pass, c column) {
		if len(c.keys()) == 0 || !c.Works() {
			return
		}
		if c.subject.Version.Deprecated || c.subject.FilledBy(c.index).Who == model.ByController {
			return
		}
		notice := deprecationNotice.FindString(c.Path.Targets[0].Schema().Description)
		if notice == "" {
			return
		}
		d := diagnostic{
			at:      c.atPath(),
			message: c.JSONPath + " is deprecated",
			effect:  "a blank cell for those who no longer set it",
			advice:  "point the column at what replaces the field, or remove it",
		}
		if successor := successorIn(notice, c); successor != "" {
			if c.subject.hasColumnAt(successor) {
				return
			}
			d.advice = "use " + successor + ", which its description names"
			d.fix = setPath(c, unsafe, successor)
		}
		p.report(d)
	},
}

// deprecationNotice matches Go's convention and its usual variants, but no mention of some deprecated value.
var deprecationNotice = regexp.MustCompile(
	`(?s)(?:(?:^|\n|\. )\W*(?:Deprecated|DEPRECATED)\b|(?:^\w+|[Tt]his field) (?:is|has been) deprecated).*`,
)

var nameInProse = regexp.MustCompile(`\w+`)

// successorIn returns the path of the one field beside the column's that the notice names, or "".
func successorIn(notice string, c column) string {
	keys, isPlain := c.Path.Prefix()
	if !isPlain {
		return ""
	}
	above := keys[: len(keys)-1 : len(keys)-1]
	holder := c.subject.Version.Root.At(above)
	named := slices.DeleteFunc(holder.Keys(), func(key string) bool {
		return key == keys[len(above)] ||
			!slices.ContainsFunc(nameInProse.FindAllString(notice, -1), func(word string) bool { return strings.EqualFold(word, key) })
	})
	if len(named) != 1 {
		return ""
	}
	return colpath.Spell(append(above, named[0])...)
}
