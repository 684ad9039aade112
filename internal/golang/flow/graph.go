package flow

// want asks for a cell's values. They are there after the next run.
func (s *solver) want(c *cell) {
	if !c.isWanted {
		c.isWanted = true
		if c.parent != nil {
			s.want(c.parent)
		}
		s.armFor(c)
		s.open(c)
		s.touch(c)
	}
}

// touch queues a cell that has news.
func (s *solver) touch(c *cell) {
	if c.isWanted && !c.isQueued {
		c.isQueued = true
		s.cells = append(s.cells, c)
	}
}

// whenWanted puts work off until the cell is wanted.
func (s *solver) whenWanted(c *cell, work func()) {
	c.pending = append(c.pending, work)
	s.touch(c)
}

// connect gives a cell the values of another.
func (s *solver) connect(to *cell, e edge) {
	if to == nil || e.from == nil || to == e.from {
		return
	}
	s.spend(1)
	to.inputs = append(to.inputs, e)
	s.touch(to)
}

func (s *solver) assign(to, from *cell) { s.connect(to, edge{from: from}) }

// watch calls back with each ref that the cell has or gets.
func (s *solver) watch(c *cell, visit func(ref)) {
	s.want(c)
	c.watchers = append(c.watchers, visit)
	for _, r := range c.refs[:c.sent] {
		s.spend(1)
		visit(*r)
	}
}

// refresh deals with a cell's news.
func (s *solver) refresh(c *cell) {
	c.isQueued = false
	pending := c.pending
	c.pending = nil
	for _, work := range pending {
		work()
	}
	for c.parent != nil && int(c.inherited) < len(c.parent.inputs) {
		whole := c.parent.inputs[c.inherited]
		c.inherited++
		s.inherit(c, whole)
	}
	if int(c.activated) < len(c.inputs) {
		for _, part := range c.children {
			s.touch(part)
		}
	}
	for int(c.activated) < len(c.inputs) {
		c.activated++
		s.activate(c, c.inputs[c.activated-1])
	}
	for int(c.sent) < len(c.refs) {
		r := c.refs[c.sent]
		c.sent++
		outputs, watchers := c.outputs, c.watchers
		s.spend(len(outputs) + len(watchers))
		for _, output := range outputs {
			s.passRef(output, r)
		}
		for _, visit := range watchers {
			visit(*r)
		}
	}
}

// inherit copies a part where the whole is copied.
func (s *solver) inherit(part *cell, whole edge) {
	if to, from := part.parent.typ, whole.from.typ; isStruct(to) && isStruct(from) && !haveSameLayout(to, from) {
		return
	}
	copying := whole.copying
	// Only in a status does it matter whether a copy is deep.
	if copying == filtered || s.liesOutsideStatus(part) {
		copying = shared
	}
	s.connect(part, edge{from: s.child(whole.from, part.key), at: whole.at, isInherited: true, isMixed: whole.isMixed, copying: copying})
}

// liesOutsideStatus holds for a field that is of no status, or of a part of one that is not followed.
func (s *solver) liesOutsideStatus(part *cell) bool {
	if part.field == nil || part.field.IsInline {
		return false
	}
	return !s.isStatusField(part.field) || s.isBulkField(part.field)
}

// activate lets refs flow along an edge.
func (s *solver) activate(to *cell, e edge) {
	if s.isUnfollowed(to) {
		return
	}
	s.want(e.from)
	switch {
	case e.copying == filtered || to.isBacking || isScalar(to.typ):
		return
	case e.copying == deep && isReference(to.typ) && to.depth <= maxDepth:
		s.pointees(e.from, func(target *cell) { s.copyToOwn(to, target, e) })
		return
	}
	e.from.outputs = append(e.from.outputs, to)
	for _, r := range e.from.refs[:e.from.sent] {
		s.passRef(to, r)
	}
	if isOpen(to.typ) && isBoxable(e.from.typ) {
		s.addRef(to, ref{how: boxed, to: e.from, typ: e.from.typ})
	}
}

