package controller

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/colvet/colvet/internal/sys/spell"
)

// conditionSets finds the condition types that are set, and on which kinds.
type conditionSets struct {
	*source
	// types are the expressions that become the type of a condition.
	types []site
	// mentions are the other uses of strings that could end as one.
	mentions []site
	// handedOn are the whole conditions, and lists of them, that are put into a status.
	handedOn []site
	// libraryCalls are the calls into other modules, less Kubernetes' own.
	libraryCalls []site
	followed     map[types.Object]bool
}

// notATypeWords name what else a controller keeps in a string such as "Ready".
const notATypeWords = "reason message msg phase state event"

func (c *conditionSets) visit(n ast.Node, around []ast.Node, at site) {
	switch n := n.(type) {
	case *ast.CompositeLit:
		c.visitLiteral(n, around, at)
	case *ast.AssignStmt:
		for i, left := range n.Lhs {
			value := at.with(n.Rhs[min(i, len(n.Rhs)-1)])
			if field, ok := left.(*ast.SelectorExpr); ok && field.Sel.Name == "Type" && c.isCondition(at.with(field.X)) {
				c.types = append(c.types, value)
			} else if ok && strings.HasSuffix(field.Sel.Name, "Conditions") && strings.HasSuffix(nameOf(value.expr), "Conditions") {
				c.handedOn = append(c.handedOn, value)
			}
		}
	case *ast.CallExpr:
		c.visitCall(n, at)
	case *ast.BasicLit, *ast.Ident, *ast.SelectorExpr:
		text, ok := c.constantText(at)
		if ok && text != "" && !strings.Contains(text, " ") && !spell.WordsOf(nameOf(at.expr)).Has(notATypeWords) && c.mayBecomeType(at, around) {
			c.mentions = append(c.mentions, at)
		}
	}
}

func (c *conditionSets) isCondition(at site) bool {
	name := nameOf(at.expr)
	if named, ok := c.typeOf(at).(*types.Named); ok {
		name = named.Obj().Name()
	}
	return strings.Contains(strings.ToLower(name), "cond")
}

func (c *conditionSets) visitLiteral(literal *ast.CompositeLit, around []ast.Node, at site) {
	values := map[string]ast.Expr{}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			key := nameOf(pair.Key)
			if text, ok := pair.Key.(*ast.BasicLit); ok {
				key = strings.Trim(text.Value, `"`)
			}
			values[strings.ToLower(key)] = pair.Value
		}
	}
	typeName := nameOf(literal.Type)
	if outer, ok := around[len(around)-1].(*ast.CompositeLit); ok && typeName == "" {
		typeName = nameOf(outer.Type)
	}
	// Such as a PodCondition, which is no custom resource's.
	isBuiltIn := strings.HasPrefix(c.foreignPackage(at.with(literal.Type)), "k8s.io/api/")
	if values["type"] != nil && !isBuiltIn && (values["status"] != nil || strings.Contains(typeName, "ondition")) {
		c.types = append(c.types, at.with(values["type"]))
	}
}

func (c *conditionSets) visitCall(call *ast.CallExpr, at site) {
	name, library := nameOf(call.Fun), c.foreignPackage(at.with(call.Fun))
	if library != "" && !isPlumbing(library) {
		c.libraryCalls = append(c.libraryCalls, at)
	}
	aboutConditions := spell.WordsOf(name).Has("condition conditions") || strings.Contains(library, "ondition")
	if aboutConditions && startsWith(name, "set add update upsert merge") ||
		name == "append" && len(call.Args) > 0 && nameOf(call.Args[0]) == "Conditions" {
		for _, argument := range call.Args[min(1, len(call.Args)):] {
			if c.holdsCondition(at.with(argument)) {
				c.handedOn = append(c.handedOn, at.with(argument))
			}
		}
	}
	isOwn := c.objectOf(at.with(call.Fun)) != nil
	if isOwn || !startsWith(name, "mark") && (!aboutConditions || !startsWith(name, "set new true false unknown with")) {
		return
	}
	// In a library's helper, the type is the first argument that is text.
	if i := slices.IndexFunc(call.Args, func(argument ast.Expr) bool { return c.isText(at.with(argument)) }); i >= 0 {
		c.types = append(c.types, at.with(call.Args[i]))
	}
	if strings.HasSuffix(name, "ConditionSet") {
		for _, argument := range call.Args {
			c.types = append(c.types, at.with(argument))
		}
	}
}

