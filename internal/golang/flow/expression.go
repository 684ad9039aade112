package flow

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// value returns the cell of an expression. Syntax that is not understood gives a lost value.
func (in *instance) value(e ast.Expr) *cell {
	typ := in.typeOf(e)
	if value := in.info.TypeAndValue(e).Value; value != nil && value.Kind() != constant.Unknown {
		return in.constant(typ, value, in.at(e))
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return in.value(e.X)
	case *ast.BasicLit:
		return in.constant(typ, constant.MakeFromLiteral(e.Value, e.Kind, 0), in.at(e))
	case *ast.Ident:
		return in.named(e, e)
	case *ast.SelectorExpr:
		if in.importedBy(e) != nil {
			return in.named(e, e.Sel)
		}
		return in.lazyCell(typ, func(c *cell) { in.fillSelected(c, e) })
	case *ast.IndexExpr, *ast.IndexListExpr:
		if name := nameIn(e); name != nil && in.info.Instance(name).TypeArgs != nil {
			return in.named(e, name)
		}
		return in.read(e)
	case *ast.StarExpr:
		return in.read(e)
	case *ast.SliceExpr:
		if isText(typ) {
			return in.computed(typ, e)
		}
		return in.value(e.X)
	case *ast.UnaryExpr:
		return in.unary(e, typ)
	case *ast.BinaryExpr:
		mayBeText := isText(typ) || typ == nil
		if e.Op == token.ADD && mayBeText {
			return in.lazyCell(typ, func(c *cell) {
				in.assign(c, in.sourceCell(typ, &source{how: joined, at: in.at(e), parts: []*cell{in.value(e.X), in.value(e.Y)}}))
			})
		}
		return in.computed(typ, e)
	case *ast.TypeAssertExpr:
		if e.Type == nil {
			return in.value(gotypes.Asserted(e))
		}
		return in.asserted(in.value(gotypes.Asserted(e)), in.typeOf(e.Type))
	case *ast.CompositeLit:
		return in.literal(e, typ)
	case *ast.FuncLit:
		return in.holding(typ, ref{how: closure, function: in.literals[e], env: in}, e)
	case *ast.CallExpr:
		if in.info.TypeAndValue(e.Fun).IsType() && len(e.Args) == 1 {
			return in.converted(in.value(e.Args[0]), in.typeOf(e.Fun), e)
		}
		return in.callOf(e).result(0)
	}
	return in.notUnderstood(typ, e)
}

func (in *instance) notUnderstood(typ types.Type, node ast.Node) *cell {
	return in.sourceCell(typ, &source{how: lost, at: in.at(node), from: callee{library: unknownCode}, why: "the code at " + in.where(in.at(node)) + " is not understood"})
}

func (in *instance) computed(typ types.Type, node ast.Node) *cell {
	return in.sourceCell(typ, &source{how: computed, at: in.at(node)})
}

func (s *solver) constant(typ types.Type, value constant.Value, at *step) *cell {
	switch {
	case isZero(value):
		return s.sourceCell(typ, &source{how: zero, at: at})
	case value.Kind() == constant.String:
		return s.sourceCell(typ, &source{how: text, at: at, text: constant.StringVal(value)})
	}
	return s.sourceCell(typ, &source{how: computed, at: at})
}

func isZero(value constant.Value) bool {
	switch value.Kind() {
	case constant.String:
		return constant.StringVal(value) == ""
	case constant.Bool:
		return !constant.BoolVal(value)
	case constant.Int, constant.Float:
		return constant.Sign(value) == 0
	}
	return false
}

func (s *solver) zeroValue(typ types.Type, at *step) *cell {
	c := s.sourceCell(typ, &source{how: zero, at: at})
	if underlyingIs[*types.Array](typ) {
		s.addRef(c, pointerTo(s.newBacking(typ, nil)))
	}
	return c
}

