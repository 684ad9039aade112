package flow

import (
	"cmp"
	"go/ast"
	"go/types"
)

// selection is x.name, where name may be a method.
type selection struct {
	operand locator
	// typ is the operand's, or nil if only its values can tell.
	typ  types.Type
	name string
	from *types.Package
	at   *step
	// within is the nearest type that is known in a chain such as a.b.c, if the operand's is not.
	within types.Type
	// found is what was learnt of the operand on the way to a method.
	found target
	depth int
	// tried holds the values that have been asked for the method. Wrappers that embed an interface lead back to each other.
	tried map[ref]bool
}

// selectionHandler is told of each method that a selection may mean.
type selectionHandler struct {
	own     func(t target, receiver *cell)
	outside func(from callee, receiver *cell)
	// field is told of a field that holds a function. It may be nil.
	field func(*cell)
}

func (in *instance) selectionOf(e *ast.SelectorExpr) selection {
	var within types.Type
	for outer, ok := e.X.(*ast.SelectorExpr); ok && within == nil; outer, ok = outer.X.(*ast.SelectorExpr) {
		within = in.typeOf(outer.X)
	}
	return selection{
		within:  within,
		operand: func(visit func(*cell)) { in.places(e.X, visit) },
		typ:     in.typeOf(e.X), name: e.Sel.Name, from: in.f.file.Package.Types, at: in.at(e),
	}
}

// methods finds what a selection means: by the operand's type where that decides, and else by its values.
func (s *solver) methods(sel selection, handle selectionHandler) {
	sel.depth++
	if sel.depth > maxDepth {
		return
	}
	if isOpen(sel.typ) || isOpaque(pointeeType(sel.typ)) {
		s.methodsOfValues(sel, handle)
		return
	}
	found := s.lookUp(sel.typ, sel.name, sel.from)
	inner := sel
	inner.operand = s.follow(sel.operand, found.path)
	inner.typ = found.owner
	switch object := found.object.(type) {
	case *types.Var:
		if handle.field != nil {
			inner.operand(handle.field)
		}
	case *types.Func:
		s.methodOfType(inner, object, handle)
	default:
		s.unknownMethod(sel, found.opaque, handle)
	}
}

func (s *solver) methodOfType(sel selection, method *types.Func, handle selectionHandler) {
	f := s.functionOf(method)
	switch {
	case isOpen(sel.typ):
		s.methodsOfValues(sel, handle)
	case f == nil:
		handle.outside(s.calleeFor(method), s.outsideReceiver(sel.operand))
	default:
		t := sel.found
		t.f = f
		t.receiverType = sel.typ
		handle.own(t, s.receiverFor(sel, isPointer(method.Signature().Recv().Type())))
	}
}

// receiverFor takes the operand's address, or follows it, as the method needs.
func (s *solver) receiverFor(sel selection, takesPointer bool) *cell {
	typ := pointeeType(sel.typ)
	if takesPointer {
		typ = s.pointerType(typ)
	}
	return s.lazyCell(typ, func(receiver *cell) {
		sel.operand(func(operand *cell) {
			switch {
			case takesPointer == isPointer(sel.typ):
				s.assign(receiver, operand)
			case takesPointer:
				s.addRef(receiver, pointerTo(operand))
			default:
				s.pointees(operand, func(target *cell) { s.assign(receiver, target) })
			}
		})
	})
}

// outsideReceiver is both the operand's value and its address, since an outside method may take either.
func (s *solver) outsideReceiver(operand locator) *cell {
	return s.lazyCell(nil, func(receiver *cell) {
		operand(func(c *cell) {
			s.assign(receiver, c)
			if !isPointer(c.typ) && !underlyingIs[*types.Interface](c.typ) {
				s.addRef(receiver, pointerTo(c))
			}
		})
	})
}

// libraryOfUnseen is for a value that no library is seen to have made. It is one of the repository's, whose methods are read in
// any case, unless none of those can be meant.
func (s *solver) libraryOfUnseen(sel selection) string {
	isHarmless := len(s.methodsNamed[sel.name]) > 0 || isLoggingMethod(sel.name)
	if s.hasNoImplementer(sel) || !isHarmless {
		return unknownCode
	}
	return ownFunctions
}

func (s *solver) hasNoImplementer(sel selection) bool {
	return s.isOwnType(sel.typ) && !isOpaque(sel.typ) && len(s.implementersOf(sel.typ, sel.name)) == 0
}

// foreignPartOf leaves out the repository's own values, which have their own methods.
func (s *solver) foreignPartOf(receiver *cell) *cell {
	return s.lazyCell(nil, func(foreign *cell) {
		s.connect(foreign, edge{from: receiver, copying: filtered})
		s.watch(receiver, func(r ref) {
			hasForeignType := r.how != closure && isOpaque(r.typ)
			if r.how == unknown || r.how == carried || hasForeignType {
				s.addRef(foreign, r)
			}
		})
	})
}

