package served

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// values holds what the files that were read assign and declare.
type values struct {
	// indexed holds the package of each of those files.
	indexed map[*token.File]*gotypes.Package
	// given holds all that a variable or a field is given. A nil stands for a value that is not written there.
	given     map[types.Object][]ast.Expr
	functions map[token.Pos]*ast.FuncDecl
	// untypedWrites holds, by its name, each field that is assigned in a value of another module's type, or of none known.
	untypedWrites map[string][]write
}

// write is holder.Field = value.
type write struct{ holder, value ast.Expr }

func newValues() values {
	return values{
		indexed: map[*token.File]*gotypes.Package{}, given: map[types.Object][]ast.Expr{},
		functions: map[token.Pos]*ast.FuncDecl{}, untypedWrites: map[string][]write{},
	}
}

func (r *reader) index(file *gotypes.Syntax) {
	if r.indexed[r.program.Files.File(file.FileStart)] != nil {
		return
	}
	r.indexed[r.program.Files.File(file.FileStart)] = file.Package.Package
	r.program.CheckBodies(file)
	for node := range ast.Preorder(file.File) {
		switch n := node.(type) {
		case *ast.FuncDecl:
			r.functions[n.Name.Pos()] = n
			r.noteParameters(n.Recv)
		case *ast.FuncType:
			r.noteParameters(n.Params)
		case *ast.RangeStmt:
			r.noteWrite(n.Key, nil)
			r.noteWrite(n.Value, nil)
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				r.noteWrite(target, valueAt(n.Rhs, i, len(n.Lhs)))
			}
		case *ast.ValueSpec:
			for i := range n.Names {
				if len(n.Values) > 0 {
					r.noteWrite(n.Names[i], valueAt(n.Values, i, len(n.Names)))
				}
			}
		case *ast.CompositeLit:
			r.noteFields(n)
		}
	}
}

// valueAt returns nil where one call gives all the values.
func valueAt(values []ast.Expr, i, targets int) ast.Expr {
	if len(values) != targets {
		return nil
	}
	return values[i]
}

func (r *reader) noteParameters(list *ast.FieldList) {
	if list == nil {
		return
	}
	for _, field := range list.List {
		for _, name := range field.Names {
			r.noteWrite(name, nil)
		}
	}
}

func (r *reader) noteWrite(target, value ast.Expr) {
	variable, isTyped := r.objectOf(target).(*types.Var)
	selector, isField := ast.Unparen(target).(*ast.SelectorExpr)
	// A copy of k8s.io/apiserver in the repository gives the Store's fields their types.
	if isTyped && variable.Pkg().Path() != storePath {
		r.given[variable.Origin()] = append(r.given[variable.Origin()], value)
	} else if isField {
		r.untypedWrites[selector.Sel.Name] = append(r.untypedWrites[selector.Sel.Name], write{holder: selector.X, value: value})
	}
}

func (r *reader) noteFields(literal *ast.CompositeLit) {
	fields := r.ownStruct(r.info.TypeOf(literal))
	if fields == nil {
		return
	}
	for i, element := range literal.Elts {
		if pair, isPair := element.(*ast.KeyValueExpr); isPair {
			r.noteWrite(pair.Key, pair.Value)
		} else if i < fields.NumFields() {
			r.given[fields.Field(i)] = append(r.given[fields.Field(i)], element)
		}
	}
}

// indexDeclaration reads the file that declares something of the repository's.
func (r *reader) indexDeclaration(object types.Object) {
	if !r.program.IsOwn(object.Pkg()) {
		return
	}
	if file := r.program.SourceOf(object.Pkg()).FileAt(object.Pos()); file != nil {
		r.index(file)
	}
}

// valuesOf returns all that a variable or a field is given.
func (r *reader) valuesOf(object types.Object) []ast.Expr {
	variable, isVariable := object.(*types.Var)
	if !isVariable {
		return nil
	}
	r.indexDeclaration(variable)
	all := r.given[variable.Origin()]
	if variable.IsField() && r.hasStrayWrite(variable.Name()) {
		return append([]ast.Expr{nil}, all...)
	}
	return all
}

// hasStrayWrite reports whether a field of that name is assigned in a value whose type is not known.
func (r *reader) hasStrayWrite(field string) bool {
	return slices.ContainsFunc(r.untypedWrites[field], func(w write) bool { return !isStore(r.info.TypeOf(w.holder)) })
}

// declarationOf returns that of a function or a method of the repository's, or nil.
func (r *reader) declarationOf(object types.Object) *ast.FuncDecl {
	if _, isFunction := object.(*types.Func); !isFunction {
		return nil
	}
	r.indexDeclaration(object)
	if declaration := r.functions[object.Pos()]; declaration != nil && declaration.Body != nil {
		return declaration
	}
	return nil
}

// resultsOf returns the first value of each return in a function's own body. A bare return gives nil.
func resultsOf(body *ast.BlockStmt) []ast.Expr {
	var results []ast.Expr
	ast.Inspect(body, func(node ast.Node) bool {
		if statement, isReturn := node.(*ast.ReturnStmt); isReturn {
			results = append(results, cmp.Or(statement.Results...))
		}
		_, isClosure := node.(*ast.FuncLit)
		return !isClosure
	})
	return results
}

// onlyResultOf returns nil unless a function returns in just one place.
func onlyResultOf(body *ast.BlockStmt) ast.Expr {
	if results := resultsOf(body); len(results) == 1 {
		return results[0]
	}
	return nil
}
