package flow

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// Most of a controller has nothing to do with a status. So a write waits until something asks about its field, and a call
// waits until its callee has something to do or its result is wanted.

// gate holds work back until it opens.
type gate struct {
	isOpen  bool
	waiting []func()
}

// after does the work once the gate is open. A nil gate is open.
func (s *solver) after(g *gate, work func()) {
	if g == nil || g.isOpen {
		work()
	} else {
		g.waiting = append(g.waiting, work)
	}
}

func (s *solver) openGate(g *gate) {
	if !g.isOpen {
		g.isOpen = true
		s.tasks = append(s.tasks, g.waiting...)
		g.waiting = nil
	}
}

// gates are those of the writes and of the calls through interfaces.
type gates struct {
	// ofVariables open when a cell of a field or of a package's variable is wanted, and ofTypes when any of a type is.
	ofVariables map[*types.Var]*gate
	ofTypes     typeutil.Map
	wantedTypes map[types.Type]bool
	// ofMethods open when some method of that name has something to do.
	ofMethods map[string]*gate
	// ofNames are for fields that have no type, and open when any field of that name is wanted.
	ofNames map[string]*gate
}

func gateFor[K comparable](all *map[K]*gate, key K) *gate {
	if (*all)[key] == nil {
		put(all, key, &gate{})
	}
	return (*all)[key]
}

func (s *solver) gateOfType(t types.Type) *gate {
	g, _ := s.ofTypes.At(t).(*gate)
	if g == nil {
		g = &gate{}
		s.ofTypes.Set(t, g)
	}
	return g
}

// arm runs the writes to a field or a package's variable, now and from now on.
func (s *solver) arm(v *types.Var) { s.openGate(gateFor(&s.ofVariables, v.Origin())) }

// armFor runs the writes that may reach a cell.
func (s *solver) armFor(c *cell) {
	if c.field != nil {
		s.arm(c.field.Var)
	}
	if c.parent != nil {
		s.openGate(gateFor(&s.ofNames, c.key))
	}
	if c.typ != nil && !s.wantedTypes[c.typ] {
		put(&s.wantedTypes, c.typ, true)
		s.openGate(s.gateOfType(c.typ.Underlying()))
	}
}

// gateOfStore returns nil for a write whose target may be anything.
func (s *solver) gateOfStore(a *assignment) *gate {
	target := ast.Unparen(a.target)
	if v, ok := s.info.ObjectOf(nameIn(target)).(*types.Var); ok && !a.sends {
		_, isIndexed := target.(*ast.IndexExpr)
		isGlobal := v.Parent() == v.Pkg().Scope()
		isFieldOrGlobal := v.IsField() || isGlobal
		if isFieldOrGlobal && !isIndexed {
			return gateFor(&s.ofVariables, v.Origin())
		}
	}
	switch target := target.(type) {
	case *ast.SelectorExpr:
		if !s.passesStatus(target) && !s.isCode(known(s.info.TypeOf(a.value))) {
			return gateFor(&s.ofNames, target.Sel.Name)
		}
	case *ast.IndexExpr:
		if field, ok := target.X.(*ast.SelectorExpr); ok && s.info.Use(field.Sel) == nil && !s.passesStatus(field) {
			return gateFor(&s.ofNames, field.Sel.Name)
		}
		// Its key may be wanted, and not its value.
		return s.gateOfPlainType(s.info.TypeOf(target.X))
	case *ast.StarExpr:
		return s.gateOfPlainType(s.info.TypeOf(target))
	}
	return nil
}

// passesStatus reports whether an expression selects from what may be a status.
func (s *solver) passesStatus(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if selector.Sel.Name == "Status" || s.isStatusType(pointeeType(known(s.info.TypeOf(selector.X)))) {
				return true
			}
		}
	}
	return false
}

// gateOfPlainType returns nil for a type that a generic function knows only in part.
func (s *solver) gateOfPlainType(t types.Type) *gate {
	held := innermost(known(t))
	named, isNamed := held.(*types.Named)
	hasTypeArguments := isNamed && named.TypeArgs().Len() > 0
	if isOpaque(held) || hasTypeArguments {
		return nil
	}
	// A conversion may give the same memory another name.
	return s.gateOfType(t.Underlying())
}

