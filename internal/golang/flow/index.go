package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// indexOf type-checks a function's file if need be, and lists what the function does.
func (s *solver) indexOf(f *function) *index {
	if f.index != nil {
		return f.index
	}
	s.program.CheckBodies(f.file)
	f.index = &index{locals: map[*types.Var][]*assignment{}, returns: map[int][]*assignment{}}
	f.isGenerated = ast.IsGenerated(f.file.File)
	x := indexer{s, f, map[*ast.Ident]bool{}}
	for _, part := range f.body {
		ast.Inspect(part, x.visit)
	}
	s.planWork(f)
	return f.index
}

type indexer struct {
	*solver
	f           *function
	calledNames map[*ast.Ident]bool
}

func (x indexer) visit(node ast.Node) bool {
	x.earn()
	switch n := node.(type) {
	case *ast.FuncLit:
		x.f.closures = append(x.f.closures, n)
		x.literals[n] = &function{file: x.f.file, header: n.Type, body: []ast.Node{n.Body}, outer: x.f, from: n.Pos(), to: n.End()}
		x.indexOf(x.literals[n])
		return false
	case *ast.Ident:
		x.noteName(n)
	case *ast.SelectorExpr:
		x.noteSelection(n)
	case *ast.CallExpr:
		x.calledNames[nameIn(n.Fun)] = true
		x.addSidePath(n, x.weighValues(n.Fun, n.Args))
		if isDocument(known(x.info.TypeOf(n))) {
			x.noteAddresses(n.Args)
		}
		if !gotypes.IsInserted(n) && !x.info.TypeAndValue(n.Fun).IsType() {
			x.f.calls = append(x.f.calls, n)
		}
	case *ast.CompositeLit:
		x.addSidePath(n, x.weighValues(nil, n.Elts))
		if isDocument(known(x.info.TypeOf(n))) {
			x.noteAddresses(n.Elts)
		}
		for _, element := range n.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				x.noteDocumented(n, pair.Value)
			}
		}
		if t := namedOf(known(x.info.TypeOf(n))); t != nil && isOpaque(t) && x.mayGiveAway(n, t) {
			x.f.foreignLiterals = append(x.f.foreignLiterals, n)
		}
	case *ast.IfStmt:
		x.f.ifs = append(x.f.ifs, n)
		x.f.guards = append(x.f.guards, x.guardsOf(x.f, n)...)
		x.f.sidePaths = append(x.f.sidePaths, x.sidePathsOf(n)...)
	case *ast.CaseClause:
		if n.List == nil {
			x.addSidePath(n, elseBranch)
		}
	case *ast.DeferStmt:
		x.f.deferred = append(x.f.deferred, n.Call)
	case ast.Stmt, *ast.ValueSpec:
		x.addAssignments(n)
	}
	return true
}

func (x indexer) addSidePath(node ast.Node, weight int) {
	if weight > 0 {
		x.f.sidePaths = append(x.f.sidePaths, sidePath{spanOf(node), weight})
	}
}

func (x indexer) noteName(name *ast.Ident) {
	switch object := x.info.Use(name).(type) {
	case *types.Func:
		if named := x.functions[object.Origin()]; named != nil && named != x.f {
			named.referrers++
			x.f.names = append(x.f.names, named)
			if !x.calledNames[name] {
				x.f.mentions = append(x.f.mentions, named)
			}
		}
	case *types.TypeName:
		if v := x.versionOf(known(object.Type())); v != nil {
			x.f.kinds = appendNew(x.f.kinds, v.kind)
		}
	}
}

func (x indexer) mayGiveAway(literal *ast.CompositeLit, t *types.Named) bool {
	return t.TypeArgs().Len() > 0 || slices.ContainsFunc(literal.Elts, func(element ast.Expr) bool {
		pair, ok := element.(*ast.KeyValueExpr)
		return ok && x.isCode(known(x.info.TypeOf(pair.Value)))
	})
}

func (x indexer) noteAddresses(values []ast.Expr) {
	for _, value := range values {
		if address, ok := value.(*ast.UnaryExpr); ok && address.Op == token.AND && x.passesStatus(address.X) {
			x.f.mislaid = append(x.f.mislaid, value)
		}
	}
}

func (x indexer) noteDocumented(document, value ast.Expr) {
	if value == nil || !isDocument(known(x.info.TypeOf(document))) {
		return
	}
	typ := x.info.TypeOf(value)
	held := innermost(known(typ))
	mayBeAnything := held == nil || underlyingIs[*types.Interface](held)
	mayBeStatus := typ != nil && mayBeAnything && !x.isPlain(known(typ))
	if mayBeStatus || x.isStatusType(held) || x.versionOf(held) != nil {
		x.f.documented = append(x.f.documented, value)
	}
}

