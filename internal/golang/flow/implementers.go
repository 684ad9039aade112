package flow

import (
	"go/types"
)

// methodOfSoleImplementer spares following the values of an interface that one type implements, and reports whether it is one.
func (s *solver) methodOfSoleImplementer(sel selection, handle selectionHandler) bool {
	if !s.isOwnType(sel.typ) || isOpaque(sel.typ) {
		return false
	}
	isGenericInterface := namedOf(sel.typ).TypeArgs().Len() > 0
	if isGenericInterface || hasRowOfName(sel.name) {
		return false
	}
	implementers := s.implementersOf(sel.typ, sel.name)
	if len(implementers) != 1 || namedOf(implementers[0]).TypeParams().Len() > 0 || s.holdsShared(implementers[0]) {
		return false
	}
	operand, only := sel.operand, implementers[0]
	sel.typ = s.pointerType(only)
	sel.operand = just(s.lazyCell(sel.typ, func(receiver *cell) {
		operand(func(value *cell) {
			s.watch(value, func(r ref) {
				if r.how == unknown {
					s.addRef(receiver, r)
				} else if r.typ != nil && sameOrigin(r.typ, only) {
					s.addRef(receiver, pointerTo(r.to))
				}
			})
		})
	}))
	sel.found.isDynamic = true
	s.methods(sel, handle)
	return true
}

// mostGuesses is how many methods a call is joined to when it may mean any of them. With more, each call through a
// generated wrapper would cost as much as all the wrappers.
const mostGuesses = 32

// mayBeOwn reports whether a value from outside is best taken for one of the repository's.
func (s *solver) mayBeOwn(sel selection, r ref) bool {
	if !s.isOwnType(sel.typ) || rowOf(s.calleeOfValue(r, callee{name: sel.name})).isNamed {
		return false
	}
	return len(s.implementersOf(sel.typ, sel.name)) > 0
}

// methodsOfImplementers is for the values of one of the repository's interfaces whose origin was not seen.
func (s *solver) methodsOfImplementers(sel selection, unseen *cell, handle selectionHandler) {
	implementers := s.implementersOf(sel.typ, sel.name)
	if len(implementers) > mostGuesses {
		handle.outside(callee{library: ownFunctions, name: sel.name}, unseen)
		return
	}
	if len(implementers) > 1 {
		sel.found.isGuess = true
		sel.found.doubt = "which is reached through an interface that several types implement"
	}
	for _, typ := range implementers {
		inner, receiver := sel, s.newCell(s.pointerType(typ))
		s.assign(receiver, unseen)
		inner.operand = just(receiver)
		inner.typ = receiver.typ
		inner.found.isDynamic = true
		s.methods(inner, handle)
	}
}

// implementersOf returns the types of the code that ships which have the named method, and may implement the interface.
func (s *solver) implementersOf(wanted types.Type, method string) []types.Type {
	key := lookupKey{typ: namedOf(wanted).Origin(), name: method}
	if all, ok := s.implementers[key]; ok {
		return all
	}
	var all []types.Type
	for _, typ := range s.typesWith(method) {
		s.spend(1)
		if s.mayImplement(typ, wanted) {
			all = append(all, typ)
		}
	}
	s.implementers[key] = all
	return all
}

// typesWith returns the types that have one of the repository's methods, as their own or by embedding.
func (s *solver) typesWith(method string) []types.Type {
	for _, typ := range s.concreteTypes {
		for selected := range s.methodSets.MethodSet(s.pointerType(typ)).Methods() {
			if name := selected.Obj().Name(); s.functions[selected.Obj().(*types.Func).Origin()] != nil {
				put(&s.typesByMethod, name, append(s.typesByMethod[name], typ))
			}
		}
	}
	s.concreteTypes = nil
	return s.typesByMethod[method]
}
