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
	Why:     "Conditions have no order. Whichever stands there is printed, so the cell can say Succeeded while that condition's status is False.",
	Bad:     withAge("- {name: State, type: string, jsonPath: '.status.conditions[-1:].type'}"),
	Good:    withAge(readyColumn),
	needs:   aCRD,
	checkColumn: func(p *pass, c column) {
		if !c.Works() || len(c.Path.Targets) == 0 {
			return
		}
		t := c.Path.Targets[0]
		for i, step := range t.Steps {
			if i == 0 || step.List == nil || !step.List.Single || t.Several || !isConditions(t.Steps[i-1].Key, step.List.Of) {
				continue
			}
			leaf := colpath.SpellSteps(t.Steps[i+1:])
			if leaf == "" || leaf == ".type" {
				leaf = ".status"
			}
			p.reportColumn(c, c.PathAt, fault{c.JSONPath + " picks a condition by position", "whichever condition stands there is printed",
				"use " + colpath.SpellSteps(t.Steps[:i]) + `[?(@.type=="` + summaryType(step.List.Of) + `")]` + leaf})
		}
	},
}

func isConditions(name string, list colpath.Node) bool {
	item, _ := list.Item()
	_, hasType := item.Field("type")
	if limit := list.Limits().MaxItems; limit != nil && *limit == 1 {
		return false
	}
	return hasType && (spell.WordsOf(name).Ends("conditions") || slices.Contains(item.Keys(), "status") && slices.Contains(item.Keys(), "lastTransitionTime"))
}

func summaryType(list colpath.Node) string {
	item, _ := list.Item()
	kind, _ := item.Field("type")
	if enum := kind.EnumTexts(); len(enum) > 0 && !slices.Contains(enum, "Ready") {
		return enum[0]
	}
	return "Ready"
}
