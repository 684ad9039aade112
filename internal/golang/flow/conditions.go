package flow

import (
	"go/ast"
	"go/constant"
	"go/types"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/colvet/colvet/internal/golang/controller"
)

// condition makes a condition for a call, or returns nil if the call sets none.
type condition func(*outsideCall) *cell

// conditionOf returns a condition of a type, whose other fields the library fills.
func (o *outsideCall) conditionOf(conditionType *cell) *cell {
	made := o.bareConditionOf(conditionType)
	o.fill(o.child(made, "Reason"))
	o.fill(o.child(made, "Message"))
	return made
}

func (o *outsideCall) bareConditionOf(conditionType *cell) *cell {
	made := o.newCell(nil)
	o.store(o.child(made, "Type"), conditionType, o.storing())
	for _, name := range []string{"Status", "LastTransitionTime", "LastUpdateTime", "ObservedGeneration"} {
		o.fill(o.child(made, name))
	}
	return made
}

// wordlessConditionOf is for a call that gives no reason or message. The library may have words of its own.
func (o *outsideCall) wordlessConditionOf(conditionType *cell) *cell {
	made := o.bareConditionOf(conditionType)
	for _, name := range []string{"Reason", "Message"} {
		words := o.sourceCell(nil, &source{how: computed, at: o.at, why: o.lostHere("write").why})
		o.child(made, name).setMark(incidentalMark)
		o.store(o.child(made, name), words, o.storing())
	}
	return made
}

// wordless is ofType with no reason or message.
func wordless(i int) condition {
	return func(o *outsideCall) *cell { return o.wordlessConditionOf(o.operand(i)) }
}

// wordedAfter is ofType for a call that may give a reason and a message after the type.
func wordedAfter(i int) condition {
	return func(o *outsideCall) *cell { return o.worded(o.operand(i), i+1) }
}

// worded returns a condition whose reason is an argument of a call, and whose message is made of any that follow.
// A call with just one such argument may give either, so neither is taken as given.
func (o *outsideCall) worded(conditionType *cell, reason int) *cell {
	if o.argumentCount() <= reason+1 {
		return o.wordlessConditionOf(conditionType)
	}
	made := o.bareConditionOf(conditionType)
	o.store(o.child(made, "Reason"), o.argument(reason), o.storing())
	o.store(o.child(made, "Message"), o.elementsFrom(reason+1), o.storing())
	return made
}

// asLibrary returns a call at the same place, for what the library writes of its own accord.
func (o *outsideCall) asLibrary() *outsideCall {
	return &outsideCall{call: o.callFrom(&step{in: o.at.in, pos: o.at.pos, isSetUp: true}, nil), from: o.from}
}

// ofType is a condition whose type is an operand.
func ofType(i int) condition {
	return func(o *outsideCall) *cell { return o.conditionOf(o.operand(i)) }
}

// ofTypeOrOption is ofType, unless a later argument is the library's option that gives the condition another type.
// An option that is not written out in the call may be that one.
func ofTypeOrOption(i int, option string) condition {
	return func(o *outsideCall) *cell {
		for j := i + 1; o.syntax != nil && j < len(o.syntax.Args); j++ {
			if _, isOtherOption := o.syntax.Args[j].(*ast.CompositeLit); isOtherOption {
				continue
			}
			made, isCall := o.syntax.Args[j].(*ast.CallExpr)
			switch {
			case !isCall || !o.isOfSameLibrary(made.Fun):
				return o.conditionOf(o.outsideValue(nil))
			case nameIn(made.Fun).Name == option && len(made.Args) == 1:
				return o.conditionOf(o.at.in.value(made.Args[0]))
			}
		}
		return ofType(i)(o)
	}
}

func (o *outsideCall) isOfSameLibrary(name ast.Expr) bool {
	selector, ok := name.(*ast.SelectorExpr)
	return ok && o.undeclaredCallee(selector).library == o.from.library
}

// named is a condition whose type the library knows.
func named(conditionType string) condition {
	return func(o *outsideCall) *cell { return o.conditionOf(o.text(conditionType)) }
}

// leading is named, for the type that the library keeps at the head of the list.
func leading(conditionType string) condition {
	return func(o *outsideCall) *cell {
		library := o.asLibrary()
		library.at.leads = true
		return named(conditionType)(library)
	}
}

func (o *outsideCall) text(value string) *cell {
	return o.constant(nil, constant.MakeString(value), o.at)
}

// namedSince is a condition that a module sets from one of its versions on.
func namedSince(module, version, conditionType string) condition {
	return func(o *outsideCall) *cell {
		if semver.Compare(o.at.in.f.file.Package.RequiredVersion(module), version) < 0 {
			return nil
		}
		return named(conditionType)(o)
	}
}

// given is the condition in an argument, or that it points to.
func given(i int) condition {
	return func(o *outsideCall) *cell { return o.completed(func() *cell { return o.argument(i) }) }
}

// givenFrom is the same for all the arguments from one on.
func givenFrom(first int) condition {
	return func(o *outsideCall) *cell { return o.completed(func() *cell { return o.elementsFrom(first) }) }
}

