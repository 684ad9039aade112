package controller

import (
	"cmp"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/colvet/colvet/internal/sys/spell"
)

// origin is one thing that a string can be.
type origin struct {
	site
	// text is its value, if isConstant is set.
	text       string
	isConstant bool
	// pieces are the known parts of one that is put together, and foreign is the name of another module's constant.
	pieces  []string
	foreign string
}

// tracer follows strings back to where they come from.
type tracer struct {
	*code
	followed map[types.Object]bool
	found    []origin
}

func (c *code) originsOf(sites ...site) []origin {
	t := &tracer{code: c, followed: map[types.Object]bool{}}
	for _, at := range sites {
		t.follow(value{site: at})
	}
	return t.found
}

// valuesOf returns the constants that reach the sites, and why others may too.
func (c *code) valuesOf(sites []site) (given []Use, doubt string) {
	for _, o := range c.originsOf(sites...) {
		if !o.isConstant {
			doubt = cmp.Or(doubt, "its value is computed at "+c.where(o.site))
		} else if o.text != "" && !slices.Contains(NamesOf(given), o.text) {
			given = append(given, Use{o.text, c.position(o.site)})
		}
	}
	return given, doubt
}

func (t *tracer) follow(v value) {
	at := v.bare()
	if text, ok := t.textOf(at); ok {
		t.found = append(t.found, origin{site: at, text: text, isConstant: true})
		return
	}
	switch e := at.Node().(type) {
	case *ast.CallExpr:
		t.followCall(at, e, v.result)
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			t.follow(value{site: at.with(element)})
		}
	case *ast.KeyValueExpr:
		if _, isField := t.Info.Uses[identOf(e.Key)].(*types.Var); !isField {
			t.follow(value{site: at.with(e.Key)})
		}
		t.follow(value{site: at.with(e.Value)})
	case *ast.IndexExpr:
		t.follow(value{site: at.with(e.X)})
	case *ast.Ident, *ast.SelectorExpr:
		t.followName(at)
	case *ast.BasicLit:
	default:
		t.found = append(t.found, origin{site: at, pieces: t.piecesOf(at)})
	}
}

func (t *tracer) followCall(at site, call *ast.CallExpr, result int) {
	name := nameOf(call.Fun)
	receiver, isMethod := t.receiverOf(at)
	switch {
	case name == "make":
	case name == "append" || t.isConversion(at, call) || len(call.Args) == 1 && name == "To":
		for _, argument := range call.Args {
			t.follow(value{site: at.with(argument)})
		}
	case name == "String" && isMethod && !t.isOwnStringer(at):
		t.follow(value{site: receiver})
	case len(t.calleesOf(at)) > 0:
		for _, f := range t.calleesOf(at) {
			if !t.followed[f.object] || f.object == nil && !t.followed[nil] {
				t.followed[f.object] = true
				for _, returned := range f.results(result) {
					t.follow(returned)
				}
			}
		}
	default:
		t.found = append(t.found, origin{site: at, pieces: t.piecesOf(at)})
	}
}

// isOwnStringer holds for a String method that looks the text up, and does not just convert its receiver.
func (t *tracer) isOwnStringer(call site) bool {
	receiver, _ := t.receiverOf(call)
	return len(t.calleesOf(call)) > 0 && t.typeOf(receiver) != nil && !types.IsInterface(t.typeOf(receiver)) && !t.isText(receiver)
}

func (t *tracer) followName(at site) {
	name := t.foreignOf(at)
	variable, _ := t.objectOf(at).(*types.Var)
	switch _, isConstant := t.objectOf(at).(*types.Const); {
	case name.importPath != "":
		t.found = append(t.found, t.foreignConstant(at, name))
	case isConstant:
		t.followAlias(at)
	case nameOf(at.expr()) == "nil":
	case nameOf(at.expr()) == "Type" && t.isCondition(t.chain(at)[min(1, len(t.chain(at))-1)]):
	// A whole condition is followed from where it is made or read.
	case variable == nil || variable.IsField() && (len(t.assigned[variable]) == 0 || t.isAPIField(variable)):
		t.found = append(t.found, origin{site: at})
	case !t.followed[variable]:
		t.followed[variable] = true
		for _, v := range t.assigned[variable] {
			t.follow(v)
		}
		for _, argument := range t.argumentsFor(variable) {
			t.follow(value{site: argument})
		}
	}
}

