package controller

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// receiverOf returns what a method is called on.
func (c *code) receiverOf(call site) (site, bool) {
	method, ok := ast.Unparen(call.Node().(*ast.CallExpr).Fun).(*ast.SelectorExpr)
	if !ok || c.importNamed(call.with(method.X)) != "" {
		return site{}, false
	}
	return call.with(method.X), true
}

// operandsOf returns a call's receiver, if it has one, and its arguments.
func (c *code) operandsOf(call site) []site {
	operands := sitesOf(call, call.Node().(*ast.CallExpr).Args)
	if receiver, ok := c.receiverOf(call); ok {
		return append([]site{receiver}, operands...)
	}
	return operands
}

// calleesOf returns the functions of the repository that a call may run.
func (c *code) calleesOf(call site) []*function {
	return c.callees.get(call, func() []*function {
		n := call.Node().(*ast.CallExpr)
		fun := call.with(n.Fun).bare()
		if f := c.functions[fun.Node()]; f != nil {
			return []*function{f}
		}
		object := c.objectOf(fun)
		if f := c.declared[object]; f != nil {
			return []*function{f}
		}
		if variable, ok := object.(*types.Var); ok {
			return c.heldBy(variable, 0)
		}
		if !c.isDynamic(call) {
			return nil
		}
		return slices.DeleteFunc(slices.Clone(c.methods[nameOf(n.Fun)]), func(f *function) bool {
			return len(f.params) != len(n.Args) && !f.isVariadic || !implements(f.object, object)
		})
	})
}

// heldBy returns the functions that a variable or a parameter may hold.
func (c *code) heldBy(variable *types.Var, depth int) []*function {
	const deepest = 3
	var held []*function
	values := c.argumentsFor(variable)
	for _, v := range c.assigned[variable] {
		values = append(values, v.site)
	}
	for _, at := range values {
		object := c.objectOf(at.bare())
		if f := cmp.Or(c.functions[at.Node()], c.declared[object]); f != nil {
			held = append(held, f)
		} else if other, ok := object.(*types.Var); ok && depth < deepest {
			held = append(held, c.heldBy(other, depth+1)...)
		}
	}
	return held
}

// isDynamic holds for a call through one of the repository's interfaces, or on a value of which nothing is known.
func (c *code) isDynamic(call site) bool {
	receiver, isMethod := c.receiverOf(call)
	if !isMethod {
		return false
	}
	if method, ok := c.objectOf(call.with(call.Node().(*ast.CallExpr).Fun)).(*types.Func); ok {
		return method.Signature().Recv() != nil && types.IsInterface(method.Signature().Recv().Type()) && !c.IsVendored(method.Pkg())
	}
	t := c.typeOf(receiver)
	if t != nil {
		return types.IsInterface(t)
	}
	return c.libraryOf(call) == ""
}

// implements reports whether a method's type has every method of the interface that declares the other, by name.
func implements(method, abstract types.Object) bool {
	wanted, ok := abstract.(*types.Func)
	if !ok {
		return true
	}
	contract, ok := wanted.Signature().Recv().Type().Underlying().(*types.Interface)
	receiver := method.(*types.Func).Signature().Recv()
	if !ok || receiver == nil {
		return true
	}
	// A struct that embeds another may have the rest from there, or pass these on to a struct that embeds it.
	if fields := gotypes.StructOf(receiver.Type()); fields != nil && slices.ContainsFunc(slices.Collect(fields.Fields()), (*types.Var).Embedded) {
		return true
	}
	for needed := range contract.ExplicitMethods() {
		if found, _, _ := types.LookupFieldOrMethod(receiver.Type(), true, needed.Pkg(), needed.Name()); found == nil {
			return false
		}
	}
	return true
}

