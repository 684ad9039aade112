package controller

import (
	"bytes"
	"context"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"maps"
	"path"
	"slices"
	"strconv"

	"github.com/colvet/colvet/internal/input/gotypes"
)

// source is the code that can touch the kinds' status, with what is needed to follow values through it.
type source struct {
	*gotypes.Program
	analysis *Analysis
	// byName holds the kinds by the names of their types, and byStatus by the structs of their status.
	byName   map[string][]*Kind
	byStatus map[*types.Struct][]*Kind
	// statusStructs are all the structs in and under a status.
	statusStructs map[*types.Struct]bool
	// assigned holds what is given to each variable and field, and what each function returns.
	assigned map[types.Object][]site
	// calls are by the name that is called, since a call through an interface has no one callee.
	calls      map[string][]site
	parameters map[types.Object]parameter
	functions  map[types.Object]*function
	inferring  map[types.Object]bool
}

// function is a declaration at the top of a file: a function, or else a variable.
type function struct {
	object types.Object
	pkg    *gotypes.Package
	// imports maps the names that its file gives to import paths.
	imports map[string]string
	// writes holds the kinds whose status it changes.
	writes kinds
	users  []site
}

// site is an expression where it stands.
type site struct {
	expr ast.Expr
	in   *function
	// statement is the innermost one around it, or nil.
	statement ast.Stmt
	// element is set when what counts is each element of the expression.
	element bool
	// handedTo holds the kinds that it reaches through a local variable.
	handedTo kinds
}

func (at site) with(expr ast.Expr) site {
	return site{expr: expr, in: at.in, statement: at.statement, handedTo: at.handedTo}
}

// parameter is that at an index of a function, or of the variable that holds one.
type parameter struct {
	of       types.Object
	index    int
	variadic bool
}

func newSource(program *gotypes.Program, a *Analysis) *source {
	s := &source{
		Program: program, analysis: a, byName: map[string][]*Kind{}, byStatus: map[*types.Struct][]*Kind{},
		statusStructs: map[*types.Struct]bool{}, assigned: map[types.Object][]site{}, calls: map[string][]site{},
		parameters: map[types.Object]parameter{}, functions: map[types.Object]*function{}, inferring: map[types.Object]bool{},
	}
	for _, k := range a.all {
		s.byName[k.Name] = append(s.byName[k.Name], k)
		for _, t := range k.versions {
			if status := t.Follow([]string{"status"}); status.Whole {
				maps.Copy(s.statusStructs, gotypes.StructsUnder(status.Last().Type()))
				if own := gotypes.StructOf(status.Last().Type()); own != nil {
					s.byStatus[own] = kinds(s.byStatus[own]).plus(k)
				}
			}
		}
	}
	return s
}

// visitor sees each node, with the nodes around it from the outermost inward.
type visitor func(n ast.Node, around []ast.Node, at site)

func (s *source) walk(ctx context.Context, visitors ...visitor) {
	for _, pkg := range s.Checked {
		for _, file := range pkg.Files {
			if file.Syntax == nil || pkg.IsClient() || ctx.Err() != nil {
				continue
			}
			imports := s.importsOf(file.Syntax)
			for _, declaration := range file.Syntax.Decls {
				for name, code := range s.codeIn(declaration) {
					in := s.function(s.Info.Defs[name])
					in.pkg, in.imports = pkg, imports
					s.walkDeclaration(code, in, visitors)
				}
			}
		}
	}
}

func (s *source) importsOf(file *ast.File) map[string]string {
	imports := map[string]string{}
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		name := path.Base(importPath)
		if pkg := s.Imported(importPath); pkg != nil {
			name = pkg.Name
		} else {
			s.analysis.imports[importPath] = true
		}
		if spec.Name != nil {
			name = spec.Name.Name
		}
		imports[name] = importPath
	}
	return imports
}

// codeIn yields a function, or each variable of a group less those that stand for a constant.
func (s *source) codeIn(declaration ast.Decl) iter.Seq2[*ast.Ident, ast.Node] {
	return func(yield func(*ast.Ident, ast.Node) bool) {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			s.addParameters(s.Info.Defs[function.Name], function.Type)
			yield(function.Name, function)
			return
		}
		group, _ := declaration.(*ast.GenDecl)
		for i := 0; group != nil && group.Tok == token.VAR && i < len(group.Specs); i++ {
			variable := group.Specs[i].(*ast.ValueSpec)
			if _, isText := s.TextOf(s.Info.Defs[variable.Names[0]]); !isText && !yield(variable.Names[0], variable) {
				return
			}
		}
	}
}

