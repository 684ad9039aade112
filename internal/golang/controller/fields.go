package controller

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/ast/edge"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// indexFields records the status fields that a node writes.
func (c *code) indexFields(at site) {
	switch n := at.Node().(type) {
	case *ast.AssignStmt:
		for i, left := range n.Lhs {
			if n.Tok != token.DEFINE {
				c.write(at.with(left), valueAt(at, n.Rhs, i))
			}
		}
	case *ast.IncDecStmt:
		c.write(at.with(n.X), value{site: at})
	case *ast.UnaryExpr:
		// Whoever gets the address may write there.
		if n.Op == token.AND && at.ParentEdgeKind() != edge.KeyValueExpr_Value && !c.isOnlyRead(at) {
			c.write(at, value{site: at})
		}
	case *ast.CompositeLit:
		c.writeLiteral(at, n)
	case *ast.CallExpr:
		c.writeByCall(at, n)
	case *ast.SelectorExpr:
		if n.Sel.Name == "Status" && c.runs(at) {
			own, _ := c.rootOf(c.typeOf(at.with(n.X)))
			for _, k := range own {
				k.isStatusRead = true
			}
		}

	}
}

func (c *code) isOnlyRead(address site) bool {
	call, ok := address.Parent().Node().(*ast.CallExpr)
	return ok && startsWith(nameOf(call.Fun), "is has get find equal deep before after info")
}

// write records a write to the end of a chain of selectors, and so to each field on the way.
func (c *code) write(place site, v value) {
	links := c.chain(place)
	if hasLink(links, "Spec") && !hasLink(links, "Status") {
		return
	}
	for i, part := range links {
		selector, ok := part.Node().(*ast.SelectorExpr)
		if !ok {
			continue
		}
		field, _ := c.objectOf(part).(*types.Var)
		given := part
		if i == 0 && v.site != place {
			given = v.site
		}
		switch {
		case field == nil && c.objectOf(part) == nil && hasLink(links[i+1:], "Status"), field == nil && c.isInStatus(part.with(selector.X)):
			c.addWrite(foreignKey(selector.Sel.Name), given, c.holdersOf(part.with(selector.X), c.all))
		case field != nil && c.inStatus[c.structOf[field]] != nil:
			if i == 0 && c.isSelfCopy(field, part, v) {
				c.doubtCopy(field, part)
				return
			}
			c.addWrite(c.keyOf(field), given, c.holdersOf(part.with(selector.X), c.inStatus[c.structOf[field]]))
		}
	}
	if _, isName := links[0].Node().(*ast.Ident); v.site != place && (!isName || links[0] != place) {
		c.writeWhole(links[0], v)
	}
}

func (c *code) isInStatus(at site) bool {
	t := c.typeOf(at)
	return t != nil && c.inStatus[gotypes.StructOf(t)] != nil
}

// holdersOf returns which of the candidates an expression is a part of.
func (c *code) holdersOf(at site, candidates kinds) reach {
	if own := c.soleOwner(c.typeOf(at)); own != nil {
		return reach{sure: own}
	}
	found := c.resolve(c.ownerOf(at))
	if found.isEmpty() {
		found = c.lost(at)
	}
	links := c.chain(at)
	if root := links[len(links)-1]; isCall(root) && c.isDynamic(root) && c.isGetterOfKinds(root) {
		// Through an interface, not every caller is seen.
		found.maybe = candidates
	}
	return among(found, candidates)
}

func among(r reach, candidates kinds) reach {
	isNot := func(k *Kind) bool { return !candidates.has(k) }
	return reach{sure: slices.DeleteFunc(slices.Clone(r.sure), isNot), maybe: slices.DeleteFunc(slices.Clone(r.maybe), isNot)}
}

// addWrite records a write by the site of its value.
func (c *code) addWrite(key fieldKey, given site, to reach) {
	if !c.runs(given) {
		doubtField(to.possible(), key, fmt.Sprintf("it is written at %s, which nothing in this repository calls", c.where(given)))
		return
	}
	for _, k := range to.sure {
		k.fields[key] = append(k.fields[key], given)
	}
	if len(to.maybe) > 0 {
		doubtField(to.maybe, key, fmt.Sprintf("it is written at %s in an object whose kind cannot be told", c.where(given)))
	}
}

func doubtField(on kinds, key fieldKey, why string) {
	for _, k := range on {
		k.fieldDoubts[key] = cmp.Or(k.fieldDoubts[key], why)
	}
}

