package flow

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
)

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
	key.doubt = cmp.Or(key.doubt, c.doubtOfPackage(t.f.file.Package.Package))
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
	inherited := cmp.Or(kindAmong(key.arguments), c.namedKind(), t.anchor, c.anchor)
	if t.env != nil && c.weightLimit(t.f) < maxWeight {
		inherited = t.env.anchor
	}
	own := key
	own.only = c
	own.anchor = cmp.Or(c.kindInSignature(t.f), inherited, c.soleKindIn(t.f))
	if c.instances[own] != nil || c.takeOwnReading(t, own.anchor, depth) {
		return c.instanceOf(own, depth)
	}
	key.anchor = c.anchorOfShared(t.f, inherited)
	return c.instanceOf(key, sharedDepth)
}

// takeOwnReading reports whether a call gets a reading of the target to itself, and counts it if the target is light.
func (s *solver) takeOwnReading(t target, anchor *kind, depth int) bool {
	return !t.isGuess && s.isLight(t.f, maxCalls-depth+1) && s.takeReading(t.f, anchor)
}

func kindAmong(arguments *typeArguments) *kind {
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
	const spareReadings, readingsPerReferrer = 16, 2
	most := spareReadings + readingsPerReferrer*f.referrers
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
		s.instances[key] = in
		key.f.isRead = true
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
		c.named = c.at.in.kindShownBy(append([]ast.Expr{c.syntax.Fun}, c.syntax.Args...))
		c.hasNamedKind = true
	}
	return c.named
}

func (in *instance) kindShownBy(all []ast.Expr) *kind {
	// Looking no further keeps nested calls from being walked once for each level.
	const mostNodes = 200
	seen := 0
	for _, e := range all {
		for node := range ast.Preorder(e) {
			seen++
			if seen > mostNodes {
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

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
