package flow

// What a framework's value holds is kept in parts that no Go field can be named like.
const (
	typesKey   = "(types)"
	summaryKey = "(summary)"
	objectKey  = "(object)"
)

// holdsObject gives back a library's value that works on an argument.
func holdsObject(o *outsideCall) {
	o.returned = func(result *cell) { o.give(result, o.carrying(objectKey, o.argument(0))) }
}

// carrying returns a library's value that holds one of the project's.
func (o *outsideCall) carrying(key string, held *cell) *cell {
	carrier := o.newCell(nil)
	o.assign(o.child(carrier, key), held)
	return carrier
}

// give makes a carrier the result. It travels as a ref, which passes through a variable of any type.
func (o *outsideCall) give(result, carrier *cell) {
	carrier.source = &source{how: allocated, at: o.at, from: callee{library: o.from.library}}
	o.addRef(result, ref{how: carried, to: carrier})
}

func (o *outsideCall) carried(value *cell, key string) *cell {
	return o.lazyCell(nil, func(held *cell) {
		o.watch(value, func(r ref) {
			if r.how == carried {
				o.assign(held, o.child(r.to, key))
			} else if r.how == unknown && key != objectKey {
				o.assign(held, o.sourceCell(nil, r.to.source))
			}
		})
	})
}
