package controller

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

// ValueOfConstant returns the value of the constant of that name beside the kind, or "".
func (k *Kind) ValueOfConstant(name string) string {
	if found := k.constant(func(c gotypes.Constant) bool { return c.Name == name }); found != nil {
		return found.Value
	}
	return ""
}

func (k *Kind) constant(matches func(gotypes.Constant) bool) *gotypes.Constant {
	for _, t := range k.Versions {
		if i := slices.IndexFunc(t.Constants, matches); i >= 0 {
			return &t.Constants[i]
		}
	}
	return nil
}

// Declared returns the condition types that are declared as constants beside the kind's type.
func (k *Kind) Declared() []Use {
	if k == nil {
		return nil
	}
	var declared []Use
	for _, t := range k.Versions {
		for _, c := range t.Constants {
			if isConditionOf(t, c) && !slices.ContainsFunc(declared, func(use Use) bool { return use.Name == c.Value }) {
				declared = append(declared, Use{c.Value, c.Pos})
			}
		}
	}
	return declared
}

func isConditionOf(t *gotypes.Type, c gotypes.Constant) bool {
	if field := t.Follow([]string{"status", "conditions", "type"}); field.Whole && field.Last().Shape.TypeName() != "" {
		return c.TypeName == field.Last().Shape.TypeName()
	}
	words := spell.WordsOf(c.TypeName + " " + c.Name)
	ownWords := spell.WordsOf(strings.ReplaceAll(c.TypeName+" "+c.Name, t.Kind.Kind, ""))
	isBeside := c.Pos.File == t.Pos.File || strings.HasPrefix(c.Name, t.Kind.Kind) || strings.HasPrefix(c.TypeName, t.Kind.Kind)
	saysSo := words.Has("condition") || spell.WordsOf(c.Doc).Has("condition") && !spell.WordsOf(c.Doc).Has("reason") ||
		isFilteredOn(t, c.TypeName)
	return isBeside && saysSo && !ownWords.Has("reason message msg phase state event status") && c.Value != "" &&
		!strings.ContainsAny(c.Value, " /")
}

// isFilteredOn reports whether one of the kind's columns picks a condition by a constant of the type.
func isFilteredOn(t *gotypes.Type, typeName string) bool {
	return typeName != "" && slices.ContainsFunc(t.Markers, func(m gotypes.Marker) bool {
		condition, ok := colpath.Follow(m.JSONPath, colpath.Node{}).Condition()
		return ok && slices.ContainsFunc(t.Constants, func(c gotypes.Constant) bool {
			return c.TypeName == typeName && c.Value == condition.Type
		})
	})
}
