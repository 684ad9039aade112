package flow

// A reflect.Value holds what it was made of, and stands for any part of that. Only setting or calling one loses it.

func returnsReceiverOrOutside(o *outsideCall) {
	o.returned = func(result *cell) {
		o.assign(result, o.outsideValue(nil))
		o.watch(o.operand(theReceiver), func(r ref) {
			if r.how == carried {
				o.addRef(result, r)
			}
		})
	}
}

func returnsHeld(o *outsideCall) {
	o.returned = func(result *cell) {
		o.assign(result, o.outsideValue(nil))
		o.assign(result, o.carried(o.operand(theReceiver), objectKey))
	}
}

func losesHeld(o *outsideCall) {
	o.lose(o.carried(o.operand(theReceiver), objectKey), o.lostHere("write"))
}
