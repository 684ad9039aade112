package flow

import (
	"fmt"
	"go/ast"
	"go/types"
)

// outsideCall is a call of a function whose body is not read.
type outsideCall struct {
	*call
	from callee
	// receiver is nil unless it is a method.
	receiver *cell
	// returned fills the first result. If it is nil, that comes from outside like the others.
	returned func(result *cell)
}

// effect is what an outside function does.
type effect func(*outsideCall)

func (c *call) callOutside(from callee, receiver *cell) {
	if first := c.outside[from]; first != nil {
		c.assign(first.receiver, receiver)
		return
	}
	o := &outsideCall{call: c, from: from}
	put(&c.outside, from, o)
	if receiver != nil {
		o.receiver = c.newCell(nil)
		c.assign(o.receiver, receiver)
	}
	if row := rowOf(from); !row.isKnown {
		losesTrail(o)
	} else {
		callsFunctions(o)
		all(row.effect)(o)
	}
	c.provide(func(i int, result *cell) {
		if i == 0 && o.returned != nil {
			o.returned(result)
		} else {
			c.assign(result, o.outsideValue(result.typ))
		}
	})
}

func (o *outsideCall) outsideValue(typ types.Type) *cell {
	made := &source{how: outside, at: o.at, from: o.from}
	if o.from.library == ownFunctions && o.doubt != "" {
		// Code that nothing calls has called what it was given.
		made.how = argument
	}
	if !isOpen(typ) {
		return o.sourceCell(typ, made)
	}
	// The code may take it for an object of each kind, so one value serves all the readings of a line.
	return o.sharedCell(crowdKey{how: unknown, source: made.how, from: o.from, pos: o.at.pos, anchor: o.anchor}, typ, made)
}

// lostHere is the source of whatever the function may have written.
func (o *outsideCall) lostHere(verb string) *source {
	return &source{how: lost, at: o.at, from: o.from, why: fmt.Sprintf("%s may %s it, at %s", o.from, verb, o.where(o.at))}
}

// losesTrail is the effect of every function that is not in the table.
func losesTrail(o *outsideCall) {
	why := o.lostHere("write")
	o.lose(o.receiver, why)
	for i := range o.argumentCount() {
		isWrittenOut := o.syntax != nil && i < len(o.syntax.Args)
		switch {
		case isWrittenOut && o.isConstantText(o.syntax.Args[i]):
			o.addStray(o.argument(i), o.at, o.lostHere("set").why, true)
		case !o.isPlainArgument(i):
			o.lose(o.argument(i), why)
		case isWrittenOut:
			o.loseElements(o.syntax.Args[i], why)
		}
	}
	if o.syntax != nil {
		o.loseKinds(o.writtenTypeArguments(), why)
		// An object that it returns may have any status.
		o.loseKinds([]types.Type{o.resultType(0)}, why)
	}
}

// loseElements loses what is written out in a list or a map of anything, which is not followed as a value.
func (o *outsideCall) loseElements(argument ast.Expr, why *source) {
	literal, ok := argument.(*ast.CompositeLit)
	if !ok {
		return
	}
	for _, element := range literal.Elts {
		if pair, isPair := element.(*ast.KeyValueExpr); isPair {
			element = pair.Value
		}
		o.lose(o.at.in.value(element), why)
	}
}

func (o *outsideCall) isConstantText(e ast.Expr) bool {
	return o.info.TypeAndValue(e).Value != nil && isText(known(o.info.TypeOf(e))) && nameIn(e) != nil
}

// isPlainArgument holds for an argument through which nothing can be written.
func (o *outsideCall) isPlainArgument(i int) bool {
	t := o.argumentType(i)
	return o.isPlain(t) && !isWritable(t)
}

func (o *outsideCall) writtenTypeArguments() []types.Type {
	var written []ast.Expr
	switch e := ast.Unparen(o.syntax.Fun).(type) {
	case *ast.IndexExpr:
		written = []ast.Expr{e.Index}
	case *ast.IndexListExpr:
		written = e.Indices
	}
	var all []types.Type
	for _, e := range written {
		all = append(all, o.at.in.typeOf(e))
	}
	return all
}

// noteTypeArguments loses the kinds that a generic type of an unknown library is made for.
func (s *solver) noteTypeArguments(from callee, arguments *types.TypeList, at *step) {
	if arguments.Len() > 0 && !rowOf(from).isKnown {
		why := &source{how: lost, at: at, why: fmt.Sprintf("%s is made for the kind at %s, and may write it", from, s.where(at))}
		for argument := range arguments.Types() {
			s.loseKinds([]types.Type{known(at.in.arguments.apply(argument))}, why)
		}
	}
}

func (s *solver) loseKinds(arguments []types.Type, why *source) {
	for _, t := range arguments {
		if v := s.versionOf(innermost(t)); v != nil {
			s.taint(s.newCell(v.typ), why)
		}
	}
}

// keepsInContext loses a pointer to a number or a text that is put in a context. A later *p = 1 names no field, so
// nothing else would show that it writes to a status.
func keepsInContext(o *outsideCall) {
	const value = 2
	if isWritable(o.argumentType(value)) {
		o.lose(o.argument(value), o.lostHere("let other code write"))
	}
}
