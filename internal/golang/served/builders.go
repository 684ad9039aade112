package served

import (
	"go/ast"
	"go/types"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/colvet/colvet/internal/golang/gotypes"
	"github.com/colvet/colvet/internal/golang/libtypes"
)

// apiserver-runtime and its forks have a package named builder, with methods such as WithResource(object) and
// WithResourceAndHandler(object, storage). The object says what it is called, and may make its own table.
const builderMethods = "WithResource"

func mayCallBuilder(pkg *gotypes.Package) bool {
	return pkg.Mentions(`/builder"`) && pkg.Mentions(builderMethods) && slices.ContainsFunc(pkg.ImportPaths(), isBuilder)
}

// isBuilder leaves out controller-runtime's, which builds controllers.
func isBuilder(importPath string) bool {
	return path.Base(importPath) == "builder" && !strings.HasPrefix(importPath, "sigs.k8s.io/controller-runtime/")
}

// handing says how a builder gets a type. A later one outweighs an earlier.
type handing int

const (
	notHanded handing = iota
	// alone comes with nothing but text, such as a folder, so the builder picks the storage.
	alone
	withStorage
)

func (r *reader) namesItself(t *types.Named) bool {
	return r.ownStruct(t) != nil && r.program.IsServedObject(r.program.SourceOf(t.Obj().Pkg()).Package, t.Obj().Name())
}

func (r *reader) readBuilders() []candidate {
	handed := r.readHandings()
	var all []candidate
	for _, t := range r.structs {
		method := r.declarationOf(memberOf(t, gotypes.NamesResource))
		if method == nil || !r.namesItself(t) {
			continue
		}
		name := r.nameOf(onlyResultOf(method.Body))
		r.noteSign(HasStorage, method, name.Group)
		r.kinds = append(r.kinds, schema.GroupKind{Group: name.Group, Kind: t.Obj().Name()})
		if name.Version == runtime.APIVersionInternal {
			name.Version = ""
		}
		if c, isListed := r.servedBy(t, method); isListed && handed[t] != notHanded {
			c.stated = name
			c.isExact = true
			c.isDefault = c.isDefault && handed[t] == alone
			all = append(all, c)
		}
	}
	return all
}

// servedBy reads a type as the builder does: it is its own storage if it has a method of one, and else it gets a Store.
func (r *reader) servedBy(t *types.Named, at ast.Node) (c candidate, isListed bool) {
	isMethod := func(name string) bool {
		_, isFunction := memberOf(t, name).(*types.Func)
		return isFunction
	}
	if slices.ContainsFunc([]string{"Create", "Update", "Get", "List"}, isMethod) {
		return r.listerOf(t)
	}
	isDefault := !r.mayConvertItself(t)
	if newList := r.declarationOf(memberOf(t, "NewList")); newList != nil {
		isDefault = isDefault && !r.mayConvertItself(r.info.TypeOf(onlyResultOf(newList.Body)))
	}
	return candidate{at: at, isDefault: isDefault}, true
}

func (r *reader) mayConvertItself(t types.Type) bool {
	return r.ownStruct(t) == nil || memberOf(namedType(t), convertName) != nil || r.embeds(t, hasUnknownMethods)
}

// hasUnknownMethods holds for a field of another module's type.
func hasUnknownMethods(field *types.Var) bool {
	t := namedType(field.Type())
	return t == nil || libtypes.IsOpaque(t)
}

// readHandings says how each type reaches the builder. Where a call is given any resource.Object, as in a loop, that counts
// for each type in a []resource.Object.
func (r *reader) readHandings() map[*types.Named]handing {
	handed := map[*types.Named]handing{}
	ofListed := notHanded
	for c := range r.root.Preorder((*ast.CallExpr)(nil)) {
		call := c.Node().(*ast.CallExpr)
		if !r.isBuilderCall(call) {
			continue
		}
		how := alone
		if slices.ContainsFunc(call.Args[1:], func(argument ast.Expr) bool { return !isText(r.info.TypeOf(argument)) }) {
			how = withStorage
		}
		switch t := namedType(r.info.TypeOf(call.Args[0])); {
		case t != nil && r.namesItself(t):
			handed[t] = max(handed[t], how)
		case isBuilderObject(t):
			ofListed = max(ofListed, how)
		default:
			continue
		}
		r.noteSign(CallsBuilder, call.Fun.(*ast.SelectorExpr).Sel, "")
	}
	for _, t := range r.listedObjects() {
		handed[t] = max(handed[t], ofListed)
	}
	return handed
}

// isBuilderCall is false for a builder of the repository's own, which may give any table.
func (r *reader) isBuilderCall(call *ast.CallExpr) bool {
	method, isMethod := call.Fun.(*ast.SelectorExpr)
	if !isMethod || !strings.HasPrefix(method.Sel.Name, builderMethods) || len(call.Args) == 0 {
		return false
	}
	return !r.callsOwn(call) && mayCallBuilder(r.packageOf(call))
}

// isBuilderObject holds for the interface resource.Object.
func isBuilderObject(t *types.Named) bool {
	return t != nil && t.Obj().Name() == "Object" && path.Base(t.Obj().Pkg().Path()) == "resource"
}

func (r *reader) listedObjects() []*types.Named {
	var listed []*types.Named
	for c := range r.root.Preorder((*ast.CompositeLit)(nil)) {
		literal := c.Node().(*ast.CompositeLit)
		if list, isList := r.info.TypeOf(literal).(*types.Slice); isList && isBuilderObject(namedType(list.Elem())) {
			for _, element := range literal.Elts {
				listed = append(listed, namedType(r.info.TypeOf(element)))
			}
		}
	}
	return listed
}

func isText(t types.Type) bool {
	basic, isBasic := t.(*types.Basic)
	return isBasic && basic.Info()&types.IsString != 0
}