// unknownMethod is for a name that the type does not declare. It comes from an embedded type, or from a file that is not read.
func (s *solver) unknownMethod(sel selection, embedded []lookup, handle selectionHandler) {
	if len(embedded) == 0 || isDeepCopy(sel.name) {
		from := s.calleeForType(sel.typ, sel.name)
		// With a type that is not seen to have the method, an interface has been followed too far. In the source, it is
		// one that a file which is not read declares.
		if from.library == "" && sel.found.isDynamic {
			from.library = ownFunctions
		}
		handle.outside(from, s.outsideReceiver(sel.operand))
		return
	}
	for _, candidate := range embedded {
		if rowOf(s.calleeForType(candidate.owner, sel.name)).isNamed {
			embedded = []lookup{candidate}
			break
		}
	}
	for _, candidate := range embedded {
		inner := sel
		inner.operand = s.follow(sel.operand, candidate.path)
		inner.typ = candidate.owner
		s.methodsOfValues(inner, handle)
	}
}

// methodsOfValues is for an interface, and for a type that may be one.
func (s *solver) methodsOfValues(sel selection, handle selectionHandler) {
	if sel.tried == nil {
		sel.tried = map[ref]bool{}
	}
	static := s.declarerOf(sel)
	// One of the repository's interfaces that embeds a library's holds the repository's values, whose own methods decide.
	row := rowOf(static)
	isLibraryMethod := static.library == generatedClients || row.isNamed
	isOwnMethod := s.isOwnType(sel.typ) && len(s.methodsNamed[sel.name]) > 0 && !isLibraryMethod
	isSettled := row.isKnown && !isOwnMethod
	if isSettled {
		handle.outside(static, s.outsideReceiver(sel.operand))
		if isDeepCopy(sel.name) || s.isPlain(sel.typ) || len(s.methodsNamed[sel.name]) == 0 {
			return
		}
	}
	if !isSettled && s.methodOfSoleImplementer(sel, handle) {
		return
	}
	operand := s.newCell(sel.typ)
	sel.operand(func(c *cell) { s.assign(operand, c) })
	reported := map[callee]bool{}
	outside := func(from callee) {
		from.library = cmp.Or(from.library, s.libraryOfUnseen(sel))
		if !isSettled && !reported[from] {
			reported[from] = true
			handle.outside(from, s.foreignPartOf(s.outsideReceiver(sel.operand)))
		}
	}
	var unseen *cell
	s.watch(operand, func(r ref) {
		switch {
		case r.how == unknown && s.mayBeOwn(sel, r):
			if unseen == nil {
				unseen = s.newCell(nil)
				s.methodsOfImplementers(sel, unseen, handle)
			}
			// The call is a guess, so it matters little which value it is for.
			r.to = s.sharedSource(nil, &source{how: argument})
			s.addRef(unseen, r)
		case r.how == unknown || r.how == carried:
			outside(s.calleeOfValue(r, static))
		case r.how == closure || r.to.isBacking:
		case r.typ == nil && sel.typ == nil && !r.to.source.hasParts():
			// It is a part of some library's value, which has a ref of its own.
		case isOpaque(r.typ):
			outside(s.calleeForType(cmp.Or(r.typ, sel.typ), sel.name))
		case !isSettled || s.isOwnType(r.typ):
			s.methodOfRef(sel, r, handle)
		}
	})
	s.ifEmpty(operand, func() {
		switch {
		case s.hasNoImplementer(sel):
			// Nothing implements the interface, and nothing from outside has come in it. The call is never made.
		case s.isOwnType(sel.typ) && !isOpaque(sel.typ):
			s.addRef(operand, ref{how: unknown, to: s.sourceCell(sel.typ, &source{how: argument, at: sel.at})})
		case sel.typ == nil && isOpaque(pointeeType(sel.within)):
			outside(callee{library: s.calleeForType(sel.within, "").library, name: sel.name})
		default:
			outside(static)
		}
	})
}

// declarerOf names a method by the type that declares it, which may be an interface that the operand's embeds.
func (s *solver) declarerOf(sel selection) callee {
	if !underlyingIs[*types.Interface](sel.typ) {
		return s.calleeForType(sel.typ, sel.name)
	}
	method, ok := s.lookUp(sel.typ, sel.name, sel.from).object.(*types.Func)
	if ok {
		return s.calleeFor(method)
	}
	for embedded := range sel.typ.Underlying().(*types.Interface).EmbeddedTypes() {
		inner := sel
		inner.typ = known(embedded)
		if from := s.declarerOf(inner); from.library != "" && !s.isOwnType(inner.typ) {
			return from
		}
	}
	return s.calleeForType(sel.typ, sel.name)
}

// calleeOfValue names a method of a value from outside: by its type, or else by the library that made it.
func (s *solver) calleeOfValue(r ref, static callee) callee {
	if named := namedOf(r.typ); named != nil && named.Obj().Pkg() != nil && !s.isOwnType(named) {
		return s.declarerOf(selection{typ: named, name: static.name})
	}
	if made := r.to.source.from; made.library != "" && made.library != ownFunctions {
		found := callee{library: made.library, name: static.name}
		if made.name == "" {
			// The table has said what type the value has.
			found.typ = made.typ
		}
		return found
	}
	return static
}

func (s *solver) methodOfRef(sel selection, r ref, handle selectionHandler) {
	if sel.tried[r] || !s.mayImplement(r.typ, cmp.Or(sel.typ, r.typ)) {
		return
	}
	put(&sel.tried, r, true)
	sel.operand = just(r.to)
	sel.typ = r.typ
	sel.found.isDynamic = true
	sel.found.anchor = r.to.kindWorkedOn()
	s.methods(sel, handle)
}
