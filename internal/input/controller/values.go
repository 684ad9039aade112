package controller

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"github.com/colvet/colvet/internal/sys/spell"
)

// trace follows a string back to the constants that it can be.
type trace struct {
	*source
	followed map[types.Object]bool
	constant func(text string, at site)
	// computed is told of a value that is no constant, and of the pieces that it is known to hold.
	computed func(pieces []string, at site)
	// foreign is told of another module's constant.
	foreign func(name string, at site)
}

func (t trace) follow(at site) {
	at.expr = ast.Unparen(at.expr)
	if text, ok := t.constantText(at); ok {
		t.constant(text, at)
		return
	}
	switch e := at.expr.(type) {
	case *ast.CallExpr:
		t.followCall(at, e)
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			t.follow(at.with(element))
		}
	case *ast.KeyValueExpr:
		t.follow(at.with(e.Key))
		t.follow(at.with(e.Value))
	case *ast.StarExpr:
		t.follow(at.with(e.X))
	case *ast.UnaryExpr:
		t.follow(at.with(e.X))
	case *ast.IndexExpr:
		t.follow(at.with(e.X))
	case *ast.Ident, *ast.SelectorExpr:
		t.followName(at)
	default:
		t.computed(t.piecesOf(at), at)
	}
}

func (t trace) followCall(at site, call *ast.CallExpr) {
	name, callee := nameOf(call.Fun), t.objectOf(at.with(call.Fun))
	method, isMethod := call.Fun.(*ast.SelectorExpr)
	_, isOwn := callee.(*types.Func)
	switch {
	case name == "make":
	case name == "append" || t.isConversion(at, call) || len(call.Args) == 1 && callee == nil && spell.WordsOf(name).Ends("type to"):
		for _, argument := range call.Args {
			t.follow(at.with(argument))
		}
	case name == "String" && isMethod:
		t.follow(at.with(method.X))
	case isOwn && len(t.assigned[callee]) > 0:
		t.followObject(callee, at)
	default:
		t.computed(t.piecesOf(at), at)
	}
}

func (t trace) followName(at site) {
	object := t.objectOf(at)
	_, isParameter := t.parameters[object]
	_, isConstant := object.(*types.Const)
	switch {
	case t.foreignPackage(at) != "" || isConstant:
		t.foreign(nameOf(at.expr), at)
	case nameOf(at.expr) == "Type" && t.isHandedIn(at):
		// A helper copies the condition that it was given, which is followed where it is made.
	case nameOf(at.expr) == "Type" || object == nil || !isParameter && len(t.assigned[object]) == 0:
		t.computed(nil, at)
	default:
		t.followObject(object, at)
	}
}

func (t trace) followObject(object types.Object, use site) {
	if t.followed[object] {
		return
	}
	t.followed[object] = true
	for _, value := range t.assigned[object] {
		if value.in == use.in {
			value.handedTo = t.targetsOf(use).plus(value.in.writes...)
		}
		t.follow(value)
	}
	p := t.parameters[object]
	for _, call := range t.callsOf(p.of) {
		for i, argument := range call.expr.(*ast.CallExpr).Args {
			if i == p.index || i > p.index && p.variadic {
				t.follow(call.with(argument))
			}
		}
	}
}

// isHandedIn holds for a value that comes from the function's parameters, or that the function builds.
func (s *source) isHandedIn(at site) bool {
	const maxSteps = 4
	for range maxSteps {
		links := chain(at.expr)
		if slices.ContainsFunc(links[1:], func(link ast.Expr) bool { return nameOf(link) == "Status" }) {
			return slices.ContainsFunc(s.kindsOf(at), func(k *Kind) bool { return len(at.in.writes) == 1 && at.in.writes[0] == k })
		}
		switch root := links[len(links)-1].(type) {
		case *ast.CompositeLit:
			return true
		case *ast.CallExpr:
			return !startsWith(nameOf(root.Fun), "find get")
		}
		values := s.assigned[s.objectOf(at.with(links[len(links)-1]))]
		if len(values) == 0 {
			return true
		}
		at = values[0]
	}
	return false
}

var formatVerb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

// piecesOf returns the constant parts of a + b, or of a call of Sprintf.
func (s *source) piecesOf(at site) []string {
	switch e := ast.Unparen(at.expr).(type) {
	case *ast.BinaryExpr:
		return append(s.piecesOf(at.with(e.X)), s.piecesOf(at.with(e.Y))...)
	case *ast.CallExpr:
		if nameOf(e.Fun) == "Sprintf" && len(e.Args) > 0 {
			format, _ := s.constantText(at.with(e.Args[0]))
			return formatVerb.Split(format, -1)
		}
	}
	text, _ := s.constantText(at)
	return []string{text}
}
