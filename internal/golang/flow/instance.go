package flow

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
)

// instance is one reading of a function. A function is read more than once to keep its callers' values apart.
type instance struct {
	*solver
	instanceKey
	// depth counts the calls since the last reading that callers share.
	depth     int
	bindings  []*binding
	variables map[*types.Var]*cell
	// given holds a variable's value after each assignment, where their order is followed.
	given map[givenValue]*cell
	// params holds the parameters that are in use, by index. The receiver's is -1.
	params  map[int]*cell
	results map[int]*cell
	calls   map[*ast.CallExpr]*call
	// skipped are the cases of type switches that its type arguments rule out.
	skipped []ast.Stmt
	// entry and isShutOut are nil until they are worked out.
	entry     *entry
	isShutOut *bool
	// zeros remembers what alwaysIs found for each parameter.
	zeros map[zeroClaim]bool
}

// instanceKey is what the callers that share a reading have in common.
type instanceKey struct {
	f   *function
	env *instance
	// only is the one call that the reading is for, or nil.
	only *call
	// anchor is the kind that the callers work on, or nil.
	anchor    *kind
	arguments *typeArguments
	// doubt says why the code may never run, or not with these values.
	doubt string
}

// binding joins a call to a reading of its callee.
type binding struct {
	call *call
	// receiver is nil unless the callee is a method.
	receiver *cell
}

const receiverIndex = -1

// start sets up what the function does. Values are worked out only as far as something wants them.
func (in *instance) start() {
	x := in.indexOf(in.f)
	in.spend(len(x.stores) + len(x.calls))
	for _, a := range x.stores {
		if in.reaches(a.pos) {
			in.after(a.gate, func() { in.runStore(a) })
		}
	}
	for i, e := range x.calls {
		for _, g := range x.callGates[i] {
			if in.reaches(e.Pos()) {
				in.after(g, func() { in.callOf(e) })
			}
		}
	}
	for _, literal := range x.closures {
		if f := in.literals[literal]; in.reaches(f.from) {
			in.after(&f.matters, func() { in.closures = append(in.closures, ref{how: closure, function: f, env: in}) })
		}
	}
	for _, literal := range x.foreignLiterals {
		in.giveLiteralAway(literal)
	}
	for _, e := range x.mislaid {
		in.lose(in.value(e), &source{how: lost, at: in.at(e), why: "its address is put in a []any at " + in.where(in.at(e))})
	}
	for _, e := range x.documented {
		in.encode(in.value(e), in.at(e))
	}
}

func (in *instance) at(node ast.Node) *step { return &step{in: in, pos: node.Pos()} }

func (in *instance) typeOf(e ast.Expr) types.Type {
	return known(in.arguments.apply(in.info.TypeOf(e)))
}

func (in *instance) variable(v *types.Var) *cell {
	for !in.f.declares(v) {
		if in.env == nil {
			return in.global(v)
		}
		in = in.env
	}
	if in.variables[v] == nil {
		put(&in.variables, v, in.lazyCell(known(in.arguments.apply(v.Type())), func(c *cell) { in.fillVariable(c, v) }))
	}
	return in.variables[v]
}

func (in *instance) fillVariable(c *cell, v *types.Var) {
	if in.isOrdered(in.f, v) {
		in.assign(c, in.givenBy(v, nil))
		for _, a := range in.f.locals[v] {
			in.assign(c, in.givenBy(v, a))
		}
		return
	}
	in.fillFromCaller(c, v)
	for _, a := range in.f.locals[v] {
		in.fillFrom(c, a)
	}
}

type givenValue struct {
	variable *types.Var
	by       *assignment
}

// givenBy returns a variable's value after an assignment, or at the start of the function if that is nil.
func (in *instance) givenBy(v *types.Var, a *assignment) *cell {
	key := givenValue{v, a}
	if in.given[key] == nil {
		put(&in.given, key, in.lazyCell(known(in.arguments.apply(v.Type())), func(c *cell) {
			if a == nil {
				in.fillFromCaller(c, v)
			} else {
				in.fillFrom(c, a)
			}
		}))
	}
	return in.given[key]
}

func (in *instance) fillFrom(c *cell, a *assignment) {
	in.connect(c, edge{from: in.assigned(a, c.typ), at: &step{in: in, pos: a.pos}})
}

func (in *instance) fillFromCaller(c *cell, v *types.Var) {
	isNamed := func(name *ast.Ident) bool { return name != nil && name.Pos() == v.Pos() }
	if slices.ContainsFunc(namesIn(in.f.receiver), isNamed) {
		in.useParam(receiverIndex, c)
		return
	}
	if i := slices.IndexFunc(namesIn(in.f.header.Params), isNamed); i >= 0 {
		in.useParam(i, c)
		return
	}
	if slices.ContainsFunc(namesIn(in.f.header.Results), isNamed) && in.isOrdered(in.f, v) {
		in.assign(c, in.zeroValue(c.typ, &step{in: in, pos: v.Pos()}))
	}
}

func (in *instance) useParam(i int, c *cell) {
	put(&in.params, i, c)
	for _, b := range in.bindings {
		in.pass(b, i)
	}
}

