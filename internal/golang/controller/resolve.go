package controller

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"

	"golang.org/x/tools/go/ast/edge"

	"github.com/colvet/colvet/internal/sys/spell"
)

// The checker gives up on an expression that involves a foreign type, such as a type assertion on a client.Object
// or a generated DeepCopy. The functions here go on from where it stopped.

// objectOf returns what a name or a selector stands for, or nil.
func (c *code) objectOf(at site) types.Object {
	var object types.Object
	switch e := at.Node().(type) {
	case *ast.ParenExpr:
		return c.objectOf(at.with(e.X))
	case *ast.Ident:
		if object = c.Info.Uses[e]; object == nil {
			object = c.Info.Defs[e]
		}
		if object == nil && at.ParentEdgeKind() != edge.KeyValueExpr_Key {
			object = c.fileOf(at).pkg.Types.Scope().Lookup(e.Name)
		}
	case *ast.SelectorExpr:
		if object = c.Info.Uses[e.Sel]; object == nil {
			object = c.selected(at, e)
		}
	case *ast.IndexExpr:
		return notVariable(c.objectOf(at.with(e.X)))
	case *ast.IndexListExpr:
		return notVariable(c.objectOf(at.with(e.X)))
	}
	switch generic := object.(type) {
	case *types.Func:
		return generic.Origin()
	case *types.Var:
		return generic.Origin()
	}
	return object
}

// notVariable tells f[T] from list[i].
func notVariable(object types.Object) types.Object {
	if _, isVariable := object.(*types.Var); isVariable {
		return nil
	}
	return object
}

func (c *code) selected(at site, e *ast.SelectorExpr) types.Object {
	if importPath := c.importNamed(at.with(e.X)); importPath != "" {
		if pkg := c.Imported(importPath); pkg != nil && pkg.Types != nil {
			return pkg.Types.Scope().Lookup(e.Sel.Name)
		}
		return nil
	}
	holder := c.typeOf(at.with(e.X))
	if holder == nil {
		return nil
	}
	object, _, _ := types.LookupFieldOrMethod(holder, true, c.fileOf(at).pkg.Types, e.Sel.Name)
	return object
}

// writtenType returns the type of a literal as it is written, there or on the list around it, and its last name.
func (c *code) writtenType(literal site) (site, string) {
	for at := literal; ; at = at.parent() {
		switch n := at.Node().(type) {
		case *ast.CompositeLit:
			if n.Type != nil {
				return elementType(at.with(n.Type)), nameOf(elementType(at.with(n.Type)).expr())
			}
		case *ast.KeyValueExpr, *ast.UnaryExpr:
		default:
			return literal, ""
		}
	}
}

func elementType(at site) site {
	switch e := at.Node().(type) {
	case *ast.ArrayType:
		return elementType(at.with(e.Elt))
	case *ast.MapType:
		return elementType(at.with(e.Value))
	case *ast.Ellipsis:
		return elementType(at.with(e.Elt))
	case *ast.StarExpr:
		return elementType(at.with(e.X))
	}
	return at
}

// typeOf returns the type of a value or of a type's name, less any pointer. It is nil if that is not known.
func (c *code) typeOf(at site) types.Type { return c.typeOfValue(value{site: at}) }

func (c *code) typeOfValue(v value) types.Type {
	var t types.Type
	switch at := v.bare(); e := at.Node().(type) {
	case *ast.Ident, *ast.SelectorExpr:
		t = c.typeOfObject(c.objectOf(at))
	case *ast.TypeAssertExpr:
		if e.Type != nil && v.result == 0 {
			t = c.typeOf(at.with(e.Type))
		}
	case *ast.CompositeLit:
		t = c.typeOfLiteral(at, e)
	case *ast.IndexExpr:
		if t = c.typeOfObject(c.objectOf(at)); t == nil {
			t = c.typeOfValue(value{site: at.with(e.X), isElement: true})
		}
	case *ast.IndexListExpr:
		t = c.typeOfObject(c.objectOf(at))
	case *ast.CallExpr:
		t = c.resultOf(at, e, v.result)
	}
	if t = known(t); t != nil && v.isElement {
		container, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok {
			return nil
		}
		return known(container.Elem())
	}
	return t
}

func (c *code) typeOfLiteral(at site, literal *ast.CompositeLit) types.Type {
	written, name := c.writtenType(at)
	if name == "" {
		return nil
	}
	element := c.typeOf(written)
	if literal.Type != nil && at.with(literal.Type) != written && element != nil {
		return types.NewSlice(element)
	}
	if element != nil && literal.Type == nil {
		// In a literal of a named list, the elements leave their type out too.
		if list, ok := element.Underlying().(interface{ Elem() types.Type }); ok {
			return list.Elem()
		}
	}
	return element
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

func (c *code) typeOfObject(object types.Object) types.Type {
	if object == nil {
		return nil
	}
	_, isSpelt := c.typeExprs[object]
	if known(object.Type()) != nil || isSpelt || len(c.assigned[object]) == 0 {
		return object.Type()
	}
	return c.inferred.get(object, func() types.Type { return c.typeOfValue(c.assigned[object][0]) })
}

func (c *code) resultOf(at site, call *ast.CallExpr, index int) types.Type {
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "DeepCopy" {
		return c.typeOf(at.with(method.X))
	}
	if nameOf(call.Fun) == "new" && len(call.Args) == 1 {
		return c.typeOf(at.with(call.Args[0]))
	}
	t := c.typeOf(at.with(call.Fun))
	if t == nil {
		return nil
	}
	signature, isFunction := t.Underlying().(*types.Signature)
	switch {
	case !isFunction:
		return t
	case index < signature.Results().Len():
		return signature.Results().At(index).Type()
	}
	return nil
}

// isConversion holds for T(x) and (*T)(x). For another module's T, only its name can tell.
func (c *code) isConversion(at site, call *ast.CallExpr) bool {
	if len(call.Args) != 1 {
		return false
	}
	fun := at.with(call.Fun).bare()
	_, isType := c.objectOf(fun).(*types.TypeName)
	_, isList := fun.Node().(*ast.ArrayType)
	return isType || isList || nameOf(call.Fun) == "string" || spell.WordsOf(c.foreignOf(fun).name).Ends("type reason phase state")
}

// textOf returns the value of a string literal or of a string constant.
func (c *code) textOf(at site) (string, bool) {
	switch e := at.Node().(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil && e.Kind == token.STRING
	case *ast.Ident, *ast.SelectorExpr:
		return c.TextOf(c.objectOf(at))
	}
	return "", false
}

// chain returns an expression and those that it selects from: a.b[0].c, a.b[0], a.b, a.
func (c *code) chain(at site) []site {
	at = at.bare()
	switch e := at.Node().(type) {
	case *ast.SelectorExpr:
		if c.importNamed(at.with(e.X)) == "" {
			return append([]site{at}, c.chain(at.with(e.X))...)
		}
	case *ast.IndexExpr:
		return append([]site{at}, c.chain(at.with(e.X))...)
	case *ast.SliceExpr:
		return append([]site{at}, c.chain(at.with(e.X))...)
	}
	return []site{at}
}
