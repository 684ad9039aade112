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
		isCondition := conditionTest(t)
		for _, c := range t.Constants {
			if isCondition(c) && !slices.ContainsFunc(declared, func(use Use) bool { return use.Name == c.Value }) {
				declared = append(declared, Use{c.Value, c.Pos})
			}
		}
	}
	return declared
}

// conditionTest returns a test of whether a constant is a type of the kind's conditions. If their field "type" has a Go
// type of its own, that decides. If not, the constant's name, its comment and the kind's columns do.
func conditionTest(t *gotypes.Type) func(gotypes.Constant) bool {
	if field := t.Follow([]string{"status", "conditions", "type"}); field.Whole && field.Last().Shape.TypeName() != "" {
		typeName := field.Last().Shape.TypeName()
		return func(c gotypes.Constant) bool { return c.TypeName == typeName }
	}
	filtered := typesFilteredOn(t)
	return func(c gotypes.Constant) bool {
		isBeside := c.Pos.File == t.Pos.File || strings.HasPrefix(c.Name, t.Kind.Kind) || strings.HasPrefix(c.TypeName, t.Kind.Kind)
		if !isBeside || c.Value == "" || strings.ContainsAny(c.Value, " /") {
			return false
		}
		name, doc := c.TypeName+" "+c.Name, spell.WordsOf(c.Doc)
		docSaysSo := doc.Has("condition") && !doc.Has("reason")
		saysSo := spell.WordsOf(name).Has("condition") || docSaysSo || filtered[c.TypeName]
		// The kind's own name is left out, since it may have one of these words, as EventSource has.
		return saysSo && !spell.WordsOf(strings.ReplaceAll(name, t.Kind.Kind, "")).Has("reason message msg phase state event status")
	}
}

// typesFilteredOn returns the types of the constants by which the kind's columns pick a condition.
func typesFilteredOn(t *gotypes.Type) map[string]bool {
	names := map[string]bool{}
	for _, m := range t.Markers {
		condition, ok := colpath.Follow(m.JSONPath, colpath.Node{}).Condition()
		if !ok {
			continue
		}
		for _, c := range t.Constants {
			if c.TypeName != "" && c.Value == condition.Type {
				names[c.TypeName] = true
			}
		}
	}
	return names
}
