package controller

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/sys/spell"
)

// indexConditions records the condition types that a node sets, and the conditions that it copies.
func (c *code) indexConditions(at site) {
	switch n := at.Node().(type) {
	case *ast.CompositeLit:
		if given, ok := c.typeInLiteral(at); ok {
			c.setType(given)
		}
	case *ast.AssignStmt:
		for i, left := range n.Lhs {
			if field, ok := left.(*ast.SelectorExpr); ok && field.Sel.Name == "Type" && c.isCondition(at.with(field.X)) {
				c.setType(valueAt(at, n.Rhs, i).site)
			}
		}
	case *ast.CallExpr:
		if len(c.calleesOf(at)) == 0 && isConditionHelper(nameOf(n.Fun), c.libraryOf(at)) {
			c.setType(c.typeArguments(at)...)
		}
		c.indexFramework(at)
		c.indexOpaqueConditions(at)
		if name := nameOf(n.Fun); name == "GetConditions" || name == "Conditions" {
			if receiver, ok := c.receiverOf(at); ok {
				c.indexCopy(at, receiver)
			}
		}
	case *ast.SelectorExpr:
		if n.Sel.Name == "Conditions" && at.ParentEdgeKind() != edge.AssignStmt_Lhs && at.ParentEdgeKind() != edge.UnaryExpr_X && !c.isInGetter(at) {
			c.indexCopy(at, at)
		}
	}
}

// typeInLiteral returns the value under the type of a condition that is written out, as a struct or as a map.
func (c *code) typeInLiteral(literal site) (site, bool) {
	values := map[string]ast.Expr{}
	for _, element := range literal.Node().(*ast.CompositeLit).Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			key, isText := c.textOf(literal.with(pair.Key))
			if !isText {
				key = nameOf(pair.Key)
			}
			if strings.EqualFold(key, "type") || strings.EqualFold(key, "status") {
				values[strings.ToLower(key)] = pair.Value
			}
		}
	}
	written, name := c.writtenType(literal)
	// A PodCondition and its like are no custom resource's.
	if values["type"] == nil || strings.HasPrefix(c.foreignOf(written).importPath, "k8s.io/api/") && c.destinationOf(literal).isElsewhere {
		return site{}, false
	}
	return literal.with(values["type"]), values["status"] != nil || strings.Contains(name, "ondition")
}

// isCondition goes by the name of a value's type, or failing that by its own.
func (c *code) isCondition(at site) bool {
	if t := c.typeOf(at); t != nil && gotypes.StructOf(t) != nil {
		fields := slices.Collect(gotypes.StructOf(t).Fields())
		has := func(name string) bool {
			return slices.ContainsFunc(fields, func(f *types.Var) bool { return f.Name() == name })
		}
		return has("Type") && has("Status") || strings.Contains(gotypes.NameOf(t), "ondition")
	}
	if strings.Contains(strings.ToLower(nameOf(at.expr())+c.foreignTypeOf(at).name), "cond") {
		return true
	}
	values := c.assigned[c.objectOf(at)]
	return len(values) > 0 && strings.Contains(strings.ToLower(types.ExprString(values[0].expr())), "cond")
}

// isConditionHelper holds for a library's function that makes or sets conditions.
func isConditionHelper(name, library string) bool {
	isAboutConditions := strings.Contains(name, "Condition") || strings.Contains(library, "ondition")
	isSetter := name == "SetTrue" || name == "SetFalse" || name == "SetUnknown" || strings.HasPrefix(name, "SetTrueWith") ||
		strings.HasPrefix(name, "SetUnknownWith")
	return isSetter || startsWith(name, "mark") && !strings.Contains(library, "cobra") || name == "Mirror" ||
		name == "WithType" && strings.HasSuffix(library, "applyconfigurations/meta/v1") ||
		isAboutConditions && startsWith(name, "set new true false unknown with add update upsert merge init create")
}

// typeArguments returns the arguments of a library's helper that are types: the first that is text, or all that a
// set of conditions is declared with.
func (c *code) typeArguments(call site) []site {
	n := call.Node().(*ast.CallExpr)
	arguments, name := sitesOf(call, n.Args), nameOf(n.Fun)
	if startsWith(name, "new") && (strings.HasSuffix(name, "ConditionSet") || strings.HasSuffix(name, "Conditions")) {
		return arguments
	}
	i := slices.IndexFunc(arguments, c.isText)
	if i < 0 || name == "MarkReconciling" || name == "MarkStalled" {
		return nil
	}
	return arguments[i : i+1]
}

// setType gives each constant that the sites can be to the kinds that it reaches from its own place.
func (c *code) setType(sites ...site) {
	// What an earlier site has led to is in the index already.
	t := &tracer{code: c, followed: c.followedTypes}
	for _, at := range sites {
		t.follow(value{site: at})
	}
	for _, o := range t.found {
		c.typeSites[o.site] = true
		to := c.narrowed(c.destinationOf(o.site), o.site)
		switch {
		case o.isConstant:
			c.addCondition(o.text, o.site, to)
		case o.foreign != "":
			doubtConditions(
				to.possible(),
				"another module's constant "+o.foreign+" is set at "+c.where(o.site),
				func(name string) bool { return mayBeNamed(o.foreign, name) },
			)
		default:

			doubtConditions(c.nearby(to, o.site).possible(), "a condition's type is computed at "+c.where(o.site), func(name string) bool {
				return !slices.ContainsFunc(o.pieces, func(piece string) bool { return !strings.Contains(name, piece) })
			})
		}
	}
}