// gatesOfCall returns the gates of which one must open before a call matters for more than its results.
func (s *solver) gatesOfCall(e *ast.CallExpr) []*gate {
	always := []*gate{nil}
	fun := withoutTypeArguments(s.info, e.Fun)
	selector, isSelector := fun.(*ast.SelectorExpr)
	isMethod := isSelector && s.importedBy(selector) == nil
	switch object := s.info.Use(nameIn(fun)).(type) {
	case *types.Builtin:
		if object.Name() == "copy" {
			return always
		}
		return nil
	case *types.TypeName:
		return nil
	case *types.Var:
		return always
	case *types.Func:
		if f := s.functionOf(object); f != nil {
			return s.gatesOfFunction(f)
		}
		from := s.calleeFor(object)
		if !isMethod || !isOpen(known(object.Signature().Recv().Type())) {
			return s.gatesOfOutside(e, from, isMethod)
		}
		// One of the repository's interfaces may hold another module's value.
		if from.library == "" && len(s.methodsNamed[from.name]) > 0 && !s.hasArgument(e, s.mayCarry) {
			return []*gate{s.gateOfMethod(from.name)}
		}
		return append(s.gatesOfOutside(e, from, true), s.gateOfMethod(from.name))
	}
	if isMethod {
		from := s.calleeForType(s.info.TypeOf(selector.X), selector.Sel.Name)
		return append(s.gatesOfOutside(e, from, true), s.gateOfMethod(from.name))
	}
	if nameIn(fun) == nil {
		return always
	}
	return s.gatesOfOutside(e, s.undeclaredCallee(fun), false)
}

// gatesOfFunction returns none for one that knows no kind and is given only plain values. Its body need not be read.
func (s *solver) gatesOfFunction(f *function) []*gate {
	if !s.usesAPI[f.file.Package.Package] && !s.canWriteArguments(f) {
		return nil
	}
	if f.index == nil {
		s.later(func() { s.indexOf(f) })
	}
	return []*gate{&f.matters}
}

func (s *solver) gatesOfOutside(e *ast.CallExpr, from callee, isMethod bool) []*gate {
	if s.outsideCallMatters(e, from, isMethod) {
		return []*gate{nil}
	}
	return nil
}

// outsideCallMatters reports whether a call of a function that is not read may do more than give results.
func (s *solver) outsideCallMatters(e *ast.CallExpr, from callee, isMethod bool) bool {
	row := rowOf(from)
	switch {
	case s.hasArgument(e, isFunction):
		// Even a function that only reads may call it.
		return true
	case !row.isKnown:
		return true
	case row.effect == nil:
		return false
	case isDeepCopy(from.name) && len(e.Args) == 0:
		return false
	case row.isNamed && isMethod:
		// Its effect may be on the receiver.
		return true
	case isOfFramework(from) && !isMethod:
		return true
	}
	return s.hasArgument(e, func(t types.Type) bool {
		mayBeWritten := row.isNamed && isReference(t)
		return mayBeWritten || s.mayCarry(t)
	})
}

func (s *solver) hasArgument(e *ast.CallExpr, holds func(types.Type) bool) bool {
	return slices.ContainsFunc(e.Args, func(argument ast.Expr) bool { return holds(known(s.info.TypeOf(argument))) })
}

// gateOfMethod has the methods of a name read, since any of them may open it.
func (s *solver) gateOfMethod(name string) *gate {
	if s.ofMethods[name] == nil {
		for _, f := range s.methodsNamed[name] {
			s.gatesOfFunction(f)
		}
	}
	return gateFor(&s.ofMethods, name)
}

// mayCarry reports whether a value of the type may lead to an object, a status or code of the repository's.
func (s *solver) mayCarry(t types.Type) bool {
	if s.isPlain(t) {
		return false
	}
	held := innermost(t)
	isVague := isOpen(held) || namedOf(held) == nil
	return isVague || s.isOwnType(held) || s.isStatusType(held)
}

// planWork finds the gates of a function's writes and calls. It matters once any of them opens.
func (s *solver) planWork(f *function) {
	matters := func() { s.openGate(&f.matters) }
	for _, a := range f.stores {
		a.gate = s.gateOfStore(a)
		s.after(a.gate, matters)
	}
	for _, e := range f.calls {
		f.callGates = append(f.callGates, s.gatesOfCall(e))
		for _, g := range f.callGates[len(f.callGates)-1] {
			s.after(g, matters)
		}
	}
	for _, literal := range f.closures {
		s.after(&s.literals[literal].matters, matters)
	}
	for _, mentioned := range f.mentions {
		s.after(&mentioned.matters, matters)
	}
	if len(f.foreignLiterals)+len(f.documented)+len(f.mislaid) > 0 {
		matters()
	}
	s.after(&f.matters, func() {
		if f.receiver != nil {
			s.openGate(s.gateOfMethod(f.object.Name()))
		}
		if f.isRoot {
			s.unread = append(s.unread, f)
		}
	})
}
