package controller

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"github.com/colvet/colvet/internal/sys/spell"
)

// The checker gives up on an expression that involves a foreign type, such as a type assertion on a client.Object
// or a generated DeepCopy. The functions here go on from where it stopped.

// objectOf returns what a name or a selector stands for, or nil.
func (s *source) objectOf(at site) types.Object {
	var object types.Object
	switch e := ast.Unparen(at.expr).(type) {
	case *ast.Ident:
		if object = s.Info.Uses[e]; object == nil {
			object = s.Info.Defs[e]
		}
		if object == nil && at.in.pkg.Types != nil {
			object = at.in.pkg.Types.Scope().Lookup(e.Name)
		}
	case *ast.SelectorExpr:
		object = s.Info.Uses[e.Sel]
		if object == nil {
			object = s.selected(at, e)
		}
	case *ast.IndexExpr:
		object, _ = s.objectOf(at.with(e.X)).(*types.Func)
	}
	switch generic := object.(type) {
	case *types.Func:
		if generic == nil {
			return nil
		}
		return generic.Origin()
	case *types.Var:
		return generic.Origin()
	}
	return object
}

func (s *source) selected(at site, e *ast.SelectorExpr) types.Object {
	if importPath := s.importNamed(at.with(e.X)); importPath != "" {
		if pkg := s.Imported(importPath); pkg != nil && pkg.Types != nil {
			return pkg.Types.Scope().Lookup(e.Sel.Name)
		}
		return nil
	}
	holder := s.typeOf(at.with(e.X))
	if holder == nil {
		return nil
	}
	object, _, _ := types.LookupFieldOrMethod(holder, true, at.in.pkg.Types, e.Sel.Name)
	return object
}

// importNamed returns the import path that a name stands for, or "".
func (s *source) importNamed(at site) string {
	name, ok := at.expr.(*ast.Ident)
	if !ok || at.in.imports[name.Name] == "" {
		return ""
	}
	if _, isVariable := s.Info.Uses[name].(*types.Var); isVariable {
		return ""
	}
	return at.in.imports[name.Name]
}

// foreignPackage returns the import path in pkg.Name if that is another module's, or else "".
func (s *source) foreignPackage(at site) string {
	if e, ok := at.expr.(*ast.SelectorExpr); ok {
		if importPath := s.importNamed(at.with(e.X)); importPath != "" && s.Imported(importPath) == nil {
			return importPath
		}
	}
	return ""
}

// typeOf returns the type of a value or of a type's name, less any pointer. It is nil if that is not known.
func (s *source) typeOf(at site) types.Type {
	var t types.Type
	switch e := ast.Unparen(at.expr).(type) {
	case *ast.Ident, *ast.SelectorExpr:
		t = s.typeOfObject(s.objectOf(at))
	case *ast.StarExpr:
		t = s.typeOf(at.with(e.X))
	case *ast.UnaryExpr:
		t = s.typeOf(at.with(e.X))
	case *ast.TypeAssertExpr:
		t = s.typeOf(at.with(e.Type))
	case *ast.CompositeLit:
		t = s.typeOf(at.with(e.Type))
	case *ast.IndexExpr:
		t = s.typeOf(site{expr: e.X, in: at.in, element: true})
	case *ast.CallExpr:
		t = s.resultOf(at, e)
	}
	if t != nil && at.element {
		container, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok {
			return nil
		}
		t = container.Elem()
	}
	return known(t)
}

func known(t types.Type) types.Type {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if t == nil || types.Unalias(t) == types.Typ[types.Invalid] {
		return nil
	}
	return types.Unalias(t)
}

func (s *source) typeOfObject(object types.Object) types.Type {
	if object == nil || s.inferring[object] {
		return nil
	}
	variable, _ := object.(*types.Var)
	if known(object.Type()) != nil || variable == nil || variable.IsField() || len(s.assigned[object]) == 0 {
		return object.Type()
	}
	s.inferring[object] = true
	defer delete(s.inferring, object)
	return s.typeOf(s.assigned[object][0])
}

func (s *source) resultOf(at site, call *ast.CallExpr) types.Type {
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "DeepCopy" {
		return s.typeOf(at.with(method.X))
	}
	if nameOf(call.Fun) == "new" && len(call.Args) == 1 {
		return s.typeOf(at.with(call.Args[0]))
	}
	t := s.typeOf(at.with(call.Fun))
	if signature, ok := t.(*types.Signature); ok {
		if signature.Results().Len() == 0 {
			return nil
		}
		return signature.Results().At(0).Type()
	}
	return t
}

// isConversion holds for T(x) and (*T)(x).
func (s *source) isConversion(at site, call *ast.CallExpr) bool {
	fun := ast.Unparen(call.Fun)
	if star, ok := fun.(*ast.StarExpr); ok {
		fun = star.X
	}
	_, isType := s.objectOf(at.with(fun)).(*types.TypeName)
	return len(call.Args) == 1 && (isType || nameOf(fun) == "string")
}

// constantText returns the value of a string literal or of a string constant.
func (s *source) constantText(at site) (string, bool) {
	switch e := at.expr.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil && e.Kind == token.STRING
	case *ast.Ident:
		return s.TextOf(s.objectOf(at))
	case *ast.SelectorExpr:
		if s.importNamed(at.with(e.X)) != "" {
			return s.TextOf(s.objectOf(at))
		}
	}
	return "", false
}

// nameOf returns the last name in an expression such as a.b, *a or a[T].
func nameOf(e ast.Expr) string {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.StarExpr:
		return nameOf(e.X)
	case *ast.IndexExpr:
		return nameOf(e.X)
	case *ast.ArrayType:
		return nameOf(e.Elt)
	}
	return ""
}

// chain returns an expression and those that it selects from: a.b[0].c, a.b[0], a.b, a.
func chain(e ast.Expr) []ast.Expr {
	var links []ast.Expr
	for e != nil {
		links = append(links, ast.Unparen(e))
		switch link := ast.Unparen(e).(type) {
		case *ast.SelectorExpr:
			e = link.X
		case *ast.IndexExpr:
			e = link.X
		case *ast.StarExpr:
			e = link.X
		case *ast.UnaryExpr:
			e = link.X
		default:
			e = nil
		}
	}
	return links
}

func receiverOf(object types.Object) *types.Var {
	if method, ok := object.(*types.Func); ok && method.Signature() != nil {
		return method.Signature().Recv()
	}
	return nil
}

func isInterfaceMethod(object types.Object) bool {
	receiver := receiverOf(object)
	return receiver != nil && types.IsInterface(receiver.Type())
}

func startsWith(name, words string) bool {
	all := spell.WordsOf(name)
	return len(all) > 0 && all[:1].Has(words)
}
