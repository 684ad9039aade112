package flow

import (
	"go/ast"
	"go/types"
)

// literal returns the value of a composite literal.
func (in *instance) literal(e *ast.CompositeLit, typ types.Type) *cell {
	if e.Type != nil && typ == nil {
		typ = in.typeOf(e.Type)
	}
	if e.Type == nil && isPointer(typ) {
		// In []*T{{...}} the & is left out.
		return in.holding(typ, pointerTo(in.literal(e, elemType(typ))), e)
	}
	o := &source{how: allocated, at: in.at(e)}
	if len(e.Elts) == 0 {
		o.how = zero
	}
	c := in.sourceCell(typ, o)
	in.noteMade(c, e)
	switch {
	case isStruct(typ):
		in.fillStruct(c, e)
	case isReference(typ):
		backing := in.newBacking(typ, in.anchor)
		in.addRef(c, pointerTo(backing))
		in.fillElements(backing, e)
	case isOpaque(typ):
		in.fillOpaque(c, e)
	}
	return c
}

// setPart stores an expression in a part of a literal, once that part is wanted.
func (in *instance) setPart(whole *cell, key string, value ast.Expr, pos ast.Node) {
	part := in.child(whole, key)
	if part == nil {
		return
	}
	in.noteObjectAround(part)
	if isOpaque(whole.typ) && in.isOrLeadsToOurs(value) {
		part.setMark(carriesMark)
	}
	in.whenWanted(part, func() { in.store(part, in.value(value), &step{in: in, pos: pos.Pos(), isStore: true}) })
}

// isOrLeadsToOurs reports whether an expression may give away an object, a status or code of the repository's.
func (in *instance) isOrLeadsToOurs(value ast.Expr) bool {
	t := in.typeOf(value)
	return in.leadsToOurs(t, 0) || in.isCode(t) || in.kindShownBy([]ast.Expr{value}) != nil
}

func (in *instance) fillStruct(c *cell, e *ast.CompositeLit) {
	fields := c.typ.Underlying().(*types.Struct)
	for i, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			in.setPart(c, types.ExprString(pair.Key), pair.Value, pair)
		} else if i < fields.NumFields() {
			in.setPart(c, fields.Field(i).Name(), element, element)
		}
	}
}

func (in *instance) fillElements(backing *cell, e *ast.CompositeLit) {
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			in.setPart(backing, mapKey, pair.Key, pair)
			element = pair.Value
		}
		in.setPart(backing, elementKey, element, element)
	}
}

// fillOpaque takes a plain name before a colon for a field, and anything else for a part of a list or a map.
func (in *instance) fillOpaque(c *cell, e *ast.CompositeLit) {
	in.addRef(c, ref{how: boxed, to: c, typ: c.typ})
	for _, element := range e.Elts {
		pair, ok := element.(*ast.KeyValueExpr)
		if !ok {
			in.setPart(c, elementKey, element, element)
		} else if name, isField := pair.Key.(*ast.Ident); isField && name.IsExported() {
			in.setField(c, name.Name, pair)
		} else {
			in.setPart(c, mapKey, pair.Key, pair)
			in.setPart(c, elementKey, pair.Value, pair)
		}
	}
}

func (in *instance) setField(c *cell, name string, pair *ast.KeyValueExpr) {
	if isEmbedded(c.typ, name) {
		in.assign(c, in.value(pair.Value))
	} else {
		in.setPart(c, name, pair.Value, pair)
	}
}

// giveLiteralAway treats a literal of another module's type as a call of that module, which gets its fields.
func (in *instance) giveLiteralAway(e *ast.CompositeLit) {
	named := namedOf(in.typeOf(e))
	if named == nil {
		return
	}
	in.noteTypeArguments(in.calleeForType(named, ""), named.TypeArgs(), in.at(e))
	for _, element := range e.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && in.isCode(in.typeOf(pair.Value)) {
			in.hand(in.value(pair.Value), in.at(pair))
		}
	}
}
