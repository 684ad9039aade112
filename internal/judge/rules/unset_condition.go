package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/controller"
	"github.com/colvet/colvet/internal/judge/filler"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/schema/guess"
	"github.com/colvet/colvet/internal/sys/spell"
)

const unsetConditionID = "unset-condition"

var unsetCondition = &Rule{
	ID:      unsetConditionID,
	Level:   model.Warning,
	Summary: "The column filters on a condition type, or another value in a list, that the controller never sets on this kind.",
	Why: "A condition's type is free text, so a renamed, misspelt or borrowed one passes every schema and prints a blank. " +
		"It is reported only if the kind's controller is in the repository. Types that a framework sets on its own are never reported.",
	Bad:   withController(readyColumn, setsCondition("Available")),
	Good:  withController(readyColumn, setsCondition("Ready")),
	needs: aController,
	checkColumn: func(p *pass, c column) {
		answer := c.subject.FilledBy(c.index)
		if answer.Cause != filler.Unset {
			return
		}
		if condition, ok := c.Path.Condition(); ok {
			p.report(unsetType(c, condition))
		} else {
			p.report(unsetValue(c, answer.Reason))
		}
	},
}

// unsetType is about a filter on a condition's type.
func unsetType(c column, condition colpath.Condition) diagnostic {
	kind := c.subject.Controller
	d := diagnostic{
		at:      c.atPath(),
		message: whyUnset(kind, condition),
		effect:  alwaysBlank,
		advice:  "have the controller set it, or filter on a type that it does set",
	}
	if meant, isCertain := meantType(kind, condition, c.Name); meant != "" {
		path := strings.NewReplacer(`"`+condition.Type+`"`, `"`+meant+`"`, `'`+condition.Type+`'`, `'`+meant+`'`).Replace(c.JSONPath)
		d.advice = adviceFor(guess.Guess{Path: path, Certain: isCertain})
		d.fix = setPath(c, safety(isCertain), path)
	}
	return d
}

// unsetValue is about any other filter on a list.
func unsetValue(c column, reason string) diagnostic {
	d := diagnostic{
		at:      c.atPath(),
		message: reason,
		effect:  alwaysBlank,
		advice:  "have the controller give it, or filter on a value that it does give",
	}
	filter := filler.FilterOf(c.Path.Targets[0])
	if given := c.subject.Controller.Labels(filter.List, filter.Key); len(given) > 0 {
		d.message += "; it does give " + usesAt(given)
	}
	return d
}

func setsCondition(name string) string {
	return fmt.Sprintf("meta.SetStatusCondition(&w.Status.Conditions, metav1.Condition{Type: %q, Status: \"True\"})", name)
}

func whyUnset(kind *controller.Kind, condition colpath.Condition) string {
	name, set := condition.Type, kind.Labels(condition.List, "type")
	why := fmt.Sprintf("the controller never sets a %q condition on %s", name, kind.Name)
	if value := kind.ValueOfConstant(name); value != "" {
		why += fmt.Sprintf("; that is the name of a constant, whose value is %q", value)
	} else if others := kind.SetOn(name); len(others) > 0 {
		why += ", only on " + model.Some(others, 3)
	}
	if len(set) > 0 {
		why += "; it does set " + usesAt(set)
	}
	if declared := kind.Declared(); len(declared) > len(set) {
		why += "; the declared types are " + usesAt(declared)
	}
	return why
}

// meantType returns the type that a filter was meant to have, or "".
func meantType(kind *controller.Kind, condition colpath.Condition, header string) (meant string, isCertain bool) {
	name := condition.Type
	if value := kind.ValueOfConstant(name); value != "" {
		return value, false
	}
	known := controller.NamesOf(kind.Labels(condition.List, "type"))
	if len(known) == 0 {
		known = controller.NamesOf(kind.Declared())
	}
	if slips := spell.Slips(name, known); len(slips) == 1 {
		return slips[0], strings.EqualFold(slips[0], name)
	}
	if i := slices.IndexFunc(known, func(k string) bool { return spell.Letters(k) == spell.Letters(header) }); i >= 0 {
		return known[i], false
	}
	return "", false
}
