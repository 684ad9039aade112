package flow

import (
	"go/constant"
	"go/types"
	"regexp"
	"strings"
)

// all does each effect.
func all(effects ...effect) effect {
	return func(o *outsideCall) {
		for _, each := range effects {
			if each != nil {
				each(o)
			}
		}
	}
}

// theReceiver stands in the place of an argument's index.
const theReceiver = -1

func (o *outsideCall) operand(i int) *cell {
	if i != theReceiver {
		return o.argument(i)
	}
	if o.receiver == nil {
		// It is a method value, whose receiver was not kept.
		return o.outsideValue(nil)
	}
	return o.receiver
}

// reads changes nothing.
var reads effect

// callsFunctions is what every function in the table may do with the functions that it is given.
func callsFunctions(o *outsideCall) {
	for i := range o.argumentCount() {
		if isFunction(o.argumentType(i)) {
			o.hand(o.argument(i), o.at)
		}
	}
}

// uses changes nothing either, and may also call the methods of what it is given.
func uses(o *outsideCall) {
	for i := range o.argumentCount() {
		if o.mayHoldCode(o.argumentType(i)) {
			o.hand(o.argument(i), o.at)
		}
	}
}

// calls calls a method of an argument.
func calls(i int, method string) effect {
	return func(o *outsideCall) {
		o.watch(o.argument(i), func(r ref) {
			if r.how == closure {
				o.callBack(r, &source{how: outside, at: o.at})
			} else if r.how != unknown && o.isOwnType(r.typ) {
				o.invoke(r, method)
			}
		})
	}
}

// invoke calls a method of one of the repository's objects, and returns its first result.
func (o *outsideCall) invoke(r ref, method string, arguments ...*cell) *cell {
	c := o.callFrom(o.at, &source{how: outside, at: o.at, from: o.from}, arguments...)
	o.methodOfRef(selection{name: method, at: o.at}, r, selectionHandler{own: c.enter, outside: c.callOutside})
	return c.result(0)
}

// returns gives back one of its operands.
func returns(i int) effect {
	return func(o *outsideCall) { o.returned = func(result *cell) { o.assign(result, o.operand(i)) } }
}

// returnsAny gives back any of its arguments, or a list with the elements of any.
func returnsAny(o *outsideCall) {
	o.returned = func(result *cell) {
		for i := range o.argumentCount() {
			t := o.argumentType(i)
			// As in slices.Delete(list, i, j), a number beside a list is no value of the result.
			isIndex := isScalar(t) && !isText(t) && isReference(o.argumentType(0))
			if !isFunction(t) && !isIndex {
				o.assign(result, o.argument(i))
			}
		}
	}
}

// returnsSome gives back something made of its arguments, or a part of one.
func returnsSome(o *outsideCall) {
	o.returned = func(result *cell) {
		o.assign(result, o.outsideValue(result.typ))
		for _, argument := range o.argumentsFrom(0) {
			if isReference(argument.typ) && !isScalar(innermost(argument.typ)) {
				o.assign(result, argument)
				o.parts(argument, elementKey, func(element *cell) { o.assign(result, element) })
			}
		}
	}
}

// returnsElement gives back one of a list's elements.
func returnsElement(i int) effect {
	return func(o *outsideCall) {
		o.returned = func(result *cell) {
			o.parts(o.argument(i), elementKey, func(element *cell) { o.assign(result, element) })
		}
	}
}

// inserts gives back a list with more elements, which are the arguments from one on.
func inserts(first int) effect {
	return func(o *outsideCall) {
		o.returned = func(result *cell) {
			o.assign(result, o.argument(0))
			o.assign(result, o.listOf(o.argumentType(0), o.elementsFrom(first)))
		}
	}
}

// copiesElements puts the elements of the second argument in the first.
func copiesElements(o *outsideCall) { o.copyElements(o.argument(0), o.argument(1)) }

// returnsAddress gives back a pointer to a copy of its argument.
func returnsAddress(o *outsideCall) {
	o.returned = func(result *cell) {
		target := o.newCell(o.argumentType(0))
		o.assign(target, o.argument(0))
		address := o.sourceCell(nil, &source{how: allocated, at: o.at})
		o.addRef(address, pointerTo(target))
		o.assign(result, address)
	}
}

// returnsPointee gives back what its first argument points to, or else its second.
func returnsPointee(o *outsideCall) {
	o.returned = func(result *cell) {
		o.pointees(o.argument(0), func(target *cell) { o.assign(result, target) })
		if o.argumentCount() > 1 {
			o.assign(result, o.argument(1))
		}
	}
}

// returnsOwn gives back a value of one of the library's types, so that the rows for that type's methods apply.
func returnsOwn(typ string) effect {
	return func(o *outsideCall) { o.returned = func(result *cell) { o.assign(result, o.ownValue(typ)) } }
}

