package flow

import (
	"cmp"
	"go/types"
	"slices"
)

// lose gives a value to code that is not understood. That may write whatever the value leads to, and call its functions.
func (s *solver) lose(c *cell, why *source) {
	if c == nil || isScalar(c.typ) || !c.setMark(lostMark) {
		return
	}
	s.watch(c, func(r ref) { s.loseRef(r, why) })
	if s.versionOf(c.typ) != nil {
		return
	}
	s.noteStrayCondition(c, why)
	for _, part := range s.visibleParts(c) {
		s.lose(part, why)
	}
}

func (s *solver) loseRef(r ref, why *source) {
	switch r.how {
	case closure:
		s.callBack(r, why)
	case boxed:
		s.lose(r.to, why)
		s.offerMethods(r, why)
	case pointer:
		if r.to.source != nil && r.to.source.how == lost {
			return
		}
		s.taint(r.to, why)
		s.lose(r.to, why)
		s.offerMethods(r, why)
	case unknown:
		// The code may take the same value for one of its own objects.
		all := s.viewsOf(r.to)
		if r.to.marks&crowdMark == 0 && r.to.setMark(taintedMark) {
			all.watchers = append(all.watchers, func(view *cell) { s.lose(view, why) })
			for _, view := range all.cells {
				s.lose(view, why)
			}
		}
	}
}

// taint lets a cell have any value.
func (s *solver) taint(c *cell, why *source) {
	if v := s.versionOf(c.typ); v != nil {
		// Neither the call nor the write is seen, so nothing points to this kind.
		if why.at != nil && why.at.in != nil && why.at.in.doubt == neverCalled {
			return
		}
		// One lost object puts all of its kind in doubt.
		c = v.anywhere
	}
	if c.setMark(taintedMark) {
		anything := s.sourceCell(c.typ, why)
		anything.isBacking = c.isBacking
		s.noteObjectAround(c)
		at := *cmp.Or(why.at, &step{})
		at.isStore = true
		s.connect(c, edge{from: anything, at: &at})
	}
}

// visibleParts returns the parts of a value that another module can reach, and that may lead to something of the repository's.
func (s *solver) visibleParts(c *cell) []*cell {
	if c.isBacking {
		return []*cell{s.child(c, elementKey)}
	}
	if isOpaque(c.typ) && !c.source.hasParts() {
		return slices.DeleteFunc(slices.Clone(c.children), func(part *cell) bool { return part.marks&carriesMark == 0 })
	}
	if s.isForeignType(c.typ) {
		return nil
	}
	var parts []*cell
	for _, f := range s.fieldsInOrder(c.typ) {
		if f.Exported() && !s.isStatusField(f) && s.leadsToOurs(known(f.Type()), 0) {
			parts = append(parts, s.child(c, f.Name()))
		}
	}
	return parts
}

// leadsToOurs reports whether a field's value may be, or hold in its own fields, an object, a status or code.
func (s *solver) leadsToOurs(t types.Type, depth int) bool {
	const mostDepth = 2
	held := innermost(t)
	if s.isObjectOrStatus(held) || isFunction(held) {
		return true
	}
	if s.mayBeObject(t) && !isOpaque(held) {
		return true
	}
	return depth < mostDepth && s.isOwnType(held) && slices.ContainsFunc(s.fieldsInOrder(held), func(f *field) bool {
		return f.Exported() && s.leadsToOurs(known(f.Type()), depth+1)
	})
}

// noteStrayCondition records the type of what may be a condition, since the code that gets it may set it on some object.
func (s *solver) noteStrayCondition(c *cell, why *source) {
	if why.at == nil || c.isBacking || !s.isStatusType(c.typ) {
		return
	}
	if conditionType := s.conditionTypeIn(c); conditionType != nil {
		s.addStray(conditionType, why.at, why.why, true)
	}
}

// hand gives a value to a library that writes nothing in it, and that may call its functions and methods.
func (s *solver) hand(c *cell, at *step) {
	if c == nil || isScalar(c.typ) || !c.setMark(handedMark) {
		return
	}
	by := &source{how: outside, at: at}
	s.watch(c, func(r ref) {
		switch {
		case r.how == closure:
			s.callBack(r, by)
		case r.how == unknown || r.to.object != nil:
		case s.isOwnType(r.typ) && !r.to.isBacking:
			s.offerMethods(r, by)
		default:
			for _, part := range s.visibleParts(r.to) {
				s.hand(part, at)
			}
		}
	})
}

// mayHoldCode reports whether a value of the type may have functions or methods of the repository's.
func (s *solver) mayHoldCode(t types.Type) bool {
	if s.isPlain(t) || s.versionOf(innermost(t)) != nil {
		return false
	}
	t = innermost(t)
	if isOpen(t) || isFunction(t) {
		return true
	}
	return s.isOwnType(t) && !s.isStatusType(t)
}

