package flow

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// Following values may lose a trail without a sign. So a condition's type is ruled out only if each mention of its text
// is accounted for in another way too: by its syntax it is read or put in some other field, or it was seen to arrive in
// a status.

// mentions are the uses of texts in the code that ships.
type mentions struct {
	*solver
	// constants may be stored as a type, as far as the syntax around them tells.
	constants []mention
	// outcomes holds what becomes of each variable's value.
	outcomes map[*types.Var]*outcome
	callers  map[*function][]*function
}

type mention struct {
	text string
	pos  token.Pos
	in   *function
	outcome
}

// outcome is what the syntax does with a value.
type outcome struct {
	mayBeStored bool
	// into are the variables and parameters that get it.
	into []*types.Var
}

// arrival is a mention that reached some status, in the readings for a kind.
type arrival struct {
	pos    token.Pos
	anchor *kind
}

func (s *solver) noteArrival(end trail) {
	if o := end.at.source; o.how == text && o.at != nil && o.at.in != nil {
		put(&s.arrivals, arrival{o.at.pos, o.at.in.anchor}, true)
	}
}

// reportMentions doubts each text that is not accounted for, on the kinds that its function works on.
func (s *solver) reportMentions() {
	m := &mentions{solver: s, outcomes: map[*types.Var]*outcome{}, callers: map[*function][]*function{}}
	for _, f := range slices.Concat(s.all, s.variables) {
		if f.isRoot || f.isVariables() {
			m.read(f)
		}
	}
	stored, anchors := m.storedVariables(), s.anchorsOfFunctions()
	for _, found := range m.constants {
		if !found.mayBeStored && !slices.ContainsFunc(found.into, func(v *types.Var) bool { return stored[v] }) {
			continue
		}
		if m.isForUnjudgedKind(found.in) {
			continue
		}
		kinds := anchors[found.in]
		if len(kinds) == 0 {
			kinds = []*kind{cmp.Or(s.kindInSignature(found.in), s.soleKindIn(found.in))}
		}
		for _, k := range kinds {
			if !s.arrivals[arrival{found.pos, k}] {
				s.mayHave(k, found.text, "it is named at "+s.where(&step{pos: found.pos})+", and what becomes of it there was not followed")
			}
		}
	}
}

// isForUnjudgedKind holds for a function that works only on a kind with no CRD here, and for its helpers.
// Nothing is traced from that kind's status, so nothing is seen to arrive there.
func (m *mentions) isForUnjudgedKind(f *function) bool {
	takesOne := func(f *function) bool {
		return m.kindInSignature(f) == nil && len(f.kinds) == 0 && slices.ContainsFunc(m.inputsOf(f), func(t types.Type) bool {
			return m.isOwnType(t) && m.fieldsOf(pointeeType(t))["ObjectMeta"] != nil
		})
	}
	if takesOne(f) {
		return true
	}
	callers := m.callers[f]
	return len(callers) > 0 && !slices.ContainsFunc(callers, func(caller *function) bool { return !takesOne(caller) })
}

func (s *solver) anchorsOfFunctions() map[*function][]*kind {
	anchors := map[*function][]*kind{}
	for key := range s.instances {
		anchors[key.f] = appendNew(anchors[key.f], key.anchor)
	}
	return anchors
}

func (m *mentions) read(outer *function) {
	for f := range m.within(outer) {
		for _, named := range f.names {
			m.callers[named] = append(m.callers[named], f)
		}
		for _, part := range f.body {
			ast.PreorderStack(part, nil, func(node ast.Node, stack []ast.Node) bool { return m.visit(f, node, stack) })
		}
	}
}

func (m *mentions) visit(f *function, node ast.Node, stack []ast.Node) bool {
	switch e := node.(type) {
	case *ast.FuncLit:
		return false
	case *ast.Ident:
		switch object := m.info.Use(e).(type) {
		case *types.Var:
			m.noteVariable(e, object, stack)
		case *types.Const:
			m.noteLabel(f, e, stack)
		}
	case ast.Expr:
		return !mayBeConstantText(e) || !m.noteLabel(f, e, stack)
	}
	return true
}

// mayBeConstantText spares asking the checker about most expressions.
func mayBeConstantText(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.BasicLit, *ast.ParenExpr:
		return true
	case *ast.SelectorExpr:
		_, mayBeImported := e.X.(*ast.Ident)
		return mayBeImported && e.Sel.IsExported()
	case *ast.BinaryExpr:
		return e.Op == token.ADD
	case *ast.CallExpr:
		// It may be a conversion.
		return len(e.Args) == 1
	}
	return false
}

func (m *mentions) noteLabel(f *function, e ast.Expr, stack []ast.Node) (isLabel bool) {
	text := m.labelIn(e)
	if text != "" {
		m.constants = append(m.constants, mention{text, e.Pos(), f, m.outcomeOf(e, stack)})
	}
	return text != ""
}