func (in *instance) bind(b *binding) {
	in.bindings = append(in.bindings, b)
	for _, i := range slices.Sorted(maps.Keys(in.params)) {
		in.pass(b, i)
	}
}

func (in *instance) pass(b *binding, i int) {
	value := b.receiver
	if i != receiverIndex {
		value = b.call.argumentFor(in.f, i, in.params[i].typ)
	}
	in.connect(in.params[i], edge{from: value, at: &step{in: b.call.at.in, pos: b.call.at.pos, into: in}})
}

func (in *instance) result(i int) *cell {
	names := namesIn(in.f.header.Results)
	if i >= len(names) {
		return nil
	}
	if in.results[i] != nil {
		return in.results[i]
	}
	// A deferred function may still change a result that has a name.
	if named, ok := in.info.Def(names[i]).(*types.Var); ok {
		put(&in.results, i, in.variable(named))
	} else {
		put(&in.results, i, in.newCell(in.resultType(i)))
	}
	in.whenWanted(in.results[i], func() {
		for _, a := range in.f.returns[i] {
			in.connect(in.results[i], edge{from: in.assigned(a, in.results[i].typ), at: &step{in: in, pos: a.pos}})
		}
	})
	return in.results[i]
}

func (in *instance) resultType(i int) types.Type {
	for _, result := range in.f.header.Results.List {
		i -= max(len(result.Names), 1)
		if i < 0 {
			return in.typeOf(result.Type)
		}
	}
	return nil
}

// assigned returns the value that an assignment gives to a target of the type.
func (in *instance) assigned(a *assignment, typ types.Type) *cell {
	if !in.reaches(a.pos) {
		return nil
	}
	at := &step{in: in, pos: a.pos}
	switch a.takes {
	case takesValue:
		return in.value(a.value)
	case takesResult:
		return in.callOf(a.value.(*ast.CallExpr)).result(a.result)
	case takesElement:
		return in.ranged(a.value, elementKey, typ)
	case takesKey:
		return in.ranged(a.value, mapKey, typ)
	case takesCase:
		return in.asserted(in.value(a.value), typ)
	case takesZero:
		return in.zeroValue(typ, at)
	}
	return in.sourceCell(typ, &source{how: computed, at: at})
}

func (in *instance) fieldNamedBy(target ast.Expr) *types.Var {
	selector, ok := ast.Unparen(target).(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	if v, ok := in.info.Use(selector.Sel).(*types.Var); ok && v.IsField() {
		return v.Origin()
	}
	return nil
}

func (in *instance) runStore(a *assignment) {
	_, isVariable := ast.Unparen(a.target).(*ast.Ident)
	at := &step{in: in, pos: a.pos, isStore: !isVariable || a.sends}
	if a.sends {
		value := in.value(a.value)
		in.parts(in.value(a.target), elementKey, func(target *cell) { in.store(target, value, at) })
		return
	}
	value := in.assigned(a, in.typeOf(a.target))
	field := in.fieldNamedBy(a.target)
	if in.f.isVariables() && value.isEmptyText() {
		// The linker may set it, as it does a version.
		value = in.computed(value.typ, a.target)
	}
	reached := in.noteWrite(field, a, at)
	in.places(a.target, func(target *cell) {
		*reached = true
		if in.replacesItem(a, target) {
			in.noteObjectAround(target)
			in.connect(target, edge{from: value, at: at, isMixed: true})
		} else {
			in.store(target, value, at)
		}
	})
	switch target := ast.Unparen(a.target).(type) {
	case *ast.IndexExpr:
		if container := in.typeOf(target.X); isMap(container) || isOpaque(container) {
			key := in.value(target.Index)
			in.parts(in.value(target.X), mapKey, func(keys *cell) { in.store(keys, key, at) })
		}
	case *ast.SelectorExpr:
		if field == nil && a.value != nil && in.isCode(in.typeOf(a.value)) {
			// As in cmd.RunE = run, the other module's code calls it.
			in.hand(value, at)
		}
	}
}

func (c *cell) isEmptyText() bool { return isText(c.typ) && c.source != nil && c.source.how == zero }

// replacesItem holds for `if same { list[i] = item }`. That puts no new item in a list, and the list may be that of a copy,
// which shares its items with the original.
func (in *instance) replacesItem(a *assignment, target *cell) bool {
	isItemOfObject := target.key == elementKey && target.object != nil && isStruct(target.typ)
	if !isItemOfObject || isMap(target.parent.typ) {
		return false
	}
	return slices.ContainsFunc(in.f.ifs, func(n *ast.IfStmt) bool { return n.Body.Pos() <= a.pos && a.pos < n.End() })
}

// global returns the cell of a package's variable.
func (s *solver) global(v *types.Var) *cell {
	if s.globals[v] == nil {
		s.globals[v] = s.lazyCell(known(v.Type()), func(c *cell) {
			if from := s.calleeIn(v.Pkg(), "", v.Name()); from.library != "" {
				s.assign(c, s.sourceCell(c.typ, &source{how: outside, from: from}))
			} else {
				s.arm(v)
				s.initialise(s.program.SourceOf(v.Pkg()))
			}
		})
	}
	return s.globals[v]
}

// put makes a map when it gets its first entry. Most of an instance's never do.
func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
