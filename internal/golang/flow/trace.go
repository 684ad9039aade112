package flow

import (
	"cmp"
	"go/types"
	"slices"
	"strings"
)

// tracer follows the edges backward from one cell.
type tracer struct {
	*solver
	// kind is nil if any value is traced, and not a field of a status.
	kind                *kind
	start               *cell
	isOneEnough, isDone bool
	// wantedStruct is the one that the start holds, or nil.
	wantedStruct types.Type
	// path is the start's, in lower case.
	path   string
	number uint32
	// queue holds the trails that are still to be followed.
	queue []trail
	// stores are the writes to the field that have not been followed yet.
	stores []trail

	// ends are the trails that reached a source.
	ends []trail
	// borrowed are those that reached another kind's status, or another part of this one's.
	borrowed []trail
	// unexplained are the writes whose value came from nowhere.
	unexplained []trail
	// deadEnds are the trails that stop at a cell which nothing is seen to fill.
	deadEnds []trail
	// copies are the writes that take the same field from another object of the kind.
	copies []trail
	// keys are the parts that any cell on the way has.
	keys []string
}

func (s *solver) newTracer() *tracer {
	s.traces++
	return &tracer{solver: s, number: s.traces}
}

// trace finds where a cell's values come from. If one is enough, it ends at the first write of a value that shows.
func (s *solver) trace(k *kind, start *cell, isOneEnough bool) *tracer {
	s.need(start)
	t := s.newTracer()
	t.kind = k
	t.start = start
	t.path = pathOf(start)
	t.isOneEnough = isOneEnough
	if held := innermost(start.typ); isStruct(held) {
		t.wantedStruct = held
	}
	t.findStores(trail{at: start, isWhole: true})
	for len(t.stores) > 0 {
		// A value that several writes share is found for the one that a reviewer would want.
		stores := t.stores
		t.stores = nil
		for _, i := range s.bestFirst(k, stores) {
			if !t.findValues(stores[i]) {
				t.unexplained = append(t.unexplained, stores[i])
			}
			if t.isDone {
				return t
			}
		}
	}
	return t
}

// bestFirst returns the indexes of the stores, which are quicker to sort than they are.
func (s *solver) bestFirst(k *kind, stores []trail) []int {
	order := make([]int, len(stores))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		if stores[a].store == stores[b].store {
			return a - b
		}
		return cmp.Or(s.compareLines(k, stores[a].store, stores[b].store), a-b)
	})
	return order
}

// enter reports whether a trail is the first of its sort to reach its cell.
func (t *tracer) enter(at trail, isInField bool) bool {
	c, sort := at.at, at.sort(isInField)
	if c.seenIn != t.number {
		c.seenIn = t.number
		c.seenAs = 0
		t.noteKeys(c)
	}
	if c.seenAs&(1<<sort) != 0 {
		return false
	}
	c.seenAs |= 1 << sort
	t.spend(1 + len(c.inputs))
	return true
}

func (t *tracer) noteKeys(c *cell) {
	for _, part := range c.children {
		// A pointer that is only read may still be written through.
		mayHaveParts := part.typ != nil && !isScalar(part.typ)
		if part.marks&writtenMark != 0 || mayHaveParts || c.isBacking {
			t.keys = appendNew(t.keys, part.key)
		}
	}
}

// next takes a trail off the queue, if that has more than so many.
func (t *tracer) next(floor int) (_ trail, ok bool) {
	if len(t.queue) == floor || t.isDone {
		return trail{}, false
	}
	last := t.queue[len(t.queue)-1]
	t.queue = t.queue[:len(t.queue)-1]
	return last, true
}

// across returns the trail one edge further back.
func (t *tracer) across(at trail, e edge) trail {
	at.at = e.from
	at.isMixed = at.isMixed || e.isMixed
	if e.at == nil || e.at.in == nil {
		return at
	}
	at.doubt = cmp.Or(at.doubt, e.at.in.doubt)
	if at.doubt == "" && e.at.isStore && e.at.isShutOut() {
		at.doubt = "under an if that is false for each caller's arguments"
	}
	if !e.at.in.f.isVariables() {
		at.mention = e.at
	}
	if e.at.into != nil && e.at.into.mixesCallers() {
		at.isMixed = true
	}
	return at
}

// mixesCallers holds for a reading that several calls share, and that is for no one kind.
func (in *instance) mixesCallers() bool {
	return in.only == nil && in.anchor == nil && len(in.bindings) > 1
}

// findStores follows the copies of the structs around the field, to the writes of the field itself.
func (t *tracer) findStores(start trail) {
	floor := len(t.queue)
	for at, ok := start, true; ok; at, ok = t.next(floor) {
		if !t.enter(at, true) {
			continue
		}
		if _, goesOn := t.reach(at); !goesOn {
			continue
		}
		for _, e := range at.at.inputs {
			if t.holdsAnotherStruct(e.from) {
				continue
			}
			next := t.across(at, e)
			// Generic code that converts one struct to another looks the same, so the trail is not dropped.
			if e.isInherited && t.isOfAnotherStruct(e.from) {
				next.doubt = cmp.Or(next.doubt, "in another struct, which may be converted to this one")
			}
			isStore := e.at != nil && e.at.isStore
			if isStore {
				next.store = e.at
				next.isWhole = e.isInherited
			}
			if isStore && !e.isInherited {
				next.item = at.at.parent
				next.isInObject = at.at.object != nil
				next.isWorded = t.start.key == "Type" && next.item.isWorded()
				t.stores = append(t.stores, next)
			} else {
				t.queue = append(t.queue, next)
			}
		}
	}
}