// noteSelection records the names of the methods that may be called through an interface.
func (x indexer) noteSelection(e *ast.SelectorExpr) {
	if isOpen(known(x.info.TypeOf(e.X))) {
		x.selected[e.Sel.Name] = true
	}
}

func (x indexer) addAssignments(node ast.Node) {
	switch n := node.(type) {
	case *ast.AssignStmt:
		if n.Tok == token.ASSIGN || n.Tok == token.DEFINE {
			x.addAll(n.Lhs, n.Rhs)
		} else {
			x.add(&assignment{pos: n.Pos(), target: n.Lhs[0], takes: takesComputed})
		}
	case *ast.IncDecStmt:
		x.add(&assignment{pos: n.Pos(), target: n.X, takes: takesComputed})
	case *ast.ValueSpec:
		var names []ast.Expr
		for _, name := range n.Names {
			names = append(names, name)
		}
		x.addAll(names, n.Values)
	case *ast.RangeStmt:
		x.addRange(n)
	case *ast.SendStmt:
		x.f.stores = append(x.f.stores, &assignment{pos: n.Pos(), target: n.Chan, value: n.Value, sends: true})
	case *ast.ReturnStmt:
		x.addReturn(n)
	case *ast.TypeSwitchStmt:
		x.f.typeSwitches = append(x.f.typeSwitches, n)
		x.addCases(n)
	}
}

// nth returns the assignment to one of so many targets.
func nth(i, targets int, values []ast.Expr) *assignment {
	switch {
	case len(values) == targets:
		return &assignment{value: values[i]}
	case len(values) != 1:
		return &assignment{takes: takesZero}
	}
	if call, ok := ast.Unparen(values[0]).(*ast.CallExpr); ok {
		return &assignment{value: call, takes: takesResult, result: i}
	}
	// The second value of a lookup, a receive or an assertion is whether it worked.
	if i > 0 {
		return &assignment{takes: takesComputed}
	}
	return &assignment{value: values[0]}
}

func (x indexer) addAll(targets, values []ast.Expr) {
	for i, target := range targets {
		a := nth(i, len(targets), values)
		a.pos = target.Pos()
		a.target = target
		x.add(a)
	}
}

func (x indexer) add(a *assignment) {
	if index, ok := a.target.(*ast.IndexExpr); ok && isDocument(known(x.info.TypeOf(index.X))) && !selects(index.X, "Status") {
		x.noteDocumented(index.X, a.value)
		return
	}
	name, isName := ast.Unparen(a.target).(*ast.Ident)
	if !isName {
		if x.isOfZero(a.value) {
			x.addSidePath(a.target, unusualPath)
		}
		x.f.stores = append(x.f.stores, a)
		return
	}
	v, isVariable := x.info.ObjectOf(name).(*types.Var)
	switch {
	case !isVariable || name.Name == "_":
	case x.f.declares(v):
		x.f.locals[v] = append(x.f.locals[v], a)
	default:
		x.f.stores = append(x.f.stores, a)
	}
}

func (x indexer) addRange(n *ast.RangeStmt) {
	first := takesKey
	if underlyingIs[*types.Chan](x.info.TypeOf(n.X)) {
		first = takesElement
	}
	if n.Key != nil {
		x.add(&assignment{pos: n.Key.Pos(), target: n.Key, value: n.X, takes: first})
	}
	if n.Key != nil && n.Value == nil && isOpaque(known(x.info.TypeOf(n.X))) {
		// It may be an iterator or a channel, whose one variable gets the elements.
		x.add(&assignment{pos: n.Key.Pos(), target: n.Key, value: n.X, takes: takesElement})
	}
	if n.Value != nil {
		x.add(&assignment{pos: n.Value.Pos(), target: n.Value, value: n.X, takes: takesElement})
	}
}

func (x indexer) addReturn(n *ast.ReturnStmt) {
	if len(n.Results) == 0 {
		return
	}
	count := x.f.header.Results.NumFields()
	for i := range count {
		a := nth(i, count, n.Results)
		a.pos = n.Pos()
		x.f.returns[i] = append(x.f.returns[i], a)
	}
}

func (x indexer) addCases(n *ast.TypeSwitchStmt) {
	declaration, ok := n.Assign.(*ast.AssignStmt)
	if !ok {
		return
	}
	assertion, ok := declaration.Rhs[0].(*ast.TypeAssertExpr)
	if !ok {
		return
	}
	for _, clause := range n.Body.List {
		if v, ok := x.info.Implicit(clause).(*types.Var); ok {
			x.f.locals[v] = append(x.f.locals[v], &assignment{pos: clause.Pos(), value: gotypes.Asserted(assertion), takes: takesCase})
		}
	}
}
