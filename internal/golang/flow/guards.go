package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// Shared code often does a job only `if option != nil`, or only in the else, and one kind's controller always takes the other
// way. What is written there proves nothing for that kind. No other test is followed.

// guard is code that runs only if a parameter passes a test.
type guard struct {
	span
	zeroTest
}

// zeroTest says that a variable is zero, or that it is not.
type zeroTest struct {
	name   *ast.Ident
	isZero bool
}

func (s *solver) guardsOf(f *function, n *ast.IfStmt) []guard {
	var all []guard
	add := func(guarded span, outcome bool) {
		for _, test := range s.testsPassed(n.Cond, outcome) {
			all = append(all, guard{guarded, test})
		}
	}
	add(spanOf(n.Body), true)
	body, _ := f.body[0].(*ast.BlockStmt)
	if body != nil && endsInReturn(n.Body) && slices.Contains(body.List, ast.Stmt(n)) {
		add(span{n.Body.End(), body.End()}, false)
	} else if n.Else != nil {
		add(spanOf(n.Else), false)
	}
	return slices.DeleteFunc(all, func(g guard) bool { return s.parameterIndex(f, g.name) < 0 })
}

// testsPassed returns what is certain of variables if a condition has that outcome.
func (s *solver) testsPassed(condition ast.Expr, outcome bool) []zeroTest {
	switch e := ast.Unparen(condition).(type) {
	case *ast.Ident:
		return []zeroTest{{e, !outcome}}
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return s.testsPassed(e.X, !outcome)
		}
	case *ast.BinaryExpr:
		// Both sides are certain if an "and" holds, or if an "or" does not.
		both := token.LAND
		equal := token.EQL
		if !outcome {
			both = token.LOR
			equal = token.NEQ
		}
		if e.Op == both {
			return append(s.testsPassed(e.X, outcome), s.testsPassed(e.Y, outcome)...)
		}
		isComparison := e.Op == token.EQL || e.Op == token.NEQ
		if name, ok := e.X.(*ast.Ident); ok && isComparison && s.isZeroConstant(e.Y) {
			return []zeroTest{{name, e.Op == equal}}
		}
	}
	return nil
}

// isPlainlyNotZero holds for a function, an address and a constant other than zero.
func (s *solver) isPlainlyNotZero(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.FuncLit:
		return true
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return true
		}
	case *ast.Ident, *ast.SelectorExpr:
		if _, isFunction := s.info.Use(nameIn(e)).(*types.Func); isFunction {
			return true
		}
	}
	value := s.info.TypeAndValue(e).Value
	return value != nil && !isZero(value)
}

func (s *solver) isZeroConstant(e ast.Expr) bool {
	name, _ := e.(*ast.Ident)
	if _, isNil := s.info.Use(name).(*types.Nil); isNil {
		return true
	}
	value := s.info.TypeAndValue(e).Value
	return value != nil && isZero(value)
}

// parameterIndex returns -1 for any other name.
func (s *solver) parameterIndex(f *function, name *ast.Ident) int {
	v := s.info.Use(name)
	if v == nil || f.isVariables() || !f.declares(v) {
		return -1
	}
	return slices.IndexFunc(namesIn(f.header.Params), func(param *ast.Ident) bool { return param != nil && param.Pos() == v.Pos() })
}

// alwaysIs reports whether a value is always zero, or never. A parameter is if each caller of the reading gives it such a value.
func (in *instance) alwaysIs(e ast.Expr, isZero bool) bool {
	name, _ := e.(*ast.Ident)
	i := in.parameterIndex(in.f, name)
	switch {
	case i < 0 && isZero:
		return in.isZeroConstant(e)
	case i < 0:
		return in.isPlainlyNotZero(e)
	}
	v := in.info.Use(name).(*types.Var)
	claim := zeroClaim{v, isZero}
	if _, isKnown := in.zeros[claim]; !isKnown {
		// A call that leads back here may give any value.
		put(&in.zeros, claim, false)
		in.zeros[claim] = len(in.f.locals[v]) == 0 && in.holdsForEachCall(func(c *call) bool {
			isWrittenOut := c.syntax != nil && i < len(c.syntax.Args) && !in.f.isVariadic()
			return isWrittenOut && c.at.in.alwaysIs(c.syntax.Args[i], isZero)
		})
	}
	return in.zeros[claim]
}

// zeroClaim is that a parameter is always zero, or never.
type zeroClaim struct {
	parameter *types.Var
	isZero    bool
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
		if g.holds(at.pos) && in.alwaysIs(g.name, !g.isZero) {
			return true
		}
	}
	if in.isShutOut == nil {
		// A call that leads back here finds it false.
		in.isShutOut = new(false)
		*in.isShutOut = in.holdsForEachCall(func(c *call) bool { return c.at.isShutOut() })
	}
	return *in.isShutOut
}
