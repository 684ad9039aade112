package controller

import (
	"go/ast"
	"go/types"
)

// foreignName is a name that another module declares. The zero value is none.
type foreignName struct{ importPath, name string }

// foreignOf returns what pkg.Name stands for, if that is another module's.
func (c *code) foreignOf(at site) foreignName {
	switch e := at.Node().(type) {
	case *ast.SelectorExpr:
		if importPath := c.importNamed(at.with(e.X)); importPath != "" && c.Imported(importPath) == nil {
			return foreignName{importPath, e.Sel.Name}
		}
	case *ast.IndexExpr:
		return c.foreignOf(at.with(e.X))
	case *ast.IndexListExpr:
		return c.foreignOf(at.with(e.X))
	}
	return foreignName{}
}

// foreignTypeOf returns the type of a value, or of its elements, as far as the source spells out another module's.
// For the result of another module's function, it is that function.
func (c *code) foreignTypeOf(at site) foreignName {
	switch at = at.bare(); e := at.Node().(type) {
	case *ast.CompositeLit:
		written, _ := c.writtenType(at)
		return c.foreignOf(written)
	case *ast.TypeAssertExpr:
		if e.Type != nil {
			return c.foreignOf(elementType(at.with(e.Type)))
		}
	case *ast.IndexExpr:
		return c.foreignTypeOf(at.with(e.X))
	case *ast.CallExpr:
		if method, ok := e.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "DeepCopy" {
			return c.foreignTypeOf(at.with(method.X))
		}
		return c.foreignOf(at.with(e.Fun))
	case *ast.Ident, *ast.SelectorExpr:
		object := c.objectOf(at)
		if object == nil {
			return foreignName{}
		}
		return c.foreignTypes.get(object, func() foreignName {
			if written, ok := c.typeExprs[object]; ok {
				return c.foreignOf(elementType(written))
			}
			if values := c.assigned[object]; len(values) > 0 {
				return c.foreignTypeOf(values[0].site)
			}
			return foreignName{}
		})
	}
	return foreignName{}
}

// importNamed returns the import path that a name stands for, or "".
func (c *code) importNamed(at site) string {
	name, ok := at.Node().(*ast.Ident)
	if !ok {
		return ""
	}
	if _, isVariable := c.Info.Uses[name].(*types.Var); isVariable {
		return ""
	}
	return c.fileOf(at).imports[name.Name]
}