// listed is the conditions in the list that an argument points to.
func listed(i int) condition {
	return func(o *outsideCall) *cell {
		return o.completed(func() *cell { return o.contentsOf(o.contentsOf(o.argument(i))) })
	}
}

// completed returns the conditions with the fields that a library fills in.
func (o *outsideCall) completed(conditions func() *cell) *cell {
	return o.lazyCell(nil, func(made *cell) {
		arguments := conditions()
		o.connect(made, edge{from: arguments, copying: filtered})
		o.pointees(arguments, func(target *cell) { o.assign(made, target) })
		o.fill(o.child(made, "LastTransitionTime"))
		o.fill(o.child(made, "ObservedGeneration"))
	})
}

// makes gives back a condition, or a pointer to one.
func makes(what condition) effect {
	return func(o *outsideCall) {
		o.returned = func(result *cell) {
			made := what(o)
			o.assign(result, made)
			o.addRef(result, pointerTo(made))
			o.give(result, o.newCell(nil))
		}
	}
}

// makesList gives back a list of the conditions in its arguments.
func makesList(o *outsideCall) {
	o.returned = func(result *cell) {
		o.assign(result, o.listOf(nil, givenFrom(0)(o)))
		o.give(result, o.newCell(nil))
	}
}

// finds gives back a pointer to an element of a list.
func finds(list int) effect {
	return func(o *outsideCall) {
		o.returned = func(result *cell) {
			found := o.sourceCell(nil, &source{how: allocated, at: o.at})
			o.assign(result, found)
			o.parts(o.argument(list), elementKey, func(element *cell) { o.addRef(found, pointerTo(element)) })
		}
	}
}

// adds puts a condition in the list that an argument points to.
func adds(list int, what condition) effect {
	return func(o *outsideCall) {
		made := what(o)
		o.pointees(o.operand(list), func(target *cell) {
			if target.typ == nil && target.source.isForeign() {
				o.setOnUnknown(made)
			}
			o.addToList(target, made)
		})
		o.ifEmpty(o.operand(list), func() { o.setOnUnknown(made) })
	}
}

func (o *outsideCall) addToList(list, made *cell) {
	typ := list.typ
	if !isSlice(typ) {
		typ = nil
	}
	o.store(list, o.listFor(list, typ, made), o.storing())
}

// listFor returns a list that is kept with those of the target's kind, which need not be the one that the caller works on.
func (o *outsideCall) listFor(target *cell, typ types.Type, made *cell) *cell {
	c := o.callFrom(o.at, nil)
	if target.object != nil {
		c.anchor = target.object.kind
	}
	return c.listOf(typ, made)
}

func (o *outsideCall) setOnUnknown(made *cell) {
	o.addStray(o.child(made, "Type"), o.at, "it is set at "+o.where(o.at)+", on an object whose kind was not seen", false)
}

// sets gives a condition to an operand, which is an object or its status. The library calls the first of the setters that
// the operand has, and with none of them it writes the field Conditions.
func sets(object int, what condition, setters ...string) effect {
	return func(o *outsideCall) {
		if made := what(o); made != nil {
			o.setOn(o.operand(object), made, setters)
		}
	}
}

func (o *outsideCall) setOn(object, made *cell, setters []string) {
	o.ifEmpty(object, func() { o.setOnUnknown(made) })
	o.objectsIn(object, func(target *cell) {
		if mayBeAnyKind(target) && target.object == nil {
			o.setOnUnknown(made)
		}
		for _, setter := range setters {
			if o.hasOwnMethod(target.typ, setter) {
				o.invoke(pointerTo(target), setter, o.listFor(target, nil, made))
				return
			}
		}
		o.inStatusOf(target, "Conditions", func(list *cell) { o.addToList(list, made) })
	})
}

func (s *solver) hasOwnMethod(t types.Type, name string) bool {
	if isOpen(t) {
		return false
	}
	method, ok := s.lookUp(t, name, nil).object.(*types.Func)
	return ok && s.functionOf(method) != nil
}

// inStatusOf calls back with a field of an object's status, or of a status.
func (s *solver) inStatusOf(target *cell, name string, visit func(*cell)) {
	if s.versionOf(target.typ) == nil {
		s.member(target, nil, name, nil, visit)
		return
	}
	s.member(target, nil, "Status", nil, func(status *cell) { s.member(status, nil, name, nil, visit) })
}

// writes gives a value to a field of an operand's status.
func writes(object int, name string) effect {
	return func(o *outsideCall) {
		o.objectsIn(o.operand(object), func(target *cell) {
			o.inStatusOf(target, name, o.fill)
		})
	}
}

// maySet says that the library may set types of its own, in which * stands for any text, on the kind at hand.
func maySet(patterns ...string) effect {
	return func(o *outsideCall) {
		only := o.anchor
		if o.syntax == nil {
			// A framework's reconciler has been started for the object.
			only = o.versionOf(elemType(o.argument(0).typ)).kind
		}
		for _, pattern := range patterns {
			o.mayHave(only, strings.ReplaceAll(pattern, "*", controller.AnyText), o.lostHere("set").why)
		}
	}
}