// holding returns a new value with one ref.
func (in *instance) holding(typ types.Type, r ref, node ast.Node) *cell {
	c := in.sourceCell(typ, &source{how: allocated, at: in.at(node)})
	in.addRef(c, r)
	return c
}

// importedBy returns the package of a name such as pkg.Name, or nil.
func (s *solver) importedBy(e *ast.SelectorExpr) *types.Package {
	qualifier, _ := e.X.(*ast.Ident)
	if name, ok := s.info.Use(qualifier).(*types.PkgName); ok {
		return name.Imported()
	}
	return nil
}

// named returns the value of a name, with or without its package.
func (in *instance) named(e ast.Expr, name *ast.Ident) *cell {
	typ := in.typeOf(e)
	switch object := in.info.ObjectOf(name).(type) {
	case *types.Var:
		return in.used(object, name)
	case *types.Nil:
		return in.zeroValue(nil, in.at(e))
	case *types.Const:
		if object.Val().Kind() != constant.Unknown {
			return in.constant(known(object.Type()), object.Val(), in.at(e))
		}
		if declared, value := in.declaredValue(object); value != nil {
			return in.lazyCell(known(object.Type()), func(c *cell) { in.connect(c, edge{from: declared.value(value), at: in.at(e)}) })
		}
	case *types.Func:
		if f := in.functionOf(object); f != nil {
			return in.holding(typ, ref{how: closure, function: f}, e)
		}
		return in.sourceCell(typ, &source{how: outside, at: in.at(e), from: in.calleeFor(object)})
	}
	if selector, ok := e.(*ast.SelectorExpr); ok && in.importedBy(selector) != nil {
		return in.foreignName(in.importedBy(selector).Path(), name.Name, in.at(e))
	}
	return in.notUnderstood(typ, e)
}

// foreignName returns the value of a constant, a variable or a function that another module declares.
func (in *instance) foreignName(importPath, name string, at *step) *cell {
	from := calleeOf(importPath, "", name)
	if value, ok := constantOf(from); ok {
		return in.constant(nil, constant.MakeString(value), at)
	}
	return in.lazyCell(nil, func(c *cell) {
		if value := in.program.VendoredConstant(in.f.file.Package.Package, importPath, name); value != nil {
			in.assign(c, in.constant(nil, value, at))
		} else {
			in.assign(c, in.sourceCell(nil, &source{how: outside, at: at, from: from}))
		}
	})
}

// read returns the value at the places that an expression names.
func (in *instance) read(e ast.Expr) *cell {
	return in.lazyCell(in.typeOf(e), func(c *cell) {
		if index, ok := e.(*ast.IndexExpr); ok && isText(in.typeOf(index.X)) {
			in.assign(c, in.computed(c.typ, e))
			return
		}
		in.places(e, func(place *cell) { in.assign(c, place) })
	})
}

// fillSelected reads x.name, which is a field or a method value.
func (in *instance) fillSelected(c *cell, e *ast.SelectorExpr) {
	method, isMethod := in.info.Use(e.Sel).(*types.Func)
	switch {
	case isMethod && in.info.TypeAndValue(e.X).IsType() && in.functionOf(method) != nil:
		in.addRef(c, ref{how: closure, function: in.unbound(in.functionOf(method))})
		return
	case isMethod && in.info.TypeAndValue(e.X).IsType():
		in.assign(c, in.notUnderstood(c.typ, e))
		return
	case !isMethod:
		in.places(e, func(place *cell) { in.assign(c, place) })
	}
	if in.info.Use(e.Sel) == nil || isMethod {
		in.methods(in.selectionOf(e), selectionHandler{
			own: func(t target, receiver *cell) {
				in.addRef(c, ref{how: closure, function: t.f, to: receiver, typ: t.receiverType})
			},
			outside: func(from callee, _ *cell) {
				if isMethod {
					in.assign(c, in.sourceCell(c.typ, &source{how: outside, at: in.at(e), from: from}))
				}
			},
		})
	}
}