// mayBeNamed reports whether a constant may have a value. It is named after that, more or less.
func mayBeNamed(constant, value string) bool {
	name, words := spell.WordsOf(constant).Less(spell.Words{"condition", "type"}).Stems(), spell.WordsOf(value).Stems()
	// Half of all types end in Ready.
	return len(name) == 0 || len(words.Less(name)) == 0 || name.Less(spell.Words{"ready"}.Stems()).Shares(words)
}

func (c *code) addCondition(name string, at site, to reach) {
	if name == "" {
		return
	}
	is := func(other string) bool { return other == name }
	if !c.runs(at) {
		doubtConditions(to.possible(), fmt.Sprintf("it is set at %s, which nothing in this repository calls", c.where(at)), is)
		return
	}
	for _, k := range to.sure {
		if !slices.Contains(NamesOf(k.conditions), name) {
			k.conditions = append(k.conditions, Use{name, c.position(at)})
		}
	}
	doubtConditions(to.maybe, fmt.Sprintf("it is set at %s on an object whose kind cannot be told", c.where(at)), is)
}

func doubtConditions(on kinds, why string, matches func(string) bool) {
	for _, k := range on {
		k.conditionDoubts = append(k.conditionDoubts, conditionDoubt{matches, why})
	}
}

func anyType(string) bool { return true }

// indexCopy records where the conditions of one object go into another's.
func (c *code) indexCopy(list, holder site) {
	to := c.flow(list)
	if to.isEmpty() || !c.passesConditionsOn(c.declarationAround(list)) {
		return
	}
	from := c.resolve(c.ownerOf(holder))
	isUnknownObject := from.isEmpty() && hasLink(c.chain(list), "Status")
	if len(from.sure) == 0 && !from.isElsewhere && !isUnknownObject {
		return
	}
	for _, k := range c.nearby(c.resolve(to), list).sure {
		if !from.mayBe(k) {
			doubtConditions(kinds{k}, "conditions are copied from another object at "+c.where(list), anyType)
		}
	}
}

// indexOpaqueConditions records the conditions that come from code which is not at hand: through an interface or
// a function value that nothing here gives a body, or from a library that is told no type.
func (c *code) indexOpaqueConditions(call site) {
	n := call.Node().(*ast.CallExpr)
	if len(c.calleesOf(call)) > 0 || c.isConversion(call, n) || !c.givesConditions(call) {
		return
	}
	doubtConditions(c.destinationOf(call).possible(), "conditions come from code that is not in this repository at "+c.where(call), anyType)
}

func (c *code) givesConditions(call site) bool {
	n := call.Node().(*ast.CallExpr)
	if written, ok := c.typeExprs[c.objectOf(call.with(n.Fun))]; ok {
		signature, isFunction := written.Node().(*ast.FuncType)
		return isFunction && signature.Results != nil && strings.Contains(types.ExprString(signature.Results.List[0].Type), "Condition")
	}
	library, name := c.libraryOf(call), nameOf(n.Fun)
	if library == "" || gotypes.IsPlumbing(library) || isFramework(library) || isConditionHelper(name, library) ||
		startsWith(name, "get find is has") {
		return false
	}
	outer, isArgument := call.Parent().Node().(*ast.CallExpr)
	return isArgument && outer.Fun != n && strings.Contains(nameOf(outer.Fun), "Condition") && startsWith(nameOf(outer.Fun), "set") &&
		len(outer.Args) <= 2 &&
		!c.isText(call)
}

// isInGetter holds for what a method without parameters returns. Its calls tell where the list goes.
func (c *code) isInGetter(at site) bool {
	f := c.declarationAround(at)
	return f != nil && f.receiver != nil && len(f.params) == 0 && strings.HasSuffix(f.object.Name(), "Conditions")
}

// passesConditionsOn is false for a function that can only look at a list: it names no kind, and neither takes nor
// gives anything that could hold conditions.
func (c *code) passesConditionsOn(f *function) bool {
	if f == nil || len(c.namedIn(f.site)) > 0 || f.receiver != nil {
		return true
	}
	signature, ok := f.Node().(*ast.FuncDecl)
	return !ok || mayHoldConditions.MatchString(types.ExprString(signature.Type))
}

var mayHoldConditions = regexp.MustCompile(`ondition|Status|Object|Setter|\bany\b|\bT\b`)

// narrowed weighs a destination by the package that the value starts from. A helper that keeps its object in a field
// mixes the kinds of all its users, so beside the package's own, the others are not sure.
func (c *code) narrowed(to reach, from site) reach {
	own := among(to, c.controlled[c.fileOf(from).pkg]).sure
	if len(own) == 0 {
		return to
	}
	return reach{sure: own, maybe: c.servedBy(from, to.possible())}
}
