package gotypes

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"regexp"
)

// preparer readies a file for a checker that has few of its imports.
type preparer struct {
	*Program
	// libraries maps the names of the imports that have no source to their paths.
	libraries map[string]string
}

// prepare declares what the file uses of other modules, and keeps their unknown values from spoiling the types around them.
// The bodies of functions wait until they are checked.
func (p *Program) prepare(pkg *Package, f *File, syntax *ast.File) preparer {
	if pkg.isVendored {
		keepTypesAndConstants(syntax)
	}
	r := preparer{p, map[string]string{}}
	for _, spec := range syntax.Imports {
		importPath := pathOf(spec)
		if p.sourceFor(pkg, importPath) != nil {
			continue
		}
		if spec.Name == nil {
			spec.Name = &ast.Ident{NamePos: spec.Pos(), Name: packageNameIn(f.Text, importPath)}
		}
		r.libraries[spec.Name.Name] = importPath
	}
	for _, decl := range syntax.Decls {
		if function, isFunction := decl.(*ast.FuncDecl); isFunction {
			decl = &ast.FuncDecl{Recv: function.Recv, Name: function.Name, Type: function.Type}
		}
		ast.Inspect(decl, r.visit)
	}
	return r
}

func (r preparer) prepareBody(function *ast.FuncDecl) {
	if function.Body != nil {
		ast.Inspect(function.Body, r.visit)
	}
}

var majorVersion = regexp.MustCompile(`/v([2-9]|\d\d+)$`)

var nameDecoration = regexp.MustCompile(`^go-|-go$|\.v\d+$|\.go$|-`)

// packageNameIn returns the name by which a file knows a package whose source is not at hand.
func packageNameIn(text []byte, importPath string) string {
	name := path.Base(importPath)
	// In k8s.io/api/autoscaling/v2 the last part is the name, and in k8s.io/klog/v2 it is the module's version.
	if majorVersion.MatchString(importPath) {
		outer := nameDecoration.ReplaceAllString(path.Base(path.Dir(importPath)), "")
		if !bytes.Contains(text, []byte(name+".")) || regexp.MustCompile(`[^\w/."]`+regexp.QuoteMeta(outer)+`\.[A-Z]`).Match(text) {
			return outer
		}
	}
	return nameDecoration.ReplaceAllString(name, "")
}

func (r preparer) visit(node ast.Node) bool {
	r.declareType(typeWrittenIn(node), 0)
	switch n := node.(type) {
	case *ast.SelectorExpr:
		if importPath := r.libraryOf(n); importPath != "" {
			r.Program.libraries.DeclareLinked(importPath, n.Sel.Name)
		}
	case *ast.GenDecl:
		if n.Tok == token.CONST {
			r.declareConstantTypes(n)
		}
	case *ast.TypeAssertExpr:
		n.X = &ast.CallExpr{Fun: &ast.Ident{NamePos: n.X.Pos(), Name: asAny}, Lparen: n.X.Pos(), Args: []ast.Expr{n.X}, Rparen: n.X.End()}
	case *ast.TypeSwitchStmt:
		for _, clause := range n.Body.List {
			for _, listed := range clause.(*ast.CaseClause).List {
				r.declareType(listed, 0)
			}
		}
	}
	return true
}

// typeWrittenIn returns the part of a node that can only be a type, or nil.
func typeWrittenIn(node ast.Node) ast.Expr {
	switch n := node.(type) {
	case *ast.Field:
		return n.Type
	case *ast.ValueSpec:
		return n.Type
	case *ast.TypeSpec:
		return n.Type
	case *ast.CompositeLit:
		return n.Type
	case *ast.TypeAssertExpr:
		return n.Type
	case *ast.ArrayType, *ast.MapType, *ast.ChanType:
		return n.(ast.Expr)
	}
	return nil
}

// innermost returns the T in *T, ...T, []T and chan T, however they are nested.
func innermost(written ast.Expr) ast.Expr {
	for {
		switch e := written.(type) {
		case *ast.StarExpr:
			written = e.X
		case *ast.Ellipsis:
			written = e.Elt
		case *ast.ArrayType:
			written = e.Elt
		case *ast.ChanType:
			written = e.Value
		default:
			return written
		}
	}
}