// copyToOwn makes a pointer, a list or a map refer to its own copy of a target.
func (s *solver) copyToOwn(c, target *cell, e edge) {
	own := s.ownOf(c)
	s.connectOnce(own, edge{from: target, at: e.at, isInherited: true, copying: e.copying})
	s.addRef(c, pointerTo(own))
}

// connectOnce is for an edge that many places ask for. One of them stands for all.
func (s *solver) connectOnce(to *cell, e edge) {
	key := link{to: to, from: e.from, runs: e.at == nil || e.at.runs()}
	if !s.links[key] {
		put(&s.links, key, true)
		s.connect(to, e)
	}
}

type link struct {
	to, from *cell
	runs     bool
}

func (s *solver) addRef(c *cell, r ref) { s.passRef(c, s.intern(r)) }

// intern returns the one copy of a ref, which is small to keep and quick to compare.
func (s *solver) intern(r ref) *ref {
	known := s.refs[r]
	if known == nil {
		known = new(r)
		put(&s.refs, r, known)
	}
	return known
}

func (s *solver) passRef(c *cell, r *ref) {
	s.spend(1)
	if c.has(r) {
		return
	}
	if !isOpen(c.typ) {
		if r = s.asTyped(c, r); r == nil {
			return
		}
	}
	if s.isCrowded(c, *r) {
		r = s.intern(s.merged(*r))
	}
	switch {
	case c.has(r):
	case len(c.refs) < maxFunctions:
		c.keep(r)
		s.touch(c)
	default:
		s.overflow(c, *r)
	}
}

// asTyped returns a ref as a cell of a known type holds it, or nil if the cell holds none.
func (s *solver) asTyped(c *cell, r *ref) *ref {
	mayBeFunction := r.how == closure || r.how == unknown
	switch {
	case r.how == carried:
		return r
	case mayBeFunction && isFunction(c.typ):
		return r
	case r.how == unknown && r.typ != nil && !s.mayImplement(c.typ, r.typ):
		return nil
	case r.how == unknown:
		s.connectOnce(c, edge{from: s.viewAs(r.to, c.typ)})
		return nil
	case r.how != pointer || !isReference(c.typ):
		return nil
	}
	elem := elemType(c.typ)
	pointsToAnotherType := isPointer(c.typ) && elem != nil && elem != r.typ
	if pointsToAnotherType && !r.to.isBacking {
		if r.to.typ != nil && !isOpen(elem) && !haveSameLayout(elem, r.to.typ) {
			return nil
		}
		// After a conversion, the same memory has other methods.
		return s.intern(ref{how: pointer, to: r.to, typ: elem})
	}
	return r
}

// pointees calls back with each cell that a value points to. A value of no known type from outside stands for its own target.
func (s *solver) pointees(c *cell, visit func(*cell)) {
	s.watch(c, func(r ref) {
		if r.how == pointer || r.how == unknown {
			visit(r.to)
		}
	})
}

// store writes a value to a field, an element or what a pointer points to.
func (s *solver) store(target, value *cell, at *step) {
	if target.parent != nil && target.parent.marks&crowdMark != 0 && isDocument(target.parent.typ) {
		return
	}
	s.noteObjectAround(target)
	if !s.keepsOwnBacking(target) {
		s.connect(target, edge{from: value, at: at})
		return
	}
	// Each append makes a backing. A field of a status keeps one of its own for them all, or every later append would meet every earlier one.
	s.connect(target, edge{from: value, at: at, copying: filtered})
	s.whenWanted(target, func() {
		typed := s.newCell(target.typ)
		s.assign(typed, value)
		s.pointees(typed, func(backing *cell) {
			isMergedPartOfObject := backing.like != nil && backing.object != nil
			if backing.above() != nil || isMergedPartOfObject {
				s.addRef(target, pointerTo(backing))
			} else {
				s.copyToOwn(target, backing, edge{at: at})
			}
		})
	})
}

// keepsOwnBacking holds for a list in a status, and for a pointer or a map in the status of an object.
func (s *solver) keepsOwnBacking(target *cell) bool {
	if !s.isStatusField(target.field) {
		return false
	}
	isReferenceInObject := target.object != nil && isReference(target.typ)
	return isReferenceInObject || isSlice(target.typ)
}