func (o *outsideCall) ownValue(typ string) *cell {
	return o.sourceCell(nil, &source{how: outside, at: o.at, from: callee{library: o.from.library, typ: typ}})
}

var formatVerb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

// formats is fmt.Sprintf. Only %s and %v are followed.
func formats(o *outsideCall) {
	if o.syntax == nil || len(o.syntax.Args) == 0 {
		return
	}
	format := o.info.TypeAndValue(o.syntax.Args[0]).Value
	if format == nil || format.Kind() != constant.String || o.isSpread() {
		return
	}
	o.returned = func(result *cell) {
		layout := constant.StringVal(format)
		verbs := formatVerb.FindAllString(layout, -1)
		isPlain := strings.Count(layout, "%s")+strings.Count(layout, "%v") == len(verbs)
		var parts []*cell
		for i, literal := range formatVerb.Split(layout, -1) {
			parts = append(parts, o.constant(nil, constant.MakeString(literal), o.at))
			switch {
			case i >= len(verbs):
			case isPlain && isText(o.argumentType(i+1)):
				parts = append(parts, o.argument(i+1))
			default:
				parts = append(parts, o.outsideValue(nil))
			}
		}
		o.assign(result, o.sourceCell(types.Typ[types.String], &source{how: joined, at: o.at, parts: parts}))
	}
}

// computes gives a value that can show to what an operand points to.
func computes(i int) effect {
	return func(o *outsideCall) { o.pointees(o.operand(i), o.fill) }
}

func (o *outsideCall) fill(target *cell) {
	o.store(target, o.sourceCell(target.typ, &source{how: computed, at: o.at}), o.storing())
}

// decodes fills what an argument points to from bytes, a map or the server. A whole object gets what the server has.
func decodes(i int) effect {
	return func(o *outsideCall) { o.pointees(o.argument(i), o.decode) }
}

func (o *outsideCall) decode(target *cell) {
	switch {
	case target.isBacking:
	case o.isPartOfObject(target), o.isStatusType(target.typ):
		o.taint(target, o.lostHere("decode"))
	default:
		o.assign(target, o.outsideValue(target.typ))
	}
}

func (s *solver) isPartOfObject(c *cell) bool { return c.object != nil && s.versionOf(c.typ) == nil }

// decodesLast is decodes for the last argument.
func decodesLast(o *outsideCall) {
	if o.argumentCount() > 0 {
		decodes(o.argumentCount() - 1)(o)
	}
}

// converts is a function of conversion-gen's, which copies each field to its namesake in another version. That writes nothing
// new unless the two structs lie at different paths.
func converts(o *outsideCall) { o.pointees(o.argument(1), o.convert) }

// convertsOrDecodes is a scheme's Convert. It calls such a function for a part of an object, and may decode a whole one.
func convertsOrDecodes(o *outsideCall) {
	o.pointees(o.argument(1), func(to *cell) {
		if o.isPartOfObject(to) {
			o.convert(to)
		} else {
			o.decode(to)
		}
	})
}

func (o *outsideCall) convert(to *cell) {
	o.pointees(o.argument(0), func(from *cell) {
		areGiven := from.isWholeFromOutside() && to.isWholeFromOutside()
		areInObjects := from.object != nil && to.object != nil
		isMoved := areInObjects && pathOf(from) != pathOf(to)
		mayBeMoved := !areInObjects && !areGiven
		if isMoved || mayBeMoved {
			o.taint(to, o.lostHere("write"))
		}
	})
}

func (c *cell) isWholeFromOutside() bool { return c.source.isForeign() && c.parent == nil }

// encodes turns an argument into bytes or a map.
func encodes(i int) effect {
	return func(o *outsideCall) {
		if i < o.argumentCount() && !o.isPlain(o.argumentType(i)) {
			o.encode(o.argument(i), o.at)
		}
	}
}

// setsOwnField is the With… of an apply configuration, which sets the field of that name and gives back its receiver.
func setsOwnField(o *outsideCall) {
	name, isSetter := strings.CutPrefix(o.from.name, "With")
	if !isSetter || o.receiver == nil {
		o.returned = func(result *cell) {
			made := o.sourceCell(nil, &source{how: allocated, at: o.at})
			o.addRef(made, pointerTo(o.newCell(nil)))
			o.give(made, o.newCell(nil))
			o.assign(result, made)
		}
		return
	}
	o.watch(o.receiver, func(r ref) {
		if r.how == pointer && isOpaque(r.to.typ) && o.argumentCount() == 1 {
			o.store(o.child(r.to, name), o.argument(0), o.storing())
		}
	})
	returns(theReceiver)(o)
}
