package flow

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// A light function is read anew for each call, so that it mixes up none of its callers' values. A heavy one is read
// once for each kind that it works on. Each call thus costs at most maxWeight, whatever the shape of the program.
const (
	maxWeight      = 120
	maxPlainWeight = 12
	tinyWeight     = 4
	maxCalls       = 8
	// A call through an interface or a variable uses more of the depth, since its callee's weight was not counted.
	dynamicCallDepth = 3
)

// weight counts the calls and stores of a function, with those of the light functions that it calls, so many calls deep.
func (s *solver) weight(f *function, calls int) int {
	if known, ok := f.weights[calls]; ok {
		return known
	}
	weight := s.ownWeight(f)
	for inner := range s.within(f) {
		for i := 0; calls > 1 && weight <= maxWeight && i < len(inner.calls); i++ {
			if callee := s.staticCallee(inner.calls[i]); callee != nil && s.isLight(callee, calls-1) {
				weight += s.weight(callee, calls-1)
			}
		}
	}
	if f.weights == nil {
		f.weights = map[int]int{}
	}
	f.weights[calls] = weight
	return weight
}

func (s *solver) ownWeight(f *function) int {
	weight := 1
	for inner := range s.within(f) {
		weight += len(inner.calls) + len(inner.stores)
	}
	return weight
}

// within yields a function and the literals in it.
func (s *solver) within(f *function) func(yield func(*function) bool) {
	return func(yield func(*function) bool) {
		for queue := []*function{f}; len(queue) > 0; queue = queue[1:] {
			for _, literal := range s.indexOf(queue[0]).closures {
				queue = append(queue, s.literals[literal])
			}
			if !yield(queue[0]) {
				return
			}
		}
	}
}

func (s *solver) isLight(f *function, calls int) bool {
	return calls > 0 && s.weight(f, calls) <= s.weightLimit(f)
}

// weightLimit is highest for a function that could put one caller's value in another's status, and 0 for one that
// takes and gives nothing which a status could hold.
func (s *solver) weightLimit(f *function) int {
	if f.weightLimit != nil {
		return *f.weightLimit
	}
	signature := append(s.inputsOf(f), s.typesIn(f.header.Results)...)
	takesPart := slices.ContainsFunc(s.inputsOf(f), func(t types.Type) bool { return isPointer(t) && s.isPart(t) })
	isShared := func(t types.Type) bool {
		return s.isPart(t) || s.mayBeObject(t) || isFunction(t) || s.isOwnType(t) && s.holdsShared(t)
	}
	isValue := func(t types.Type) bool { return isText(innermost(t)) || s.versionOf(innermost(t)) != nil }
	switch {
	case takesPart, s.kindInSignature(f) == nil && slices.ContainsFunc(signature, isShared):
		f.weightLimit = new(maxWeight)
	case slices.ContainsFunc(signature, isValue):
		f.weightLimit = new(maxPlainWeight)
	default:
		f.weightLimit = new(0)
	}
	return *f.weightLimit
}

func (s *solver) isPart(t types.Type) bool {
	return s.isStatusType(innermost(t)) || isPointer(t) && isScalar(elemType(t))
}

// holdsShared reports whether a struct has a field that may be of any kind.
func (s *solver) holdsShared(t types.Type) bool {
	return s.versionOf(pointeeType(t)) == nil && slices.ContainsFunc(s.fieldsInOrder(pointeeType(t)), func(f *field) bool {
		return s.isStatusType(innermost(known(f.Type()))) || s.mayBeObject(known(f.Type()))
	})
}

// mayBeObject holds for a type parameter, for an interface that a kind implements, and for what may be a framework's.
func (s *solver) mayBeObject(t types.Type) bool {
	switch held := innermost(t); {
	case s.isPlain(t):
		return false
	case held == nil:
		return true
	case isOpaque(held):
		return !isPointer(t) && isOfFramework(s.calleeForType(held, ""))
	default:
		// A provider has a thousand kinds, all alike.
		const mostKinds = 50
		return isOpen(held) && slices.ContainsFunc(s.kinds[:min(len(s.kinds), mostKinds)], func(k *kind) bool {
			return len(k.versions) > 0 && s.mayImplement(k.versions[0].typ, held)
		})
	}
}

