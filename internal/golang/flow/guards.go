package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// Shared code often does a job only `if option != nil`, and one kind's controller always passes nil. What is written
// there proves nothing for that kind. No other test is followed.

// guard is code that runs only if a parameter is not zero.
type guard struct {
	from, to  token.Pos
	parameter *ast.Ident
}

func (s *solver) guardsOf(f *function, n *ast.IfStmt) []guard {
	var all []guard
	for _, name := range s.notZeroIf(n.Cond, true) {
		all = append(all, guard{n.Body.Pos(), n.Body.End(), name})
	}
	body, _ := f.body[0].(*ast.BlockStmt)
	if body != nil && endsInReturn(n.Body) && slices.Contains(body.List, ast.Stmt(n)) {
		for _, name := range s.notZeroIf(n.Cond, false) {
			all = append(all, guard{n.Body.End(), body.End(), name})
		}
	}
	return slices.DeleteFunc(all, func(g guard) bool { return s.parameterIndex(f, g.parameter) < 0 })
}

// notZeroIf returns the variables that cannot be zero if a condition has that outcome.
func (s *solver) notZeroIf(condition ast.Expr, outcome bool) []*ast.Ident {
	switch e := ast.Unparen(condition).(type) {
	case *ast.Ident:
		if outcome {
			return []*ast.Ident{e}
		}
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return s.notZeroIf(e.X, !outcome)
		}
	case *ast.BinaryExpr:
		both, differs := token.LAND, token.NEQ
		if !outcome {
			both, differs = token.LOR, token.EQL
		}
		if e.Op == both {
			return append(s.notZeroIf(e.X, outcome), s.notZeroIf(e.Y, outcome)...)
		}
		if name, ok := e.X.(*ast.Ident); ok && e.Op == differs && s.isZeroConstant(e.Y) {
			return []*ast.Ident{name}
		}
	}
	return nil
}

func (s *solver) isZeroConstant(e ast.Expr) bool {
	name, _ := e.(*ast.Ident)
	_, isNil := s.info.Use(name).(*types.Nil)
	return isNil || s.info.TypeAndValue(e).Value != nil && isZero(s.info.TypeAndValue(e).Value)
}

// parameterIndex returns -1 for any other name.
func (s *solver) parameterIndex(f *function, name *ast.Ident) int {
	v := s.info.Use(name)
	if v == nil || f.isVariables() || !f.declares(v) {
		return -1
	}
	return slices.IndexFunc(namesIn(f.header.Params), func(param *ast.Ident) bool { return param != nil && param.Pos() == v.Pos() })
}

// isAlwaysZero holds for a zero, and for a parameter that each caller of the reading gives one.
func (in *instance) isAlwaysZero(e ast.Expr) bool {
	name, _ := e.(*ast.Ident)
	i := in.parameterIndex(in.f, name)
	if i < 0 {
		return in.isZeroConstant(e)
	}
	v := in.info.Use(name).(*types.Var)
	if _, isKnown := in.zeros[v]; !isKnown {
		// A call that leads back here counts as giving a value.
		put(&in.zeros, v, false)
		in.zeros[v] = len(in.f.locals[v]) == 0 && in.holdsForEachCall(func(c *call) bool {
			return c.syntax != nil && i < len(c.syntax.Args) && !in.f.isVariadic() && c.at.in.isAlwaysZero(c.syntax.Args[i])
		})
	}
	return in.zeros[v]
}

func (in *instance) holdsForEachCall(holds func(*call) bool) bool {
	in.spend(len(in.bindings))
	return len(in.bindings) > 0 && !slices.ContainsFunc(in.bindings, func(b *binding) bool { return !holds(b.call) })
}

// isShutOut holds for a step that a guard keeps from running, in its own reading or at each call of that.
func (at *step) isShutOut() bool {
	in := at.in
	if in == nil {
		return false
	}
	for _, g := range in.f.guards {
		if g.from <= at.pos && at.pos < g.to && in.isAlwaysZero(g.parameter) {
			return true
		}
	}
	if in.isShutOut == nil {
		in.isShutOut = new(false)
		*in.isShutOut = in.holdsForEachCall(func(c *call) bool { return c.at.isShutOut() })
	}
	return *in.isShutOut
}
