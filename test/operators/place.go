package operators

import "slices"

// place is how far a chain has come: the code that is being written, and the part of the object in hand.
type place struct {
	chain
	file file
	// pointer is an expression that points at the part, such as obj or &obj.Status.
	pointer string
	goType  string
	// ahead are the fields between the part and the leaf.
	ahead []field
	// isVacant is set if no other chain has stored anything in the part, so that it may be replaced whole.
	isVacant bool
	// detours is how many more carriers and relays the chain may take.
	detours int
	// reconciler is the type of r. While r and ctx are in scope, fail is the statement that returns err.
	reconciler, fail string
}

func (p place) lacksValue() bool { return p.needsValue && p.value == "" }

// descended returns the place of the next field, but for its pointer.
func (p place) descended() place {
	next := p.ahead[0]
	p.goType = next.goType
	p.ahead = p.ahead[1:]
	p.isVacant = p.isVacant || !next.crowded
	return p
}

// usesSubresource reports whether a save goes through Status().
func (p place) usesSubresource() bool { return p.kind.hasSubresource != p.savesWrongly }

// test says whether an idiom can be used at a place.
type test func(place) bool

func all(tests ...test) test {
	return func(p place) bool {
		return !slices.ContainsFunc(tests, func(t test) bool { return !t(p) })
	}
}

func not(t test) test { return func(p place) bool { return !t(p) } }

func isObject(p place) bool { return p.goType == p.kind.goType() }

func isLeaf(p place) bool { return len(p.ahead) == 0 }

func isStruct(p place) bool { return !isLeaf(p) }

// isReplaceable holds for a status, or a struct in one, that may be assigned whole.
func isReplaceable(p place) bool { return isStruct(p) && !isObject(p) && p.isVacant }

func isVacant(p place) bool { return p.isVacant }

func inReconciler(p place) bool { return p.fail != "" }

func changes(p place) bool { return p.changes }

func isCondition(p place) bool { return p.target.isCondition() }

func isTopLevel(p place) bool { return p.target.isTopLevel() }

func carriesLeaf(p place) bool { return p.target.carriesLeaf() }

func savesToSubresource(p place) bool { return p.kind.hasSubresource && !p.savesWrongly }

func leafIs(leaves ...leaf) test {
	return func(p place) bool { return slices.Contains(leaves, p.target.leaf) }
}

func conditionsAre(choices ...conditionTypes) test {
	return func(p place) bool {
		return slices.ContainsFunc(choices, func(c conditionTypes) bool { return c.list == p.target.leaf.goType })
	}
}

func nextIs(s shape) test {
	return func(p place) bool { return isStruct(p) && p.ahead[0].shape == s }
}

// holdsLeaf holds for a struct that has the leaf as a field.
func holdsLeaf(p place) bool { return len(p.ahead) == 1 }

func hasConstantValue(p place) bool {
	return isCondition(p) || leafIs(textLeaf, phaseLeaf, countLeaf, textsLeaf)(p)
}
