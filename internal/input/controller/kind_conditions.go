package controller

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/input/gotypes"
	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

// Conditions returns the condition types that the controller is seen to set, in the order of the source.
func (k *Kind) Conditions() []Use {
	if k == nil {
		return nil
	}
	return slices.Clone(k.conditions)
}

// Sets answers whether the kind is ever given a condition of the type. Where no controller is seen to set any,
// it goes by the constants that are declared beside the kind.
func (k *Kind) Sets(conditionType string) Answer {
	if k == nil {
		return CannotTell
	}
	if slices.ContainsFunc(k.conditions, func(use Use) bool { return use.Name == conditionType }) {
		return Yes
	}
	if library := k.librarySets(conditionType); library != No {
		return library
	}
	if k.maySet(conditionType) {
		return CannotTell
	}
	isUndeclared := len(k.Declared()) > 0 && k.constant(func(c gotypes.Constant) bool { return c.Value == conditionType }) == nil
	if len(k.conditions) > 0 || k.isProviderConfig() || isUndeclared || k.base.Sets(conditionType) == Yes {
		return No
	}
	return CannotTell
}

func (k *Kind) maySet(conditionType string) bool {
	holdsAll := func(pieces []string) bool {
		return !slices.ContainsFunc(pieces, func(piece string) bool { return !strings.Contains(conditionType, piece) })
	}
	// Another module's constant is named after its value, more or less.
	mayBe := func(name string) bool {
		return spell.WordsOf(name).Stems().Shares(spell.WordsOf(conditionType).Stems()) ||
			len(spell.WordsOf(name).Less(spell.Words{"condition", "type"})) == 0
	}
	k.analysis.following.Lock()
	defer k.analysis.following.Unlock()
	s := k.analysis.fields.source
	reaches := func(at site) bool {
		return slices.Contains(s.possible(s.reachOf(at, map[*function]bool{})), k.analysis.kinds[k.versions[0].Kind.GroupKind()])
	}
	return k.mentioned[conditionType] || slices.ContainsFunc(k.computed, holdsAll) || slices.ContainsFunc(k.foreign, mayBe) ||
		slices.ContainsFunc(k.analysis.mentions[conditionType], reaches) || s.scriptsMention(`"`+conditionType+`"`, `"`+conditionType+`\"`)
}

// SetOn returns the other kinds that are given a condition of the type.
func (k *Kind) SetOn(conditionType string) []string {
	var names []string
	for _, other := range k.analysis.all {
		if other != k && slices.ContainsFunc(other.conditions, func(use Use) bool { return use.Name == conditionType }) {
			names = append(names, other.Name)
		}
	}
	return names
}

// ValueOfConstant returns the value of the constant of that name beside the kind, or "".
func (k *Kind) ValueOfConstant(name string) string {
	if found := k.constant(func(c gotypes.Constant) bool { return c.Name == name }); found != nil {
		return found.Value
	}
	return ""
}

func (k *Kind) constant(matches func(gotypes.Constant) bool) *gotypes.Constant {
	for _, t := range k.versions {
		if i := slices.IndexFunc(t.Constants(), matches); i >= 0 {
			return &t.Constants()[i]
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
	for _, t := range k.versions {
		for _, c := range t.Constants() {
			if isConditionOf(t, c) && !slices.ContainsFunc(declared, func(use Use) bool { return use.Name == c.Value }) {
				declared = append(declared, Use{c.Value, c.Pos})
			}
		}
	}
	return declared
}

func isConditionOf(t *gotypes.Type, c gotypes.Constant) bool {
	if field := t.Follow([]string{"status", "conditions", "type"}); field.Whole && gotypes.NameOf(field.Last().Type()) != "" {
		return c.TypeName == gotypes.NameOf(field.Last().Type())
	}
	words := spell.WordsOf(c.TypeName + " " + c.Name)
	ownWords := spell.WordsOf(strings.ReplaceAll(c.TypeName+" "+c.Name, t.Kind.Kind, ""))
	isBeside := c.Pos.File == t.Pos.File || strings.HasPrefix(c.Name, t.Kind.Kind) || strings.HasPrefix(c.TypeName, t.Kind.Kind)
	saysSo := words.Has("condition") || spell.WordsOf(c.Doc).Has("condition") && !spell.WordsOf(c.Doc).Has("reason") ||
		isFilteredOn(t, c.TypeName)
	return isBeside && saysSo && !ownWords.Has(notATypeWords+" status") && c.Value != "" && !strings.ContainsAny(c.Value, " /")
}

// isFilteredOn reports whether one of the kind's columns picks a condition by a constant of the type.
func isFilteredOn(t *gotypes.Type, typeName string) bool {
	return typeName != "" && slices.ContainsFunc(t.Markers, func(m gotypes.Marker) bool {
		condition, ok := colpath.Follow(m.JSONPath, colpath.Node{}).Condition()
		return ok && slices.ContainsFunc(t.Constants(), func(c gotypes.Constant) bool {
			return c.TypeName == typeName && c.Value == condition.Type
		})
	})
}