func (s *source) function(object types.Object) *function {
	if s.functions[object] == nil || object == nil {
		s.functions[object] = &function{object: object}
	}
	return s.functions[object]
}

func (s *source) addParameters(of types.Object, signature *ast.FuncType) {
	index := 0
	for _, field := range signature.Params.List {
		_, variadic := field.Type.(*ast.Ellipsis)
		for _, name := range field.Names {
			s.parameters[s.Info.Defs[name]] = parameter{of, index, variadic}
			index++
		}
	}
}

func (s *source) walkDeclaration(declaration ast.Node, in *function, visitors []visitor) {
	ast.PreorderStack(declaration, nil, func(n ast.Node, around []ast.Node) bool {
		// The name after a dot is read with its selector.
		if len(around) > 0 {
			if selector, ok := around[len(around)-1].(*ast.SelectorExpr); ok && selector.Sel == n &&
				s.importNamed(site{expr: selector.X, in: in}) == "" {
				return false
			}
		}
		at := site{in: in}
		at.statement, _ = n.(ast.Stmt)
		for i := len(around) - 1; i >= 0 && at.statement == nil; i-- {
			at.statement, _ = around[i].(ast.Stmt)
		}
		at.expr, _ = n.(ast.Expr)
		s.recordFlow(n, at)
		for _, visit := range visitors {
			visit(n, around, at)
		}
		return true
	})
}

// recordFlow notes where values go, so that they can be followed back.
func (s *source) recordFlow(n ast.Node, at site) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		for i, left := range n.Lhs {
			s.assign(left, at.with(n.Rhs[min(i, len(n.Rhs)-1)]))
		}
	case *ast.ValueSpec:
		for i := 0; i < len(n.Names) && len(n.Values) > 0; i++ {
			s.assign(n.Names[i], at.with(n.Values[min(i, len(n.Values)-1)]))
		}
	case *ast.KeyValueExpr:
		if field, ok := s.objectOf(at.with(n.Key)).(*types.Var); ok && field.IsField() {
			s.assign(n.Key, at.with(n.Value))
		}
	case *ast.RangeStmt:
		each := site{expr: n.X, in: at.in, element: true}
		s.assign(n.Key, each)
		s.assign(n.Value, each)
	case *ast.ReturnStmt:
		if len(n.Results) > 0 {
			s.assigned[at.in.object] = append(s.assigned[at.in.object], at.with(n.Results[0]))
		}
	case *ast.CallExpr:
		s.calls[nameOf(n.Fun)] = append(s.calls[nameOf(n.Fun)], at)
	case *ast.Ident:
		if used := s.Info.Uses[n]; used != nil && used.Pkg() != nil && used.Parent() == used.Pkg().Scope() {
			if _, isVariable := used.(*types.Var); isVariable {
				s.function(used).users = append(s.function(used).users, at)
			}
		}
	}
}

func (s *source) assign(left ast.Expr, value site) {
	if index, ok := left.(*ast.IndexExpr); ok {
		s.assign(index.X, value.with(index.Index))
		left = index.X
	}
	if object := s.objectOf(value.with(left)); object != nil {
		s.assigned[object] = append(s.assigned[object], value)
		if literal, ok := value.expr.(*ast.FuncLit); ok {
			s.addParameters(object, literal.Type)
		}
	}
}

// callsOf returns the calls that may reach a function.
func (s *source) callsOf(function types.Object) []site {
	if function == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.calls[function.Name()]), func(call site) bool {
		callee := s.objectOf(call.with(call.expr.(*ast.CallExpr).Fun))
		if callee == function {
			return false
		}
		isOpen := callee == nil && s.foreignPackage(call.with(call.expr.(*ast.CallExpr).Fun)) == "" || isInterfaceMethod(callee)
		return !isOpen || receiverOf(function) == nil
	})
}

// usersOf returns where a function is called, or where a variable is used.
func (s *source) usersOf(f *function) []site { return append(s.callsOf(f.object), f.users...) }

// runsInController holds for code outside the API packages, and for the methods of theirs that it calls.
func (s *source) runsInController(f *function, seen map[*function]bool) bool {
	if !f.pkg.IsAPI() {
		return true
	}
	seen[f] = true
	return slices.ContainsFunc(s.usersOf(f), func(use site) bool { return !seen[use.in] && s.runsInController(use.in, seen) })
}

func (s *source) scriptsMention(texts ...string) bool {
	return slices.ContainsFunc(s.Scripts, func(script []byte) bool {
		return slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(script, []byte(text)) })
	})
}
