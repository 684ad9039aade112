package flow

import (
	"go/token"
	"go/types"
	"slices"
)

// cell is a place that holds a value: a variable, a field, what a pointer points to, or the value of an expression.
// It stands for every value that the place has at any time. Nothing is worked out about a cell until it is wanted.
type cell struct {
	// typ is nil if it is not known.
	typ types.Type
	// parent is the struct or the backing that the cell is part of, and key its name there.
	parent *cell
	key    string
	field  *field
	// holder is the pointer, list or map that has this cell to itself.
	holder *cell
	// children are in the order that they were made, so that every run does the same work.
	children []*cell
	// object is the version of a kind, if the cell lies in an object of it.
	object *version
	// anchor is the kind that the code which made it works on, or nil.
	anchor *kind

	// source is set where a value begins, and inputs say where else the cell's values come from.
	source *source
	inputs []edge
	// refs are what the values refer to. They flow forward, to the outputs and the watchers.
	refs     []*ref
	refSet   map[*ref]bool
	outputs  []*cell
	watchers []func(ref)
	// own is what the cell points to after a deep copy, or as a value from outside.
	own *cell
	// crowd is the cell that this one has been merged into, or nil.
	crowd *cell
	// like is one of those that have been merged into this one. It lies at the same path as the others.
	like *cell

	// pending is the work that waits until the cell is wanted.
	pending []func()
	// These count the parent's inputs, its own inputs and its refs that have been dealt with.
	inherited, activated, sent int32
	// seenIn is the number of the last trace that passed it, and seenAs has a bit for each way that it did.
	seenIn uint32
	seenAs uint16
	marks  mark
	depth  int16
	// isBacking is set for the store behind a list, a map or a channel. Its typ is theirs.
	isBacking          bool
	isWanted, isQueued bool
}

// The keys of a backing's parts.
const (
	elementKey = "[]"
	mapKey     = "[key]"
)

// edge says that a cell gets the values of another.
type edge struct {
	from *cell
	// at is the assignment, the field of a literal or the call that makes it so. It may be nil.
	at *step
	// isInherited is set if the edge is there because a whole struct is copied.
	isInherited bool
	// isMixed is set if the edge may join values that are apart when the program runs.
	isMixed bool
	copying copying
}

// copying says what becomes of the pointers, lists and maps in a value.
type copying uint8

const (
	// shared is Go's own assignment.
	shared copying = iota
	// deep gives the target copies of its own.
	deep
	// filtered leaves the refs to whoever made the edge.
	filtered
)

// step is a place in the source, in one reading of its function.
type step struct {
	in  *instance
	pos token.Pos
	// isStore is set for a write to a field, an element or what a pointer points to.
	isStore bool
	// isSetUp is set where a library is started, and the write is its own.
	isSetUp bool
	// leads is set where a library sets the condition that it keeps at the head of the list.
	leads bool
	// knownAside is one more than what aside returns, once that is settled.
	knownAside int32
	// into is the reading of a function that an argument enters here.
	into *instance
}

// ref is something that a value refers to.
type ref struct {
	how refKind
	// to is the cell referred to. For a method value it is the receiver.
	to *cell
	// typ is the type that decides which methods it has, pointer aside.
	typ      types.Type
	function *function
	// env is the reading of the function around a closure.
	env *instance
}

type refKind int

const (
	// pointer is also the ref of a list or a map to its backing.
	pointer refKind = iota
	// boxed is a value that is no pointer, in an interface.
	boxed
	closure
	// unknown is a value from outside. Its cell has the source.
	unknown
	// carried is a framework's value that holds something of the project's, such as the object that it sets conditions on.
	carried
)

const (
	// maxDepth ends the unfolding of types that hold themselves.
	maxDepth = 24
	// cellCost is the work of making a cell, where an edge is 1.
	cellCost = 10
	// maxForeignDepth is how far into a value from outside its parts are kept apart from other such values'.
	maxForeignDepth = 4
)

