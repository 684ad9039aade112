package flow

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"sync"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// call is a call in one reading of a function, or one that outside code makes.
type call struct {
	*solver
	at *step
	// syntax is nil for a call from outside, whose arguments come from given and then from rest.
	syntax        *ast.CallExpr
	given         []*cell
	rest          *source
	typeArguments []types.Type
	// These come from the caller's reading.
	depth  int
	anchor *kind
	doubt  string

	arguments map[int]*cell
	results   map[int]*cell
	// providers give the results their values, one for each callee.
	providers []func(i int, result *cell)
	receivers map[*instance]*cell
	outside   map[callee]*outsideCall

	named        *kind
	hasNamedKind bool
}

// callFrom returns a call that is not in the source.
func (s *solver) callFrom(at *step, rest *source, given ...*cell) *call {
	c := &call{solver: s, at: at, given: given, rest: rest}
	if at.in != nil {
		c.depth = at.in.depth
		c.anchor = at.in.anchor
		c.doubt = at.in.doubt
	}
	return c
}

func (in *instance) callOf(e *ast.CallExpr) *call {
	if known := in.calls[e]; known != nil {
		return known
	}
	c := in.callFrom(&step{in: in, pos: e.Lparen}, nil)
	c.syntax = e
	put(&in.calls, e, c)
	in.later(c.resolve)
	return c
}

// resolve finds the callees of a call in the source.
func (c *call) resolve() {
	in, name := c.at.in, nameIn(c.syntax.Fun)
	generic := in.info.Instance(name).TypeArgs
	for argument := range generic.Types() {
		c.typeArguments = append(c.typeArguments, in.arguments.apply(argument))
	}
	fun := withoutTypeArguments(in.info, c.syntax.Fun)
	selector, isSelector := fun.(*ast.SelectorExpr)
	isImported := isSelector && in.importedBy(selector) != nil
	if isSelector && !isImported && !in.info.TypeAndValue(selector.X).IsType() {
		c.callMethod(in.selectionOf(selector))
		return
	}
	if _, isName := fun.(*ast.Ident); !isName && !isImported {
		c.callValue(in.value(fun))
		return
	}
	switch object := in.info.Use(name).(type) {
	case *types.Builtin:
		c.callBuiltin(object.Name())
	case *types.Func:
		if f := in.functionOf(object); f != nil {
			c.enter(target{f: f}, nil)
		} else {
			c.callOutside(in.calleeFor(object), nil)
		}
	case *types.Var:
		c.callValue(in.value(fun))
	case *types.TypeName:
		c.provide(func(_ int, result *cell) { c.assign(result, c.argument(0)) })
	default:
		c.callOutside(in.undeclaredCallee(fun), nil)
	}
}

// withoutTypeArguments returns f for f[T]. An element of a list of functions stays as it is.
func withoutTypeArguments(info *gotypes.Info, fun ast.Expr) ast.Expr {
	switch e := ast.Unparen(fun).(type) {
	case *ast.IndexListExpr:
		return e.X
	case *ast.IndexExpr:
		if _, isVariable := info.Use(nameIn(e.X)).(*types.Var); !isVariable && nameIn(e.X) != nil {
			return e.X
		}
	}
	return ast.Unparen(fun)
}

func (c *call) callMethod(sel selection) {
	c.methods(sel, selectionHandler{own: c.enter, outside: c.callOutside, field: c.callValue})
}

func (c *call) callValue(function *cell) {
	c.watch(function, func(r ref) {
		switch r.how {
		case closure:
			c.callClosure(r)
		case unknown:
			c.callUnseen(r.to.source)
		}
	})
}

// callUnseen calls a function that came from outside. Unless a library made it, it is one of the repository's, which is
// read in any case.
func (c *call) callUnseen(o *source) {
	if o.from.library == "" {
		c.callOutside(callee{library: ownFunctions}, nil)
	} else {
		c.callOutside(o.from, nil)
	}
}

func (c *call) callClosure(r ref) {
	if r.function == nil {
		// It is the body of a loop over an iterator.
		for i, key := range []string{mapKey, elementKey}[:min(c.argumentCount(), 2)] {
			c.assign(c.child(r.to, key), c.argument(i))
		}
		return
	}
	c.enter(target{f: r.function, env: r.env, receiverType: r.typ, isDynamic: r.env != c.at.in}, r.to)
}

// enter joins the call to a function of the repository.
func (c *call) enter(t target, receiver *cell) {
	var once sync.Once
	join := func() { once.Do(func() { c.join(t, receiver) }) }
	c.provide(func(int, *cell) { join() })
	for _, g := range c.gatesOfFunction(t.f) {
		c.after(g, join)
	}
}

func (c *call) join(t target, receiver *cell) {
	in := c.instanceFor(t)
	receivers, isJoined := c.receivers[in]
	if !isJoined {
		if receiver != nil {
			receivers = c.newCell(receiver.typ)
		}
		put(&c.receivers, in, receivers)
		t.f.isCalled = t.f.isCalled || c.syntax != nil
		in.bind(&binding{call: c, receiver: receivers})
		c.provide(func(i int, result *cell) {
			if t.isGuess && isSlice(result.typ) {
				// The lists of every kind would meet here.
				c.assign(result, c.sourceCell(result.typ, &source{how: argument, at: c.at}))
			} else {
				c.connect(result, edge{from: in.result(i), at: c.at})
			}
		})
	}
	c.assign(receivers, receiver)
}

