package flow

// A reflect.Value holds a pointer to what it stands for, or to something that has that as a part. Only setting one
// loses what it holds. A method that is called through one is the repository's, and is read in any case.

// wholeKey holds the values of which a reflect.Value is some part.
const wholeKey = "(whole)"

// held returns all that the receiver stands for, or is a part of.
func (o *outsideCall) held() *cell {
	all := o.newCell(nil)
	o.assign(all, o.carried(o.operand(theReceiver), objectKey))
	o.assign(all, o.carried(o.operand(theReceiver), wholeKey))
	return all
}

func returnsSameHeld(o *outsideCall) {
	o.returned = func(result *cell) {
		o.assign(result, o.outsideValue(nil))
		o.watch(o.operand(theReceiver), func(r ref) {
			if r.how == carried {
				o.addRef(result, r)
			}
		})
	}
}

func returnsAnyPart(o *outsideCall) {
	o.returned = func(result *cell) { o.give(result, o.carrying(wholeKey, o.held())) }
}

// returnsField is FieldByName. With a constant name, the value stands for that field alone.
func returnsField(o *outsideCall) {
	name, isConstant := "", false
	if o.syntax != nil && len(o.syntax.Args) == 1 {
		name, isConstant = o.textOf(o.syntax.Args[0])
	}
	if !isConstant {
		returnsAnyPart(o)
		return
	}
	o.returned = func(result *cell) {
		fields := o.newCell(nil)
		o.targets(o.carried(o.operand(theReceiver), objectKey), func(whole *cell) {
			o.member(whole, nil, name, nil, func(field *cell) { o.addRef(fields, pointerTo(field)) })
		})
		value := o.carrying(objectKey, fields)
		o.assign(o.child(value, wholeKey), o.carried(o.operand(theReceiver), wholeKey))
		o.give(result, value)
	}
}

func returnsHeld(o *outsideCall) {
	o.returned = func(result *cell) {
		o.assign(result, o.outsideValue(nil))
		o.assign(result, o.carried(o.operand(theReceiver), objectKey))
	}
}

func losesHeld(o *outsideCall) { o.lose(o.held(), o.lostHere("write")) }

// replacesHeld is Set. A whole object can only be set to another of its kind, whose writes are seen where they are made.
func replacesHeld(o *outsideCall) {
	why := o.lostHere("write")
	o.lose(o.carried(o.operand(theReceiver), wholeKey), why)
	o.watch(o.carried(o.operand(theReceiver), objectKey), func(r ref) {
		if r.how == pointer && o.versionOf(r.to.typ) == nil {
			o.loseRef(r, why)
		}
	})
}
