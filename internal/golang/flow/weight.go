package flow

import (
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
	put(&f.weights, calls, weight)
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
		if s.isPart(t) || s.mayBeObject(t) || isFunction(t) {
			return true
		}
		return s.isOwnType(t) && s.holdsShared(t)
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

// isPart holds for a type that may be, or point into, a part of a status.
func (s *solver) isPart(t types.Type) bool {
	pointsToScalar := isPointer(t) && isScalar(elemType(t))
	return pointsToScalar || s.isStatusType(innermost(t))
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

// isOfFramework holds for another module's name, unless it is Kubernetes' own or controller-runtime's.
func isOfFramework(typ callee) bool {
	host, _, _ := strings.Cut(typ.library, "/")
	return strings.Contains(host, ".") && host != "k8s.io" && !strings.HasPrefix(typ.library, "sigs.k8s.io/controller-runtime")
}

func (s *solver) staticCallee(e *ast.CallExpr) *function {
	if object, ok := s.info.Use(nameIn(e.Fun)).(*types.Func); ok {
		return s.functionOf(object)
	}
	return nil
}
