package controller

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/sys/spell"
)

// destinationOf returns the objects that a value ends up in.
func (c *code) destinationOf(at site) reach { return c.resolve(c.flow(at)) }

// flow follows a value forwards, as far as its function can tell.
func (c *code) flow(at site) reach {
	// A call's result can be what one of its arguments is stored in.
	if c.following[at] {
		return reach{}
	}
	c.following[at] = true
	defer delete(c.following, at)
	return c.flowIntoParent(at)
}

func (c *code) flowIntoParent(at site) reach {
	outer, index := at.parent(), at.ParentEdgeIndex()
	switch n := outer.Node().(type) {
	case *ast.ParenExpr, *ast.StarExpr, *ast.UnaryExpr, *ast.TypeAssertExpr, *ast.SliceExpr:
		return c.flow(outer)
	case *ast.BinaryExpr:
		if n.Op == token.ADD {
			return c.flow(outer)
		}
	case *ast.IndexExpr:
		if n.X == at.Node() {
			return c.flow(outer)
		}
		if outer.ParentEdgeKind() == edge.AssignStmt_Lhs {
			return c.into(outer.with(n.X))
		}
	case *ast.SelectorExpr:
		return c.flowThroughSelector(outer, n)
	case *ast.KeyValueExpr:
		return c.flowThroughKey(at, outer, n)
	case *ast.CompositeLit:
		return c.intoLiteral(outer)
	case *ast.CallExpr:
		if n.Fun != at.Node() {
			return c.intoCall(at, outer)
		}
	case *ast.AssignStmt:
		if at.ParentEdgeKind() == edge.AssignStmt_Rhs {
			return c.intoEach(sitesOf(outer, n.Lhs), index, len(n.Rhs))
		}
	case *ast.ValueSpec:
		if at.ParentEdgeKind() == edge.ValueSpec_Values {
			return c.intoEach(sitesOf(outer, n.Names), index, len(n.Values))
		}
	case *ast.RangeStmt:
		if n.X == at.Node() {
			return c.intoEach(sitesOf(outer, slices.DeleteFunc([]ast.Expr{n.Key, n.Value}, func(e ast.Expr) bool { return e == nil })), 0, 1)
		}
	case *ast.ReturnStmt:
		return reach{links: []link{{resultOf: c.functionAround(outer)}}}
	case *ast.SendStmt:
		return c.lost(at)
	}
	return reach{}
}

// intoEach follows the value at an index on the right of an assignment. A lone one may give all on the left.
func (c *code) intoEach(left []site, index, values int) (found reach) {
	if values > 1 {
		left = left[min(index, len(left)-1):][:1]
	}
	for _, target := range left {
		if name := nameOf(target.expr()); name != "err" && name != "ok" {
			found = found.plus(c.into(target))
		}
	}
	return found
}

// into follows a value that is stored in a place.
func (c *code) into(place site) reach {
	links := c.chain(place)
	if isDetail(nameOf(place.expr())) && len(links) > 1 {
		return reach{}
	}
	switch object := c.objectOf(links[0]).(type) {
	case *types.Const:
		return reach{}
	case *types.Var:
		if _, isText := c.TextOf(object); isText || !mayCarry(object.Type()) {
			return reach{}
		}
		if _, isPointee := place.Node().(*ast.StarExpr); !object.IsField() && !isPointee {
			return c.flowOfVariable(object)
		}
	}
	found := c.ownerOf(place)
	if root, ok := c.objectOf(links[len(links)-1]).(*types.Var); ok && len(found.sure) == 0 && !found.isElsewhere {
		found = found.plus(c.flowOfVariable(root))
	}
	return found
}

// isDetail holds for the keys of a condition beside its type, and for other places of a status that hold plain text.
func isDetail(key string) bool {
	return spell.WordsOf(key).Ends("reason message msg phase state generation time")
}

func mayCarry(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return (!ok || basic.Info()&(types.IsBoolean|types.IsNumeric) == 0) && t != types.Universe.Lookup("error").Type()
}

func (c *code) flowOfVariable(variable *types.Var) reach {
	return c.variableFlows.get(variable, func() (found reach) {
		uses := c.uses[variable]
		if variable.IsField() {
			uses = slices.DeleteFunc(slices.Clone(c.selectors[variable.Name()]), func(use site) bool { return c.objectOf(use) != variable })
		}
		for _, use := range uses {
			found = found.plus(c.flow(use))
		}
		if f := c.declaringResult(variable); f != nil {
			found.links = union(found.links, []link{{resultOf: f}})
		}
		if variable.IsField() || variable.Parent() == variable.Pkg().Scope() {
			// No one call leads here.
			return c.resolve(found)
		}
		return found
	})
}

// declaringResult returns the function of which a variable is a named result, or nil.
func (c *code) declaringResult(variable *types.Var) *function {
	written, ok := c.typeExprs[variable]
	if !ok || written.Parent().Parent().ParentEdgeKind() != edge.FuncType_Results {
		return nil
	}
	return c.functionAround(written)
}