func isOfFramework(typ callee) bool {
	host, _, _ := strings.Cut(typ.library, "/")
	return strings.Contains(host, ".") && host != "k8s.io" && !strings.HasPrefix(typ.library, "sigs.k8s.io/controller-runtime")
}

func (s *solver) staticCallee(e *ast.CallExpr) *function {
	if object, ok := s.info.Uses[nameIn(e.Fun)].(*types.Func); ok {
		return s.functionOf(object)
	}
	return nil
}

// nameIn returns the last name in f, pkg.f, x.f or f[T], or nil.
func nameIn(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return nameIn(e.X)
	case *ast.IndexListExpr:
		return nameIn(e.X)
	}
	return nil
}

// target is a function of the repository that a call reaches.
type target struct {
	f   *function
	env *instance
	// receiverType gives a method its type arguments, and anchor is the kind that the receiver was made for.
	receiverType types.Type
	anchor       *kind
	isDynamic    bool
	// isGuess is set if it is one of several that the call may reach. It gets no reading of its own.
	isGuess bool
	doubt   string
}

// instanceFor returns the reading of a target that a call gets.
func (c *call) instanceFor(t target) *instance {
	key := instanceKey{f: t.f, env: t.env, arguments: c.typeArgumentsFor(t), doubt: cmp.Or(c.doubt, t.doubt)}
	depth := c.depth + 1
	if t.isDynamic {
		depth = c.depth + dynamicCallDepth
	}
	// A closure is as deep as the reading that made it. Were it not, one that calls its own function would never be done.
	sharedDepth := 0
	if t.env != nil {
		sharedDepth = t.env.depth + 1
		depth = max(depth, sharedDepth)
	}
	inherited := cmp.Or(c.kindAmong(key.arguments), c.namedKind(), t.anchor, c.anchor)
	if t.env != nil && c.weightLimit(t.f) < maxWeight {
		inherited = t.env.anchor
	}
	own := key
	own.only, own.anchor = c, cmp.Or(c.kindInSignature(t.f), inherited, c.soleKindIn(t.f))
	if c.instances[own] != nil || !t.isGuess && c.isLight(t.f, maxCalls-depth+1) && c.takeReading(t.f, own.anchor) {
		return c.instanceOf(own, depth)
	}
	key.anchor = c.anchorOfShared(t.f, inherited)
	return c.instanceOf(key, sharedDepth)
}

func (s *solver) kindAmong(arguments *typeArguments) *kind {
	if arguments == nil {
		return nil
	}
	return arguments.kind
}

// takeReading reports whether a function may be read once more for a kind. Calls through interfaces could otherwise
// multiply its readings.
func (s *solver) takeReading(f *function, anchor *kind) bool {
	// One that only makes a value costs no more than its call.
	if s.weight(f, maxCalls) <= tinyWeight && s.weightLimit(f) == maxWeight {
		return true
	}
	most := 16 + 2*f.referrers
	if anchor == nil {
		// Sharing a reading mixes kinds only here.
		most += s.weightLimit(f)
	}
	put(&f.readings, anchor, f.readings[anchor]+1)
	return f.readings[anchor] <= most
}

func (s *solver) instanceOf(key instanceKey, depth int) *instance {
	if s.instances[key] == nil {
		in := &instance{solver: s, instanceKey: key, depth: depth}
		s.instances[key], key.f.isRead = in, true
		in.skipped = in.casesRuledOut()
		s.noteUse(in)
		s.later(in.start)
	}
	return s.instances[key]
}

func (s *solver) anchorOfShared(f *function, inherited *kind) *kind {
	if own := s.kindInSignature(f); own != nil {
		return own
	}
	if f.outer != nil || s.weightLimit(f) == maxWeight || slices.ContainsFunc(s.inputsOf(f), s.mayHoldOurs) {
		return cmp.Or(inherited, s.soleKindIn(f))
	}
	return s.soleKindIn(f)
}

func (s *solver) soleKindIn(f *function) *kind {
	if kinds := s.indexOf(f).kinds; len(kinds) == 1 {
		return kinds[0]
	}
	return nil
}

// inputsOf returns the types of a function's receiver and parameters.
func (s *solver) inputsOf(f *function) []types.Type {
	return append(s.typesIn(f.receiver), s.typesIn(cmp.Or(f.header, &ast.FuncType{}).Params)...)
}

