package flow

import "go/types"

func (c *call) callBuiltin(name string) {
	switch {
	case name == "copy" && c.argumentCount() == 2:
		c.copyElements(c.argument(0), c.argument(1))
	case c.argumentCount() == 0:
		c.provide(func(_ int, result *cell) { c.assign(result, c.sourceCell(nil, &source{how: outside, at: c.at})) })
	default:
		c.provide(func(_ int, result *cell) { c.assign(result, c.builtinResult(name, result.typ)) })
	}
}

func (c *call) builtinResult(name string, typ types.Type) *cell {
	in, first := c.at.in, c.syntax.Args[0]
	switch name {
	case "append":
		return c.appended(typ)
	case "make":
		made := c.zeroValue(in.typeOf(first), c.at)
		c.addRef(made, pointerTo(c.newBacking(made.typ, c.anchor)))
		return made
	case "new":
		target := c.newCell(in.typeOf(first))
		if !c.info.TypeAndValue(first).IsType() {
			c.assign(target, c.argument(0))
		}
		in.noteMade(target, first)
		return in.holding(typ, pointerTo(target), c.syntax)
	case "Pointer", "Add", "Slice", "SliceData", "String", "StringData":
		return c.argument(0)
	}
	return in.computed(typ, c.syntax)
}

// appended returns a list that shares the first one's elements, as Go's may, and has the new ones too.
func (c *call) appended(typ types.Type) *cell {
	list := c.newCell(typ)
	c.assign(list, c.argument(0))
	if typ == nil {
		typ = c.argumentType(0)
	}
	if !c.isSpread() {
		c.assign(list, c.listOf(typ, c.argumentsFrom(1)...))
	} else if c.argumentCount() == 2 {
		c.assign(list, c.copyOfList(typ, c.argument(1)))
	}
	return list
}

// copyOfList returns a list with another's elements, which shows only if that one does.
func (c *call) copyOfList(typ types.Type, other *cell) *cell {
	list, backing := c.newCell(typ), c.newBacking(typ, c.anchor)
	c.connect(list, edge{from: other, copying: filtered})
	c.addRef(list, pointerTo(backing))
	c.copyElements(list, other)
	return list
}

func (c *call) copyElements(to, from *cell) {
	for _, key := range []string{elementKey, mapKey} {
		values := c.lazyCell(nil, func(all *cell) { c.parts(from, key, func(part *cell) { c.assign(all, part) }) })
		c.parts(to, key, func(part *cell) { c.store(part, values, c.storing()) })
	}
}
