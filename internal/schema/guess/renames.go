package guess

import (
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/schema/colpath"
	"github.com/colvet/colvet/internal/sys/spell"
)

// isKeyOfGoName holds if the path spelt the candidate by its names in Go.
func (s search) isKeyOfGoName(c candidate) bool {
	if s.JSONKeys == nil || c.isCondition || slices.Equal(c.keys, s.broken.Keys) {
		return false
	}
	return slices.Equal(s.JSONKeys(slices.Concat(s.broken.BaseKeys, s.broken.Keys)), slices.Concat(s.broken.BaseKeys, c.keys))
}

// swappedKey returns where the candidate has another key in place of one that is gone, if all its other keys are the path's.
func (s search) swappedKey(c candidate) (index int, isSwapped bool) {
	old := s.broken.Keys
	if len(c.keys) != len(old) || c.isCondition {
		return 0, false
	}
	for i := range old {
		if _, isThere := declared(s.broken.Base, old[:i+1]); !isThere {
			return i, slices.Equal(c.keys[:i], old[:i]) && slices.Equal(c.keys[i+1:], old[i+1:])
		}
	}
	return 0, false
}

// wasRenamedTo holds if the change took the field, or an object on the way to it, away and brought this one in its place.
func (s search) wasRenamedTo(c candidate) bool {
	if s.Before == nil || s.broken.Before != "" || c.isCondition {
		return false
	}
	if i, isSwapped := s.swappedKey(c); isSwapped {
		return s.tookPlaceOf(c.keys[:i+1], s.broken.Keys[:i+1])
	}
	return s.tookPlaceOf(c.keys, s.broken.Keys)
}

// tookPlaceOf holds for a new field that has the old one's description, or that is all that changed beside it.
func (s search) tookPlaceOf(keys, oldKeys []string) bool {
	old, existed := declared(*s.Before, oldKeys)
	field, _ := declared(s.root, keys)
	if _, isOld := declared(*s.Before, keys); !existed || isOld || old.Kind() != field.Kind() {
		return false
	}
	// A description starts with the field's name.
	was, is := strings.Fields(old.Schema().Description), strings.Fields(field.Schema().Description)
	if len(was) > 3 && len(is) > 3 && slices.Equal(was[1:], is[1:]) {
		return true
	}
	holder, oldName := oldKeys[:len(oldKeys)-1], oldKeys[len(oldKeys)-1]
	before, _ := declared(*s.Before, holder)
	now, _ := declared(s.root, holder)
	added, removed := spell.Words(now.Keys()).Less(before.Keys()), spell.Words(before.Keys()).Less(now.Keys())
	if len(added) != 1 || len(removed) != 1 || !slices.Equal(keys, append(slices.Clip(holder), added[0])) {
		return false
	}
	return !spell.Opposed(spell.WordsOf(oldName), spell.WordsOf(added[0]))
}

// mayHaveMovedTo holds for a field of the same name that is too far away to use, but keeps the old one from being called
// gone. A common name, such as state, counts only under a parent that resembles the one that is gone.
func (s search) mayHaveMovedTo(c candidate) bool {
	if !s.isSameName(c) || c.isCondition || s.changesSection(c) {
		return false
	}
	if !spell.WordsOf(s.oldName()).Is(commonNames) {
		return true
	}
	i, isSwapped := s.swappedKey(c)
	return isSwapped && stems(c.keys[i]).Less(filler).Shares(stems(s.broken.Keys[i]))
}

// namesAnotherObject holds for the name or the kind in a reference, which every reference has.
func (s search) namesAnotherObject(c candidate) bool {
	if len(c.keys) < 2 || !s.isSameName(c) || !spell.WordsOf(c.name()).Is("name namespace kind") {
		return false
	}
	return spell.WordsOf(c.keys[len(c.keys)-2]).Ends("ref reference secret")
}

func declared(node colpath.Node, keys []string) (colpath.Node, bool) {
	for _, key := range keys {
		if !slices.Contains(node.Keys(), key) {
			return colpath.Node{}, false
		}
		node, _ = node.Field(key)
	}
	return node, true
}
