package served

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/gotypes"
)

// The packages of k8s.io/apiserver.
const (
	apiserver  = "k8s.io/apiserver/"
	restPath   = apiserver + "pkg/registry/rest"
	storePath  = apiserver + "pkg/registry/generic/registry"
	serverPath = apiserver + "pkg/server"
)

const (
	convertName = "ConvertToTable"
	// convertorName is that of the interface, and of the Store's field.
	convertorName = "TableConvertor"
)

// reader holds the typed syntax of the packages that may have a part in a server.
type reader struct {
	program *gotypes.Program
	info    *gotypes.Info
	root    inspector.Cursor
	// structs are the struct types that those packages declare.
	structs []*types.Named

	values
	installs
	signs []Sign
	kinds []schema.GroupKind
}

func newReader(tree *gotypes.Tree) *reader {
	r := &reader{program: tree.Program(), info: tree.Program().Info, values: newValues()}
	var syntax []*ast.File
	for _, pkg := range tree.Packages {
		if mayServe(pkg) && tree.IsProduct(pkg) {
			syntax = append(syntax, r.addPackage(r.program.Check(pkg))...)
		}
	}
	r.root = inspector.New(syntax).Root()
	return r
}

// mayServe only saves time: it picks the packages that are worth their types.
func mayServe(pkg *gotypes.Package) bool {
	if strings.HasPrefix(pkg.ImportPath, apiserver) {
		// It is a copy of the library.
		return false
	}
	words := []string{restPath, storePath, "APIGroupInfo", "InstallAPIGroup", convertName, convertorName, gotypes.NamesResource}
	return slices.ContainsFunc(words, pkg.Mentions) || mayCallBuilder(pkg)
}

func (r *reader) addPackage(pkg *gotypes.Checked) (syntax []*ast.File) {
	if pkg == nil {
		return nil
	}
	r.program.CheckBodies(pkg.Syntax...)
	for _, file := range pkg.Syntax {
		r.index(file)
		syntax = append(syntax, file.File)
	}
	for _, name := range pkg.Types.Scope().Names() {
		object, isType := pkg.Types.Scope().Lookup(name).(*types.TypeName)
		if isType && !object.IsAlias() && r.ownStruct(object.Type()) != nil {
			r.structs = append(r.structs, object.Type().(*types.Named))
		}
	}
	return syntax
}

func (r *reader) packageOf(node ast.Node) *gotypes.Package {
	return r.indexed[r.program.Files.File(node.Pos())]
}

// namedType returns the declared type that a value has or points to, or nil.
func namedType(t types.Type) *types.Named {
	if pointer, isPointer := types.Unalias(t).(*types.Pointer); isPointer {
		t = pointer.Elem()
	}
	if named, isNamed := types.Unalias(t).(*types.Named); isNamed && named.Obj().Pkg() != nil {
		return named.Origin()
	}
	return nil
}

// nameIn returns the name of a type that the package declares, or "".
func nameIn(importPath string, t types.Type) string {
	if named := namedType(t); named != nil && named.Obj().Pkg().Path() == importPath {
		return named.Obj().Name()
	}
	return ""
}

func isStore(t types.Type) bool { return nameIn(storePath, t) == "Store" }

// ownStruct returns the fields of a struct of the repository's, or nil.
func (r *reader) ownStruct(t types.Type) *types.Struct {
	named := namedType(t)
	if named == nil || !r.program.IsOwn(named.Obj().Pkg()) || isStore(t) {
		return nil
	}
	fields, _ := named.Underlying().(*types.Struct)
	return fields
}

// importedName splits pkg.Name. Both parts are "" for any other expression.
func (r *reader) importedName(e ast.Expr) (importPath, name string) {
	selector, isSelector := ast.Unparen(e).(*ast.SelectorExpr)
	if !isSelector {
		return "", ""
	}
	qualifier, _ := selector.X.(*ast.Ident)
	if pkg, isPackage := r.info.Use(qualifier).(*types.PkgName); isPackage {
		return pkg.Imported().Path(), selector.Sel.Name
	}
	return "", ""
}

// callOf returns the expression if it calls that function of that package, or nil.
func (r *reader) callOf(e ast.Expr, importPath, function string) *ast.CallExpr {
	if call, isCall := ast.Unparen(e).(*ast.CallExpr); isCall && len(call.Args) > 0 {
		if calledPath, called := r.importedName(call.Fun); calledPath == importPath && called == function {
			return call
		}
	}
	return nil
}

func (r *reader) callsOwn(call *ast.CallExpr) bool {
	callee := r.objectOf(call.Fun)
	return callee != nil && r.program.IsOwn(callee.Pkg())
}

// objectOf returns what x, pkg.X or x.Field refers to, or nil.
func (r *reader) objectOf(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return r.info.ObjectOf(e)
	case *ast.SelectorExpr:
		return r.info.Use(e.Sel)
	}
	return nil
}

// selected returns the Name in x.Name, or "". A bare name gives "" too, since it is no field and no method.
func selected(e ast.Expr) string {
	if selector, isSelector := ast.Unparen(e).(*ast.SelectorExpr); isSelector {
		return selector.Sel.Name
	}
	return ""
}

// fieldIn returns what a literal gives to a field by its name, or nil.
func fieldIn(literal *ast.CompositeLit, name string) ast.Expr {
	for _, element := range literal.Elts {
		if pair, isPair := element.(*ast.KeyValueExpr); isPair && types.ExprString(pair.Key) == name {
			return pair.Value
		}
	}
	return nil
}

// memberOf returns a field or a method, be it promoted, or nil. Those of other modules' types are not known.
func memberOf(t *types.Named, name string) types.Object {
	member, _, _ := types.LookupFieldOrMethod(t, true, t.Obj().Pkg(), name)
	return member
}