// flowThroughSelector follows a value of which a field is read, or on which a method is called.
func (c *code) flowThroughSelector(at site, selector *ast.SelectorExpr) reach {
	if call := at.parent(); at.ParentEdgeKind() == edge.CallExpr_Fun {
		return c.intoCall(at.with(selector.X), call)
	}
	if name := selector.Sel.Name; name == "Type" || name == "Status" && c.soleOwner(c.typeOf(at)) != nil || strings.Contains(name, "ondition") {
		return c.flow(at)
	}
	if t := c.typeOf(at); t != nil && gotypes.StructOf(t) != nil {
		return c.flow(at)
	}
	return reach{}
}

func (c *code) flowThroughKey(at, pair site, n *ast.KeyValueExpr) reach {
	literal, key := pair.parent(), nameOf(n.Key)
	if text, ok := c.textOf(pair.with(n.Key)); ok && n.Key != at.Node() {
		key = text
	}
	if n.Value == at.Node() && (isDetail(key) || key == "Status" && c.isCondition(literal)) {
		return reach{}
	}
	found := c.intoLiteral(literal)
	if field, ok := c.Info.Uses[identOf(n.Key)].(*types.Var); ok && field.IsField() && !c.isAPIField(field) && !c.isCondition(literal) &&
		len(found.sure) == 0 {
		return found.plus(c.flowOfVariable(field))
	}
	return found
}

func (c *code) intoLiteral(literal site) reach {
	t := c.typeOf(literal)
	if own, isRoot := c.rootOf(t); isRoot {
		return reach{sure: own, isElsewhere: len(own) == 0}
	}
	if own := c.soleOwner(t); own != nil {
		return reach{sure: own}
	}
	if name := c.foreignTypeOf(literal); isForeignObject(name) && strings.HasPrefix(name.importPath, "k8s.io/") {
		return reach{isElsewhere: true}
	}
	return c.flow(literal)
}

// intoCall follows a value that is an argument or the receiver of a call.
func (c *code) intoCall(at, call site) reach {
	n := call.Node().(*ast.CallExpr)
	if name := nameOf(n.Fun); name == "append" || name == "DeepCopy" || name == "String" || c.isConversion(call, n) {
		return c.flow(call)
	}
	if len(c.calleesOf(call)) == 0 {
		return c.intoLibrary(at, call)
	}
	var found reach
	for _, f := range c.calleesOf(call) {
		param := f.receiver
		if at.ParentEdgeKind() == edge.CallExpr_Args {
			param = f.paramAt(at.ParentEdgeIndex())
		}
		if param != nil {
			found = found.plus(c.atCall(c.flowOfVariable(param), f, call))
		}
	}
	if receiver, _ := c.receiverOf(call); c.isDynamic(call) && c.isGetterOfKinds(call) && receiver != at && len(found.sure) > 0 {
		// Every kind may have this method, so only the receiver can tell which are meant.
		if owner := c.ownerOf(receiver); !owner.isEmpty() {
			return owner
		}
		return reach{maybe: found.possible()}
	}
	return found
}

// intoLibrary follows a value into a function whose body is not at hand. It goes to the object that is handed over with it,
// or else into the result.
func (c *code) intoLibrary(at, call site) reach {
	name, library := nameOf(call.Node().(*ast.CallExpr).Fun), c.libraryOf(call)
	isUsed := call.ParentEdgeKind() != edge.ExprStmt_X && call.ParentEdgeKind() != edge.DeferStmt_Call
	switch {
	case name == "Mirror" && at.ParentEdgeKind() != edge.CallExpr_Args:
		// The result has the type that is asked for, and none of the list's.
		return reach{}
	case startsWith(name, "find get") && c.isText(at):
		return c.flow(call)
	case startsWith(name, "is has find get remove delete len equal contains info error errorf event eventf debug warn log print"):
		return reach{}
	case strings.HasSuffix(library, "/unstructured") && startsWith(name, "set"):
		return c.lost(call)
	case gotypes.IsPlumbing(library) && !isConditionHelper(name, library), c.isBuiltIn(call):
		return c.flow(call)
	case c.isText(at) && isConditionHelper(name, library) && !slices.Contains(c.typeArguments(call), at):
		return reach{}
	case call.ParentEdgeKind() == edge.CallExpr_Args:
		// As in Set(Mirror(other, name)), the outer call has the object.
		if outer := c.flow(call); !outer.isEmpty() {
			return outer
		}
	}
	if found := c.firstOwner(c.targetsOf(call), at); !found.isEmpty() {
		return found
	}
	if isUsed {
		return c.flow(call)
	}
	if receiver, ok := c.receiverOf(call); ok && receiver == at {
		return reach{}
	}
	return c.lost(call)
}

// isBuiltIn holds for a call of one of Go's own functions, such as copy.
func (c *code) isBuiltIn(call site) bool {
	_, isBuiltIn := c.objectOf(call.with(call.Node().(*ast.CallExpr).Fun)).(*types.Builtin)
	return isBuiltIn
}

// targetsOf returns the operands of a library's call that it may change: its receiver, or the first that can be an object.
func (c *code) targetsOf(call site) []site {
	operands := c.operandsOf(call)
	if isConditionHelper(nameOf(call.Node().(*ast.CallExpr).Fun), c.libraryOf(call)) {
		if i := slices.IndexFunc(operands, func(operand site) bool { return c.mayHoldObject(operand) && !c.ownerOf(operand).isEmpty() }); i >= 0 {
			return operands[i : i+1]
		}
	}
	return operands
}
