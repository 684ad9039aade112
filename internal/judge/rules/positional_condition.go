package rules

import (
	"slices"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

var positionalCondition = &Rule{
	ID:      "positional-condition",
	Level:   model.Warning,
	Summary: "A condition is picked by position, not by type.",
	Why: "Conditions have no order. Whichever stands there is printed, " +
		"so the cell can say Succeeded while that condition's status is False.",
	Bad:   withAge("- {name: State, type: string, jsonPath: '.status.conditions[-1:].type'}"),
	Good:  withAge(readyColumn),
	needs: aCRD,
	checkColumn: func(p *pass, c column) {
		if c.Works() && len(c.Path.Targets) > 0 && !c.Path.Targets[0].Several {
			p.reportByPosition(c, fault{
				message: c.JSONPath + " picks a condition by position", effect: "whichever condition stands there is printed",
			})
		}
	},
}

func isConditions(name string, list colpath.Node) bool {
	item, _ := list.Item()
	_, hasType := item.Field("type")
	if limit := list.Limits().MaxItems; limit != nil && *limit == 1 {
		return false
	}
	return hasType && (spell.WordsOf(name).Ends("conditions") ||
		slices.Contains(item.Keys(), "status") && slices.Contains(item.Keys(), "lastTransitionTime"))
}