// isCode is mayHoldCode for a value whose type is known.
func (s *solver) isCode(t types.Type) bool { return !isOpaque(innermost(t)) && s.mayHoldCode(t) }

// callBack calls a function as the outside code that holds it would.
func (s *solver) callBack(r ref, by *source) {
	if by.at == nil || r.function == nil {
		return
	}
	// One call stands for all that the same code makes, or a function that returns itself would never be done.
	key := calledBack{r, by.how}
	if !s.calledBack[key] {
		put(&s.calledBack, key, true)
		c := s.callFrom(by.at, &source{how: outside, at: by.at, from: by.from})
		c.callClosure(r)
		c.giveResults(r.function, by)
	}
}

type calledBack struct {
	ref
	by sourceKind
}

// offerMethods lets outside code call an object's exported methods, if nothing here does.
func (s *solver) offerMethods(r ref, by *source) {
	if by.at == nil || !s.isOwnType(r.typ) {
		return
	}
	isData := r.to.object != nil || r.to.isBacking || s.isStatusType(r.typ)
	key := calledBack{r, by.how}
	if isData || s.calledBack[key] {
		return
	}
	put(&s.calledBack, key, true)
	for method := range s.methodSets.MethodSet(s.pointerType(r.typ)).Methods() {
		f := s.functionOf(method.Obj().(*types.Func))
		if f == nil || !f.object.Exported() {
			continue
		}
		mayWorkOnKind := s.usesAPI[f.file.Package.Package] || f.object.Name() == "Reconcile"
		if !mayWorkOnKind {
			continue
		}
		s.callbacks = append(s.callbacks, callback{f, func() {
			c := s.callFrom(by.at, &source{how: outside, at: by.at, from: by.from})
			c.depth = maxCalls
			s.methodOfRef(selection{name: f.object.Name(), at: by.at}, r, selectionHandler{own: c.enter, outside: func(callee, *cell) {}})
			c.giveResults(f, by)
		}})
	}
}

// giveResults passes what a callback returns to the code that called it.
func (c *call) giveResults(f *function, by *source) {
	for i := range f.header.Results.NumFields() {
		typ := (&instance{solver: c.solver, instanceKey: instanceKey{f: f}}).resultType(i)
		switch {
		case c.isPlain(typ):
		case by.how == lost:
			c.lose(c.result(i), by)
		case c.mayHoldCode(typ):
			c.hand(c.result(i), by.at)
		}
	}
}

// encode notes that a value is turned into JSON or the like, which may then be sent as a patch.
func (s *solver) encode(c *cell, at *step) {
	if c == nil {
		return
	}
	isScalarValue := isScalar(c.typ) && !c.isBacking
	if isScalarValue || !c.setMark(encodedMark) {
		return
	}
	if v := s.versionOf(c.typ); v != nil {
		s.connect(v.encoded, edge{from: c, at: at, copying: deep})
		return
	}
	if s.isStatusType(c.typ) && isStruct(c.typ) {
		s.encodeStatusPart(c, at)
		return
	}
	s.watch(c, func(r ref) {
		if r.how == pointer || r.how == boxed {
			s.encode(r.to, at)
		}
	})
	if c.isBacking {
		s.encode(s.child(c, elementKey), at)
	}
	for _, f := range s.fieldsInOrder(c.typ) {
		if !f.Exported() {
			continue
		}
		if held := innermost(known(f.Type())); isOpen(held) || s.isStatusType(held) || s.versionOf(held) != nil {
			s.encode(s.child(c, f.Name()), at)
		}
	}
}

func (s *solver) encodeStatusPart(part *cell, at *step) {
	if part.object != nil && part.parent != nil && s.versionOf(part.parent.typ) != nil {
		s.connect(s.child(part.object.encoded, part.key), edge{from: part, at: at, copying: deep})
		return
	}
	if part.object == nil && s.conditionTypeIn(part) != nil {
		// Its bytes may go in a patch of any kind.
		s.addStray(s.conditionTypeIn(part), &step{}, "a condition of that type is encoded at "+s.where(at), true)
	}
	var owners []*version
	for _, k := range s.kinds {
		for _, v := range k.versions {
			if status := s.fieldsOf(v.typ)["Status"]; status != nil && types.Identical(status.Type(), part.typ) {
				owners = append(owners, v)
			}
		}
	}
	if len(owners) == 1 {
		s.connect(s.child(owners[0].encoded, "Status"), edge{from: part, at: at, copying: deep})
	} else if s.isOwnType(part.typ) {
		s.noteLoose(part)
	}
}