// findValues follows the value of one write, and reports whether it comes from anywhere.
func (t *tracer) findValues(store trail) (isExplained bool) {
	floor := len(t.queue)
	for at, ok := store, true; ok; at, ok = t.next(floor) {
		if t.kind != nil && t.isSameField(at) {
			isExplained = true
			if at.isFromAnotherObject() {
				t.copies = append(t.copies, at)
			}
			at.hasLeftField = false
			t.findStores(at)
			continue
		}
		at.hasLeftField = at.hasLeftField || at.at.field != nil
		if !t.enter(at, false) {
			isExplained = true
			continue
		}
		isOrigin, goesOn := t.reach(at)
		isExplained = isExplained || isOrigin
		if !goesOn {
			continue
		}
		if !isOrigin && len(at.at.inputs) == 0 {
			t.deadEnds = append(t.deadEnds, at)
		}
		for _, e := range at.at.inputs {
			if !t.holdsAnotherStruct(e.from) {
				t.queue = append(t.queue, t.across(at, e))
			}
		}
	}
	return isExplained
}

// holdsAnotherStruct holds for a value that cannot be the field's, and was reached through one of no known type.
func (t *tracer) holdsAnotherStruct(c *cell) bool {
	if t.wantedStruct == nil || c.typ == t.start.typ {
		return false
	}
	held := innermost(c.typ)
	return isStruct(held) && !haveSameLayout(t.wantedStruct, held)
}

// isOfAnotherStruct holds for a field that only has the same name, and was reached through a value of no known type.
func (t *tracer) isOfAnotherStruct(c *cell) bool {
	if c.field == t.start.field || c.parent == nil || t.start.parent == nil {
		return false
	}
	whole, wanted := c.parent.typ, t.start.parent.typ
	return isStruct(whole) && isStruct(wanted) && !haveSameLayout(whole, wanted)
}

// isSameField holds for the field in another object of the kind, or in a struct that is built apart.
func (t *tracer) isSameField(at trail) bool {
	c := at.at
	if c.parent == nil || t.start.parent == nil || c.key != t.start.key {
		return false
	}
	if c.object != nil && c.object.kind != t.kind {
		return false
	}
	if c.object != nil && t.start.object != nil && pathOf(c) != t.path {
		return false
	}
	if c.field == nil {
		return !at.hasLeftField
	}
	return t.start.field == nil || c.field.Origin() == t.start.field.Origin()
}

// reach notes the source of a cell. It reports whether that gives the value an origin, and whether the trail goes on.
func (t *tracer) reach(at trail) (isOrigin, goesOn bool) {
	c := at.at
	if t.reachesObject(at) {
		path := pathOf(c)
		mayBeSamePath := path == t.path || t.start.object == nil
		isInStatus := strings.HasPrefix(path+".", ".status.")
		switch {
		case c.object.kind == t.kind && mayBeSamePath && !t.isConverted(at):
			return true, true
		case isInStatus && at.store == nil:
			return true, false
		case isInStatus:
			t.borrowed = append(t.borrowed, at)
			return true, false
		}
	}
	if c.source == nil {
		return false, true
	}
	t.ends = append(t.ends, at)
	if t.isOneEnough && at.shows() {
		t.isDone = true
	}
	return true, true
}

// reachesObject holds where a trail from a status comes to what the server has, or stops at an object of another kind.
func (t *tracer) reachesObject(at trail) bool {
	c := at.at
	if t.kind == nil || c.object == nil {
		return false
	}
	isStored := c.source != nil && c.source.how == stored
	return isStored || t.endsAtAnotherKind(at)
}

// endsAtAnotherKind reports whether a trail stops at an object of another kind, and borrows what is known of that kind.
// A plain copy goes on into the object, which may be one that only lives in memory. A trail through shared code or a list
// stops, since it may only look like a copy.
func (t *tracer) endsAtAnotherKind(at trail) bool {
	isPlainCopy := at.store != nil && !at.isMixed && !t.start.isInList()
	return at.at.object.kind != t.kind && !isPlainCopy
}

// isConverted holds where a conversion copies the field from another version.
func (t *tracer) isConverted(at trail) bool {
	isFieldWrite := !at.isWhole && at.store != nil && at.store.in != nil
	if !isFieldWrite || t.start.object == nil {
		return false
	}
	return at.at.object != t.start.object && isScalar(pointeeType(t.start.typ)) && !t.start.isInList()
}

// gathered returns one cell for all that a pointer, a list or a map refers to.
func (s *solver) gathered(c *cell) *cell {
	all := s.ownOf(c)
	if !isReference(c.typ) {
		// What an opaque value refers to may be a struct as well as a list.
		all.typ = nil
		all.isBacking = false
	}
	if c.setMark(gatheredMark) {
		s.watch(c, func(r ref) {
			if r.how == pointer || r.how == boxed {
				s.connect(all, edge{from: r.to, isInherited: true, copying: deep})
			}
		})
	}
	return all
}

// pathOf returns the keys that lead to a cell in its object, in lower case. Lists and maps add none.
func pathOf(c *cell) string {
	switch {
	case c.like != nil:
		return pathOf(c.like)
	case c.above() == nil || c.above().object == nil:
		return ""
	case c.parent == nil || c.key == elementKey || c.isInline():
		return pathOf(c.above())
	case c.field != nil:
		return pathOf(c.parent) + "." + strings.ToLower(c.field.JSONName)
	}
	return pathOf(c.parent) + "." + strings.ToLower(c.key)
}