// holdsCondition holds for a variable that is named like a condition, or that comes from a list of them.
func (c *conditionSets) holdsCondition(at site) bool {
	links := chain(at.expr)
	root, isVariable := c.objectOf(at.with(links[len(links)-1])).(*types.Var)
	if !isVariable {
		return false
	}
	values := c.assigned[root]
	if len(values) == 0 {
		return strings.HasSuffix(nameOf(at.expr), "Conditions")
	}
	origin := values[0].expr
	if call, ok := origin.(*ast.CallExpr); ok {
		origin = call.Fun
	}
	isWhole := len(links) <= 2 && nameOf(at.expr) != "Message" && nameOf(at.expr) != "Reason"
	return isWhole && strings.Contains(types.ExprString(origin), "ondition")
}

func (c *conditionSets) isText(at site) bool {
	if _, ok := c.constantText(at); ok || c.foreignPackage(at) != "" {
		return true
	}
	if t := c.typeOf(at); t != nil && t.Underlying() == types.Typ[types.String] {
		return true
	}
	_, isConstant := c.objectOf(at).(*types.Const)
	return isConstant || spell.WordsOf(nameOf(at.expr)).Ends("type t")
}

// mayBecomeType is false where a string is only compared, logged, or kept as something else.
func (c *conditionSets) mayBecomeType(at site, around []ast.Node) bool {
	for _, outer := range slices.Backward(around) {
		switch outer := outer.(type) {
		case *ast.SelectorExpr:
			if outer.Sel == at.expr {
				return false
			}
		case *ast.CaseClause:
			return false
		case *ast.BinaryExpr:
			return outer.Op == token.ADD
		case *ast.KeyValueExpr:
			return !spell.WordsOf(nameOf(outer.Key)).Ends(notATypeWords + " status")
		case *ast.AssignStmt:
			return !spell.WordsOf(nameOf(outer.Lhs[0])).Ends(notATypeWords + " status")
		case *ast.CallExpr:
			if !c.isConversion(at, outer) && nameOf(outer.Fun) != "String" {
				return c.mayTakeType(at, outer)
			}
		default:
			return true
		}
	}
	return true
}

func (c *conditionSets) mayTakeType(argument site, call *ast.CallExpr) bool {
	if startsWith(nameOf(call.Fun), "is has find get remove delete info error errorf event eventf debug") {
		return false
	}
	callee, isOwn := c.objectOf(argument.with(call.Fun)).(*types.Func)
	i := slices.IndexFunc(call.Args, func(e ast.Expr) bool { return e.Pos() <= argument.expr.Pos() && argument.expr.End() <= e.End() })
	return !isOwn || i < 0 || i >= callee.Signature().Params().Len() ||
		!spell.WordsOf(callee.Signature().Params().At(i).Name()).Ends(notATypeWords)
}

// finish follows each type back to its constants, and gives them to their kinds.
func (c *conditionSets) finish() {
	forEach := func(at site, record func(*Kind)) {
		for _, k := range c.possible(c.reachOf(at, map[*function]bool{})) {
			record(k)
		}
	}
	conditionTypes := trace{
		source: c.source, followed: c.followed, constant: c.set,
		computed: func(pieces []string, at site) { forEach(at, func(k *Kind) { k.computed = append(k.computed, pieces) }) },
		foreign:  func(name string, at site) { forEach(at, func(k *Kind) { k.foreign = append(k.foreign, name) }) },
	}
	for _, at := range c.types {
		conditionTypes.follow(at)
	}
	for _, at := range c.handedOn {
		if !c.isHandedIn(at) {
			conditionTypes.computed(nil, at)
		}
	}
	for _, at := range c.libraryCalls {
		for _, k := range c.targetsOf(at) {
			k.reachesLibrary = true
		}
		if spell.WordsOf(nameOf(at.expr.(*ast.CallExpr).Fun)).Has("condition conditions") {
			forEach(at, func(k *Kind) { k.reachesLibrary = true })
		}
	}
	for _, at := range c.mentions {
		text, _ := c.constantText(at)
		c.analysis.mentions[text] = append(c.analysis.mentions[text], at)
	}
}

func (c *conditionSets) set(text string, at site) {
	r := c.reachOf(at, map[*function]bool{})
	for _, k := range c.possible(r) {
		k.mentioned[text] = true
	}
	if text == "" || !c.runsInController(at.in, map[*function]bool{}) {
		return
	}
	for _, k := range r.kinds {
		if !slices.ContainsFunc(k.conditions, func(use Use) bool { return use.Name == text }) {
			k.conditions = append(k.conditions, Use{text, c.Position(at.expr.Pos())})
		}
	}
}
