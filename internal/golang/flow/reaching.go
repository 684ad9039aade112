package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"golang.org/x/tools/go/cfg"
)

// A local variable that is used twice, as in `c = first(); set(c); c = second()`, holds one value at a time. So a use gets
// only the assignments that can be the last before it. That is known unless the variable can change in another way.

// order is a function's flow of control.
type order struct {
	// statements are sorted by their place in the source.
	statements []statement
	before     map[*cfg.Block][]*cfg.Block
	entry      *cfg.Block
	// unordered are the variables that a pointer, a closure, a loop's head or a select may change.
	unordered map[*types.Var]bool
	// assigns holds the assignment that a statement makes to a variable.
	assigns  map[statementOf]*assignment
	reaching map[*ast.Ident][]*assignment
}

// statement is a node of the graph.
type statement struct {
	ast.Node
	block *cfg.Block
	index int
}

type statementOf struct {
	ast.Node
	variable *types.Var
}

// used returns the value of a variable where a name stands for it.
func (in *instance) used(v *types.Var, name *ast.Ident) *cell {
	if !in.isOrdered(in.f, v) {
		return in.variable(v)
	}
	last := in.f.order.lastAssignments(v, name)
	switch len(last) {
	case 0:
		return in.variable(v)
	case 1:
		return in.givenBy(v, last[0])
	}
	return in.lazyCell(known(in.arguments.apply(v.Type())), func(c *cell) {
		for _, a := range last {
			in.assign(c, in.givenBy(v, a))
		}
	})
}

// isOrdered holds for a variable that a function gives more than one value, each in a plain statement.
func (s *solver) isOrdered(f *function, v *types.Var) bool {
	values := len(f.locals[v])
	if values > 0 && v.Pos() < f.body[0].Pos() {
		// It is a parameter or a result.
		values++
	}
	isError := v.Type() == types.Universe.Lookup("error").Type()
	return values > 1 && !isError && !s.orderOf(f).unordered[v]
}

// lastAssignments returns those that can be the last before a use, or none if that is not known.
// A nil one stands for the start of the function.
func (o *order) lastAssignments(v *types.Var, use *ast.Ident) []*assignment {
	if _, isKnown := o.reaching[use]; !isKnown {
		o.reaching[use] = o.searchBack(v, use.Pos())
	}
	return o.reaching[use]
}

func (s *solver) orderOf(f *function) *order {
	if f.order != nil {
		return f.order
	}
	body := f.body[0].(*ast.BlockStmt)
	graph := cfg.New(body, func(*ast.CallExpr) bool { return true })
	f.order = &order{
		entry: graph.Blocks[0], before: map[*cfg.Block][]*cfg.Block{}, unordered: s.changedOutOfOrder(body),
		assigns: map[statementOf]*assignment{}, reaching: map[*ast.Ident][]*assignment{},
	}
	f.order.addBlocks(graph)
	for v, all := range f.locals {
		for _, a := range all {
			f.order.addAssignment(v, a)
		}
	}
	return f.order
}

func (o *order) addBlocks(graph *cfg.CFG) {
	for _, block := range graph.Blocks {
		for i, node := range block.Nodes {
			o.statements = append(o.statements, statement{node, block, i})
		}
		for _, next := range block.Succs {
			o.before[next] = append(o.before[next], block)
		}
	}
	slices.SortStableFunc(o.statements, func(a, b statement) int { return int(a.Pos() - b.Pos()) })
}

func (o *order) addAssignment(v *types.Var, a *assignment) {
	at := o.statementAt(a.pos)
	switch at.Node.(type) {
	case *ast.AssignStmt, *ast.IncDecStmt, *ast.ValueSpec:
		o.assigns[statementOf{at.Node, v}] = a
	default:
		o.unordered[v] = true
	}
}

// statementAt returns the zero value for a place that is in none.
func (o *order) statementAt(pos token.Pos) statement {
	next := sort.Search(len(o.statements), func(i int) bool { return o.statements[i].Pos() > pos })
	if next == 0 || o.statements[next-1].End() <= pos {
		return statement{}
	}
	return o.statements[next-1]
}

// searchBack follows each way back from a use to its first assignment. It returns nil if that is too far.
func (o *order) searchBack(v *types.Var, use token.Pos) []*assignment {
	const mostStatements = 500
	start := o.statementAt(use)
	if start.Node == nil {
		return nil
	}
	var last []*assignment
	seen, passed := map[*cfg.Block]bool{}, 0
	for queue := []statement{start}; len(queue) > 0; queue = queue[1:] {
		block := queue[0].block
		passed += 1 + queue[0].index
		if passed > mostStatements {
			return nil
		}
		if a := o.lastIn(block.Nodes[:queue[0].index], v); a != nil || block == o.entry {
			last = appendNew(last, a)
			continue
		}
		for _, earlier := range o.before[block] {
			if !seen[earlier] {
				seen[earlier] = true
				queue = append(queue, statement{block: earlier, index: len(earlier.Nodes)})
			}
		}
	}
	return last
}

func (o *order) lastIn(nodes []ast.Node, v *types.Var) *assignment {
	for _, node := range slices.Backward(nodes) {
		if a := o.assigns[statementOf{node, v}]; a != nil {
			return a
		}
	}
	return nil
}

// changedOutOfOrder returns the variables that may change other than by a plain statement of the body.
func (s *solver) changedOutOfOrder(body *ast.BlockStmt) map[*types.Var]bool {
	changed := map[*types.Var]bool{}
	note := func(e ast.Expr) {
		name, _ := ast.Unparen(e).(*ast.Ident)
		if v, ok := s.info.ObjectOf(name).(*types.Var); ok {
			changed[v] = true
		}
	}
	ast.PreorderStack(body, nil, func(node ast.Node, stack []ast.Node) bool {
		if inPlace := s.usedInPlace(node); inPlace != nil {
			note(inPlace)
		}
		if targets := targetsOf(node); len(targets) > 0 && runsOutOfOrder(node, stack) {
			for _, target := range targets {
				note(target)
			}
		}
		return true
	})
	return changed
}

// usedInPlace returns the operand whose own memory an expression may lead to, or nil.
func (s *solver) usedInPlace(node ast.Node) ast.Expr {
	switch e := node.(type) {
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return e.X
		}
	case *ast.SelectorExpr:
		if t := known(s.info.TypeOf(e.X)); !isPointer(t) && !underlyingIs[*types.Interface](t) {
			return e.X
		}
	case *ast.IndexExpr:
		if t := known(s.info.TypeOf(e.X)); isOpaque(t) {
			return e.X
		}
	}
	return nil
}

func targetsOf(node ast.Node) []ast.Expr {
	switch n := node.(type) {
	case *ast.AssignStmt:
		return n.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{n.X}
	case *ast.RangeStmt:
		return []ast.Expr{n.Key, n.Value}
	}
	return nil
}

// runsOutOfOrder holds in a closure, and for a case of a select, which the graph runs whether or not it is chosen.
func runsOutOfOrder(node ast.Node, stack []ast.Node) bool {
	if clause, ok := stack[len(stack)-1].(*ast.CommClause); ok && clause.Comm == node {
		return true
	}
	return slices.ContainsFunc(stack, func(outer ast.Node) bool {
		_, isClosure := outer.(*ast.FuncLit)
		return isClosure
	})
}
