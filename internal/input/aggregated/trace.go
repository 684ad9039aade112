package aggregated

import (
	"go/ast"
	"maps"
	"slices"
	"strconv"
)

// tracer follows a value back through variables, calls and fields.
type tracer struct {
	*source
	// trail is all that the value passed through, and origins where it starts.
	trail, origins []expr
	// arguments holds what the calls on the way gave to their functions, so that a shared helper keeps its callers apart.
	arguments map[*ast.FuncDecl][]expr
	seen      map[ast.Expr]bool
}

func (s *source) trace(e expr) *tracer {
	t := &tracer{source: s, arguments: map[*ast.FuncDecl][]expr{}, seen: map[ast.Expr]bool{}}
	t.follow(e, 0)
	return t
}

func (s *source) origins(e expr) []expr { return s.trace(e).origins }

func (s *source) trail(e expr) []expr { return s.trace(e).trail }

// textOf returns the one text that a value can be, or "".
func (s *source) textOf(e expr) string {
	origins := s.origins(e)
	if len(origins) != 1 {
		return ""
	}
	literal, ok := origins[0].Expr.(*ast.BasicLit)
	if !ok {
		return ""
	}
	text, _ := strconv.Unquote(literal.Value)
	return text
}

// follow takes the result at the index, if the value is a call.
func (t *tracer) follow(e expr, result int) {
	if e = e.bare(); e.Expr == nil || t.seen[e.Expr] {
		return
	}
	t.seen[e.Expr] = true
	t.trail = append(t.trail, e)
	isFollowed := false
	switch n := e.Expr.(type) {
	case *ast.Ident:
		isFollowed = t.followName(e, n.Name)
	case *ast.SelectorExpr:
		isFollowed = t.followSelector(e, n)
	case *ast.CallExpr:
		isFollowed = t.followCall(e, n, result)
	}
	if !isFollowed {
		t.origins = append(t.origins, e)
	}
}

func (t *tracer) followName(e expr, name string) (isFollowed bool) {
	for assignment := range e.assignments() {
		for i, left := range assignment.Lhs {
			if variable, ok := left.(*ast.Ident); ok && variable.Name == name && assignment.Pos() < e.Pos() {
				isFollowed = true
				if len(assignment.Rhs) == 1 {
					t.follow(e.at(assignment.Rhs[0]), i)
				} else {
					t.follow(e.at(assignment.Rhs[min(i, len(assignment.Rhs)-1)]), 0)
				}
			}
		}
	}
	if around := e.function(); around.FuncDecl != nil && slices.Contains(around.parameters(), name) {
		for _, argument := range t.argumentsAt(around, slices.Index(around.parameters(), name)) {
			isFollowed = true
			t.follow(argument, 0)
		}
	} else if value, ok := e.pkg.values[name]; ok && !isFollowed {
		t.follow(value, 0)
		return true
	}
	return isFollowed
}

// argumentsAt returns what the call on the way gave to a parameter, or else what all calls in the package do.
func (t *tracer) argumentsAt(f function, index int) []expr {
	if given, ok := t.arguments[f.FuncDecl]; ok && len(given) > 0 {
		return given[min(index, len(given)-1):][:1]
	}
	var all []expr
	for _, file := range f.file.pkg.files {
		for n := range ast.Preorder(file.syntax) {
			if call, ok := n.(*ast.CallExpr); ok && lastName(call.Fun) == f.Name.Name && index < len(call.Args) {
				all = append(all, file.at(call.Args[index]))
			}
		}
	}
	return all
}

func (t *tracer) followSelector(e expr, n *ast.SelectorExpr) (isFollowed bool) {
	if pkg := t.packageOf(e); pkg != nil {
		value, ok := pkg.values[n.Sel.Name]
		t.follow(value, 0)
		return ok
	}
	holders := &tracer{source: t.source, arguments: t.arguments, seen: maps.Clone(t.seen)}
	holders.follow(e.at(n.X), 0)
	for _, holder := range holders.origins {
		if value := holder.field(n.Sel.Name); value.Expr != nil {
			isFollowed = true
			t.follow(value, 0)
		}
	}
	return isFollowed
}

func (t *tracer) followCall(e expr, call *ast.CallExpr, result int) bool {
	var callee function
	if pkg := t.packageOf(e.at(call.Fun)); pkg != nil {
		callee = pkg.functions[lastName(call.Fun)]
	}
	if callee.FuncDecl == nil {
		isConversion := lastName(call.Fun) == "string" && len(call.Args) == 1
		if isConversion {
			t.follow(e.at(call.Args[0]), 0)
		}
		return isConversion
	}
	t.arguments[callee.FuncDecl] = nil
	for _, argument := range call.Args {
		t.arguments[callee.FuncDecl] = append(t.arguments[callee.FuncDecl], e.at(argument))
	}
	for _, returned := range callee.results(result) {
		t.follow(returned, result)
	}
	return true
}
