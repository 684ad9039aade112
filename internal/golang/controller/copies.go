package controller

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/sys/spell"
)

// writeWhole records that a status, or a struct in one, gets a value whose fields may be filled elsewhere.
func (c *code) writeWhole(place site, v value) {
	if !c.isInStatus(place) {
		return
	}
	key := fieldKey{}
	for _, part := range c.chain(place) {
		if field, ok := c.objectOf(part).(*types.Var); ok && c.inStatus[c.structOf[field]] != nil {
			key = c.keyUnder(field)
			break
		}
	}
	c.doubtUnder(key, c.typeOf(place), c.holdersOf(place, c.inStatus[gotypes.StructOf(c.typeOf(place))]).possible(), v)
}

// keyUnder returns the key for doubts about all that a field holds. An embedded struct is no step of a path.
func (c *code) keyUnder(field *types.Var) fieldKey {
	if field.Embedded() {
		return fieldKey{}
	}
	return c.keyOf(field)
}

// doubtUnder records a copy of a struct to the field with the key. With the zero key, it may go wherever its type fits.
func (c *code) doubtUnder(key fieldKey, t types.Type, on kinds, v value) {
	if len(on) == 0 {
		return
	}
	source := c.opaqueSource(v, on, map[types.Object]bool{})
	if source == (site{}) || !c.runs(source) {
		return
	}
	why := " is copied from another object at " + c.where(source)
	switch part := gotypes.StructOf(t); {
	case key != (fieldKey{}):
		doubtWhole(on, key, key.name+why)
	case part == nil || c.isStatus[part]:
		doubtWhole(on, key, "the status"+why)
	default:
		c.doubtFieldsIn(t, on, c.names[part]+why)
	}
}

func (c *code) doubtFieldsIn(t types.Type, on kinds, why string) {
	for inner := range gotypes.StructsUnder(t) {
		for field := range inner.Fields() {
			doubtField(on, c.keyOf(field), why)
		}
	}
	fields, _ := gotypes.FieldsOf(gotypes.StructOf(t))
	if c.isStatus[gotypes.StructOf(t)] || slices.ContainsFunc(fields, func(f gotypes.Field) bool { return f.JSONName == "conditions" }) {
		doubtConditions(on, why, anyType)
	}
}

func doubtWhole(on kinds, key fieldKey, why string) {
	for _, k := range on {
		k.wholeDoubts[key] = cmp.Or(k.wholeDoubts[key], why)
	}
}

// opaqueSource returns where a value comes from, unless it is made in the repository or read from the kinds' own status.
func (c *code) opaqueSource(v value, own kinds, seen map[types.Object]bool) site {
	links := c.chain(v.site)
	if hasLink(links, "Spec") {
		return links[0]
	}
	for _, part := range links {
		holder, isRoot := c.rootOf(c.typeOf(part))
		if isRoot && !slices.ContainsFunc(holder, own.has) || isForeignObject(c.foreignTypeOf(part)) && len(links) > 1 {
			return links[0]
		}
	}
	var sources []value
	switch root := links[len(links)-1]; e := root.Node().(type) {
	case *ast.Ident:
		variable, ok := c.objectOf(root).(*types.Var)
		if !ok || seen[variable] {
			return site{}
		}
		seen[variable] = true
		sources = slices.Clone(c.assigned[variable])
		// What a caller hands in as a whole object is one that the server holds.
		if _, isRoot := c.rootOf(c.typeOf(root)); !isRoot {
			for _, argument := range c.argumentsFor(variable) {
				sources = append(sources, value{site: argument})
			}
		}
	case *ast.TypeAssertExpr:
		sources = []value{{site: root.with(e.X)}}
	case *ast.CallExpr:
		var isOpaque bool
		if sources, isOpaque = c.sourcesOfResult(root, e, v.result, seen); isOpaque {
			return root
		}
	}
	for _, source := range sources {
		if found := c.opaqueSource(source, own, seen); found != (site{}) {
			return found
		}
	}
	return site{}
}

func (c *code) sourcesOfResult(call site, n *ast.CallExpr, index int, seen map[types.Object]bool) (sources []value, isOpaque bool) {
	name, callees := nameOf(n.Fun), c.calleesOf(call)
	if c.isConversion(call, n) {
		to, from := c.typeOf(call), c.typeOf(call.with(n.Args[0]))
		isOtherStruct := to != nil && gotypes.StructOf(to) != nil && (from == nil || gotypes.NameOf(from) != gotypes.NameOf(to))
		return []value{{site: call.with(n.Args[0])}}, isOtherStruct
	}
	if name == "GetStatus" && c.isDynamic(call) && c.isGetterOfKinds(call) {
		// Code for several kinds reads an object's status to put it back.
		return nil, false
	}
	for _, f := range callees {
		if !seen[f.object] {
			seen[f.object] = true
			sources = append(sources, f.results(index)...)
		}
	}
	switch method, isOwn := c.objectOf(call.with(n.Fun)).(*types.Func); {
	case len(callees) > 0, name == "new", name == "make":
		return sources, false
	case name == "append" || strings.HasPrefix(name, "DeepCopy") || gotypes.IsPlumbing(c.libraryOf(call)):
		for _, operand := range c.operandsOf(call) {
			sources = append(sources, value{site: operand})
		}
		return sources, false
	case isOwn && c.isGeneratedClient(method):
		return nil, false
	}
	// A client that is not at hand gives what the server holds.
	isKnownCode := c.objectOf(call.with(n.Fun)) != nil || c.libraryOf(call) != ""
	return nil, c.isInStatus(call) || isKnownCode && !startsWith(name, "get list")
}

func (c *code) isGeneratedClient(method *types.Func) bool {
	return method.Pkg() != nil && c.Imported(method.Pkg().Path()) != nil && c.Imported(method.Pkg().Path()).IsClient()
}

// indexDecoding records a status, or a struct of one, that a library fills by its field names.
func (c *code) indexDecoding(call site, n *ast.CallExpr) {
	for i, argument := range sitesOf(call, n.Args) {
		t := c.typeOf(argument)
		if _, isRoot := c.rootOf(t); !isRoot && c.isInStatus(argument) && c.decodesInto(call, i, 0) && c.runs(call) {
			on := c.holdersOf(argument, c.inStatus[gotypes.StructOf(t)]).possible()
			c.doubtFieldsIn(t, on, "it is decoded or merged from elsewhere at "+c.where(call))
		}
	}
}

// decodesInto reads the body of the repository's own function. Only for a library does the name have to tell.
func (c *code) decodesInto(call site, index, depth int) bool {
	const deepest = 3
	callees := c.calleesOf(call)
	if len(callees) == 0 {
		words := spell.WordsOf(nameOf(call.Node().(*ast.CallExpr).Fun))
		isReflection := words.Is("valueof") && depth > 0
		return isReflection || words.Has("unmarshal decode convert merge copy scan transcode") && !words.Has("deep") || words.Is("fromunstructured")
	}
	return depth < deepest && slices.ContainsFunc(callees, func(f *function) bool {
		param := f.paramAt(index)
		// With a type of its own, the parameter is seen where it is decoded into.
		if param == nil || known(param.Type()) != nil && !types.IsInterface(known(param.Type())) {
			return false
		}
		return slices.ContainsFunc(c.uses[param], func(use site) bool {
			if use.ParentEdgeKind() == edge.UnaryExpr_X {
				use = use.parent()
			}
			return use.ParentEdgeKind() == edge.CallExpr_Args && c.decodesInto(use.parent(), use.ParentEdgeIndex(), depth+1)
		})
	})
}