// isSelfCopy holds where a field is only passed from one object or version of a kind to another.
func (c *code) isSelfCopy(field *types.Var, place site, v value) bool {
	source := v.bare()
	if call, ok := source.Node().(*ast.CallExpr); ok && c.isConversion(source, call) {
		source = source.with(call.Args[0])
	}
	other, _ := c.objectOf(source).(*types.Var)
	if source == place || other == nil || !other.IsField() || c.keyOf(other) != c.keyOf(field) {
		return false
	}
	return !c.shared[c.structOf[field]] && c.opaqueSource(value{site: source}, c.inStatus[c.structOf[field]], map[types.Object]bool{}) == site{}
}

func (c *code) writeLiteral(literal site, n *ast.CompositeLit) {
	t := c.typeOf(literal)
	if t == nil {
		return
	}
	fields, _ := t.Underlying().(*types.Struct)
	own, isRoot := c.rootOf(t)
	if fields == nil || c.inStatus[fields] == nil && !isRoot {
		return
	}
	to := sync.OnceValue(func() reach {
		found := c.resolve(c.intoLiteral(literal))
		if found.isEmpty() {
			found = c.lost(literal)
		}
		return among(found, c.inStatus[fields])
	})
	for i, element := range n.Elts {
		field, given := fieldAt(fields, i, element), elementsOf(literal)[i]
		switch {
		case field == nil:
		case isRoot:
			if field.Name() == "Status" {
				c.doubtUnder(fieldKey{}, field.Type(), own, value{site: given})
			}
		case c.isSelfCopy(field, literal, value{site: given}):
			c.doubtCopy(field, given)
		default:
			c.addWrite(c.keyOf(field), given, to())
			if gotypes.StructOf(field.Type()) != nil {
				c.doubtUnder(c.keyUnder(field), field.Type(), to().possible(), value{site: given})
			}
		}
	}
}

func fieldAt(fields *types.Struct, index int, element ast.Expr) *types.Var {
	pair, hasKey := element.(*ast.KeyValueExpr)
	for i := range fields.NumFields() {
		if hasKey && fields.Field(i).Name() == nameOf(pair.Key) || !hasKey && i == index {
			return fields.Field(i)
		}
	}
	return nil
}

// writeByCall records a method that changes its receiver, and the builders of apply configurations.
func (c *code) writeByCall(call site, n *ast.CallExpr) {
	receiver, isMethod := c.receiverOf(call)
	if !isMethod {
		return
	}
	name := nameOf(n.Fun)
	if field, isBuilder := strings.CutPrefix(name, "With"); isBuilder && len(n.Args) > 0 {
		owner := c.appliedStruct(receiver)
		to := reach{sure: c.withStruct(owner)}
		if len(to.sure) > 1 {
			to = among(c.destinationOf(call).plus(c.lost(call)), to.sure)
		}
		c.addWrite(fieldKey{owner, field}, call.with(n.Args[0]), to)
		return
	}
	changes := startsWith(name, "set add insert mark unmarshal update append store init")
	if method, ok := c.objectOf(call.with(n.Fun)).(*types.Func); ok && method.Signature().Recv() != nil {
		_, isPointer := method.Signature().Recv().Type().(*types.Pointer)
		changes = isPointer && !startsWith(name, "get is has string deep")
	}
	if changes {
		c.write(receiver, value{site: receiver})
	}
}

// appliedStruct returns the name of the struct that an apply configuration stands for, or "".
func (c *code) appliedStruct(at site) string {
	if name, ok := strings.CutSuffix(cmp.Or(gotypes.NameOf(c.typeOf(at)), c.foreignTypeOf(at).name), "ApplyConfiguration"); ok {
		return name
	}
	call, ok := at.Node().(*ast.CallExpr)
	if !ok {
		return ""
	}
	if receiver, isMethod := c.receiverOf(at); isMethod && strings.HasPrefix(nameOf(call.Fun), "With") {
		return c.appliedStruct(receiver)
	}
	return nameOf(call.Fun)
}

func isCall(at site) bool {
	_, ok := at.Node().(*ast.CallExpr)
	return ok
}

// doubtCopy records a field that is taken from another object of the kind, which another module may have made.
// A conversion between versions brings nothing new.
func (c *code) doubtCopy(field *types.Var, at site) {
	if !c.fileOf(at).pkg.IsAPI() {
		doubtField(c.inStatus[c.structOf[field]], c.keyOf(field), "it is copied from another object at "+c.where(at))
	}
}