func (s *solver) typesIn(list *ast.FieldList) []types.Type {
	var all []types.Type
	for i := 0; list != nil && i < len(list.List); i++ {
		all = append(all, known(s.info.TypeOf(list.List[i].Type)))
	}
	return all
}

func (s *solver) kindInSignature(f *function) *kind {
	for _, t := range s.inputsOf(f) {
		if v := s.versionOf(innermost(t)); v != nil {
			return v.kind
		}
	}
	return nil
}

// canWriteArguments holds unless a function is given only values that it cannot change for its caller.
func (s *solver) canWriteArguments(f *function) bool {
	return f.outer != nil || slices.ContainsFunc(s.inputsOf(f), func(t types.Type) bool { return !s.isPlain(t) || isWritable(t) })
}

// isWritable holds for a pointer to a string, a list of numbers and the like.
func isWritable(t types.Type) bool { return isReference(t) && isScalar(innermost(t)) }

// isPlain holds for a type whose values carry nothing of the repository's: no object, no status and no code.
func (s *solver) isPlain(t types.Type) bool {
	if isDocument(t) {
		return true
	}
	t = innermost(t)
	if isScalar(t) {
		return true
	}
	named, ok := t.(*types.Named)
	if !ok {
		return false
	}
	if named.Obj().Pkg() == nil {
		return named.Obj().Name() == "error"
	}
	return plainTypes[named.Obj().Pkg().Path()+"."+named.Obj().Name()]
}

// namedKind returns the first kind whose type the call's arguments show, or nil.
func (c *call) namedKind() *kind {
	if c.syntax == nil {
		return nil
	}
	if !c.hasNamedKind {
		c.hasNamedKind, c.named = true, c.at.in.kindShownBy(append([]ast.Expr{c.syntax.Fun}, c.syntax.Args...))
	}
	return c.named
}

func (in *instance) kindShownBy(all []ast.Expr) *kind {
	// Looking no further keeps nested calls from being walked once for each level.
	const mostNodes = 200
	seen := 0
	for _, e := range all {
		for node := range ast.Preorder(e) {
			if seen++; seen > mostNodes {
				return nil
			}
			if part, ok := node.(ast.Expr); ok {
				if v := in.versionOf(innermost(in.typeOf(part))); v != nil {
					return v.kind
				}
			}
		}
	}
	return nil
}

func (c *call) typeArgumentsFor(t target) *typeArguments {
	if t.env != nil {
		return t.env.arguments
	}
	given := c.typeArguments
	if named := namedOf(t.receiverType); named != nil {
		given = slices.Collect(named.TypeArgs().Types())
	}
	params := c.typeParamsOf(t.f)
	if len(params) == 0 {
		return nil
	}
	spelt := fmt.Sprint(given)
	// A function that calls itself with ever longer types must not run for ever.
	c.spend(len(spelt) / 8)
	if t.f.typeArguments[spelt] == nil {
		arguments := &typeArguments{applied: map[types.Type]types.Type{}}
		for i := range min(len(params), len(given)) {
			if params[i] != nil && known(given[i]) != nil {
				arguments.applied[params[i]] = given[i]
			}
			if v := c.versionOf(innermost(known(given[i]))); v != nil && arguments.kind == nil {
				arguments.kind = v.kind
			}
		}
		put(&t.f.typeArguments, spelt, arguments)
	}
	return t.f.typeArguments[spelt]
}

// typeParamsOf returns the type parameters of a function, or of a method's receiver, as its body knows them.
func (s *solver) typeParamsOf(f *function) []*types.TypeParam {
	if f.object == nil || f.object.Signature().TypeParams().Len()+f.object.Signature().RecvTypeParams().Len() == 0 {
		return nil
	}
	s.indexOf(f)
	names := namesIn(f.header.TypeParams)
	if f.receiver != nil {
		names = nil
		for node := range ast.Preorder(f.receiver.List[0].Type) {
			if name, ok := node.(*ast.Ident); ok {
				names = append(names, name)
			}
		}
		names = names[1:]
	}
	params := make([]*types.TypeParam, len(names))
	for i, name := range names {
		if object := s.info.Defs[name]; object != nil {
			params[i], _ = object.Type().(*types.TypeParam)
		}
	}
	return params
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
