package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// A generic reconciler tells its kinds apart with `switch any(object).(type)`. In the reading for one kind, the cases of
// the others never run.

func (in *instance) casesRuledOut() []ast.Stmt {
	if in.arguments == nil {
		return nil
	}
	var skipped []ast.Stmt
	for _, typeSwitch := range in.indexOf(in.f).typeSwitches {
		actual := in.typeOf(switchedOn(in.info, typeSwitch))
		for _, clause := range typeSwitch.Body.List {
			listed := clause.(*ast.CaseClause).List
			mayMatch := func(e ast.Expr) bool { return mayBeSame(actual, in.typeOf(e)) }
			if len(listed) > 0 && !slices.ContainsFunc(listed, mayMatch) {
				skipped = append(skipped, clause)
			}
		}
	}
	return skipped
}

// switchedOn returns x for `switch any(x).(type)`, or nil.
func switchedOn(info *gotypes.Info, typeSwitch *ast.TypeSwitchStmt) ast.Expr {
	for node := range ast.Preorder(typeSwitch.Assign) {
		if assertion, ok := node.(*ast.TypeAssertExpr); ok {
			operand := gotypes.Asserted(assertion)
			if conversion, ok := operand.(*ast.CallExpr); ok && info.TypeAndValue(conversion.Fun).IsType() && len(conversion.Args) == 1 {
				return conversion.Args[0]
			}
			return operand
		}
	}
	return nil
}

func mayBeSame(a, b types.Type) bool {
	isVague := func(t types.Type) bool { return isOpen(pointeeType(t)) || namedOf(t) == nil }
	if isVague(a) || isVague(b) {
		return true
	}
	return sameOrigin(namedOf(a), namedOf(b))
}

// reaches reports whether the code at a place may run in this reading.
func (in *instance) reaches(pos token.Pos) bool {
	return !slices.ContainsFunc(in.skipped, func(clause ast.Stmt) bool { return spanOf(clause).holds(pos) })
}
