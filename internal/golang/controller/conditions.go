package controller

import (
	"cmp"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/model"
)

var conditionList = []string{"status", "conditions"}

// Conditions returns the condition types that the controller is seen to set, in the order of the source.
func (k *Kind) Conditions() []Use { return k.Labels(conditionList, "type") }

// Sets answers whether the kind is ever given a condition of the type.
func (k *Kind) Sets(conditionType string) Verdict {
	return k.Gives(conditionList, "type", conditionType)
}

// Labels returns the constants that the items of the list at the keys are given under a key.
func (k *Kind) Labels(list []string, key string) []Use {
	if k == nil {
		return nil
	}
	return k.at(append(slices.Clip(list), key)).texts()
}

// FirstLabel returns the one of those that is given first, or "".
func (k *Kind) FirstLabel(list []string, key string) string {
	first := ""
	for _, p := range k.at(append(slices.Clip(list), key)) {
		first = cmp.Or(first, p.FirstText)
	}
	return first
}

// Gives answers whether some item of the list at the keys is given the value under a key.
func (k *Kind) Gives(list []string, key, value string) Verdict {
	if k == nil || len(list) == 0 {
		return Verdict{}
	}
	doubt := ""
	for _, p := range slices.Backward(k.at(append(slices.Clip(list), key))) {
		if write := p.Texts[value]; write != nil {
			return k.yes(*write, list)
		}
		doubt = cmp.Or(doubt, p.whyMayHave(value))
	}
	trail := k.trailOf(list)
	if trail.Missing != "" || len(trail.Fields) == 0 {
		return k.cannotTell("the Go type " + k.Name + " has no such field")
	}
	return k.noUnless(cmp.Or(doubt, k.Stray.whyMayHave(value), k.fieldDoubt(trail), k.patchDoubt(value, list[len(list)-1])))
}

// GivesBeside returns a line that gives an item the value under a key, and also fills another of its fields.
func (k *Kind) GivesBeside(list []string, key, value, field string) (Write, bool) {
	for _, p := range slices.Backward(k.at(append(slices.Clip(list), key))) {
		if write := p.beside[[2]string{value, strings.ToLower(field)}]; write != nil {
			return *write, true
		}
	}
	return Write{}, false
}

// IsNeverFalse reports whether a condition in the list at the keys is seen to be given a status, and only True or Unknown.
func (k *Kind) IsNeverFalse(list []string, conditionType string) bool {
	if k == nil {
		return false
	}
	isGiven := false
	for _, p := range k.at(append(slices.Clip(list), "status")) {
		for pattern, mayBeFalse := range p.MayBeFalse {
			if !matches(pattern, conditionType) {
				continue
			}
			if mayBeFalse {
				return false
			}
			isGiven = true
		}
	}
	return isGiven
}

// UpdatesInPlace returns a call that leaves a condition where it stands in the list at the keys, if nothing moves it.
func (k *Kind) UpdatesInPlace(list []string) (model.Position, bool) {
	if k == nil {
		return model.Position{}, false
	}
	at, isInPlace := k.InPlace[strings.ToLower("."+strings.Join(list, "."))]
	return at, isInPlace
}

// SetOn returns the other kinds that are given a condition of the type.
func (k *Kind) SetOn(conditionType string) []string {
	var names []string
	for _, other := range k.analysis.Kinds {
		if other.Root != k.Root && other.Sets(conditionType).Answer == Yes {
			names = append(names, other.Name)
		}
	}
	return names
}
