package rules

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

var positionalCondition = &Rule{
	ID:      "positional-condition",
	Level:   model.Warning,
	Summary: "A condition is picked by position, where that can show the wrong one.",
	Why: "Conditions have no order. Whichever happens to be there is printed, " +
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
				effect:  "whichever condition happens to be there",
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
	readsLastItem := isLast && isPlain && !strings.Contains(rest, "[")
	if !readsLastItem || len(c.subject.Controller.Labels(keys, "type")) < 2 {
		return model.Position{}, false
	}
	return c.subject.Controller.UpdatesInPlace(keys)
}

// isConditions holds for a list that can have several conditions. It goes by the list's name, or by its items' fields.
func isConditions(name string, list colpath.Node) bool {
	if limit := list.Limits().MaxItems; limit != nil && *limit == 1 {
		return false
	}
	item, _ := list.Item()
	if _, hasType := item.Field("type"); !hasType {
		return false
	}
	hasTheirFields := slices.Contains(item.Keys(), "status") && slices.Contains(item.Keys(), "lastTransitionTime")
	return hasTheirFields || spell.WordsOf(name).Ends("conditions")
}

func showsTypeAlone(c column) bool {
	item, isType := strings.CutSuffix(c.Path.Canonical(), ".type")
	return isType && !c.subject.hasColumnAt(item+".status")
}

// namesOneOfSeveral leaves out the first condition when it is the summary, which controllers keep in front.
func namesOneOfSeveral(c column) bool {
	set := controller.NamesOf(c.subject.Controller.Conditions())
	if len(set) < 2 {
		return false
	}
	isKeptFirst := strings.EqualFold(c.Name, "Ready") && strings.Contains(c.Path.Canonical(), "[0]") && strings.EqualFold(set[0], c.Name)
	return !isKeptFirst && slices.ContainsFunc(set, func(name string) bool { return spell.Letters(name) == spell.Letters(c.Name) })
}
