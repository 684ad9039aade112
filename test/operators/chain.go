package operators

import "slices"

// chain is a way from an object to a target, and what happens at its end.
type chain struct {
	column *Column
	kind   *kind
	target target
	// ends are the idioms that may finish it.
	ends []idiom
	// changes is set if the end stores something, so that pointers and lists on the way must be made.
	changes bool
	// needsValue is set if the end takes a value. For a condition, that is its type.
	needsValue bool
	// value is the expression of that value, once there is one.
	value string
	// doomed is set while the chain has yet to pass through a copy that is thrown away.
	doomed       bool
	savesWrongly bool
	// trail names the idioms so far.
	trail []string
}

func (c chain) after(name string) chain {
	c.trail = append(slices.Clone(c.trail), name)
	return c
}

// endingIn returns the chain with ends that store nothing.
func (c chain) endingIn(ends []idiom) chain {
	c.ends = ends
	c.changes = false
	c.needsValue = c.target.isCondition()
	return c
}

// begin returns the statements of a whole chain. The place is an object or its status.
func (d *drawer) begin(at place, c chain) string {
	c.trail = slices.Concat(c.trail, at.trail)
	at.chain = c
	at.ahead = slices.Clone(d.fieldsTo(c.target))
	if at.ahead[0].embedded && d.chance(75) {
		at.ahead = at.ahead[1:]
		at.ahead[0].promotedFrom = commonStatus
	}
	if isObject(at) {
		at.ahead = slices.Insert(at.ahead, 0, field{name: "Status", goType: d.statusType(c.kind), crowded: true})
	}
	at.detours = oneOf(d, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4)
	return d.follow(at)
}

// follow returns the statements of the rest of a chain.
func (d *drawer) follow(at place) string {
	switch {
	case d.losesHere(at):
		at.doomed = false
		return d.apply(losses, at, d.follow)
	case at.lacksValue() && d.chance(25):
		return d.apply(sources, at, d.follow)
	case at.detours > 0 && at.value != "" && d.chance(20):
		at.detours--
		return d.apply(relays, at, d.follow)
	case at.detours > 0 && d.chance(detourChance(at)):
		at.detours--
		return d.apply(carriers, at, d.follow)
	case d.endsHere(at):
		return d.finish(at)
	}
	return d.apply(descents, at, d.follow)
}

// detourChance is as in real code, which hands objects around more than their parts.
func detourChance(at place) int {
	switch {
	case isObject(at):
		return 65
	case isLeaf(at):
		return 20
	}
	return 45
}

func (d *drawer) losesHere(at place) bool {
	if !at.doomed {
		return false
	}
	isLastStruct := len(at.ahead) == 1
	return isLastStruct || d.chance(40)
}

func (d *drawer) endsHere(at place) bool {
	switch {
	case isLeaf(at):
		return true
	case at.doomed, len(fitting(at.ends, at)) == 0:
		return false
	case at.target.isCondition():
		return d.chance(30)
	}
	return d.chance(18)
}

func (d *drawer) finish(at place) string {
	if at.lacksValue() {
		return d.apply(sources, at, d.finish)
	}
	return d.apply(at.ends, at, nil)
}
