package guess

import (
	"slices"

	"github.com/colvet/colvet/internal/schema/colpath"
)

// candidate is a field, or a condition that the schema names.
type candidate struct {
	keys []string
	path string
	node colpath.Node
	// isCondition is set if the last key is a condition's type.
	isCondition bool
	score       int
}

func (c candidate) name() string { return c.keys[len(c.keys)-1] }

// maxDepth keeps the search out of embedded pod templates and the like.
const maxDepth = 5

func (s search) candidates() []candidate {
	var all []candidate
	var visit func(node colpath.Node, keys []string)
	visit = func(node colpath.Node, keys []string) {
		for _, key := range node.Keys() {
			child, _ := node.Field(key)
			own := append(slices.Clip(keys), key)
			if node.HasImplicitField(key) && key != s.broken.Keys[0] {
				continue
			}
			all = append(all, candidate{keys: own, path: colpath.Spell(own...), node: child})
			all = append(all, conditionsIn(child, own)...)
			if len(own) < max(maxDepth, len(s.broken.Keys)+1) {
				visit(child, own)
			}
		}
	}
	visit(s.broken.Base, nil)
	return all
}

func conditionsIn(list colpath.Node, keys []string) []candidate {
	item, _ := list.Item()
	if list.Kind() != colpath.List || !slices.Contains(item.Keys(), "status") {
		return nil
	}
	var all []candidate
	kind, _ := item.Field("type")
	for _, name := range kind.EnumTexts() {
		path := colpath.Condition{List: keys, Type: name, Leaf: ".status"}.String()
		all = append(all, candidate{keys: append(slices.Clip(keys), name), path: path, isCondition: true})
	}
	return all
}