// libraryOf returns the import path of the other module that a call goes to, as far as the source spells it out.
func (c *code) libraryOf(call site) string {
	fun := call.with(call.Node().(*ast.CallExpr).Fun)
	if name := c.foreignOf(fun); name.importPath != "" {
		return name.importPath
	}
	if object := c.objectOf(fun); object != nil && c.IsVendored(object.Pkg()) {
		return object.Pkg().Path()
	}
	receiver, ok := c.receiverOf(call)
	if !ok {
		return ""
	}
	if _, isChained := receiver.Node().(*ast.CallExpr); isChained {
		return c.libraryOf(receiver)
	}
	return c.foreignTypeOf(receiver).importPath
}

// callsOf returns the calls that may run a function.
func (c *code) callsOf(f *function) []site {
	return c.callers.get(f, func() []site {
		var names []string
		if f.object != nil {
			names = append(names, f.object.Name())
		} else {
			names = c.namesGivenTo(f.site)
		}
		var calls []site
		for _, name := range names {
			for _, call := range c.calls[name] {
				if slices.Contains(c.calleesOf(call), f) {
					calls = append(calls, call)
				}
			}
		}
		return calls
	})
}

// namesGivenTo returns those under which a function literal may be called.
func (c *code) namesGivenTo(literal site) []string {
	switch outer := literal.Parent().Node().(type) {
	case *ast.AssignStmt:
		return []string{nameOf(outer.Lhs[min(literal.ParentEdgeIndex(), len(outer.Lhs)-1)])}
	case *ast.ValueSpec:
		return []string{outer.Names[min(literal.ParentEdgeIndex(), len(outer.Names)-1)].Name}
	case *ast.KeyValueExpr:
		return []string{nameOf(outer.Key)}
	case *ast.CallExpr:
		names := []string{""}
		for _, callee := range c.calleesOf(literal.parent()) {
			if param := callee.paramAt(literal.ParentEdgeIndex()); param != nil {
				names = append(names, param.Name())
			}
		}
		return names
	}
	return nil
}

func (f *function) paramAt(index int) *types.Var {
	if f.isVariadic {
		index = min(index, len(f.params)-1)
	}
	if index < 0 || index >= len(f.params) {
		return nil
	}
	return f.params[index]
}

// argumentsAt returns what one call gives to a parameter or to the receiver.
func (c *code) argumentsAt(call site, param *types.Var) []site {
	f := c.paramOf[param]
	if receiver, ok := c.receiverOf(call); ok && param == f.receiver {
		return []site{receiver}
	}
	var given []site
	for i, argument := range call.Node().(*ast.CallExpr).Args {
		if f.paramAt(i) == param {
			given = append(given, call.with(argument))
		}
	}
	return given
}

// argumentsFor returns what all calls give to a variable, if it is a parameter.
func (c *code) argumentsFor(variable *types.Var) []site {
	var given []site
	if f := c.paramOf[variable]; f != nil {
		for _, call := range c.callsOf(f) {
			given = append(given, c.argumentsAt(call, variable)...)
		}
	}
	return given
}

// results returns what a function returns at an index.
func (f *function) results(index int) []value {
	var values []value
	for _, returned := range f.returns {
		if index < len(returned) {
			values = append(values, value{site: returned[index]})
		} else if len(returned) == 1 {
			values = append(values, value{site: returned[0], result: index})
		}
	}
	return values
}

// runs is false for code in an API package that nothing outside such packages calls.
func (c *code) runs(at site) bool {
	if !c.fileOf(at).pkg.IsAPI() {
		return true
	}
	if f := c.declarationAround(at); f != nil && f.object != nil {
		return c.running.get(f, func() bool { return f.object.Name() == "Reconcile" || slices.ContainsFunc(c.callsOf(f), c.runs) })
	}
	for outer := range at.Enclosing(&ast.ValueSpec{}) {
		inFunction := func(use site) bool { return c.declarationAround(use) != nil && c.runs(use) }
		return slices.ContainsFunc(c.uses[c.Info.Defs[outer.Node().(*ast.ValueSpec).Names[0]]], inFunction)
	}
	return false
}