func (in *instance) unary(e *ast.UnaryExpr, typ types.Type) *cell {
	switch e.Op {
	case token.AND:
		c := in.sourceCell(typ, &source{how: allocated, at: in.at(e)})
		in.whenWanted(c, func() { in.places(e.X, func(place *cell) { in.addRef(c, pointerTo(place)) }) })
		return c
	case token.ARROW:
		return in.ranged(e.X, elementKey, typ)
	}
	return in.computed(typ, e)
}

// ranged returns the elements or the keys of a container.
func (in *instance) ranged(container ast.Expr, key string, typ types.Type) *cell {
	return in.lazyCell(typ, func(c *cell) {
		switch of := in.typeOf(container); {
		case isFunction(of):
			in.assign(c, in.yielded(container, key))
		case isScalar(of), key == mapKey && !isMap(of) && !isOpaque(of):
			in.assign(c, in.computed(typ, container))
		default:
			in.parts(in.value(container), key, func(part *cell) { in.assign(c, part) })
		}
	})
}

// yielded calls an iterator, and returns the first or the second of what it gives to the loop.
func (in *instance) yielded(iterator ast.Expr, key string) *cell {
	loop, at := in.newCell(nil), in.at(iterator)
	body := in.newCell(nil)
	in.addRef(body, ref{how: closure, to: loop})
	values := in.value(iterator)
	in.callFrom(at, &source{how: outside, at: at}, body).callValue(values)
	in.watch(values, func(r ref) {
		if r.how == unknown {
			in.assign(in.child(loop, key), in.sourceCell(nil, &source{how: outside, at: at}))
		}
	})
	return in.child(loop, key)
}

// asserted returns those of an interface's values that have a type.
func (s *solver) asserted(value *cell, typ types.Type) *cell {
	return s.lazyCell(typ, func(c *cell) {
		if isScalar(typ) || isOpaque(typ) || isFunction(typ) {
			s.assign(c, value)
			return
		}
		if !isStruct(typ) {
			s.connect(c, edge{from: value, copying: filtered})
		}
		s.watch(value, func(r ref) {
			switch {
			case r.how == unknown:
				s.addRef(c, r)
			case !s.mayHaveType(r, typ):
			case r.how == boxed && !isOpen(typ):
				s.assign(c, r.to)
			default:
				s.addRef(c, r)
			}
		})
	})
}

func (s *solver) mayHaveType(r ref, typ types.Type) bool {
	switch {
	case r.typ == nil:
		return true
	case isOpen(typ):
		return s.mayImplement(r.typ, typ)
	case r.how == boxed:
		return sameOrigin(r.typ, typ)
	case isPointer(typ):
		return elemType(typ) == nil || sameOrigin(r.typ, elemType(typ))
	}
	return r.how == pointer && r.to.isBacking && isReference(typ)
}

// sameOrigin compares types without their type arguments, which are not always known.
func sameOrigin(a, b types.Type) bool {
	if a, ok := a.(*types.Named); ok {
		b, ok := b.(*types.Named)
		return ok && a.Obj().Name() == b.Obj().Name() && a.Obj().Pkg().Path() == b.Obj().Pkg().Path()
	}
	return types.Identical(a, b)
}

func (in *instance) converted(value *cell, typ types.Type, e ast.Expr) *cell {
	isNumberAsText := isText(typ) && isScalar(value.typ) && !isText(value.typ)
	isTextAsBytes := isSlice(typ) && isText(value.typ)
	isBytesAsText := isText(typ) && isSlice(value.typ)
	if isNumberAsText || isTextAsBytes || isBytesAsText {
		return in.computed(typ, e)
	}
	c := in.newCell(typ)
	in.assign(c, value)
	if isOpaque(typ) && namedOf(typ) != nil {
		// The checker gives the result no type, so the value must say whose methods it has.
		made := &source{how: allocated, at: in.at(e), from: in.calleeForType(typ, "")}
		in.addRef(c, ref{how: carried, to: in.sourceCell(nil, made)})
	}
	return c
}