// labelIn returns the value of a constant that could be a condition's type, or "".
func (m *mentions) labelIn(e ast.Expr) string {
	text, _ := m.textOf(e)
	if name, ok := e.(*ast.SelectorExpr); ok && text == "" && m.importedBy(name) != nil {
		text, _ = constantOf(calleeOf(m.importedBy(name).Path(), "", name.Sel.Name))
	}
	if strings.ContainsAny(text, " %\n") {
		return ""
	}
	return text
}

func (m *mentions) noteVariable(e ast.Expr, v *types.Var, stack []ast.Node) {
	if v.IsField() {
		return
	}
	if held := innermost(known(v.Type())); !isText(held) && !isOpaque(held) {
		return
	}
	if m.outcomes[v] == nil {
		m.outcomes[v] = &outcome{}
	}
	use := m.outcomeOf(e, stack)
	all := m.outcomes[v]
	all.mayBeStored = all.mayBeStored || use.mayBeStored
	all.into = append(all.into, use.into...)
}

// storedVariables returns those whose value may be stored, by themselves or by others that get it.
func (m *mentions) storedVariables() map[*types.Var]bool {
	givers := map[*types.Var][]*types.Var{}
	var queue []*types.Var
	for v, all := range m.outcomes {
		for _, taker := range all.into {
			givers[taker] = append(givers[taker], v)
		}
		if all.mayBeStored {
			queue = append(queue, v)
		}
	}
	stored := map[*types.Var]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if !stored[queue[0]] {
			stored[queue[0]] = true
			queue = append(queue, givers[queue[0]]...)
		}
	}
	return stored
}

// outcomeOf looks at the syntax around a value. The stack ends with the nearest.
func (m *mentions) outcomeOf(value ast.Node, stack []ast.Node) outcome {
	switch around := stack[len(stack)-1].(type) {
	case *ast.ParenExpr, *ast.UnaryExpr, *ast.StarExpr, *ast.CompositeLit:
		return m.outcomeOf(around, stack[:len(stack)-1])
	case *ast.KeyValueExpr:
		return m.storedIn(around.Key)
	case *ast.AssignStmt:
		if i := slices.IndexFunc(around.Rhs, is(value)); i >= 0 {
			return m.storedIn(around.Lhs[i])
		}
	case *ast.ValueSpec:
		if i := slices.IndexFunc(around.Values, is(value)); i >= 0 {
			return m.storedIn(around.Names[i])
		}
	case *ast.RangeStmt:
		return m.storedIn(around.Value)
	case *ast.ReturnStmt:
		return outcome{mayBeStored: true}
	case *ast.SelectorExpr:
		if m.importedBy(around) != nil {
			return m.outcomeOf(around, stack[:len(stack)-1])
		}
		return outcome{mayBeStored: mayStoreText(around.Sel.Name)}
	case *ast.CallExpr:
		if fun := m.info.TypeAndValue(around.Fun); fun.IsType() || fun.IsBuiltin() {
			return m.outcomeOf(around, stack[:len(stack)-1])
		}
		return m.givenTo(around, slices.IndexFunc(around.Args, is(value)))
	}
	return outcome{}
}

func is(value ast.Node) func(ast.Expr) bool { return func(e ast.Expr) bool { return e == value } }

// storedIn is for a value that is given to a variable, a field or a key.
func (m *mentions) storedIn(target ast.Expr) outcome {
	name := nameIn(target)
	if name == nil {
		return outcome{}
	}
	v, _ := m.info.ObjectOf(name).(*types.Var)
	if v != nil && !v.IsField() {
		return outcome{into: []*types.Var{v}}
	}
	if v == nil {
		return outcome{mayBeStored: name.Name == "Type"}
	}
	return outcome{mayBeStored: m.typeFields[v.Origin()]}
}

// givenTo is for an argument of a call.
func (m *mentions) givenTo(call *ast.CallExpr, i int) outcome {
	name := nameIn(call.Fun)
	if i < 0 || name == nil {
		return outcome{}
	}
	callees := m.methodsNamed[name.Name]
	if f := m.staticCallee(call); f != nil {
		callees = []*function{f}
	}
	if len(callees) == 0 {
		return outcome{mayBeStored: mayStoreText(name.Name)}
	}
	if len(callees) > mostGuesses {
		return outcome{mayBeStored: true}
	}
	var all outcome
	for _, f := range callees {
		if params := namesIn(f.header.Params); len(params) > 0 {
			if v, ok := m.info.Def(params[min(i, len(params)-1)]).(*types.Var); ok {
				all.into = append(all.into, v)
			}
		}
	}
	return all
}
