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

// lostKey returns the index of the first key of the path that the schema lacks, or else of its last.
func (s search) lostKey() int {
	old := s.broken.Keys
	for i := range old {
		if _, isThere := declared(s.broken.Base, old[:i+1]); !isThere {
			return i
		}
	}
	return len(old) - 1
}

// swapsLostKey holds if the candidate has another key in place of that one, and all its other keys are the path's.
func (s search) swapsLostKey(c candidate) bool {
	old := s.broken.Keys
	if c.isCondition || len(c.keys) != len(old) {
		return false
	}
	i := s.lostKey()
	return slices.Equal(c.keys[:i], old[:i]) && slices.Equal(c.keys[i+1:], old[i+1:])
}

// isOfAnotherParent holds for a field of the same name, under a parent that is nothing like the one that is gone.
func (s search) isOfAnotherParent(c candidate) bool {
	i := s.lostKey()
	if i == len(s.broken.Keys)-1 || !s.swapsLostKey(c) {
		return false
	}
	was, is := stems(s.broken.Keys[i]).Less(sections), stems(c.keys[i]).Less(sections)
	return len(was) > 0 && !was.Shares(is)
}

// underAnotherParent returns the paths that work if a parent that is gone was renamed or moved.
func (s search) underAnotherParent() []string {
	old := s.broken.Keys
	i := s.lostKey()
	parent := s
	parent.broken.Keys = old[:i+1]
	parent.broken.After = colpath.Spell(old[i+1:]...) + s.broken.After
	if strings.Trim(parent.broken.After, "[0]") == "" {
		return nil
	}
	return pathsOf(parent.working(parent.candidates(), func(c candidate) bool {
		if c.isCondition || parent.changesSection(c) || s.wasThereBefore(c) {
			return false
		}
		return parent.swapsLostKey(c) || parent.isSameName(c) || parent.wasRenamedTo(c)
	}))
}

func (s search) wasThereBefore(c candidate) bool {
	if s.Before == nil || s.broken.Before != "" {
		return false
	}
	_, wasThere := declared(*s.Before, c.keys)
	return wasThere
}

// wasRenamedTo holds if the change took the field, or an object on the way to it, away and brought this one in its place.
func (s search) wasRenamedTo(c candidate) bool {
	if s.Before == nil || s.broken.Before != "" || c.isCondition {
		return false
	}
	if i := s.lostKey(); s.swapsLostKey(c) {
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
// gone. A common name, such as state, is everywhere.
func (s search) mayHaveMovedTo(c candidate) bool {
	if c.isCondition || !s.isSameName(c) {
		return false
	}
	isNewInSection := !s.changesSection(c) && !s.wasThereBefore(c)
	return isNewInSection && !spell.WordsOf(s.oldName()).Is(commonNames)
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