func (c *call) provide(provider func(i int, result *cell)) {
	c.providers = append(c.providers, provider)
	for _, i := range slices.Sorted(maps.Keys(c.results)) {
		c.whenWanted(c.results[i], func() { provider(i, c.results[i]) })
	}
}

func (c *call) result(i int) *cell {
	if c.results[i] == nil {
		result := c.newCell(c.resultType(i))
		put(&c.results, i, result)
		for _, provider := range c.providers {
			c.whenWanted(result, func() { provider(i, result) })
		}
	}
	return c.results[i]
}

func (c *call) resultType(i int) types.Type {
	if c.syntax == nil {
		return nil
	}
	in := c.at.in
	if all, ok := in.info.TypeOf(c.syntax).(*types.Tuple); ok && i < all.Len() {
		return known(in.arguments.apply(all.At(i).Type()))
	}
	return in.typeOf(c.syntax)
}

// nested returns the call in f(g()) whose results are the arguments, or nil.
func (c *call) nested() (*ast.CallExpr, int) {
	if len(c.syntax.Args) != 1 {
		return nil, 0
	}
	inner, isCall := ast.Unparen(c.syntax.Args[0]).(*ast.CallExpr)
	if results, ok := c.info.TypeOf(c.syntax.Args[0]).(*types.Tuple); ok && isCall {
		return inner, results.Len()
	}
	return nil, 0
}

func (c *call) argumentCount() int {
	if c.syntax == nil {
		return len(c.given)
	}
	if inner, count := c.nested(); inner != nil {
		return count
	}
	return len(c.syntax.Args)
}

// argument returns the cell of an argument. One that the call lacks is lost, unless it comes from outside.
func (c *call) argument(i int) *cell {
	if c.arguments[i] == nil {
		put(&c.arguments, i, c.readArgument(i))
	}
	return c.arguments[i]
}

func (c *call) readArgument(i int) *cell {
	switch {
	case c.syntax == nil && i < len(c.given):
		return c.given[i]
	case c.syntax == nil:
		return c.sourceCell(nil, c.rest)
	case i >= c.argumentCount():
		return c.at.in.notUnderstood(nil, c.syntax)
	}
	if inner, _ := c.nested(); inner != nil {
		return c.at.in.callOf(inner).result(i)
	}
	return c.at.in.value(c.syntax.Args[i])
}

// argumentType is the type that the source gives an argument, or nil.
func (c *call) argumentType(i int) types.Type {
	if c.syntax == nil || i >= len(c.syntax.Args) {
		return nil
	}
	return c.at.in.typeOf(c.syntax.Args[i])
}

func (c *call) isSpread() bool { return c.syntax == nil || c.syntax.Ellipsis.IsValid() }

// argumentFor returns what a function's parameter gets.
func (c *call) argumentFor(f *function, i int, typ types.Type) *cell {
	isMadeUp := c.syntax == nil && i >= len(c.given)
	switch {
	case isMadeUp && c.isConditionsFromTable(typ):
		return c.zeroValue(typ, c.at)
	case isMadeUp:
		return c.sourceCell(typ, c.rest)
	case !f.isVariadic() || i < f.header.Params.NumFields()-1 || c.isSpread():
		return c.argument(i)
	}
	return c.listOf(typ, c.argumentsFrom(i)...)
}

// isConditionsFromTable holds where a library in the table calls back with a list of conditions. Its rows say which
// those are, so the list itself is taken to be empty.
func (c *call) isConditionsFromTable(typ types.Type) bool {
	isFromTable := c.rest.how == outside && c.rest.from.library == ""
	return isFromTable && isSlice(typ) && c.isStatusType(typ)
}

func (c *call) argumentsFrom(first int) []*cell {
	var all []*cell
	for i := first; i < c.argumentCount(); i++ {
		all = append(all, c.argument(i))
	}
	return all
}

// elementsFrom returns one cell for the arguments from one on, or for the elements of a list that is spread there.
func (c *call) elementsFrom(first int) *cell {
	return c.lazyCell(nil, func(all *cell) {
		for i := first; i < c.argumentCount(); i++ {
			if c.isSpread() && i == c.argumentCount()-1 {
				c.parts(c.argument(i), elementKey, func(element *cell) { c.assign(all, element) })
			} else {
				c.assign(all, c.argument(i))
			}
		}
	})
}

// listOf returns a new list of the values.
func (c *call) listOf(typ types.Type, values ...*cell) *cell {
	if len(values) == 0 {
		return c.zeroValue(typ, c.at)
	}
	list, backing := c.sourceCell(typ, &source{how: allocated, at: c.at}), c.newBacking(typ, c.anchor)
	c.addRef(list, pointerTo(backing))
	for _, value := range values {
		c.store(c.child(backing, elementKey), value, c.storing())
	}
	return list
}

// storing returns the call as the place of a write.
func (c *call) storing() *step {
	return &step{in: c.at.in, pos: c.at.pos, isStore: true, isSetUp: c.at.isSetUp}
}

// unbound returns a method as the function that T.Method is, whose first parameter is the receiver.
func (s *solver) unbound(method *function) *function {
	if s.unboundMethods[method] == nil {
		s.indexOf(method)
		header := *method.header
		header.Params = &ast.FieldList{List: append(method.receiver.List[:1:1], method.header.Params.List...)}
		f := *method
		f.object = nil
		f.receiver = nil
		f.header = &header
		f.matters = gate{isOpen: true}
		s.unboundMethods[method] = &f
	}
	method.isRead = true
	return s.unboundMethods[method]
}
