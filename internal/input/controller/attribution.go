package controller

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/colvet/colvet/internal/input/gotypes"
)

// kinds is a small set.
type kinds []*Kind

func (set kinds) plus(more ...*Kind) kinds {
	for _, k := range more {
		if !slices.Contains(set, k) {
			set = append(slices.Clip(set), k)
		}
	}
	return set
}

// kindsOfType returns the kinds that have a type as their root. One that only shares the name may be a version
// that is not served.
func (s *source) kindsOfType(t types.Type) kinds {
	named, ok := t.(*types.Named)
	if !ok {
		return nil
	}
	namesakes := s.byName[named.Obj().Name()]
	for _, k := range namesakes {
		if slices.ContainsFunc(k.versions, func(t *gotypes.Type) bool { return t.Name == named.Obj() }) {
			return kinds{k}
		}
	}
	if pkg := named.Obj().Pkg(); len(namesakes) > 0 && pkg != nil && s.Imported(pkg.Path()) != nil && s.Imported(pkg.Path()).IsAPI() {
		return namesakes
	}
	return nil
}

// kindsOf returns the kinds of which an expression is an object, a status or a part of a status.
func (s *source) kindsOf(at site) kinds {
	var found kinds
	inStatus := false
	for i, link := range chain(at.expr) {
		t := s.typeOf(at.with(link))
		if own := s.kindsOfType(t); own != nil && (i == 0 || inStatus) {
			return own
		}
		inStatus = inStatus || nameOf(link) == "Status"
		if t != nil && found == nil {
			status, _ := t.Underlying().(*types.Struct)
			found = s.byStatus[status]
		}
	}
	return found
}

// targetsOf returns the kinds that the statement around an expression hands it to.
func (s *source) targetsOf(at site) kinds {
	found := at.handedTo
	if at.statement == nil {
		return found
	}
	ast.Inspect(at.statement, func(n ast.Node) bool {
		if n == nil || n.Pos() > at.expr.Pos() || n.End() < at.expr.End() {
			return false
		}
		var operands []ast.Expr
		switch n := n.(type) {
		case *ast.AssignStmt:
			operands = n.Lhs
		case *ast.CallExpr:
			operands = slices.Clone(n.Args)
			if method, ok := n.Fun.(*ast.SelectorExpr); ok {
				operands = append(operands, method.X)
				// As in conditionSet.Manage(status).MarkTrue(name).
				if inner, ok := method.X.(*ast.CallExpr); ok {
					operands = append(operands, inner.Args...)
				}
			}
		}
		for _, operand := range operands {
			found = found.plus(s.kindsOf(at.with(operand))...)
		}
		return true
	})
	return found
}

// reach is the kinds that some code may act on. If open is set, it may act on any other too.
type reach struct {
	kinds
	open bool
}

// reachOf goes up from an expression through the callers of its function, until each has told the kind.
func (s *source) reachOf(at site, seen map[*function]bool) reach {
	if found := s.targetsOf(at); found != nil {
		return reach{kinds: found}
	}
	if at.in.writes != nil || seen[at.in] {
		return reach{kinds: at.in.writes}
	}
	seen[at.in] = true
	users := s.usersOf(at.in)
	r := reach{open: len(users) == 0}
	for _, use := range users {
		further := s.reachOf(use, seen)
		r = reach{r.plus(further.kinds...), r.open || further.open}
	}
	return r
}

// possible returns every kind that the code may act on.
func (s *source) possible(r reach) kinds {
	if r.open || len(r.kinds) == 0 {
		return s.analysis.all
	}
	return r.kinds
}
