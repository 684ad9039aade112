package aggregated

import (
	"go/ast"
	"go/parser"
	"go/token"
	"iter"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/model"
)

// source parses packages as they are needed. It goes by syntax alone, since nearly every type here is another module's.
type source struct {
	tree      *gotypes.Tree
	positions *token.FileSet
	parsed    map[*gotypes.Package]*goPackage
}

type goPackage struct {
	files []*file
	// functions holds a method as Type.Name, values the variables and constants, and embedded what each struct embeds.
	functions map[string]function
	values    map[string]expr
	embedded  map[string][]string
}

type file struct {
	*source
	pkg     *goPackage
	syntax  *ast.File
	imports map[string]string
}

// expr is an expression in its file. The zero value is none.
type expr struct {
	ast.Expr
	*file
}

type function struct {
	*ast.FuncDecl
	file *file
}

func newSource(tree *gotypes.Tree) *source {
	return &source{tree, token.NewFileSet(), map[*gotypes.Package]*goPackage{}}
}

func (s *source) filesThatMention(text string) []*file {
	var files []*file
	for _, pkg := range s.tree.Packages {
		if pkg.Mentions(text) && s.tree.IsProduct(pkg) {
			files = append(files, s.parse(pkg).files...)
		}
	}
	return files
}

func (s *source) parse(from *gotypes.Package) *goPackage {
	if from == nil || s.parsed[from] != nil {
		return s.parsed[from]
	}
	pkg := &goPackage{functions: map[string]function{}, values: map[string]expr{}, embedded: map[string][]string{}}
	s.parsed[from] = pkg
	for _, text := range from.Files {
		syntax, _ := parser.ParseFile(s.positions, text.Name, text.Text, parser.SkipObjectResolution)
		f := &file{s, pkg, syntax, s.tree.ImportsOf(syntax)}
		pkg.files = append(pkg.files, f)
		for _, declaration := range syntax.Decls {
			f.declare(declaration)
		}
	}
	return pkg
}

func (f *file) declare(declaration ast.Decl) {
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		name := d.Name.Name
		if d.Recv != nil && len(d.Recv.List) > 0 {
			name = lastName(d.Recv.List[0].Type) + "." + name
		}
		if d.Body != nil {
			f.pkg.functions[name] = function{d, f}
		}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch spec := spec.(type) {
			case *ast.ValueSpec:
				for i, value := range spec.Values[:min(len(spec.Values), len(spec.Names))] {
					f.pkg.values[spec.Names[i].Name] = f.at(value)
				}
			case *ast.TypeSpec:
				fields, _ := spec.Type.(*ast.StructType)
				for i := 0; fields != nil && i < len(fields.Fields.List); i++ {
					if field := fields.Fields.List[i]; len(field.Names) == 0 {
						f.pkg.embedded[spec.Name.Name] = append(f.pkg.embedded[spec.Name.Name], lastName(field.Type))
					}
				}
			}
		}
	}
}

func (f *file) at(e ast.Expr) expr { return expr{e, f} }

func (e expr) position() model.Position {
	at := e.positions.PositionFor(e.Pos(), false)
	return model.Position{File: at.Filename, Line: at.Line}
}

// bare returns the expression without brackets, &, * and type arguments.
func (e expr) bare() expr {
	switch n := e.Expr.(type) {
	case *ast.ParenExpr:
		return e.at(n.X).bare()
	case *ast.UnaryExpr:
		return e.at(n.X).bare()
	case *ast.StarExpr:
		return e.at(n.X).bare()
	case *ast.IndexExpr:
		return e.at(n.X).bare()
	case *ast.IndexListExpr:
		return e.at(n.X).bare()
	case *ast.TypeAssertExpr:
		return e.at(n.X).bare()
	}
	return e
}

func lastName(e ast.Expr) string {
	switch n := (expr{Expr: e}).bare().Expr.(type) {
	case *ast.Ident:
		return n.Name
	case *ast.SelectorExpr:
		return n.Sel.Name
	}
	return ""
}

// importPath returns that of the package which a chain such as v1.GroupVersion.Version starts from, or "".
func (e expr) importPath() string {
	selector, ok := e.bare().Expr.(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	if name, ok := selector.X.(*ast.Ident); ok {
		return e.imports[name.Name]
	}
	return e.at(selector.X).importPath()
}

// packageOf returns the package that declares Name or pkg.Name, or nil.
func (s *source) packageOf(name expr) *goPackage {
	switch n := name.bare().Expr.(type) {
	case *ast.Ident:
		return name.pkg
	case *ast.SelectorExpr:
		if _, isName := n.X.(*ast.Ident); isName {
			return s.parse(s.tree.Imported(name.importPath()))
		}
	}
	return nil
}

// field returns what a literal gives to a field.
func (e expr) field(name string) expr {
	literal, _ := e.Expr.(*ast.CompositeLit)
	for i := 0; literal != nil && i < len(literal.Elts); i++ {
		if pair, ok := literal.Elts[i].(*ast.KeyValueExpr); ok && lastName(pair.Key) == name {
			return e.at(pair.Value)
		}
	}
	return expr{}
}

// fieldOrOnly also takes the one value of a literal such as REST{store}.
func (e expr) fieldOrOnly(name string) expr {
	if elements := e.Expr.(*ast.CompositeLit).Elts; len(elements) == 1 {
		if _, hasKey := elements[0].(*ast.KeyValueExpr); !hasKey {
			return e.at(elements[0])
		}
	}
	return e.field(name)
}

// function returns the declaration that holds the expression, or the zero value.
func (e expr) function() function {
	for _, declaration := range e.syntax.Decls {
		if d, ok := declaration.(*ast.FuncDecl); ok && d.Body != nil && d.Pos() <= e.Pos() && e.End() <= d.End() {
			return function{d, e.file}
		}
	}
	return function{}
}

// assignments yields those in the function around the expression.
func (e expr) assignments() iter.Seq[*ast.AssignStmt] {
	return func(yield func(*ast.AssignStmt) bool) {
		around := e.function()
		if around.FuncDecl == nil {
			return
		}
		for n := range ast.Preorder(around.Body) {
			if assignment, ok := n.(*ast.AssignStmt); ok && !yield(assignment) {
				return
			}
		}
	}
}

// results returns what a function returns at an index, nil aside.
func (f function) results(index int) []expr {
	var all []expr
	ast.Inspect(f.Body, func(n ast.Node) bool {
		if statement, ok := n.(*ast.ReturnStmt); ok && len(statement.Results) > 0 {
			if result := statement.Results[min(index, len(statement.Results)-1)]; lastName(result) != "nil" {
				all = append(all, f.file.at(result))
			}
		}
		_, isClosure := n.(*ast.FuncLit)
		return !isClosure
	})
	return all
}

// parameters returns the names, in order.
func (f function) parameters() []string {
	var names []string
	for _, field := range f.Type.Params.List {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}
