package rules

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/crd"
	"github.com/colvet/colvet/internal/sys/spell"
)

var positionalCondition = &Rule{
	ID:      "positional-condition",
	Level:   model.Warning,
	Summary: "A condition is picked by position, where that can show the wrong one.",
	Why: "Conditions have no order. Whichever stands there is printed, " +
		"so the cell can say Succeeded while that condition's status is False. " +
		"It is reported for a type that is shown without its status, for a header that names one of several conditions " +
		"that the controller sets, and for the last of several that `meta.SetStatusCondition` updates in place. Otherwise the order is taken to be kept on purpose.",
	Bad:   withAge("- {name: State, type: string, jsonPath: '.status.conditions[-1:].type'}"),
	Good:  withAge(readyColumn),
	needs: aCRD,
	checkColumn: func(p *pass, c column) {
		if !c.Works() || len(c.Path.Targets) == 0 || c.Path.Targets[0].Several {
			return
		}
		message := c.JSONPath + " picks a condition by position"
		if at, isInPlace := lastIsUpdatedInPlace(c); isInPlace {
			message += ", and the last is not the latest, since " + at.Where() + " updates a condition in place"
		} else if !showsTypeAlone(c) && !namesOneOfSeveral(c) {
			return
		}
		if advice, fix, isByPosition := remedyByType(c); isByPosition {
			p.report(diagnostic{
				at:      c.atPath(),
				message: message,
				effect:  "whichever condition stands there is printed",
				advice:  advice,
				fix:     fix,
			})
		}
	},
}

// lastIsUpdatedInPlace returns the call that keeps a column from showing the latest of several conditions.
func lastIsUpdatedInPlace(c column) (model.Position, bool) {
	list, rest, isLast := strings.Cut(c.Path.Canonical(), "[-1")
	keys, isPlain := colpath.Follow(list, c.subject.Version.Root).Prefix()
	if !isLast || !isPlain || strings.Contains(rest, "[") || len(c.subject.Controller.Labels(keys, "type")) < 2 {
		return model.Position{}, false
	}
	return c.subject.Controller.UpdatesInPlace(keys)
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

func showsTypeAlone(c column) bool {
	item, isType := strings.CutSuffix(c.Path.Canonical(), ".type")
	return isType && !slices.ContainsFunc(c.subject.declared(), func(other crd.Column) bool { return other.Path.Canonical() == item+".status" })
}

// namesOneOfSeveral leaves out the first condition when it is the summary, which controllers keep in front.
func namesOneOfSeveral(c column) bool {
	set := controller.NamesOf(c.subject.Controller.Conditions())
	isKeptFirst := strings.EqualFold(c.Name, "Ready") && strings.Contains(c.Path.Canonical(), "[0]") && len(set) > 0 && strings.EqualFold(set[0], c.Name)
	return len(set) > 1 && !isKeptFirst && slices.ContainsFunc(set, func(name string) bool { return spell.Letters(name) == spell.Letters(c.Name) })
}