func (s *solver) newCell(typ types.Type) *cell {
	s.spend(cellCost)
	return &cell{typ: typ, object: s.versionOf(typ)}
}

// lazyCell returns a cell that is filled once it is wanted.
func (s *solver) lazyCell(typ types.Type, fill func(*cell)) *cell {
	c := s.newCell(typ)
	c.pending = []func(){func() { fill(c) }}
	return c
}

func (s *solver) newBacking(container types.Type, anchor *kind) *cell {
	backing := s.newCell(container)
	backing.isBacking = true
	backing.anchor = anchor
	return backing
}

// child returns a field or the elements of a cell, or nil if its type has no such part.
func (s *solver) child(c *cell, key string) *cell {
	for _, part := range c.children {
		if part.key == key {
			return part
		}
	}
	typ, field, exists := s.partOf(c, key)
	switch {
	case !exists:
		return nil
	case c.depth > maxDepth || c.untypedDepth() > maxForeignDepth:
		// With no type to end it, x = x.next would unfold for ever.
		return s.sharedSource(typ, &source{how: outside})
	}
	part := s.newCell(typ)
	part.anchor = c.anchor
	part.parent = c
	part.key = key
	part.field = field
	part.depth = c.depth + 1
	if part.object == nil {
		part.object = c.object
	}
	c.children = append(c.children, part)
	s.inheritSource(part)
	return part
}

func (s *solver) partOf(c *cell, key string) (typ types.Type, f *field, exists bool) {
	switch {
	case c.isBacking && key == mapKey:
		return keyType(c.typ), nil, true
	case c.isBacking:
		return elemType(c.typ), nil, key == elementKey
	case isOpaque(c.typ):
		return nil, nil, true
	}
	if f = s.fieldsOf(c.typ)[key]; f == nil {
		return nil, nil, false
	}
	return known(f.Type()), f, true
}

// untypedDepth counts the cells of no known type that this one lies in, itself included.
func (c *cell) untypedDepth() int {
	depth := 0
	for ; c != nil && c.typ == nil; c = c.parent {
		depth++
	}
	return depth
}

// ownOf returns the cell that a pointer, a list or a map has to itself.
func (s *solver) ownOf(c *cell) *cell {
	if c.own != nil {
		return c.own
	}
	if isPointer(c.typ) {
		c.own = s.newCell(elemType(c.typ))
	} else {
		c.own = s.newBacking(c.typ, c.anchor)
	}
	c.own.holder = c
	c.own.depth = c.depth + 1
	if c.own.object == nil {
		c.own.object = c.object
	}
	return c.own
}

func pointerTo(c *cell) ref { return ref{how: pointer, to: c, typ: c.typ} }

func (c *cell) has(r *ref) bool {
	if c.refSet != nil {
		return c.refSet[r]
	}
	return slices.Contains(c.refs, r)
}

// keep adds a ref. A few are searched in the list, and more get a set too.
func (c *cell) keep(r *ref) {
	const fewRefs = 32
	c.refs = append(c.refs, r)
	if c.refSet != nil {
		c.refSet[r] = true
	} else if len(c.refs) > fewRefs {
		c.refSet = map[*ref]bool{}
		for _, kept := range c.refs {
			c.refSet[kept] = true
		}
	}
}

// mark notes what has been done to a cell, so that it is done once.
type mark uint16

const (
	lostMark mark = 1 << iota
	taintedMark
	handedMark
	encodedMark
	objectMark
	overflowMark
	gatheredMark
	crowdMark
	standInMark
	// carriesMark is set on a field of an opaque literal that is given something of the repository's.
	carriesMark
	// writtenMark is set once the cell, or a part of it, has been written to.
	writtenMark
	// incidentalMark is set on a field that a library may fill, though the call gives it no value.
	incidentalMark
	// weighedMark is set on a text once it is known whether it has emptyMark.
	weighedMark
	emptyMark
)

// setMark reports whether the mark is new.
func (c *cell) setMark(m mark) bool {
	isNew := c.marks&m == 0
	c.marks |= m
	return isNew
}