// followAlias handles a constant that is declared by another module's. What counts is the place where it is used.
func (t *tracer) followAlias(at site) {
	object := t.objectOf(at)
	if t.followed[object] {
		return
	}
	t.followed[object] = true
	defer delete(t.followed, object)
	first := len(t.found)
	for _, v := range t.assigned[object] {
		t.follow(v)
	}
	for i := first; i < len(t.found); i++ {
		t.found[i].site = at
	}
	if first == len(t.found) && len(t.assigned[object]) == 0 {
		t.found = append(t.found, origin{site: at, foreign: object.Name()})
	}
}

func (c *code) foreignConstant(at site, name foreignName) origin {
	if text, ok := c.VendoredConstant(c.fileOf(at).pkg, name.importPath, name.name); ok {
		return origin{site: at, text: text, isConstant: true}
	}
	if text := frameworkConstant(name); text != "" {
		return origin{site: at, text: text, isConstant: true}
	}
	return origin{site: at, foreign: name.name}
}

var formatVerb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

// piecesOf returns the constant parts of a + b, or of a call of Sprintf.
func (c *code) piecesOf(at site) []string {
	switch at = at.bare(); e := at.Node().(type) {
	case *ast.BinaryExpr:
		return append(c.piecesOf(at.with(e.X)), c.piecesOf(at.with(e.Y))...)
	case *ast.CallExpr:
		if c.isConversion(at, e) {
			return c.piecesOf(at.with(e.Args[0]))
		}
		if nameOf(e.Fun) == "Sprintf" && len(e.Args) > 0 {
			format, _ := c.textOf(at.with(e.Args[0]))
			pieces := formatVerb.Split(format, -1)
			for _, argument := range e.Args[1:] {
				pieces = append(pieces, c.piecesOf(at.with(argument))...)
			}
			return pieces
		}
	}
	text, _ := c.textOf(at)
	return []string{text}
}

// isText holds for a string, as far as that can be told.
func (c *code) isText(at site) bool {
	if _, ok := c.textOf(at); ok || c.foreignOf(at).name != "" {
		return true
	}
	if t := c.typeOf(at); t != nil && t.Underlying() != types.Typ[types.Invalid] {
		return t.Underlying() == types.Typ[types.String]
	}
	if call, ok := at.Node().(*ast.CallExpr); ok {
		return c.isConversion(at, call) || nameOf(call.Fun) == "Sprintf" || nameOf(call.Fun) == "String"
	}
	_, isConstant := c.objectOf(at).(*types.Const)
	_, isJoined := at.Node().(*ast.BinaryExpr)
	return isConstant || isJoined || strings.HasSuffix(c.foreignTypeOf(at).name, "Type") || nameOf(at.expr()) == "Type"
}

// labelsOfForeignItems returns the values under a key in the literals that the code makes of a list's foreign items.
func (c *code) labelsOfForeignItems(list *types.Var, key string) []site {
	written, ok := c.typeExprs[list]
	if !ok {
		return nil
	}
	var values []site
	name := nameOf(elementType(written).expr())
	for _, literal := range c.literals[name] {
		for _, element := range literal.Node().(*ast.CompositeLit).Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok && spell.Letters(nameOf(pair.Key)) == spell.Letters(key) {
				values = append(values, literal.with(pair.Value))
			}
		}
	}
	for _, at := range c.selectors[spell.Title([]string{key})] {
		if assignment, ok := at.Parent().Node().(*ast.AssignStmt); ok && at.ParentEdgeKind() == edge.AssignStmt_Lhs && c.objectOf(at) == nil {
			values = append(values, valueAt(at.parent(), assignment.Rhs, at.ParentEdgeIndex()).site)
		}
	}
	return values
}
