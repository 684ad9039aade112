package controller

import (
	"fmt"
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// Conditions returns the condition types that the controller is seen to set, in the order of the source.
func (k *Kind) Conditions() []Use {
	if k == nil {
		return nil
	}
	return slices.Clone(k.conditions)
}

// Sets answers whether the kind is ever given a condition of the type. Where its controller is not here, it goes
// by the constants that are declared beside the kind.
func (k *Kind) Sets(conditionType string) Verdict {
	if k == nil {
		return Verdict{}
	}
	if i := slices.IndexFunc(k.conditions, func(use Use) bool { return use.Name == conditionType }); i >= 0 {
		return Verdict{Answer: Yes, Pos: k.conditions[i].Pos}
	}
	if doubt := k.maySet(conditionType); doubt != "" {
		return k.cannotTell(doubt)
	}
	isUndeclared := len(k.Declared()) > 0 && k.constant(func(c gotypes.Constant) bool { return c.Value == conditionType }) == nil
	if k.IsHere() || isUndeclared && !slices.Contains(usualConditions, conditionType) || isUndeclared && !k.hasForeignConditions() {
		return k.no()
	}
	return k.cannotTell("")
}

// usualConditions are the types that a library may well set without being told.
var usualConditions = []string{"Ready", "Synced", "Paused", "Succeeded", "Reconciling", "Stalled"}

// hasForeignConditions holds where the status takes its list from another module's struct, which may come with a runtime.
func (k *Kind) hasForeignConditions() bool {
	return !slices.ContainsFunc(k.versions, func(t *gotypes.Type) bool { return t.Follow([]string{"status", "conditions"}).Whole })
}

// maySet returns why a type that is not seen to be set may be all the same, or "".
func (k *Kind) maySet(conditionType string) string {
	for _, doubt := range k.conditionDoubts {
		if doubt.matches(conditionType) {
			return doubt.why
		}
	}
	if k.library != "" && slices.Contains(usualConditions, conditionType) {
		return k.library
	}
	if doubt := k.wholeDoubts[fieldKey{}]; doubt != "" {
		return doubt
	}
	k.analysis.asking.Lock()
	defer k.analysis.asking.Unlock()
	c := k.analysis.code
	for _, at := range c.texts[conditionType] {
		if !c.typeSites[at] && c.destinationOf(at).mayBe(k) {
			return fmt.Sprintf("%q is used at %s in a way that was not followed", conditionType, c.where(at))
		}
	}
	if c.scriptsMention(k, `"`+conditionType+`"`, `"`+conditionType+`\"`) {
		return "a script in the repository may patch it"
	}
	return ""
}

// SetOn returns the other kinds that are given a condition of the type.
func (k *Kind) SetOn(conditionType string) []string {
	var names []string
	for _, other := range k.analysis.all {
		if other.record != k.record && slices.Contains(NamesOf(other.conditions), conditionType) {
			names = append(names, other.Name)
		}
	}
	return names
}