// libraryOf returns the import path of lib in lib.Name, or "" unless that is a package with no source.
func (r preparer) libraryOf(name *ast.SelectorExpr) string {
	if qualifier, ok := name.X.(*ast.Ident); ok && name.Sel.IsExported() {
		return r.libraries[qualifier.Name]
	}
	return ""
}

// declareType declares each name of a library that a type is made of.
func (r preparer) declareType(written ast.Expr, typeArguments int) {
	switch e := innermost(written).(type) {
	case *ast.SelectorExpr:
		if importPath := r.libraryOf(e); importPath != "" {
			r.Program.libraries.DeclareType(importPath, e.Sel.Name, typeArguments)
		}
	case *ast.MapType:
		r.declareType(e.Key, 0)
		r.declareType(e.Value, 0)
	case *ast.IndexExpr:
		r.declareType(e.X, 1)
		r.declareType(e.Index, 0)
	case *ast.IndexListExpr:
		r.declareType(e.X, len(e.Indices))
		for _, argument := range e.Indices {
			r.declareType(argument, 0)
		}
	}
}

// declareConstantTypes finds the string types in `const A lib.T = "a"` and `const B = lib.T("b")`.
func (r preparer) declareConstantTypes(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		constants := spec.(*ast.ValueSpec)
		for _, value := range constants.Values {
			written := constants.Type
			if conversion, ok := value.(*ast.CallExpr); ok && len(conversion.Args) == 1 {
				written, value = conversion.Fun, conversion.Args[0]
			}
			name, isQualified := written.(*ast.SelectorExpr)
			literal, isLiteral := value.(*ast.BasicLit)
			isText := isLiteral && literal.Kind == token.STRING
			if isQualified && isText && r.libraryOf(name) != "" {
				r.Program.libraries.DeclareText(r.libraryOf(name), name.Sel.Name)
			}
		}
	}
}

// asAny names a function that is put around the operand of each type assertion. Without it, the checker gives no type to
// lib.Get().(*v1.Widget). No source can spell the name.
const asAny = "as·any"

// Asserted returns the operand of a type assertion, as the source has it.
func Asserted(e *ast.TypeAssertExpr) ast.Expr { return e.X.(*ast.CallExpr).Args[0] }

// IsInserted reports whether a call is not in the source.
func IsInserted(call *ast.CallExpr) bool {
	name, ok := call.Fun.(*ast.Ident)
	return ok && name.Name == asAny
}

func tupleOf(t types.Type) *types.Tuple {
	return types.NewTuple(types.NewParam(token.NoPos, nil, "", t))
}

func declareAsAny(pkg *types.Package) {
	anything := types.Universe.Lookup("any").Type()
	pkg.Scope().Insert(types.NewFunc(token.NoPos, pkg, asAny, types.NewSignatureType(nil, nil, nil, tupleOf(anything), tupleOf(anything), false)))
}

// declareDeepCopies stands in for the generated methods, whose files are long and are not read.
func (p *Program) declareDeepCopies(pkg *types.Package) {
	// With any other result, a kind would not satisfy a constraint that embeds runtime.Object.
	object := p.libraries.DeclareType("k8s.io/apimachinery/pkg/runtime", "Object", 0)
	for _, name := range pkg.Scope().Names() {
		named, ok := pkg.Scope().Lookup(name).Type().(*types.Named)
		if !ok || named.Obj() != pkg.Scope().Lookup(name) || named.TypeParams().Len() > 0 {
			continue
		}
		var self types.Type
		switch named.Underlying().(type) {
		case *types.Struct:
			self = types.NewPointer(named)
		case *types.Slice, *types.Map:
			self = named
		default:
			continue
		}
		// AddMethod keeps a method that the source declares.
		add := func(name string, params, results *types.Tuple) {
			named.AddMethod(types.NewFunc(token.NoPos, pkg, name, types.NewSignatureType(tupleOf(self).At(0), nil, nil, params, results, false)))
		}
		add("DeepCopy", nil, tupleOf(self))
		add("DeepCopyInto", tupleOf(types.NewPointer(named)), nil)
		add("DeepCopyObject", nil, tupleOf(object))
	}
}
